// What the tests that drive gdb and perf share.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

namespace weft::test {

/// Runs shell commands in an empty folder, which is also their TMPDIR. `$bin` and `$inputs` name those folders.
class ToolTest : public testing::Test {
 protected:
  ToolTest();
  ~ToolTest() override;

  /// Returns what it has written to both streams.
  std::string shell(const std::string& command) const;
  void write(const std::string& name, const std::string& text) const;

  std::filesystem::path folder;
};

/// Whether the text has these parts, in this order.
testing::AssertionResult hasInOrder(const std::string& text, std::initializer_list<std::string> parts);

}  // namespace weft::test
