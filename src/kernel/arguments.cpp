#include <algorithm>
#include <cstring>

#include <llvm/ADT/StringRef.h>

#include "runtime/base/settings.h"
#include "runtime/image/image.h"
#include "runtime/image/sampler.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/entry/reply.h"
#include "src/kernel/checks.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

using Binding = Arguments::Binding;

const ArgumentManifest& checkedSlot(const Arguments& arguments, cl_uint index) {
  require(index < arguments.kernel().arguments.size(), CL_INVALID_ARG_INDEX, "the kernel has no such argument");
  return arguments.kernel().arguments[index];
}

/// Null if `value` is, or points to null.
template <class H>
H readHandle(size_t size, const void* value) {
  require(size == sizeof(H), CL_INVALID_ARG_SIZE, "arg_size is not the size of a handle");
  H handle = nullptr;
  if (value) std::memcpy(&handle, value, sizeof handle);
  return handle;
}

template <class T, class H>
Ref<T> checkedObject(const Context& context, H handle, cl_int code) {
  Ref<T> object = findLive<T>(handle);
  if (!object) throw Error{code, "arg_value does not point to an object of the argument's kind", /*isMisuse=*/true};
  require(&object->context() == &context, CL_INVALID_CONTEXT, "the object belongs to another context");
  return object;
}

