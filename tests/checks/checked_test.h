// Every test of this program runs under WEFT_CHECK=all, unless it starts a process with another setting.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <llvm/Support/JSON.h>

#include "tests/support/fixture.h"

namespace weft::test {

struct Finding {
  llvm::json::Object json;

  std::string text(const char* name) const { return json.getString(name).value_or("(none)").str(); }
  int64_t number(const char* name) const { return json.getInteger(name).value_or(-999); }
  std::vector<int64_t> numbers(const char* name) const;
};

using Findings = std::vector<Finding>;

/// The file that WEFT_CHECK_LOG names.
std::string logPath();
/// The findings that have been logged since the last call.
Findings newFindings();
std::vector<std::string> kindsOf(const Findings& findings);

class CheckedTest : public DeviceTest {
 protected:
  CheckedTest() { newFindings(); }

  /// Fails the test unless there is just one new finding, and of this kind.
  static Finding onlyFinding(const std::string& kind);
  Memory makeUnwritten(size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return Memory(create(clCreateBuffer, context, flags, bytes, nullptr));
  }
};

}  // namespace weft::test

#define EXPECT_NO_FINDING() EXPECT_EQ(kindsOf(newFindings()), std::vector<std::string>())
