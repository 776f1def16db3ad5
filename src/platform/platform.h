// What the files of the platform chapter share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/device/device.h"
#include "src/entry/reply.h"

namespace weft {

inline constexpr std::string_view platformName = "Weft";
inline constexpr std::string_view profile = "FULL_PROFILE";

/// Null stands for the one platform.
void checkPlatform(cl_platform_id handle);
/// The root devices that are of one of these types. Throws if there is none.
std::vector<Ref<Device>> devicesOfType(cl_device_type types);

std::string driverVersion();
/// As the platform and the device report it, such as "OpenCL 3.0 Weft 1.2.3".
std::string openclVersion();
cl_name_version nameVersion(std::string_view name, cl_version version);
std::vector<cl_name_version> extensionList();
std::string joinNames(const std::vector<cl_name_version>& list, char separator = ' ');

void describePlatform(cl_platform_id handle, cl_platform_info name, Reply reply);

// The device's queries, by subject. Each passes a name that it does not know on to the next.
void describeIdentity(const Device& device, cl_device_info name, Reply reply);
void describePartitions(const Device& device, cl_device_info name, Reply reply);
void describeLimits(const Device& device, cl_device_info name, Reply reply);
void describeLanguage(cl_device_info name, Reply reply);
void describeIntermediateLanguages(cl_device_info name, Reply reply);
void describeServices(cl_device_info name, Reply reply);
void describeCommandBuffers(cl_device_info name, Reply reply);

}  // namespace weft
