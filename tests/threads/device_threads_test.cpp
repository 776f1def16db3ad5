// How long the threads of a sub-device stay.
#include "tests/threads/threads_test.h"

namespace weft::test {
namespace {

using DeviceThreads = Process;

Session sessionOnPart(cl_device_partition_property units) {
  Session session;
  const cl_device_partition_property properties[] = {CL_DEVICE_PARTITION_BY_COUNTS, units, 0, 0};
  Device part;
  check(clCreateSubDevices(session.device, properties, 1, part.out(), nullptr));
  session.device = part;
  session.context = Context(create(clCreateContext, nullptr, 1, &session.device, nullptr, nullptr));
  session.queue = session.makeQueue();
  return session;
}

bool reusesThreadsOfReleasedParts() {
  pretendTwoSockets();
  constexpr size_t mostUnits = 12;
  for (size_t units = 1; units <= mostUnits; ++units) {
    {
      const Session session = sessionOnPart(units);
      const auto data = session.makeBuffer<int>(1 << 10);
      session.run(session.buildKernel(R"(
        kernel void k(volatile global int* a) { for (int step = 0; step < 999; ++step) a[get_group_id(0)] += 1; })"),
                  {{data.count}, {1}}, data);
      if (session.read(data) != std::vector(data.count, 999)) return false;
    }
    waitUntil([] { return threadsNamed("weft-arena").empty() && threadsNamed("weft-runner").empty(); });
  }
  const size_t threads = threadsNamed("weft-").size();
  return threads > 1 && threads < 2 * mostUnits + 8;
}

TEST_F(DeviceThreads, ServeTheNextSubDeviceOnceTheirsIsReleased) {
  EXPECT_IN_NEW_PROCESS(reusesThreadsOfReleasedParts());
}

}  // namespace
}  // namespace weft::test
