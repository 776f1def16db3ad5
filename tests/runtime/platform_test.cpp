#include <sched.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "tests/runtime/runtime_test.h"

// It has to follow the version macros.
#include <CL/cl_icd.h>

namespace weft::test {
namespace {

using Platform = RuntimeTest;
using Property = cl_device_partition_property;

TEST_F(Platform, NamesItselfInTheFormThatApplicationsParse) {
  EXPECT_EQ(infoString(clGetPlatformInfo, platform, CL_PLATFORM_NAME), "Weft");
  const auto version = info<cl_version>(clGetDeviceInfo, device, CL_DEVICE_NUMERIC_VERSION);
  const std::string start = "OpenCL 3." + std::to_string(CL_VERSION_MINOR(version)) + " ";
  EXPECT_TRUE(infoString(clGetPlatformInfo, platform, CL_PLATFORM_VERSION).starts_with(start));
  EXPECT_TRUE(infoString(clGetDeviceInfo, device, CL_DEVICE_VERSION).starts_with(start));
  // OpenCV takes a longer string as empty.
  EXPECT_LT(infoString(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS).size(), 4080);
  using Uuid = std::array<cl_uchar, CL_UUID_SIZE_KHR>;
  EXPECT_NE(info<Uuid>(clGetDeviceInfo, device, CL_DEVICE_UUID_KHR),
            info<Uuid>(clGetDeviceInfo, device, CL_DRIVER_UUID_KHR));
}

TEST_F(Platform, AnswersEveryCoreDeviceQuery) {
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; ++name) {
    std::vector<char> answer = infoList<char>(clGetDeviceInfo, device, name);
    if (answer.size() < 2) continue;
    EXPECT_CL_ERROR(clGetDeviceInfo(device, name, answer.size() - 1, answer.data(), nullptr), CL_INVALID_VALUE) << name;
  }
  EXPECT_CL_ERROR(clGetDeviceInfo(device, 0x4038, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(Platform, FindsTheDeviceByType) {
  cl_uint count = 7;
  EXPECT_CL_ERROR(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(count, 0);
  EXPECT_CL_ERROR(clGetDeviceIDs(platform, 0, 0, nullptr, &count), CL_INVALID_DEVICE_TYPE);
  const std::vector<cl_context_properties> properties{CL_CONTEXT_PLATFORM, reinterpret_cast<intptr_t>(platform), 0};
  const Context byType(create(clCreateContextFromType, properties.data(), CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr));
  EXPECT_EQ(infoList<cl_device_id>(clGetContextInfo, byType, CL_CONTEXT_DEVICES), std::vector{device});
  EXPECT_EQ(infoList<cl_context_properties>(clGetContextInfo, byType, CL_CONTEXT_PROPERTIES), properties);
}

TEST_F(Platform, FillsEverySlotAndRefusesOtherApisObjects) {
  const auto& table = **reinterpret_cast<const cl_icd_dispatch* const*>(platform);
  const auto* slots = reinterpret_cast<void* const*>(&table);
  EXPECT_EQ(std::count(slots, slots + 150, nullptr), 0);
  EXPECT_CL_ERROR(errorOf(table.clCreateFromGLBuffer, context, 0, 1), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(table.clEnqueueAcquireGLObjects(queue, 0, nullptr, 0, nullptr, nullptr), CL_INVALID_CONTEXT);
  using CreateFromTexture = cl_mem (*)(cl_context, cl_mem_flags, void*, cl_uint, cl_int*);
  EXPECT_CL_ERROR(
      errorOf(reinterpret_cast<CreateFromTexture>(table.clCreateFromD3D11Texture2DKHR), context, 0, nullptr, 0),
      CL_INVALID_CONTEXT);
  EXPECT_EQ(clGetExtensionFunctionAddressForPlatform(platform, "clNoSuchFunction"), nullptr);
}

TEST_F(Platform, OffersExactlyWhatTheFeaturesPageLists) {
  std::set<std::string> offered;
  for (const cl_device_info list : {CL_DEVICE_EXTENSIONS_WITH_VERSION, CL_DEVICE_OPENCL_C_FEATURES})
    for (const cl_name_version& entry : infoList<cl_name_version>(clGetDeviceInfo, device, list))
      offered.insert(entry.name);

  std::set<std::string> listed;
  std::ifstream page(WEFT_DOCS_DIR "/features.md");
  for (std::string line; std::getline(page, line) && line != "## Only as a GPU";) {
    std::istringstream pieces(line);
    for (std::string piece; line.starts_with("|") && std::getline(pieces, piece, '`');)
      if (piece.starts_with("cl_") || piece.starts_with("__opencl_c_")) listed.insert(piece);
  }
  std::vector<std::string> differing;
  std::ranges::set_symmetric_difference(offered, listed, std::back_inserter(differing));
  EXPECT_EQ(differing, std::vector<std::string>()) << "docs/features.md and src/features/features.cpp disagree";
}

class SubDevices : public RuntimeTest {
 protected:
  void SetUp() override {
    if (units < 2) GTEST_SKIP() << "the device has one compute unit";
  }
  std::vector<Device> split(const std::vector<Property>& properties) const {
    std::vector<cl_device_id> handles(units);
    cl_uint count = 0;
    check(clCreateSubDevices(device, properties.data(), units, handles.data(), &count));
    return {handles.begin(), handles.begin() + count};
  }

  const cl_uint units = info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
};

TEST_F(SubDevices, RunOnTheirOwnCoresAndShareAContext) {
  const std::vector<Property> properties{CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END,
                                         0};
  const std::vector<Device> parts = split(properties);
  const std::vector<cl_device_id> handles(parts.begin(), parts.end());
  const Context shared(create(clCreateContext, nullptr, 2, handles.data(), nullptr, nullptr));
  std::set<int> cpus;
  Event previous(create(clCreateUserEvent, shared));
  check(clSetUserEventStatus(previous, CL_COMPLETE));
  for (const cl_device_id part : handles) {
    EXPECT_EQ(infoList<Property>(clGetDeviceInfo, part, CL_DEVICE_PARTITION_TYPE), properties);
    EXPECT_EQ(info<cl_device_id>(clGetDeviceInfo, part, CL_DEVICE_PARENT_DEVICE), device);
    const Queue own(create(clCreateCommandQueue, shared, part, 0));
    for (int round = 0; round < 20; ++round)
      previous = enqueueCall(own, [&] { cpus.insert(sched_getcpu()); }, {previous});
  }
  check(clWaitForEvents(1, previous.address()));
  EXPECT_EQ(cpus.size(), 2);
  EXPECT_CL_ERROR(errorOf(clCreateCommandQueue, shared, device, 0), CL_INVALID_DEVICE);
}

TEST_F(SubDevices, RunWhatWasBuiltForTheirParent) {
  const std::vector<Device> parts = split({CL_DEVICE_PARTITION_EQUALLY, 1, 0});
  const std::array<cl_device_id, 2> family{parts.back(), device};
  context = Context(create(clCreateContext, nullptr, 2, family.data(), nullptr, nullptr));
  queue = Queue(create(clCreateCommandQueue, context, family[0], 0));
  const Program program = makeProgram("kernel void k(global int* a) { *a = 3; }");
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  const auto data = makeBuffer<int>(1);
  run(makeKernel(program, "k"), {{1}}, data);
  EXPECT_EQ(read(data), std::vector{3});
}

TEST_F(SubDevices, CoverTheDevice) {
  EXPECT_EQ(split({CL_DEVICE_PARTITION_EQUALLY, 1, 0}).size(), units);
  if (info<cl_device_affinity_domain>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_AFFINITY_DOMAIN) == 0) return;
  cl_uint total = 0;
  for (const Device& part :
       split({CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, 0}))
    total += info<cl_uint>(clGetDeviceInfo, part, CL_DEVICE_MAX_COMPUTE_UNITS);
  EXPECT_EQ(total, units);
}

TEST_F(SubDevices, MayBeTheWholeDeviceUnlessSeveralAreExpected) {
  const std::vector<Property> whole{CL_DEVICE_PARTITION_EQUALLY, units, 0};
  const auto parts = split(whole);
  ASSERT_EQ(parts.size(), 1U);
  EXPECT_EQ(info<cl_uint>(clGetDeviceInfo, parts[0], CL_DEVICE_MAX_COMPUTE_UNITS), units);
  cl_device_id two[2];
  EXPECT_CL_ERROR(clCreateSubDevices(device, whole.data(), 2, two, nullptr), CL_DEVICE_PARTITION_FAILED);
}

TEST_F(SubDevices, RefuseImpossiblePartitions) {
  const auto codeFor = [&](const std::vector<Property>& list) {
    return clCreateSubDevices(device, list.data(), 0, nullptr, nullptr);
  };
  EXPECT_CL_ERROR(codeFor({CL_DEVICE_PARTITION_BY_COUNTS, units, 1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_CL_ERROR(codeFor({CL_DEVICE_PARTITION_BY_COUNTS, -1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_CL_ERROR(codeFor({CL_DEVICE_PARTITION_EQUALLY, 0, 0}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(codeFor({CL_DEVICE_PARTITION_EQUALLY, units + 1, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_CL_ERROR(codeFor({0x1234, 1, 0}), CL_INVALID_VALUE);
}

TEST_F(SubDevices, AreMadeByNameThroughTheOlderExtension) {
  const std::array<cl_device_partition_property_ext, 4> names{CL_DEVICE_PARTITION_BY_NAMES_EXT, 1,
                                                              CL_PARTITION_BY_NAMES_LIST_END_EXT, 0};
  cl_device_id part = nullptr;
  ASSERT_CL_SUCCESS(EXTENSION(clCreateSubDevicesEXT)(device, names.data(), 1, &part, nullptr));
  EXPECT_EQ(info<cl_uint>(clGetDeviceInfo, part, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
  EXPECT_CL_SUCCESS(EXTENSION(clRetainDeviceEXT)(part));
  EXPECT_EQ(info<cl_uint>(clGetDeviceInfo, part, CL_DEVICE_REFERENCE_COUNT_EXT), 2);
  EXPECT_CL_SUCCESS(EXTENSION(clReleaseDeviceEXT)(part));
  EXPECT_CL_SUCCESS(clReleaseDevice(part));
}

}  // namespace
}  // namespace weft::test
