#include "src/platform/platform.h"

#include "runtime/base/clock.h"
#include "runtime/base/settings.h"
#include "runtime/commands/event.h"
#include "src/command_buffer/capabilities.h"
#include "src/entry/guarded.h"
#include "src/entry/hooks.h"
#include "src/features/features.h"
#include "src/shared_memory/allocation.h"

namespace weft {
namespace {

/// Answers a call that lists platforms or devices.
template <class Handle>
void listAll(cl_uint capacity, Handle* list, cl_uint* count, auto find) {
  require(list ? capacity != 0 : count != nullptr, CL_INVALID_VALUE, "there is no room for the answer");
  if (count) *count = 0;
  const auto found = find();
  for (size_t index = 0; list && index < std::min<size_t>(capacity, found.size()); ++index)
    list[index] = &*found[index];
  if (count) *count = found.size();
}

}  // namespace

void checkPlatform(cl_platform_id handle) {
  require(!handle || handle == platform(), CL_INVALID_PLATFORM, "not a valid platform");
}

std::vector<Ref<Device>> devicesOfType(cl_device_type types) {
  constexpr cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                   CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  const bool isAll = (types & CL_DEVICE_TYPE_ALL) == CL_DEVICE_TYPE_ALL;
  require(isAll || (types != 0 && !(types & ~known)), CL_INVALID_DEVICE_TYPE, "unknown device type");
  require(types & (CL_DEVICE_TYPE_DEFAULT | settings().deviceType), CL_DEVICE_NOT_FOUND, "there is no such device");
  const auto found = types & settings().deviceType ? Device::roots() : Device::roots().first(1);
  // They outlast a loader that is unloaded, and the next one has other data.
  for (const Ref<Device>& device : found)
    if (device->dispatchData != loaderData) device->dispatchData = loaderData;
  return {found.begin(), found.end()};
}

cl_name_version nameVersion(std::string_view name, cl_version version) {
  cl_name_version entry{.version = version};
  name.copy(entry.name, sizeof entry.name - 1);
  return entry;
}

std::vector<cl_name_version> extensionList() {
  std::vector<cl_name_version> list;
  for (const Feature& feature : features())
    if (feature.isExtension() && feature.advertised) list.push_back(nameVersion(feature.name, feature.version));
  return list;
}

std::string joinNames(const std::vector<cl_name_version>& list, char separator) {
  std::string names;
  for (const cl_name_version& entry : list) names.append(names.empty() ? 0 : 1, separator).append(entry.name);
  return names;
}

void describePlatform(cl_platform_id handle, cl_platform_info name, Reply reply) {
  checkPlatform(handle);
  // clang-format off
  switch (name) {
    case CL_PLATFORM_NAME:                    return reply.putString(platformName);
    case CL_PLATFORM_VENDOR:                  return reply.putString(platformName);
    case CL_PLATFORM_PROFILE:                 return reply.putString(profile);
    case CL_PLATFORM_VERSION:                 return reply.putString(openclVersion());
    case CL_PLATFORM_NUMERIC_VERSION:         return reply.put<cl_version>(settings().openclVersion);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return reply.putAll<cl_name_version>(extensionList());
    case CL_PLATFORM_EXTENSIONS:              return reply.putString(joinNames(extensionList()));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:   return reply.put<cl_ulong>(1);
    case CL_PLATFORM_ICD_SUFFIX_KHR:          return reply.putString("WEFT");
    case CL_PLATFORM_SEMAPHORE_TYPES_KHR:     return reply.put<cl_semaphore_type_khr>(CL_SEMAPHORE_TYPE_BINARY_KHR);
    case CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR: return reply.putAll<cl_svm_capabilities_khr>(svmTypes);
    case CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR: return reply.put<cl_bitfield>(platformCommandBufferCapabilities);
    default:                                  if (!callHook(hooks().platformQueries, name, reply)) failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace weft

using namespace weft;

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  return guarded([&] { listAll(capacity, platforms, count, [] { return std::array{platform()}; }); });
}

cl_int clGetDeviceIDs(cl_platform_id handle, cl_device_type types, cl_uint capacity, cl_device_id* devices,
                      cl_uint* count) {
  return guarded([&] {
    checkPlatform(handle);
    listAll(capacity, devices, count, [&] { return devicesOfType(types); });
  });
}

cl_int clGetDeviceInfo(cl_device_id handle, cl_device_info name, size_t capacity, void* value, size_t* size) {
  return guarded([&] {
    const auto& device = checked<Device>(handle);
    const Reply reply{capacity, value, size};
    if (!callHook(hooks().deviceQueries, name, device, reply)) describeIdentity(device, name, reply);
  });
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id handle, const char* name) {
  return guarded(nullptr, [&]() -> void* {
    if (handle != platform() || !name) return nullptr;
    for (const Feature& feature : features())
      for (const Function& function : feature.functions)
        if (function.name == name) return function.address;
    return nullptr;
  });
}

cl_int clGetHostTimer(cl_device_id handle, cl_ulong* hostTime) {
  return guarded([&] {
    checked<Device>(handle);
    require(hostTime != nullptr, CL_INVALID_VALUE, "host_timestamp is null");
    *hostTime = now();
  });
}

cl_int clGetDeviceAndHostTimer(cl_device_id handle, cl_ulong* deviceTime, cl_ulong* hostTime) {
  return guarded([&] {
    checked<Device>(handle);
    require(deviceTime && hostTime, CL_INVALID_VALUE, "a timestamp is null");
    *deviceTime = *hostTime = now();
  });
}
