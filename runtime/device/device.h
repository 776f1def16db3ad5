// The platform, its devices, and the sub-devices cut from those.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/objects/handle.h"
#include "runtime/objects/ref.h"
#include "runtime/process/fork.h"

namespace weft {

class Workforce;

cl_platform_id platform();

class Device final : public _cl_device_id, public Counted {
 public:
  /// One, unless a setting asks for more. They all have the same cores.
  static std::span<const Ref<Device>> roots();
  static Device& root() { return *roots().front(); }

  /// `partition` is the property list that made the sub-device.
  Device(Device* parent, std::vector<unsigned> cpus, std::vector<cl_device_partition_property> partition);

  Device* parent() const { return parent_.get(); }
  /// The root device that this one is, or is a part of.
  const Device& ownRoot() const { return parent_ ? parent_->ownRoot() : *this; }
  /// The system's number of the CPU behind each compute unit.
  std::span<const unsigned> cpus() const { return cpus_; }
  unsigned computeUnits() const { return cpus_.size(); }
  std::span<const cl_device_partition_property> partition() const { return partition_; }
  /// The threads of a sub-device run only on its CPUs. Those of the root device are left to the system.
  bool keepsToItsCpus() const { return parent() != nullptr; }
  /// The CPUs that its threads keep to, or none.
  std::vector<unsigned> ownCpus() const { return keepsToItsCpus() ? cpus_ : std::vector<unsigned>(); }

  Workforce& workforce();

  /// The same device with at most so many compute units. The application never sees the result.
  Ref<Device> limitedTo(unsigned units);
  /// What the application knows the device as.
  Device& shown() { return unlimited_ ? *unlimited_ : *this; }

  /// Whether it may not be split, nor have a queue while another such device with one of its units does. It is set
  /// before the application has the device.
  bool isExclusive = false;

 private:
  Ref<Device> parent_;
  Ref<Device> unlimited_;
  std::vector<unsigned> cpus_;
  std::vector<cl_device_partition_property> partition_;
  PerProcess<Workforce> workforce_;
};

/// The one T of all devices that have the same CPUs. It is made from the first of them, and never destroyed.
template <class T>
T& sharedByEqualDevices(const Device& device) {
  static PerProcess<std::map<std::pair<std::vector<unsigned>, bool>, T*>> all;
  const std::lock_guard lock(perProcessCreation());
  T*& shared = all.get()[{{device.cpus().begin(), device.cpus().end()}, device.keepsToItsCpus()}];
  if (!shared) shared = new T(device);
  return *shared;
}

}  // namespace weft
