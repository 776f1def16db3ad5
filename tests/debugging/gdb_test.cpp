// Sessions of a real gdb.
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "tests/debugging/tool_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The error with which the kernel refuses to let a child be traced, or 0.
int ptraceError() {
  const pid_t child = fork();
  if (child == 0) _exit(ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0 ? 0 : errno);
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : EPERM;
}

class Gdb : public ToolTest {
 protected:
  void SetUp() override {
    if (shell("command -v gdb").empty()) GTEST_SKIP() << "gdb is not installed";
    if (const int error = ptraceError()) GTEST_SKIP() << "the kernel refuses ptrace: " << std::strerror(error);
  }

  std::string debug(const std::string& arguments, const std::string& commands) const {
    write("commands", "set breakpoint pending on\nset print thread-events off\n" + commands + "\n");
    return shell(environment + " WEFT_BUILD_OPTIONS='" + options + "' gdb -nx -batch -x commands --args \"$bin\"/" +
                 application + " " + arguments);
  }

  void expectStopInBlur(const std::string& file = "\"$inputs\"/blur.cl") const {
    EXPECT_TRUE(
        hasInOrder(debug(file + " blur 64 16", "break blur.cl:20 if __global_id[0] == 37\nrun\nprint sum\ncontinue"),
                   {"at blur.cl:20", "data[g] = sum;", "$1 = 148", "exited normally"}));
  }

  const std::string blur = "\"$inputs\"/blur.cl blur 64 16";
  std::string options = "-g -cl-opt-disable";
  std::string environment;
  std::string application = "debuggee";
};

TEST_F(Gdb, StepsOverABarrierWithOneWorkItemAndShowsItsVariables) {
  const std::string session = debug(blur, R"(
      break blur.cl:15 if __global_id[0] == 37
      run
      next
      next
      print __global_id
      print __local_id
      print __group_id
      print count
      print data[63]
      print ramp
      print ramp.z
      print window
      print near
      print tile
      print weights)");
  EXPECT_TRUE(hasInOrder(
      session,
      {"15\t  int near[3]", "16\t  barrier(", "17\t  int sum = 0;", "$1 = {37, 0, 0}", "$2 = {5, 0, 0}",
       "$3 = {2, 0, 0}", "$4 = 64", "$5 = ", "$6 = {37, 38, 39, 40}", "$7 = 39", "$8 = {first = 36, pair = {39, 40}}",
       "$9 = {4, 5, 6}", "$10 = {32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47}", "$11 = {1, 2, 1}"}));
}

TEST_F(Gdb, BreaksAtAKernelsName) {
  EXPECT_TRUE(hasInOrder(debug(blur, "break blur if __group_id[0] == 3 && __local_id[0] == 2\nrun\nnext\nprint g"),
                         {"blur (data=0x", "count=64) at blur.cl:11", "$1 = 50"}));
}

TEST_F(Gdb, FollowsAndCallsHelpers) {
  const std::string session = debug(blur, R"(
      tbreak blur.cl:19 if __global_id[0] == 37
      run
      step
      backtrace 2
      print __global_id[0]
      finish
      print weigh(tile, 2, 10))");
  EXPECT_TRUE(hasInOrder(session, {"#0  weigh (tile=0x", "at=4, weight=1) at blur.cl:5", "#1",
                                   "count=64) at blur.cl:19", "$1 = 37", "Value returned is $2 = 36", "$3 = 340"}));
}

TEST_F(Gdb, ChangesAVariable) {
  EXPECT_THAT(debug(blur, "break blur.cl:20 if __global_id[0] == 0\nrun\nset var sum = 99\ncontinue"),
              HasSubstr("the first result is 99"));
}

TEST_F(Gdb, StepsOverASubGroupFunctionAndSeesProgramVariables) {
  options += " -cl-std=CL3.0";
  write("source", R"(global int bias = 1000;
      kernel void odd(global int* data, int count) {
        int sum = 0, g = get_global_id(0);
        if (g % 2)
          sum = sub_group_non_uniform_reduce_add(g) + bias;
        data[g] = sum;
      })");
  EXPECT_TRUE(
      hasInOrder(debug("source odd 32 32", "break odd.cl:5 if g == 19\nrun\nnext\nprint g\nprint sum\nprint bias"),
                 {"data[g] = sum;", "$1 = 19", "$2 = 1192", "$3 = 1000"}));
}

