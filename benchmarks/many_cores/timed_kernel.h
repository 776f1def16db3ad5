// A kernel of adjustable length on the driver under test.
#pragma once

#include "benchmarks/harness/device.h"
#include "benchmarks/many_cores/cases.h"

namespace bench {

class TimedKernel {
 public:
  struct Timing {
    double microseconds;  ///< The median.
    double switches;      ///< The mean number of times that a thread slept, and so had to be woken.
  };

  /// `steps` is the mean for a group.
  TimedKernel(Device& device, const Case& what, double steps);

  Timing time(bool afterPause, double seconds);
  /// Throws unless every launch so far gave the right result.
  void verify() const;

 private:
  double launch();

  Device& device_;
  Kernel kernel_;
  Buffer<cl_uint> sums_;
  cl_ulong first_, slope_;
  cl_uint launches_ = 0;
};

/// The threads of this process in any of these states of /proc, or all of them.
unsigned countThreads(std::string_view states = "");

}  // namespace bench
