// WEFT_BUILD_OPTIONS.
#include "tests/runtime/process_test.h"

namespace weft::test {
namespace {

using AddedOptions = Process;

constexpr char source[] = "kernel void k(global int* out) { *out = __OPENCL_C_VERSION__ + EXTRA; }";
constexpr char ownOptions[] = "-cl-std=CL1.1";

bool add(const char* options) { return setenv("WEFT_BUILD_OPTIONS", options, 1) == 0; }

int resultOf(const Session& session, cl_program program) {
  const auto out = session.makeBuffer<int>(1);
  session.run(Session::makeKernel(program, "k"), {{1}}, out);
  return session.read(out)[0];
}

TEST_F(AddedOptions, OverrideTheApplicationsAndStayHiddenFromIt) {
  const auto builds = [](int expected) {
    const Session session;
    const Program program = session.build(source, ownOptions);
    return resultOf(session, program) == expected &&
           infoString(clGetProgramBuildInfo, program, session.device, CL_PROGRAM_BUILD_OPTIONS) == ownOptions;
  };
  // The two processes share a cache.
  EXPECT_IN_NEW_PROCESS(add("-DEXTRA=1") && builds(111));
  EXPECT_IN_NEW_PROCESS(add("-cl-std=CL3.0 -D EXTRA=2") && builds(302));
}

TEST_F(AddedOptions, ReachACompilationAndLetItsLinkSucceed) {
  const auto compilesAndLinks = [] {
    const Session session;
    const Program unit = session.makeProgram(source);
    check(clCompileProgram(unit, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    const Program linked(
        create(clLinkProgram, session.context, 0, nullptr, nullptr, 1, unit.address(), nullptr, nullptr));
    return resultOf(session, linked) == 203;
  };
  EXPECT_IN_NEW_PROCESS(add("-cl-std=CL2.0 -DEXTRA=3") && compilesAndLinks());
}

TEST_F(AddedOptions, ChangeTheVersionThatApplicationsKeepBinariesUnder) {
  const auto hasSuffix = [] { return contains(infoString(clGetDeviceInfo, Session().device, CL_DRIVER_VERSION), "+"); };
  EXPECT_IN_NEW_PROCESS(add("") && !hasSuffix());
  EXPECT_IN_NEW_PROCESS(add("-g") && hasSuffix());
}

TEST_F(AddedOptions, AreNamedInTheLogOfABuildThatFails) {
  const auto failsWithNote = [] {
    const Session session;
    const Program program = session.makeProgram(increment);
    return clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) == CL_INVALID_BUILD_OPTIONS &&
           contains(session.buildLog(program), "WEFT_BUILD_OPTIONS adds '-no-such-option'");
  };
  EXPECT_IN_NEW_PROCESS(add("-no-such-option") && failsWithNote());
}

}  // namespace
}  // namespace weft::test
