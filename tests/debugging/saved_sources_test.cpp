// The folder in which sources are saved.
#include "tests/debugging/tool_test.h"

namespace weft::test {
namespace {

using SavedSources = ToolTest;

const char* const run = "WEFT_BUILD_OPTIONS=-g \"$bin\"/debuggee \"$inputs\"/blur.cl blur 64 16\n";

TEST_F(SavedSources, AreForTheUserAlone) {
  EXPECT_EQ(shell(run + std::string("stat -c %a weft-debug-*; cmp weft-debug-*/*/blur.cl \"$inputs\"/blur.cl")),
            "the first result is 1\n700\n");
}

TEST_F(SavedSources, StayOutOfAFolderThatOthersCanWriteAndOfALink) {
  for (const char* prepare : {"mkdir -m 777 $ours", "mkdir -m 700 target; ln -s target $ours"})
    EXPECT_TRUE(hasInOrder(shell("ours=weft-debug-$(id -u); rm -rf $ours\n" + std::string(prepare) + "\n" + run +
                                 "echo \"[$(ls -A $ours/)]\""),
                           {"weft: nothing is saved for gdb and perf", "the first result is 1\n[]"}));
}

}  // namespace
}  // namespace weft::test
