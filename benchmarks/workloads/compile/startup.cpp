// The time from starting a process until it has queried the platform and the device.
#include "benchmarks/harness/clock.h"
#include "benchmarks/harness/probe.h"
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

double timeOfDeviceQuery(const Probe::Arguments&) {
  findDriver();
  return now();
}

const Probe timeOfDeviceQueryProbe("time_of_device_query", timeOfDeviceQuery);

void startup(Bench& bench) {
  const ScratchHome home;
  timeOfDeviceQueryProbe.run(home);  // Warms the file system's caches, and any of the driver's.
  bench.sample([&] {
    const double start = now();
    return timeOfDeviceQueryProbe.run(home) - start;
  });
}

const Registration startupWorkload("startup", Group::Compile, "startup", startup);

}  // namespace
}  // namespace bench
