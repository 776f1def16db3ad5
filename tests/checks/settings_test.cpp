// WEFT_CHECK, WEFT_CHECK_LOG and WEFT_CHECK_SUPPRESS, and what is found when a process ends.
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "tests/checks/checked_test.h"
#include "tests/runtime/process_test.h"

namespace weft::test {
namespace {

using CheckSettings = Process;
using Kinds = std::vector<std::string>;

constexpr char everyMistake[] = R"(kernel void faulty(global int* sum, global int* few) {
  int unset;
  *sum += 1;
  few[get_global_id(0)] = unset;
  if (get_global_id(0) == 0) sum[1] = *(global int*)((global char*)sum + 9);
})";

Kinds kindsFoundWith(const char* setting, const std::string& value) {
  setenv(setting, value.c_str(), 1);
  const Session session;
  session.run(session.buildKernel(everyMistake), {{8}}, session.makeBuffer<int>(4), session.makeBuffer<int>(7));
  return kindsOf(newFindings());
}

Kinds kindsFoundDespite(const std::string& suppressions) {
  const std::string path = logPath() + "-suppressions";
  std::ofstream(path) << suppressions;
  const Kinds kinds = kindsFoundWith("WEFT_CHECK_SUPPRESS", path);
  std::remove(path.c_str());
  return kinds;
}

TEST_F(CheckSettings, ChooseTheKinds) {
  EXPECT_IN_NEW_PROCESS(kindsFoundWith("WEFT_CHECK", "bounds") == Kinds{"out-of-bounds"});
  EXPECT_IN_NEW_PROCESS(kindsFoundWith("WEFT_CHECK", " Races, API ") == (Kinds{"race", "misuse"}));
  EXPECT_IN_NEW_PROCESS(kindsFoundWith("WEFT_CHECK", "uninitialized") == Kinds{"uninitialized"});
  EXPECT_IN_NEW_PROCESS(kindsFoundWith("WEFT_CHECK", "1").size() == 4);
  EXPECT_IN_NEW_PROCESS(kindsFoundWith("WEFT_CHECK", "").empty());
}

TEST_F(CheckSettings, SayWhatIsWrongWithThem) {
  const auto exitsIfAll = [](const Kinds& kinds, size_t count) { std::exit(kinds.size() == count ? 0 : 1); };
  EXPECT_EXIT(exitsIfAll(kindsFoundWith("WEFT_CHECK", "bounds,raeces"), 0), testing::ExitedWithCode(0),
              "WEFT_CHECK=bounds,raeces is ignored");
  EXPECT_EXIT(exitsIfAll(kindsFoundWith("WEFT_CHECK_LOG", "/no/such/log"), 0), testing::ExitedWithCode(0),
              "weft: out-of-bounds in kernel faulty.*cannot be written");
  EXPECT_EXIT(exitsIfAll(kindsFoundDespite("raec faulty"), 4), testing::ExitedWithCode(0), "'raec faulty' is ignored");
}

TEST_F(CheckSettings, SuppressByKindKernelNameOrLine) {
  EXPECT_IN_NEW_PROCESS(
      kindsFoundDespite("\xef\xbb\xbfRace fault* sum  # Intended.\r\n\r\nmisuse\r\n* faulty 4").empty());
  EXPECT_IN_NEW_PROCESS(kindsFoundDespite("races\nbounds\napi\n") == Kinds{"uninitialized"});
  EXPECT_IN_NEW_PROCESS(kindsFoundDespite("race faulty few\nmisuse other\n* faulty 1\n").size() == 4);
}

TEST_F(CheckSettings, FindWhatIsNeverReleased) {
  const auto leaks = [] {
    setenv("WEFT_CHECK_LOG", "", 1);
    {
      const Session session;
      for (int count = 0; count < 3; ++count) session.makeBuffer<int>(1).release();
    }
    std::exit(0);
  };
  EXPECT_EXIT(leaks(), testing::ExitedWithCode(0),
              "^weft: misuse: [^\n]*never released: memory object \\(3 times\\)\n$");
}

TEST_F(CheckSettings, LeaveInheritedObjectsToTheParent) {
  const auto forks = [] {
    setenv("WEFT_CHECK_LOG", "", 1);
    {
      const Session session;
      const pid_t child = fork();
      if (child == 0) {
        session.makeBuffer<int>(1).release();
        std::exit(0);
      }
      waitpid(child, nullptr, 0);
    }
    std::exit(0);
  };
  EXPECT_EXIT(forks(), testing::ExitedWithCode(0), "^weft: misuse: [^\n]*never released: memory object\n$");
}

}  // namespace
}  // namespace weft::test
