#include <algorithm>
#include <cstring>

#include <llvm/Support/MathExtras.h>

#include "runtime/base/size3.h"
#include "runtime/launch/group_size.h"
#include "runtime/program/kernel.h"
#include "src/entry/guarded.h"
#include "src/entry/reply.h"
#include "weft/inferred_qualifiers.h"

namespace weft {
namespace {

using Origin = Program::Origin;

std::string_view attributesOf(const Kernel& kernel) {
  const Origin origin = kernel.program().origin();
  return origin == Origin::Source || origin == Origin::Link ? kernel.manifest().attributes : std::string_view();
}

void describe(const Kernel& kernel, cl_kernel_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME:   return reply.putString(kernel.manifest().name);
    case CL_KERNEL_NUM_ARGS:        return reply.put<cl_uint>(kernel.manifest().arguments.size());
    case CL_KERNEL_REFERENCE_COUNT: return reply.put<cl_uint>(kernel.count());
    case CL_KERNEL_CONTEXT:         return reply.put<cl_context>(&kernel.context());
    case CL_KERNEL_PROGRAM:         return reply.put<cl_program>(&kernel.program());
    case CL_KERNEL_ATTRIBUTES:      return reply.putString(attributesOf(kernel));
    default:                        failUnknownQuery(name);
  }
  // clang-format on
}

cl_kernel_arg_address_qualifier addressQualifier(ArgumentKind kind) {
  switch (kind) {
    case ArgumentKind::Global:
    case ArgumentKind::Image:
    case ArgumentKind::Pipe:
      return CL_KERNEL_ARG_ADDRESS_GLOBAL;
    case ArgumentKind::Constant:
      return CL_KERNEL_ARG_ADDRESS_CONSTANT;
    case ArgumentKind::Local:
      return CL_KERNEL_ARG_ADDRESS_LOCAL;
    default:
      return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  }
}

void describeArgument(const ArgumentManifest& argument, cl_kernel_arg_info name, Reply reply) {
  require(!argument.typeName.empty(), CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the build did not have -cl-kernel-arg-info");
  switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return reply.put<cl_kernel_arg_address_qualifier>(addressQualifier(argument.kind));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return reply.put<cl_kernel_arg_access_qualifier>(argument.accessQualifier);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      require(!(argument.typeQualifiers & inferredQualifiers), CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
              "SPIR-V does not keep the source's type qualifiers");
      return reply.put<cl_kernel_arg_type_qualifier>(argument.typeQualifiers);
    case CL_KERNEL_ARG_TYPE_NAME:
    case CL_KERNEL_ARG_NAME: {
      const std::string& text = name == CL_KERNEL_ARG_NAME ? argument.name : argument.typeName;
      require(!text.empty(), CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the program does not name the argument or its type");
      return reply.putString(text);
    }
    default:
      failUnknownQuery(name);
  }
}

const KernelManifest& manifestFor(const Kernel& kernel, cl_device_id handle) {
  if (!handle) {
    require(kernel.program().devices().size() == 1, CL_INVALID_DEVICE, "the kernel has several devices");
    return kernel.manifest();
  }
  const auto& device = checked<Device>(handle);
  if (const KernelCode* code = kernel.findCodeFor(device)) return code->manifest();
  require(kernel.program().has(device), CL_INVALID_DEVICE, "the device does not belong to the kernel");
  return kernel.manifest();
}

Size3 requiredSize(const KernelManifest& kernel) {
  return {kernel.requiredLocalSize[0], kernel.requiredLocalSize[1], kernel.requiredLocalSize[2]};
}

size_t largestGroup(const KernelManifest& kernel) {
  size_t required = volume(requiredSize(kernel));
  if (required == 0) required = size_t{kernel.requiredSubGroups} * kernel.subGroupSize;
  return required != 0 ? std::min<size_t>(required, maxWorkGroupSize) : maxWorkGroupSize;
}

void describeGroups(const Kernel& kernel, const KernelManifest& manifest, cl_kernel_work_group_info name, Reply reply) {
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return reply.put<size_t>(largestGroup(manifest));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return reply.put<Size3>(requiredSize(manifest));
    case CL_KERNEL_LOCAL_MEM_SIZE:
      return reply.put<cl_ulong>(llvm::SaturatingAdd(manifest.localBytes, kernel.arguments().localBytes()));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return reply.put<size_t>(std::min<size_t>(lockStepSize(manifest.subGroupSize), largestGroup(manifest)));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return reply.put<cl_ulong>(manifest.privateBytes);
    case CL_KERNEL_SPILL_MEM_SIZE_INTEL:
      return reply.put<cl_ulong>(0);
    case CL_KERNEL_GLOBAL_WORK_SIZE:
      require(kernel.program().origin() == Origin::BuiltIn, CL_INVALID_VALUE, "the kernel is not built in");
      return reply.put<Size3>({UINT32_MAX, UINT32_MAX, 1});
    default:
      failUnknownQuery(name);
  }
}

/// The one to three sizes that a sub-group query takes, padded with ones.
Size3 checkedInput(size_t size, const void* input, size_t mostSizes) {
  require(input && size != 0 && size % sizeof(size_t) == 0 && size <= mostSizes * sizeof(size_t), CL_INVALID_VALUE,
          "input_value is null or has the wrong size");
  Size3 sizes = {1, 1, 1};
  std::memcpy(sizes.data(), input, size);
  return sizes;
}

void putLocalSizeFor(const KernelManifest& kernel, size_t subGroups, Reply reply) {
  Size3 sizes = requiredSize(kernel);
  if (volume(sizes) == 0 && subGroups <= maxWorkGroupSize / kernel.subGroupSize)
    sizes = {subGroups * kernel.subGroupSize, 1, 1};
  if (subGroups == 0 || volume(sizes) % kernel.subGroupSize != 0 || volume(sizes) / kernel.subGroupSize != subGroups)
    sizes = {};
  const size_t dimensions = reply.value ? std::clamp<size_t>(reply.capacity / sizeof(size_t), 1, 3) : 3;
  reply.putAll<size_t>(std::span(sizes).first(dimensions));
}

void describeSubGroups(const KernelManifest& kernel, cl_kernel_sub_group_info name, size_t inputSize, const void* input,
                       Reply reply) {
  switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      checkedInput(inputSize, input, 3);
      return reply.put<size_t>(kernel.subGroupSize);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
      return reply.put<size_t>(llvm::divideCeil(volume(checkedInput(inputSize, input, 3)), kernel.subGroupSize));
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
      return putLocalSizeFor(kernel, checkedInput(inputSize, input, 1)[0], reply);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
      return reply.put<size_t>(llvm::divideCeil(largestGroup(kernel), kernel.subGroupSize));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
      return reply.put<size_t>(kernel.requiredSubGroups);
    case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL:
      return reply.put<size_t>(kernel.requiresSubGroupSize ? kernel.subGroupSize : 0);
    default:
      failUnknownQuery(name);
  }
}

}  // namespace
}  // namespace weft

using namespace weft;

cl_int clGetKernelInfo(cl_kernel handle, cl_kernel_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] { describe(checked<Kernel>(handle), name, {capacity, value, size}); });
}

cl_int clGetKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t capacity, void* value,
                          size_t* size) {
  return guarded([&] {
    const std::vector<ArgumentManifest>& arguments = checked<Kernel>(handle).manifest().arguments;
    require(index < arguments.size(), CL_INVALID_ARG_INDEX, "the kernel has no such argument");
    describeArgument(arguments[index], name, {capacity, value, size});
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name, size_t capacity,
                                void* value, size_t* size) {
  return guarded([&] {
    const auto& kernel = checked<Kernel>(handle);
    describeGroups(kernel, manifestFor(kernel, device), name, {capacity, value, size});
  });
}

cl_int clGetKernelSubGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_sub_group_info name, size_t inputSize,
                               const void* input, size_t capacity, void* value, size_t* size) {
  return guarded([&] {
    describeSubGroups(manifestFor(checked<Kernel>(handle), device), name, inputSize, input, {capacity, value, size});
  });
}
