#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

/// Runs a kernel under this setting, and ends with status 0 if the map then names its code.
[[noreturn]] void runAndLookUp(const char* setting) {
  setenv("WEFT_PERF_MAP", setting, 1);
  const Session session;
  session.run(session.buildKernel("kernel void blur(global int* a) { *a = 1; }"), {{1}}, session.makeBuffer<int>(1));
  const std::string path = "/tmp/perf-" + std::to_string(getpid()) + ".map";
  size_t address = 0;
  size_t size = 0;
  std::string name;
  std::ifstream(path) >> std::hex >> address >> size >> name;
  std::filesystem::remove(path);
  std::exit(address != 0 && size != 0 && name == "blur" ? 0 : 1);
}

TEST(PerfMapDeathTest, NamesKernelsOnlyWhenAsked) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(runAndLookUp("1"), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(runAndLookUp(""), testing::ExitedWithCode(1), "");
}

}  // namespace
}  // namespace weft::test
