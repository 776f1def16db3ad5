#include "runtime/device/device.h"

#include "runtime/base/settings.h"
#include "runtime/device/shared_threads.h"
#include "runtime/device/workforce.h"
#include "runtime/objects/watched_handles.h"
#include "runtime/process/machine.h"

namespace weft {
namespace {

std::vector<unsigned> rootCpus() {
  const std::vector<unsigned>& allowed = machine().cpus;
  std::vector<unsigned> cpus(settings().threads != 0 ? settings().threads : machine().usableCpus);
  for (size_t unit = 0; unit < cpus.size(); ++unit) cpus[unit] = allowed[unit % allowed.size()];
  return cpus;
}

}  // namespace

cl_platform_id platform() {
  static auto* const only = new _cl_platform_id;
  return only;
}

std::span<const Ref<Device>> Device::roots() {
  static const std::vector<Ref<Device>>& all = *[] {
    if (settings().checks.api) watchHandles();  // Every other object is made from a device.
    std::vector<Ref<Device>> devices(settings().devices);
    for (Ref<Device>& device : devices)
      device = make<Device>(nullptr, rootCpus(), std::vector<cl_device_partition_property>(), /*keepsToItsCpus=*/false);
    return new auto(std::move(devices));
  }();
  return all;
}

Device::Device(Device* parent, std::vector<unsigned> cpus, std::vector<cl_device_partition_property> partition,
               bool keepsToItsCpus)
    : parent_(parent), cpus_(std::move(cpus)), partition_(std::move(partition)), keepsToItsCpus_(keepsToItsCpus) {}

bool Device::hasItsCpus() const { return keepsToItsCpus_ || computeUnits() >= machine().cpus.size(); }

Ref<Device> Device::limitedTo(unsigned units) {
  if (units >= computeUnits()) return *this;
  auto limited = make<Device>(parent(), std::vector(cpus_.begin(), cpus_.begin() + units), partition_, keepsToItsCpus_);
  limited->unlimited_ = shown();
  return limited;
}

Workforce& Device::workforce() {
  return workforce_.get([&] { return sharedByEqualDevices<Workforce>(*this); });
}

}  // namespace weft
