#include "tests/support/fixture.h"

namespace weft::test {

testing::AssertionResult gaveCode(const char* call, const char* /*expectedText*/, cl_int actual, cl_int expected) {
  if (actual == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << call << " gave " << errorName(actual) << ", not " << errorName(expected);
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text;
}

}  // namespace weft::test
