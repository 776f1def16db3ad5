// What the driver says on standard error, and the settings that it says it about.
#include <gmock/gmock.h>

#include <cctype>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>

#include "tests/runtime/process_test.h"
#include "tests/support/cpus.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using Variables = std::map<std::string, std::string>;
using Messages = Process;

bool set(const Variables& variables) {
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  return true;
}

/// The pattern is for all that the process prints on standard error.
#define EXPECT_SAYS(condition, pattern) \
  EXPECT_EXIT(std::exit((condition) ? 0 : 1), testing::ExitedWithCode(0), testing::MatchesRegex(pattern))

/// Each of two kernels faults three times, through a new kernel object each time.
bool faults(bool withCallback) {
  Session session;
  if (withCallback) {
    const auto ignore = [](const char*, const void*, size_t, void*) {};
    session.context = Context(create(clCreateContext, nullptr, 1, &session.device, +ignore, nullptr));
    session.queue = session.makeQueue();
  }
  const Program program = session.build(R"(
      kernel void first(global int* a) { a[1] = 1; }
      kernel void second(global int* a) { a[2] = 1; })");
  bool allFailed = true;
  for (int round = 0; round < 3; ++round)
    for (const char* name : {"first", "second"}) {
      const Kernel kernel = Session::makeKernel(program, name);
      setArguments(kernel, cl_mem{});
      session.enqueue(kernel, {{1}});
      allFailed &= clFinish(session.queue) != CL_SUCCESS;
    }
  return allFailed;
}

TEST_F(Messages, NameEachKernelThatFaultsOnceUnlessTheContextHasACallback) {
  EXPECT_SAYS(faults(false) && computes(),
              "weft: kernel first accessed invalid memory at 0x4\n"
              "weft: kernel second accessed invalid memory at 0x8\n");
  EXPECT_SAYS(faults(true), "");
}

TEST_F(Messages, PrecedeTheAbortThatASettingAsksFor) {
  for (const bool withCallback : {false, true})
    EXPECT_EXIT(set({{"WEFT_ON_FAULT", "Abort"}}) && faults(withCallback), testing::KilledBySignal(SIGABRT),
                "^weft: kernel first accessed invalid memory at 0x4\n(qemu: [^\n]*\n)?$");
  EXPECT_SAYS(set({{"WEFT_ON_FAULT", "abort"}}) && computes(), "");
}

TEST_F(Messages, DoNotEndAProcessWhoseStandardErrorIsBroken) {
  int ends[2];
  EXPECT_IN_NEW_PROCESS(pipe(ends) == 0 && dup2(ends[1], STDERR_FILENO) >= 0 && close(ends[0]) == 0 && faults(false));
}

template <class T>
T deviceInfo(cl_device_info name) {
  return info<T>(clGetDeviceInfo, Session().device, name);
}

TEST_F(Messages, AreNoneForSettingsInAnyCaseWithBlanksOrEmpty) {
  std::string cpu = oldCpu;
  cpu[0] = static_cast<char>(std::toupper(cpu[0]));
  const Variables variables{{"WEFT_DEVICE_TYPE", " GPU"},    {"WEFT_THREADS", "3 "},   {"WEFT_DRAFTS", "Off"},
                            {"WEFT_LOG", "false"},           {"WEFT_CPU", cpu},        {"WEFT_VECTOR_WIDTH", ""},
                            {"WEFT_VERIFY_IR", "TRUE"},      {"WEFT_JOB_NUMBER", "7"}, {"WEFT_OPENCL_VERSION", "3.1"},
                            {"WEFT_PLAN", " X8, No-Gathers"}};
  EXPECT_SAYS(set(variables) && deviceInfo<cl_device_type>(CL_DEVICE_TYPE) == CL_DEVICE_TYPE_GPU &&
                  deviceInfo<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS) == 3 && computes(),
              "");
}

TEST_F(Messages, NameASettingThatIsIgnoredInOneLine) {
  const Variables wrong{{"WEFT_DEVICE_TYPE", "fpga"}, {"WEFT_THREADS", "-2"},  {"WEFT_VECTOR_WIDTH", "0"},
                        {"WEFT_CACHE_SIZE", "2G"},    {"WEFT_CPU", "z80"},     {"WEFT_DRAFTS", "maybe"},
                        {"WEFT_ON_FAULT", "exit"},    {"WEFT_LOG", "verbose"}, {"WEFT_PLAN", "x8,fast"}};
  for (const auto& [name, value] : wrong)
    EXPECT_SAYS(set({{name, value}}) && computes(),
                std::string("weft: ").append(name).append("=" + value + " is ignored[^\n]*\n"));
}

TEST_F(Messages, NameTheSettingThatAMisspeltOneResembles) {
  const Variables meant{{"WEFT_THREAD", "WEFT_THREADS"},
                        {"WEFT_NUM_THREADS", "WEFT_THREADS"},
                        {"WEFT_DEVICETYPE", "WEFT_DEVICE_TYPE"},
                        {"weft_log", "WEFT_LOG"}};
  for (const auto& [name, setting] : meant)
    EXPECT_SAYS(set({{name, "1"}}) && computes(),
                std::string("weft: ").append(name).append(" is ignored[^\n]*" + setting + ".\n"));
}

TEST_F(Messages, SayThatAHugeNumberCountsAsTheMost) {
  EXPECT_SAYS(
      set({{"WEFT_THREADS", "100000000000000000000"}}) && deviceInfo<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS) == 1024,
      "weft: WEFT_THREADS=10* counts as 1024[^\n]*\n");
}

/// `folder` is beside "file" and "weft", which anybody can write to.
bool computesWithCacheAt(const char* variable, const char* folder) {
  const fs::path root = fs::temp_directory_path() / ("weft-messages-test-" + std::to_string(getpid()));
  fs::create_directories(root / "weft");
  fs::permissions(root / "weft", fs::perms::all);
  std::ofstream(root / "file") << "text";
  unsetenv("WEFT_CACHE_DIR");
  const bool computed = set({{variable, root / folder}}) && computes();
  fs::remove_all(root);
  return computed;
}

TEST_F(Messages, NameACacheFolderThatIsRefusedIfTheUserChoseIt) {
  EXPECT_SAYS(computesWithCacheAt("WEFT_CACHE_DIR", "weft"),
              "weft: WEFT_CACHE_DIR=[^\n]* is refused[^\n]*other users can write to it\n");
  EXPECT_SAYS(computesWithCacheAt("WEFT_CACHE_DIR", "file"), "weft: WEFT_CACHE_DIR=[^\n]*file is refused[^\n]*\n");
  EXPECT_SAYS(computesWithCacheAt("WEFT_CACHE_DIR", "new"), "");
  EXPECT_SAYS(computesWithCacheAt("XDG_CACHE_HOME", "."), "");
}

TEST_F(Messages, NameAnUnknownParameter) {
  EXPECT_SAYS(set({{"WEFT_LOG", "ERRORS"}}) &&
                  clGetDeviceInfo(Session().device, CL_DEVICE_WARP_SIZE_NV, 0, nullptr, nullptr) == CL_INVALID_VALUE,
              "weft: clGetDeviceInfo: unknown param_name 0x4003 .error -30.\n");
}

}  // namespace
}  // namespace weft::test
