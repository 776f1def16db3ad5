// The platform, its one device, and the sub-devices cut from that.
#pragma once

#include <span>
#include <vector>

#include "runtime/handle.h"
#include "runtime/process/fork.h"
#include "runtime/ref.h"

namespace weft {

class Scheduler;

cl_platform_id platform();

class Device final : public _cl_device_id, public Counted {
 public:
  static Device& root();

  /// `partition` is the property list that made the sub-device.
  Device(Device* parent, std::vector<unsigned> cpus, std::vector<cl_device_partition_property> partition);

  Device* parent() const { return parent_.get(); }
  /// The system's number of the CPU behind each compute unit.
  std::span<const unsigned> cpus() const { return cpus_; }
  unsigned computeUnits() const { return cpus_.size(); }
  std::span<const cl_device_partition_property> partition() const { return partition_; }

  Scheduler& scheduler();

 private:
  Ref<Device> parent_;
  std::vector<unsigned> cpus_;
  std::vector<cl_device_partition_property> partition_;
  PerProcess<Scheduler> scheduler_;
};

}  // namespace weft
