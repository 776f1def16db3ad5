#include <future>
#include <thread>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

constexpr const char* storeValue = "kernel void store(global int* out) { *out = VALUE; }";

class Building : public DeviceTest {
 protected:
  int valueStoredBy(cl_program program) const {
    const auto out = makeBuffer<int>(1);
    run(makeKernel(program, "store"), {{1}}, out);
    return read(out)[0];
  }
  static cl_int tryBuild(cl_program program, const char* options) {
    return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  }
  Program compile(const std::string& source) const {
    Program program = makeProgram(source);
    check(clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }
  Program link(const std::vector<cl_program>& inputs, const char* options, cl_int expected = CL_SUCCESS) const {
    cl_int code = 1;
    Program program(clLinkProgram(context, 0, nullptr, options, inputs.size(), inputs.data(), nullptr, nullptr, &code));
    EXPECT_CL_ERROR(code, expected);
    return program;
  }
  cl_build_status statusOf(cl_program program) const {
    return info<cl_build_status>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
  }
  cl_program_binary_type typeOf(cl_program program) const {
    return info<cl_program_binary_type>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE);
  }
  static std::string binaryOf(cl_program program) {
    std::string binary(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
    char* target = binary.data();
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target, &target, nullptr));
    return binary;
  }
  Program load(const std::string& binary, cl_int expected = CL_SUCCESS) const {
    const size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int status = 1, code = 1;
    Program program(clCreateProgramWithBinary(context, 1, &device, &size, &bytes, &status, &code));
    EXPECT_CL_ERROR(code, expected);
    EXPECT_CL_ERROR(status, expected);
    return program;
  }
};

TEST_F(Building, ReportsEachStateOfABuild) {
  const Program program = makeProgram(storeValue);
  EXPECT_EQ(statusOf(program), CL_BUILD_NONE);
  EXPECT_EQ(binaryOf(program), "");
  EXPECT_CL_ERROR(errorOf(clCreateKernel, program, "store"), CL_INVALID_PROGRAM_EXECUTABLE);

  EXPECT_CL_ERROR(tryBuild(program, "-no-such-option"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_CL_ERROR(tryBuild(program, ""), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(statusOf(program), CL_BUILD_ERROR);
  EXPECT_CONTAINS(buildLog(program), "VALUE");

  EXPECT_CL_SUCCESS(tryBuild(program, "-D VALUE=7"));
  EXPECT_EQ(statusOf(program), CL_BUILD_SUCCESS);
  EXPECT_EQ(buildLog(program), "");
  EXPECT_EQ(infoString(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), "-D VALUE=7");
  EXPECT_EQ(infoString(clGetProgramInfo, program, CL_PROGRAM_SOURCE), storeValue);
  EXPECT_EQ(valueStoredBy(program), 7);
}

TEST_F(Building, ARebuildLeavesAQueuedLaunchItsCode) {
  const Program program = build(storeValue, "-D VALUE=1");
  Kernel kernel = makeKernel(program, "store");
  const auto out = makeBuffer<int>(1);
  const Event gate(create(clCreateUserEvent, context));
  setArguments(kernel, out);
  ASSERT_CL_SUCCESS(clEnqueueTask(queue, kernel, 1, gate.address(), nullptr));
  EXPECT_CL_ERROR(tryBuild(program, "-D VALUE=2"), CL_INVALID_OPERATION);
  kernel.reset();
  EXPECT_CL_SUCCESS(tryBuild(program, "-D VALUE=2"));
  ASSERT_CL_SUCCESS(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(out)[0], 1);
  EXPECT_EQ(valueStoredBy(program), 2);
}

TEST_F(Building, CallsBackWhenABackgroundBuildEnds) {
  const auto notify = [](cl_program, void* ended) { static_cast<std::promise<void>*>(ended)->set_value(); };
  for (const auto& [options, status] : {std::pair("-D VALUE=3", CL_BUILD_SUCCESS), std::pair("", CL_BUILD_ERROR)}) {
    const Program program = makeProgram(storeValue);
    std::promise<void> ended;
    EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "-no-such-option", notify, &ended), CL_INVALID_BUILD_OPTIONS);
    ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, options, notify, &ended));
    if (status == CL_BUILD_SUCCESS) EXPECT_EQ(valueStoredBy(program), 3);
    ended.get_future().wait();
    EXPECT_EQ(statusOf(program), status);
  }
}

