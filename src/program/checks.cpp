#include "src/program/checks.h"

#include <algorithm>

namespace weft {

std::vector<Ref<Device>> checkedDeviceList(std::span<const Ref<Device>> allowed, cl_uint count,
                                           const cl_device_id* handles) {
  require((count == 0) == (handles == nullptr), CL_INVALID_VALUE, "num_devices and device_list disagree");
  if (!handles) return {allowed.begin(), allowed.end()};
  std::vector<Ref<Device>> devices;
  for (cl_device_id handle : std::span(handles, count)) {
    const auto found = std::ranges::find(allowed, handle, [](const auto& each) { return cl_device_id{each.get()}; });
    require(found != allowed.end(), CL_INVALID_DEVICE, "a device does not belong to the context or program");
    devices.push_back(*found);
  }
  return devices;
}

std::vector<Ref<Device>> checkedBuildTargets(std::span<const Ref<Device>> allowed, cl_uint count,
                                             const cl_device_id* handles) {
  const std::vector<Ref<Device>> named = checkedDeviceList(allowed, count, handles);
  std::vector<Ref<Device>> targets;
  std::ranges::copy_if(allowed, std::back_inserter(targets), [&](const Ref<Device>& device) {
    for (const Device* whole = device.get(); whole; whole = whole->parent())
      if (std::ranges::count(named, whole, &Ref<Device>::get) != 0) return true;
    return false;
  });
  return targets;
}

}  // namespace weft
