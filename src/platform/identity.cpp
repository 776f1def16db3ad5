// The queries that say which device this is.
#include <algorithm>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>

#include "runtime/base/settings.h"
#include "runtime/process/machine.h"
#include "src/platform/platform.h"
#include "src/program/build.h"
#include "weft/target.h"

namespace weft {
namespace {

/// A field of the first processor in /proc/cpuinfo.
std::string processorField(llvm::StringRef field) {
  static const auto& text = *new std::string(systemFile("/proc/cpuinfo"));
  for (const llvm::StringRef line : llvm::split(text, '\n'))
    if (const auto [key, value] = line.split(':'); key.trim() == field) return value.trim().str();
  return {};
}

std::string deviceName() {
  if (!settings().deviceName.empty()) return settings().deviceName;
  std::string model = processorField("model name");
  if (!model.empty()) return model;
  // Linux gives only the numbers of Arm's processors, and LLVM knows their names.
  const std::string core = chooseTarget("", 0).cpu;
  return core == "generic" ? "CPU" : core;
}

/// The PCI id of the processor's maker.
cl_uint vendorId() {
  if (processorField("CPU implementer") == "0x41") return 0x13b5;  // Arm.
  const std::string maker = processorField("vendor_id");
  return maker == "GenuineIntel" ? 0x8086 : maker == "AuthenticAMD" ? 0x1022 : 0;
}

cl_uint megahertz() {
  cl_uint kilohertz = 0;
  if (llvm::to_integer(systemFile("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq"), kilohertz))
    return kilohertz / 1000;
  return std::strtoul(processorField("cpu MHz").c_str(), nullptr, 10);
}

std::array<cl_uchar, CL_UUID_SIZE_KHR> uuidOf(const std::string& text) {
  return llvm::BLAKE3::hash<CL_UUID_SIZE_KHR>(llvm::arrayRefFromStringRef(text));
}

std::array<cl_uchar, CL_UUID_SIZE_KHR> deviceUuid(const Device& device) {
  std::string identity = deviceName();
  const Device* root = &device.ownRoot();
  const auto roots = Device::roots();
  if (root != &Device::root())
    identity += " #" + std::to_string(std::ranges::find(roots, root, &Ref<Device>::get) - roots.begin());
  if (device.parent())
    for (const unsigned cpu : device.cpus()) identity += " " + std::to_string(cpu);
  return uuidOf(identity);
}

/// Applications keep program binaries under the driver's version, and a binary gets no added options.
std::string addedOptionsSuffix() {
  const std::string added = withAddedOptions("");
  return added.empty() ? "" : "+" + llvm::toHex(llvm::ArrayRef(uuidOf(added)).take_front(4), /*LowerCase=*/true);
}

}  // namespace

std::string driverVersion() { return WEFT_VERSION; }

std::string openclVersion() {
  const cl_version version = settings().openclVersion;
  return "OpenCL " + std::to_string(CL_VERSION_MAJOR(version)) + "." + std::to_string(CL_VERSION_MINOR(version)) +
         " Weft " + driverVersion();
}

void describeIdentity(const Device& device, cl_device_info name, Reply reply) {
  // clang-format off
  switch (name) {
    case CL_DEVICE_PLATFORM:                return reply.put<cl_platform_id>(platform());
    case CL_DEVICE_TYPE:                    return reply.put<cl_device_type>(settings().deviceType);
    case CL_DEVICE_NAME:                    return reply.putString(deviceName());
    case CL_DEVICE_VENDOR:                  return reply.putString(platformName);
    case CL_DEVICE_VENDOR_ID:               return reply.put<cl_uint>(vendorId());
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:     return reply.put<cl_uint>(megahertz());
    case CL_DEVICE_PROFILE:                 return reply.putString(profile);
    case CL_DRIVER_VERSION:                 return reply.putString(driverVersion() + addedOptionsSuffix());
    case CL_DEVICE_VERSION:                 return reply.putString(openclVersion());
    case CL_DEVICE_NUMERIC_VERSION:         return reply.put<cl_version>(settings().openclVersion);
    case CL_DEVICE_EXTENSIONS:              return reply.putString(joinNames(extensionList()));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: return reply.putAll<cl_name_version>(extensionList());
    case CL_DEVICE_AVAILABLE:               return reply.put<cl_bool>(CL_TRUE);
    case CL_DEVICE_UUID_KHR:                return reply.putAll<cl_uchar>(deviceUuid(device));
    case CL_DRIVER_UUID_KHR:                return reply.putAll<cl_uchar>(uuidOf("Weft " + driverVersion()));
    case CL_DEVICE_LUID_VALID_KHR:          return reply.put<cl_bool>(CL_FALSE);
    case CL_DEVICE_LUID_KHR:                return reply.put<std::array<cl_uchar, CL_LUID_SIZE_KHR>>({});
    case CL_DEVICE_NODE_MASK_KHR:           return reply.put<cl_uint>(0);
    // The form is prescribed. This date says that no run was submitted to Khronos.
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return reply.putString("v0000-01-01-00");
    default:                                return describePartitions(device, name, reply);
  }
  // clang-format on
}

}  // namespace weft
