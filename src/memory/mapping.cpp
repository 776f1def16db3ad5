// Mapping and migrating. All memory is the host's, so these commands only take their place in the order.
#include <tuple>

#include <llvm/ADT/ScopeExit.h>

#include "runtime/memory/checked_use.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/memory/checks.h"

namespace weft {
namespace {

/// Keeps the mapped bytes until the command's turn has come.
struct Mapping : Marker {
  Place place;
  Extent extent;
  bool writes;

  void run(Execution& execution) const {
    if (place.owner->watched()) checkMapping(execution, place, extent, writes);
  }
};

struct Unmapping : Marker {
  Place place;

  void run(Execution& execution) const {
    if (execution.record) checkUnmapping(execution, place);
  }
};

void migrate(cl_command_type type, cl_command_queue handle, std::span<const cl_mem> objects,
             cl_mem_migration_flags flags, cl_uint waitCount, const cl_event* waits, cl_event* event) {
  Queue& queue = checkedHostQueue(handle);
  require(!objects.empty() && objects.data(), CL_INVALID_VALUE, "the list of memory objects is empty");
  for (const cl_mem object : objects) checkedMemory(queue, object);
  checkMigrationFlags(flags);
  queue.submit(type, Marker{}, checkedWaitList(queue, waitCount, waits), event);
}

}  // namespace

void* submitMap(Queue& queue, cl_command_type type, const Place& place, const Extent& extent, cl_map_flags flags,
                WaitList waits, cl_event* event, bool blocking) {
  Memory& memory = *place.owner;
  void* pointer = place.data;
  memory.addMapping(pointer);
  llvm::scope_exit undo([&] { std::ignore = memory.removeMapping(pointer); });
  queue.submit(type, Mapping{{}, place, extent, flags != CL_MAP_READ}, waits, event, blocking);
  undo.release();
  return pointer;
}

}  // namespace weft

using namespace weft;

void* clEnqueueMapBuffer(cl_command_queue handle, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint waitCount, const cl_event* waits, cl_event* event, cl_int* errorCode) {
  return guarded(errorCode, [&] {
    Queue& queue = checkedHostQueue(handle);
    const Place range = checkedRange(queue, buffer, offset, size);
    require(size != 0, CL_INVALID_VALUE, "the range is empty");
    requireMappable(*range.owner, flags);
    return submitMap(queue, CL_COMMAND_MAP_BUFFER, range, {size}, flags, checkedWaitList(queue, waitCount, waits),
                     event, blocking);
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue handle, cl_mem object, void* pointer, cl_uint waitCount,
                               const cl_event* waits, cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    Memory& memory = checkedMemory(queue, object);
    require(!memory.isPipe(), CL_INVALID_MEM_OBJECT, "a pipe cannot be mapped");
    const WaitList waitList = checkedWaitList(queue, waitCount, waits);
    require(memory.removeMapping(pointer), CL_INVALID_VALUE, "the pointer is no mapping of the object");
    llvm::scope_exit undo([&] { memory.addMapping(pointer); });
    queue.submit(CL_COMMAND_UNMAP_MEM_OBJECT, Unmapping{{}, {memory, static_cast<std::byte*>(pointer)}}, waitList,
                 event);
    undo.release();
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                  cl_mem_migration_flags flags, cl_uint waitCount, const cl_event* waits,
                                  cl_event* event) {
  return guarded(
      [&] { migrate(CL_COMMAND_MIGRATE_MEM_OBJECTS, queue, {objects, count}, flags, waitCount, waits, event); });
}

cl_int clEnqueueMigrateMemObjectEXT(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                                    cl_mem_migration_flags_ext flags, cl_uint waitCount, const cl_event* waits,
                                    cl_event* event) {
  return guarded(
      [&] { migrate(CL_COMMAND_MIGRATE_MEM_OBJECT_EXT, queue, {objects, count}, flags, waitCount, waits, event); });
}
