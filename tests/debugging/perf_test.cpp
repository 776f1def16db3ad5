// Profiles with a real perf.
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstring>

#include "tests/debugging/tool_test.h"
#include "weft/descriptor.h"

namespace weft::test {
namespace {

using testing::HasSubstr;

class Perf : public ToolTest {
 protected:
  void SetUp() override {
    if (shell("command -v perf").empty()) GTEST_SKIP() << "perf is not installed";
    perf_event_attr event{.type = PERF_TYPE_SOFTWARE, .size = sizeof event, .config = PERF_COUNT_SW_CPU_CLOCK};
    event.exclude_kernel = true;
    const Descriptor opened(static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0)));
    if (!opened) GTEST_SKIP() << "the kernel refuses perf_event_open: " << std::strerror(errno);
  }

  const std::string record =
      "perf record -N -e cpu-clock:u -k 1 \"$bin\"/debuggee \"$inputs\"/orbit.cl orbit 65536 64\n";
};

TEST_F(Perf, PutsTheSamplesOfOptimizedCodeDownToLines) {
  const std::string summary = shell("WEFT_PERF_JITDUMP=1 " + record +
                                    "perf inject --jit -i perf.data -o lines.data\n"
                                    "perf annotate -i lines.data --stdio --print-line orbit");
  EXPECT_THAT(summary, testing::ContainsRegex("Sorted summary[^\n]*\n-*\n\n *[0-9.]+ orbit.cl:5\n"));
  EXPECT_THAT(summary, HasSubstr("x = tgamma(x + 1);"));
}

TEST_F(Perf, NamesKernelsFromTheMap) {
  EXPECT_THAT(shell("WEFT_PERF_MAP=1 " + record +
                    "perf report --stdio --sort symbol\n"
                    "rm /tmp/perf-$(perf script -F pid --comms debuggee | head -n 1 | tr -d ' ').map"),
              HasSubstr("[.] orbit"));
}

}  // namespace
}  // namespace weft::test
