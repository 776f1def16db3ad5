// The rules of cl_mem_flags.
#include <bit>

#include "src/memory/checks.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

constexpr cl_mem_flags kernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY | CL_MEM_NO_ACCESS_INTEL;
constexpr cl_mem_flags hostAccess = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags fromHost = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr cl_mem_flags origin = fromHost | CL_MEM_ALLOC_HOST_PTR;
constexpr cl_mem_flags others =
    CL_MEM_IMMUTABLE_EXT | CL_MEM_FORCE_HOST_MEMORY_INTEL | CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
constexpr cl_mem_flags writing = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY;

void checkCombination(cl_mem_flags flags) {
  require(!(flags & ~(kernelAccess | hostAccess | origin | others)), CL_INVALID_VALUE, "unknown flag");
  require(std::popcount(flags & kernelAccess) <= 1 && std::popcount(flags & hostAccess) <= 1, CL_INVALID_VALUE,
          "the flags name two kinds of access");
  require(!(flags & CL_MEM_USE_HOST_PTR) || (flags & origin) == CL_MEM_USE_HOST_PTR, CL_INVALID_VALUE,
          "CL_MEM_USE_HOST_PTR excludes allocating and copying");
  require(!(flags & CL_MEM_IMMUTABLE_EXT) || !(flags & writing), CL_INVALID_VALUE,
          "an immutable object is not written");
}

/// The flag of one group that a view gets: its own, if that allows no more than the parent's does.
cl_mem_flags narrowed(cl_mem_flags parent, cl_mem_flags own) {
  const bool parentAllowsAll = parent == 0 || parent == CL_MEM_READ_WRITE;
  require(own == 0 || own == parent || own == CL_MEM_HOST_NO_ACCESS || own == CL_MEM_NO_ACCESS_INTEL || parentAllowsAll,
          CL_INVALID_VALUE, "the flags allow more than those of the parent");
  return own != 0 ? own : parent;
}

}  // namespace

cl_mem_flags checkedMemoryFlags(cl_mem_flags flags, const void* hostPointer) {
  checkCombination(flags);
  require(!(flags & CL_MEM_IMMUTABLE_EXT) || (flags & fromHost), CL_INVALID_VALUE,
          "an immutable object needs contents");
  require(((flags & fromHost) != 0) == (hostPointer != nullptr), CL_INVALID_HOST_PTR,
          "host_ptr and the flags disagree");
  return flags != 0 ? flags : CL_MEM_READ_WRITE;
}

cl_mem_flags checkedImportFlags(cl_mem_flags flags) {
  checkCombination(flags);
  require(!(flags & origin), CL_INVALID_VALUE, "an imported object takes no flag for a host pointer");
  return flags != 0 ? flags : CL_MEM_READ_WRITE;
}

cl_mem_flags checkedViewFlags(const Memory& parent, cl_mem_flags flags) {
  require(!(flags & (origin | CL_MEM_FORCE_HOST_MEMORY_INTEL)), CL_INVALID_VALUE, "a view has no memory of its own");
  flags |= parent.flags() & CL_MEM_IMMUTABLE_EXT;
  checkCombination(flags);
  if (parent.flags() & CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL) return flags | (parent.flags() & origin);
  return flags | (parent.flags() & origin) | narrowed(parent.flags() & kernelAccess, flags & kernelAccess) |
         narrowed(parent.flags() & hostAccess, flags & hostAccess);
}

void requireHostReadable(const Memory& memory) {
  require(!(memory.flags() & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)), CL_INVALID_OPERATION,
          "the host may not read the object");
}

void requireHostWritable(const Memory& memory) {
  require(!(memory.flags() & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)), CL_INVALID_OPERATION,
          "the host may not write the object");
  requireMutable(memory);
}

void requireMutable(const Memory& memory) {
  require(!(memory.flags() & CL_MEM_IMMUTABLE_EXT), CL_INVALID_OPERATION, "the object is immutable");
}

void checkMapFlags(cl_map_flags flags) {
  require(flags == CL_MAP_WRITE_INVALIDATE_REGION || !(flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}),
          CL_INVALID_VALUE, "the map flags are unknown or exclude each other");
}

void requireMappable(const Memory& memory, cl_map_flags flags) {
  checkMapFlags(flags);
  if (flags & CL_MAP_READ) requireHostReadable(memory);
  if (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) requireHostWritable(memory);
}

void checkMigrationFlags(cl_mem_migration_flags flags) {
  constexpr cl_mem_migration_flags known = CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  require(!(flags & ~known), CL_INVALID_VALUE, "unknown migration flag");
}

}  // namespace weft