cl_mem_object_type imageTypeOf(std::string_view typeName) {
  constexpr std::pair<std::string_view, cl_mem_object_type> prefixes[] = {
      {"image1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY},
      {"image1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER},
      {"image1d", CL_MEM_OBJECT_IMAGE1D},
      {"image2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY},
      {"image2d", CL_MEM_OBJECT_IMAGE2D},
      {"image3d", CL_MEM_OBJECT_IMAGE3D}};
  for (const auto& [prefix, type] : prefixes)
    if (typeName.starts_with(prefix)) return type;
  return 0;
}

void checkImage(const ArgumentManifest& slot, const Memory& image) {
  require(image.type() == imageTypeOf(slot.baseTypeName), CL_INVALID_MEM_OBJECT,
          "the object is not an image of the argument's type");
  require(!llvm::StringRef(slot.baseTypeName).contains("depth") || static_cast<const Image&>(image).format().isDepth(),
          CL_INVALID_MEM_OBJECT, "the argument is a depth image, and the object is none");
  require(slot.accessQualifier != CL_KERNEL_ARG_ACCESS_READ_ONLY || !(image.flags() & CL_MEM_WRITE_ONLY),
          CL_INVALID_ARG_VALUE, "the kernel reads the image, which is write-only");
  require(slot.accessQualifier == CL_KERNEL_ARG_ACCESS_READ_ONLY || !(image.flags() & CL_MEM_IMMUTABLE_EXT),
          CL_INVALID_ARG_VALUE, "the kernel writes the image, which is immutable");
  require(slot.accessQualifier != CL_KERNEL_ARG_ACCESS_WRITE_ONLY || !(image.flags() & CL_MEM_READ_ONLY),
          CL_INVALID_ARG_VALUE, "the kernel writes the image, which is read-only");
}

bool isDeclaredWritable(const ArgumentManifest& slot) {
  return slot.kind == ArgumentKind::Global && !(slot.typeQualifiers & CL_KERNEL_ARG_TYPE_CONST);
}

void checkMemory(const ArgumentManifest& slot, const Context& context, cl_mem handle) {
  const Ref<Memory> memory = checkedObject<Memory>(context, handle, CL_INVALID_MEM_OBJECT);
  require(!(memory->flags() & CL_MEM_NO_ACCESS_INTEL), CL_INVALID_ARG_VALUE, "kernels may not access the object");
  if (slot.kind == ArgumentKind::Image) return checkImage(slot, *memory);
  require(slot.kind == ArgumentKind::Pipe ? memory->isPipe() : memory->isBuffer(), CL_INVALID_MEM_OBJECT,
          "the memory object is not of the argument's kind");
  require(!(memory->flags() & CL_MEM_IMMUTABLE_EXT) || !isDeclaredWritable(slot), CL_INVALID_ARG_VALUE,
          "the buffer is immutable, and the argument does not point to const");
}

bool takesBuffer(const ArgumentManifest& slot) {
  return slot.kind == ArgumentKind::Global || slot.kind == ArgumentKind::Constant;
}

}  // namespace

void setArgument(Arguments& arguments, const Context& context, cl_uint index, size_t size, const void* value) {
  const ArgumentManifest& slot = checkedSlot(arguments, index);
  switch (slot.kind) {
    case ArgumentKind::Value:
      require(value != nullptr, CL_INVALID_ARG_VALUE, "arg_value is null");
      require(size == slot.size, CL_INVALID_ARG_SIZE, "arg_size is not the size of the argument's type");
      return arguments.set(index, Binding::Bytes, value);
    case ArgumentKind::Local:
      require(value == nullptr, CL_INVALID_ARG_VALUE, "a local argument takes no value");
      require(size != 0 || settings().openclVersion >= CL_MAKE_VERSION(3, 1, 0), CL_INVALID_ARG_SIZE,
              "a local argument is empty");
      return arguments.set(index, Binding::Bytes, &size);
    case ArgumentKind::Sampler:
      checkedObject<Sampler>(context, readHandle<cl_sampler>(size, value), CL_INVALID_SAMPLER);
      break;
    case ArgumentKind::Queue:
      require(checkedObject<Queue>(context, readHandle<cl_command_queue>(size, value), CL_INVALID_DEVICE_QUEUE)
                  ->isOnDevice(),
              CL_INVALID_DEVICE_QUEUE, "the queue is not a device queue");
      break;
    default:
      cl_mem handle = readHandle<cl_mem>(size, value);
      if (!handle && takesBuffer(slot)) return setAddressArgument(arguments, index, nullptr);
      checkMemory(slot, context, handle);
  }
  arguments.set(index, Binding::Handle, value);
}

void setAddressArgument(Arguments& arguments, cl_uint index, const void* address) {
  require(takesBuffer(checkedSlot(arguments, index)), CL_INVALID_ARG_VALUE,
          "the argument is not a pointer to global or constant memory");
  arguments.set(index, Binding::Address, &address);
}

void setExecutionInfo(Arguments& arguments, cl_kernel_exec_info name, size_t size, const void* value) {
  require(value || size == 0, CL_INVALID_VALUE, "param_value is null");
  switch (name) {
    case CL_KERNEL_EXEC_INFO_SVM_PTRS:
    case CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL:
    case CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT:
      return require(size % sizeof(void*) == 0, CL_INVALID_VALUE, "param_value is not a list of pointers");
    case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
    case CL_KERNEL_EXEC_INFO_SVM_INDIRECT_ACCESS_KHR:
    case CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL:
    case CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL:
    case CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL:
      return require(size == sizeof(cl_bool), CL_INVALID_VALUE, "param_value is not a cl_bool");
    default:
      if (!callHook(hooks().executionInfos, name, arguments, size, value)) failUnknownQuery(name);
  }
}

}  // namespace weft

using namespace weft;

cl_int clSetKernelArg(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  return guarded([&] {
    auto& kernel = checked<Kernel>(handle);
    setArgument(kernel.arguments(), kernel.context(), index, size, value);
  });
}

cl_int clSetKernelArgSVMPointer(cl_kernel handle, cl_uint index, const void* address) {
  return guarded([&] { setAddressArgument(checked<Kernel>(handle).arguments(), index, address); });
}

cl_int clSetKernelExecInfo(cl_kernel handle, cl_kernel_exec_info name, size_t size, const void* value) {
  return guarded([&] { setExecutionInfo(checked<Kernel>(handle).arguments(), name, size, value); });
}
