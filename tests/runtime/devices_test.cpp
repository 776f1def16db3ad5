// WEFT_DEVICES and WEFT_DEVICE_NAME.
#include <set>

#include "tests/runtime/process_test.h"

namespace weft::test {
namespace {

using Devices = Process;

/// The session gets a context of all devices.
std::vector<cl_device_id> useAllDevices(Session& session) {
  session.context = Context(create(clCreateContextFromType, nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr));
  session.queue = session.makeQueue();
  return infoList<cl_device_id>(clGetContextInfo, session.context, CL_CONTEXT_DEVICES);
}

bool listsThreeGpus() {
  setenv("WEFT_DEVICES", "3", 1);
  setenv("WEFT_DEVICE_TYPE", "gpu", 1);
  setenv("WEFT_DEVICE_NAME", " Some GPU, 16 GB ", 1);
  Session session;
  const std::vector<cl_device_id> devices = useAllDevices(session);
  std::set<std::vector<cl_uchar>> uuids;
  for (cl_device_id device : devices) {
    EXPECT_EQ(infoString(clGetDeviceInfo, device, CL_DEVICE_NAME), "Some GPU, 16 GB");
    EXPECT_EQ(info<cl_device_id>(clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE), nullptr);
    uuids.insert(infoList<cl_uchar>(clGetDeviceInfo, device, CL_DEVICE_UUID_KHR));
  }
  EXPECT_EQ(uuids.size(), 3U);

  cl_uint count = 0;
  std::vector<cl_device_id> listed(3);
  EXPECT_CL_SUCCESS(clGetDeviceIDs(session.platform, CL_DEVICE_TYPE_GPU, 2, listed.data(), &count));
  EXPECT_EQ(listed, (std::vector<cl_device_id>{devices[0], devices[1], nullptr}));
  EXPECT_EQ(count, 3U);
  EXPECT_CL_SUCCESS(clGetDeviceIDs(session.platform, CL_DEVICE_TYPE_DEFAULT, 0, nullptr, &count));
  EXPECT_EQ(count, 1U);
  return !testing::Test::HasFailure();
}

bool worksAcrossTwo() {
  setenv("WEFT_DEVICES", "2", 1);
  Session session;
  const std::vector<cl_device_id> devices = useAllDevices(session);
  const Queue second(create(clCreateCommandQueueWithProperties, session.context, devices.at(1), nullptr));
  const auto data = session.makeBuffer<int>(1 << 16);
  const Program forBoth = session.makeProgram(increment);
  check(clBuildProgram(forBoth, 0, nullptr, "", nullptr, nullptr));
  const Kernel kernel = Session::makeKernel(forBoth, "k");
  setArguments(kernel, data);
  const Event first = session.enqueue(kernel, {{data.count}});
  check(clEnqueueNDRangeKernel(second, kernel, 1, nullptr, &data.count, nullptr, 1, first.address(), nullptr));
  check(clFinish(second));
  EXPECT_EQ(session.read(data), std::vector(data.count, 2));

  const Program forFirst = session.makeProgram("kernel void k() {}");
  check(clBuildProgram(forFirst, 1, devices.data(), "", nullptr, nullptr));
  EXPECT_CL_ERROR(clEnqueueTask(second, Session::makeKernel(forFirst, "k"), 0, nullptr, nullptr),
                  CL_INVALID_PROGRAM_EXECUTABLE);
  return !testing::Test::HasFailure();
}

TEST_F(Devices, AreAsManyAsAskedForAndBearTheName) { EXPECT_IN_NEW_PROCESS(listsThreeGpus()); }

TEST_F(Devices, ShareBuffersAndEventsButNotBuilds) { EXPECT_IN_NEW_PROCESS(worksAcrossTwo()); }

}  // namespace
}  // namespace weft::test
