#include "tests/checks/checked_test.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace weft::test {
namespace {

/// A process that a test starts gets a log of its own, and keeps the test's other settings.
class CheckedEnvironment : public testing::Environment {
  void SetUp() override {
    setenv("WEFT_CHECK", "all", /*overwrite=*/0);
    setenv("WEFT_CHECK_LOG", logPath().c_str(), /*overwrite=*/1);
  }
  void TearDown() override { std::filesystem::remove(logPath()); }
};

[[gnu::constructor]] void addEnvironment() { testing::AddGlobalTestEnvironment(new CheckedEnvironment); }

}  // namespace

std::vector<int64_t> Finding::numbers(const char* name) const {
  std::vector<int64_t> all;
  if (const llvm::json::Array* array = json.getArray(name))
    for (const llvm::json::Value& each : *array) all.push_back(each.getAsInteger().value_or(-1));
  return all;
}

std::string logPath() { return testing::TempDir() + "weft-findings-" + std::to_string(getpid()); }

Findings newFindings() {
  Findings findings;
  std::ifstream log(logPath());
  for (std::string line; std::getline(log, line);) {
    llvm::Expected<llvm::json::Value> value = llvm::json::parse(line);
    if (!value) throw std::runtime_error(llvm::toString(value.takeError()) + " in " + line);
    findings.push_back({*value->getAsObject()});
  }
  std::filesystem::remove(logPath());
  return findings;
}

std::vector<std::string> kindsOf(const Findings& findings) {
  std::vector<std::string> kinds;
  for (const Finding& finding : findings) kinds.push_back(finding.text("kind"));
  return kinds;
}

Finding CheckedTest::onlyFinding(const std::string& kind) {
  const Findings findings = newFindings();
  EXPECT_EQ(kindsOf(findings), std::vector{kind});
  return findings.empty() ? Finding() : findings.front();
}

}  // namespace weft::test
