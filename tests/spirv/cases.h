// Small modules with their results. They also seed the fuzz target.
#pragma once

#include "tests/spirv/spirv_test.h"

namespace weft::test {

struct Case {
  const char* name;
  Module module;
  Words input;
  Words expected;
};

std::vector<Case> arithmeticCases();
std::vector<Case> structureCases();

}  // namespace weft::test
