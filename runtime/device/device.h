// The platform, its devices, and the sub-devices cut from those.
#pragma once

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
  Device(Device* parent, std::vector<unsigned> cpus, std::vector<cl_device_partition_property> partition,
         bool keepsToItsCpus);

  Device* parent() const { return parent_.get(); }
  /// The root device that this one is, or is a part of.
  const Device& ownRoot() const { return parent_ ? parent_->ownRoot() : *this; }
  /// The system's number of the CPU behind each compute unit.
  std::span<const unsigned> cpus() const { return cpus_; }
  unsigned computeUnits() const { return cpus_.size(); }
  std::span<const cl_device_partition_property> partition() const { return partition_; }
  /// Whether its threads run only on its CPUs. Otherwise they are left to the system.
  bool keepsToItsCpus() const { return keepsToItsCpus_; }
  /// False if its threads are fewer than the CPUs that they may run on. It may then be one of many such devices on the
  /// machine, which must not all crowd onto the first CPUs.
  bool hasItsCpus() const;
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
  bool keepsToItsCpus_;
  PerProcessShare<Workforce> workforce_;
};

}  // namespace weft
