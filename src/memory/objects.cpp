// Creating buffers, and what all memory objects have in common.
#include "runtime/base/limits.h"
#include "runtime/memory/address_map.h"
#include "runtime/objects/properties.h"
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"
#include "src/memory/checks.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

Ref<Memory> sharedAllocationBehind(const Memory& memory) {
  return memory.flags() & CL_MEM_USE_HOST_PTR ? findAllocation(memory.data()) : nullptr;
}

/// One for each device of the context.
std::vector<cl_mem_device_address_ext> deviceAddresses(const Memory& memory) {
  const Memory& whole = memory.parent() ? *memory.parent() : memory;
  require(memory.isBuffer() && propertyValue(whole.properties(), CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT) == CL_TRUE,
          CL_INVALID_OPERATION, "the buffer was not created with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT");
  return std::vector(memory.context().devices().size(), reinterpret_cast<cl_mem_device_address_ext>(memory.data()));
}

void describe(Memory& memory, cl_mem_info name, Reply reply) {
  const bool showsHostPointer = (memory.flags() & CL_MEM_USE_HOST_PTR) != 0;
  // clang-format off
  switch (name) {
    case CL_MEM_TYPE:                 return reply.put<cl_mem_object_type>(memory.type());
    case CL_MEM_FLAGS:                return reply.put<cl_mem_flags>(memory.flags());
    case CL_MEM_SIZE:                 return reply.put<size_t>(memory.size());
    case CL_MEM_HOST_PTR:             return reply.put<void*>(showsHostPointer ? memory.data() : nullptr);
    case CL_MEM_MAP_COUNT:            return reply.put<cl_uint>(memory.mappingCount());
    case CL_MEM_REFERENCE_COUNT:      return reply.put<cl_uint>(memory.count());
    case CL_MEM_CONTEXT:              return reply.put<cl_context>(&memory.context());
    case CL_MEM_ASSOCIATED_MEMOBJECT: return reply.put<cl_mem>(memory.parent());
    case CL_MEM_OFFSET:               return reply.put<size_t>(memory.isBuffer() ? memory.offset() : 0);
    case CL_MEM_USES_SVM_POINTER:     return reply.put<cl_bool>(sharedAllocationBehind(memory).get() != nullptr);
    case CL_MEM_PROPERTIES:           return reply.putAll<cl_mem_properties>(memory.properties());
    case CL_MEM_DEVICE_ADDRESS_EXT:   return reply.putAll<cl_mem_device_address_ext>(deviceAddresses(memory));
    default:                          if (!callHook(hooks().memoryQueries, name, memory, reply)) failUnknownQuery(name);
  }
  // clang-format on
}

std::vector<cl_mem_properties> checkedBufferProperties(const cl_mem_properties* properties) {
  return checkedProperties(properties, CL_INVALID_PROPERTY, [](cl_mem_properties name, cl_mem_properties value) {
    require(name == CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_INVALID_PROPERTY, "unknown property");
    require(value == CL_TRUE || value == CL_FALSE, CL_INVALID_PROPERTY, "a property is neither true nor false");
  });
}

}  // namespace

Memory& checkedMemory(const Queue& queue, cl_mem handle) {
  auto& memory = checked<Memory>(handle);
  require(&memory.context() == &queue.context(), CL_INVALID_CONTEXT, "the memory object belongs to another context");
  // A command or a sub-buffer has kept it alive so far.
  if (memory.count() == 0) reportMisuse("a command", "the memory object has been released");
  return memory;
}

Memory& checkedBuffer(const Queue& queue, cl_mem handle) {
  require(checked<Memory>(handle).isBuffer(), CL_INVALID_MEM_OBJECT, "the memory object is not a buffer");
  return checkedMemory(queue, handle);
}

}  // namespace weft

using namespace weft;

cl_mem clCreateBufferWithProperties(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                                    size_t size, void* hostPointer, cl_int* errorCode) {
  return guarded(errorCode, [&]() -> cl_mem {
    auto& context = checkedLiveContext(handle);
    require(size != 0 && size <= limits::allocation(), CL_INVALID_BUFFER_SIZE, "the size is zero or above the limit");
    if (const Hooks::Importer* importer = findImporter(properties))
      return importer->buffer(context, properties, flags, size, hostPointer);
    Memory::Description description{.flags = checkedMemoryFlags(flags, hostPointer),
                                    .size = size,
                                    .properties = checkedBufferProperties(properties)};
    if (const Ref<Memory> shared = hostPointer ? findAllocation(hostPointer) : nullptr)
      require(size <= shared->bytesFrom(hostPointer), CL_INVALID_BUFFER_SIZE,
              "the buffer leaves the shared allocation");

    const auto buffer = make<Memory>(context, std::move(description), hostPointer);
    callHooks(hooks().newBuffer, *buffer);
    if (flags & CL_MEM_COPY_HOST_PTR)
      Copy{Place::onHost(hostPointer), {buffer, buffer->data()}, {size}}.runOn(*context.devices().front());
    return publish(buffer);
  });
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* hostPointer, cl_int* errorCode) {
  return clCreateBufferWithProperties(context, nullptr, flags, size, hostPointer, errorCode);
}

cl_mem clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void* info,
                         cl_int* errorCode) {
  return guarded(errorCode, [&] {
    auto& parent = checked<Memory>(handle);
    parent.context().requireNotTerminated();
    require(parent.isBuffer() && !parent.parent(), CL_INVALID_MEM_OBJECT, "only a whole buffer has sub-buffers");
    flags = checkedViewFlags(parent, flags);
    require(type == CL_BUFFER_CREATE_TYPE_REGION && info, CL_INVALID_VALUE, "no region is given");
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
    require(size != 0, CL_INVALID_BUFFER_SIZE, "the region is empty");
    require(parent.contains(origin, size), CL_INVALID_VALUE, "the region leaves the buffer");
    require(origin % limits::memoryAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
            "the origin is not a multiple of 128");
    return publish(make<Memory>(parent, Memory::Description{.flags = flags, .size = size}, origin));
  });
}

cl_int clRetainMemObject(cl_mem handle) {
  return guarded([&] { retainHandle<Memory>(handle); });
}

cl_int clReleaseMemObject(cl_mem handle) {
  return guarded([&] { releaseHandle<Memory>(handle); });
}

cl_int clGetMemObjectInfo(cl_mem handle, cl_mem_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checked<Memory>(handle), name, {capacity, value, size}); });
}

cl_int clSetMemObjectDestructorCallback(cl_mem handle, DestructorCallbacks<cl_mem>::Function function, void* data) {
  return guarded([&] { checked<Memory>(handle).destructorCallbacks().add(function, data); });
}
