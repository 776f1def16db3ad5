#include "tests/debugging/tool_test.h"

#include <cstdlib>
#include <fstream>

namespace weft::test {

ToolTest::ToolTest() {
  std::string name = std::filesystem::temp_directory_path() / "weft-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("there is no temporary folder");
  folder = name;
}

ToolTest::~ToolTest() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

std::string ToolTest::shell(const std::string& command) const {
  write("script", "bin='" WEFT_BUILD_DIR "/bin' inputs='" WEFT_TEST_SOURCE_DIR "/inputs'\n" + command);
  const std::string line = "cd '" + folder.string() +
                           "' && HOME=$PWD TMPDIR=$PWD LC_ALL=C DEBUGINFOD_URLS= sh script >output 2>&1 </dev/null";
  // NOLINTNEXTLINE(bugprone-command-processor): the tests are the commands that a user types.
  if (std::system(line.c_str()) == -1) throw std::runtime_error("there is no shell");
  std::ifstream output(folder / "output");
  return {std::istreambuf_iterator<char>(output), {}};
}

void ToolTest::write(const std::string& name, const std::string& text) const { std::ofstream(folder / name) << text; }

testing::AssertionResult hasInOrder(const std::string& text, std::initializer_list<std::string> parts) {
  size_t position = 0;
  for (const std::string& part : parts) {
    position = text.find(part, position);
    if (position == std::string::npos)
      return testing::AssertionFailure() << "'" << part << "' is missing from\n" << text;
    position += part.size();
  }
  return testing::AssertionSuccess();
}

}  // namespace weft::test