TEST_F(Gdb, ShowsTheGroupsOfAKernelThatDoesNotAskForThem) {
  write("source", "kernel void k(global int* data, int count) {\n data[get_global_id(0)] = 1;\n}");
  EXPECT_TRUE(
      hasInOrder(debug("source k 64 4", "break k if __global_id[0] == 37\nrun\nprint __group_id\nprint __local_id"),
                 {"$1 = {9, 0, 0}", "$2 = {1, 0, 0}"}));
}

TEST_F(Gdb, StopsAtAFault) {
  const std::string stray = "\"$inputs\"/stray.cl stray 64 16";
  EXPECT_TRUE(hasInOrder(debug(stray, "run\nbacktrace 2\nprint __global_id[0]\ncontinue"),
                         {"SIGSEGV", "#0", "put (data=0x0, index=37, value=64) at stray.cl:2", "#1", "at stray.cl:7",
                          "$1 = 37", "weft: kernel stray accessed invalid memory"}));
  options = "-g";
  EXPECT_TRUE(
      hasInOrder(debug(stray, "run\nbacktrace"), {"SIGSEGV", "data[index] = value;", "#0", "put () at stray.cl:2", "#1",
                                                  "stray () at stray.cl:7", "weft_kernel ()", "KernelCall::run"}));
}

TEST_F(Gdb, FindsFilesThatAreIncludedOrNamedByLine) {
  write("helper.h", "int twice(int x) {\n  return 2 * x;\n}\n");
  write("source", R"(#include "helper.h"
#line 100 "../elsewhere/named.cl"
kernel void k(global int* data, int count) {
  data[0] = twice(count);
#line 7 "/no/such/folder/other.cl"
  data[0] += 1;
})");
  EXPECT_TRUE(hasInOrder(
      debug("source k 1 1", "break named.cl:101\nbreak helper.h:2\nbreak other.cl:7\nrun\ncontinue\ncontinue"),
      {"101\t  data[0] = twice(count);", "2\t  return 2 * x;", "7\t  data[0] += 1;"}));
  EXPECT_EQ(
      shell(
          "find . -name named.cl -o -name other.cl | grep -vc '^./weft-debug-[0-9]*/[0-9a-f]*/[^/]*\\(/such.*\\)\\?$'"),
      "0\n");
}

TEST_F(Gdb, WorksFromAWarmCacheWhenTheSavedSourceIsGone) {
  environment = "WEFT_CACHE_DIR=$PWD/cache";
  expectStopInBlur();
  shell("rm -r weft-debug-*");
  expectStopInBlur();
}

TEST_F(Gdb, WorksWithAStoredBinary) {
  shell("WEFT_BUILD_OPTIONS='" + options + "' \"$bin\"/debuggee " + blur + " stored.bin; rm -r weft-debug-*");
  options = "";
  expectStopInBlur("stored.bin");
}

TEST_F(Gdb, WorksWithSpirv) {
  ASSERT_EQ(shell("spirv-as --target-env spv1.0 \"$inputs\"/twice.spvasm -o twice.spv"), "");
  EXPECT_TRUE(
      hasInOrder(debug("twice.spv twice 64 16", "break twice if __global_id[0] == 37\nrun\nnext\nprint __local_id[0]"),
                 {"twice () at doubling.cl:2", "x = data[id];", "3\t", "data[id] = x + x;", "$1 = 5"}));
  options = "-g";
  EXPECT_THAT(debug("twice.spv twice 64 16", "break doubling.cl:3\nrun"), HasSubstr("data[id] = x + x;"));
}

TEST_F(Gdb, WorksBesideAnotherJit) {
  application = "debuggee-with-jit";
  ASSERT_THAT(shell("nm -D \"$bin\"/" + application), HasSubstr("D __jit_debug_descriptor"));
  expectStopInBlur();
}

TEST_F(Gdb, WorksInAStrippedInstallation) {
  const std::string symbols = shell("cmake --install '" WEFT_BUILD_DIR
                                    "' --prefix \"$PWD\" --component driver --strip >/dev/null\n"
                                    "echo \"$PWD\"/lib/libweft.so >weft.icd; nm --just-symbols lib/libweft.so");
  ASSERT_EQ(symbols, "__jit_debug_descriptor\n__jit_debug_register_code\n");
  environment = "OCL_ICD_VENDORS=$PWD/weft.icd";
  expectStopInBlur();
}

TEST_F(Gdb, IsToldNothingWithoutTheOption) {
  options = "";
  EXPECT_THAT(debug(blur, "break blur\nrun"), HasSubstr("exited normally"));
  EXPECT_THAT(shell("ls"), Not(HasSubstr("weft-debug")));
}

}  // namespace
}  // namespace weft::test