TEST_F(Building, LinksObjectsHeadersAndLibrariesThroughTheirBinaries) {
  const Program header = makeProgram("int twice(int x);");
  const Program user = makeProgram("#include \"math/twice.h\"\n" + std::string(storeValue));
  const char* name = "math/twice.h";
  ASSERT_CL_SUCCESS(
      clCompileProgram(user, 0, nullptr, "-DVALUE=twice(21)", 1, header.address(), &name, nullptr, nullptr));
  const Program library = load(binaryOf(link({compile("int twice(int x) { return 2 * x; }")}, "-create-library")));
  const Program object = load(binaryOf(user));
  EXPECT_EQ(typeOf(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EXPECT_EQ(typeOf(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);

  const Program executable = link({object, library}, "");
  EXPECT_EQ(typeOf(executable), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(valueStoredBy(executable), 42);

  EXPECT_CONTAINS(buildLog(link({object}, "", CL_LINK_PROGRAM_FAILURE)), "twice");
  EXPECT_EQ(link({object, library}, "-no-such-option", CL_INVALID_LINKER_OPTIONS).get(), nullptr);
  EXPECT_EQ(link({object, header}, "", CL_INVALID_OPERATION).get(), nullptr);
}

TEST_F(Building, LoadsItsOwnBinaryAndRefusesADamagedOne) {
  std::string binary = binaryOf(build(storeValue, "-D VALUE=5"));
  const Program loaded = load(binary);
  ASSERT_CL_SUCCESS(tryBuild(loaded, "-D VALUE=5"));
  EXPECT_EQ(valueStoredBy(loaded), 5);
  EXPECT_EQ(binaryOf(loaded), binary);

  load("", CL_INVALID_VALUE);
  load(binary.substr(0, binary.size() - 1), CL_INVALID_BINARY);
  binary[binary.size() / 2] ^= 1;
  load(binary, CL_INVALID_BINARY);
}

TEST_F(Building, GivesEachDeviceItsOwnBuild) {
  if (info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS) < 2) GTEST_SKIP() << "one compute unit";
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  cl_device_id parts[2];
  ASSERT_CL_SUCCESS(clCreateSubDevices(device, counts, 2, parts, nullptr));
  context = Context(create(clCreateContext, nullptr, 2, parts, nullptr, nullptr));
  const Program program = makeProgram(storeValue);
  ASSERT_CL_SUCCESS(clBuildProgram(program, 1, &parts[0], "-D VALUE=10", nullptr, nullptr));
  ASSERT_CL_SUCCESS(clBuildProgram(program, 1, &parts[1], "-D VALUE=11", nullptr, nullptr));
  for (int index : {0, 1}) {
    device = parts[index];
    queue = makeQueue();
    EXPECT_EQ(valueStoredBy(program), 10 + index);
    clReleaseDevice(device);
  }
}

TEST_F(Building, LetsOnlyALoadedBinaryServeTheOtherSubDevices) {
  if (info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS) < 2) GTEST_SKIP() << "one compute unit";
  const std::string binary = binaryOf(build(storeValue, "-D VALUE=10"));
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  cl_device_id parts[2];
  ASSERT_CL_SUCCESS(clCreateSubDevices(device, counts, 2, parts, nullptr));
  context = Context(create(clCreateContext, nullptr, 2, parts, nullptr, nullptr));
  device = parts[0];
  const Program loaded = load(binary), built = makeProgram(storeValue);
  ASSERT_CL_SUCCESS(tryBuild(loaded, ""));
  ASSERT_CL_SUCCESS(clBuildProgram(built, 1, &device, "-D VALUE=11", nullptr, nullptr));
  device = parts[1];
  queue = makeQueue();
  EXPECT_EQ(valueStoredBy(loaded), 10);
  EXPECT_CL_ERROR(clEnqueueTask(queue, makeKernel(built, "store"), 0, nullptr, nullptr), CL_INVALID_PROGRAM_EXECUTABLE);
  for (cl_device_id part : parts) clReleaseDevice(part);
}

// Also runs under QEMU, which may hand a new process the lock that it takes to create a thread.
TEST_F(Building, StartsTheCompilerWhileTheApplicationCreatesThreads) {
  const std::jthread creator([](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::thread([] {}).join();
  });
  for (int round = 0; round < 10; ++round) {
    check(clUnloadPlatformCompiler(platform));
    const Program program = makeProgram("#error failures are not cached");
    EXPECT_CL_ERROR(tryBuild(program, ""), CL_BUILD_PROGRAM_FAILURE);
    EXPECT_CONTAINS(buildLog(program), "failures are not cached");
  }
}

TEST_F(Building, RunsEveryBuiltInKernel) {
  const std::string names = infoString(clGetDeviceInfo, device, CL_DEVICE_BUILT_IN_KERNELS);
  const Program program(create(clCreateProgramWithBuiltInKernels, context, 1, &device, names.c_str()));
  EXPECT_EQ(infoString(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), names);
  EXPECT_CL_ERROR(errorOf(clCreateProgramWithBuiltInKernels, context, 1, &device, "weft_none"), CL_INVALID_VALUE);

  const auto a = makeBuffer<float>({1, 2, 3, 4, 5, 6});
  const auto b = makeBuffer<float>(6);
  const auto c = makeBuffer<float>(4);
  run(makeKernel(program, "weft_transpose_u32"), {{3, 2}}, a, b);
  EXPECT_EQ(read(b), (std::vector<float>{1, 4, 2, 5, 3, 6}));
  run(makeKernel(program, "weft_matmul_f32"), {{2, 2}}, a, b, c, 3U);
  EXPECT_EQ(read(c), (std::vector<float>{14, 32, 32, 77}));
  run(makeKernel(program, "weft_axpy_f32"), {{4}}, -2.0F, a, c);
  EXPECT_EQ(read(c), (std::vector<float>{12, 28, 26, 69}));
  const auto counts = makeBuffer<cl_uint>(3);
  run(makeKernel(program, "weft_histogram_u8"), {{5}}, makeBuffer<cl_uchar>({2, 0, 2, 2, 0}), counts);
  EXPECT_EQ(read(counts), (std::vector<cl_uint>{2, 0, 3}));
}

}  // namespace
}  // namespace weft::test
