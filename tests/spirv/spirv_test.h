// Runs kernels that are written in SPIR-V assembly.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/fixture.h"

namespace weft::test {

/// The parts of a module with one kernel, `k`, whose argument `%data` points to uints. spirv_test.cpp has the types and
/// constants that they may use. In the body, `%id` is the global id, `%slot` is `data + id`, and `%x` is what it holds.
struct Module {
  std::string body;  ///< Defines `%result`, a uint that is stored in the slot.
  std::string declarations = {};
  std::string decorations = {};
  std::string modes = {};
  std::string header = {};
  std::string functions = {};
  std::string extraType = {};  ///< Gives the kernel a second argument, `%extra`.

  std::vector<uint32_t> assemble() const;
};

using Words = std::vector<uint32_t>;

class SpirvTest : public DeviceTest {
 protected:
  Program load(const Words& words) const;
  /// Builds the program unless it is built, and runs it on the values as one work-group.
  Words apply(cl_program program, const Words& values) const;
  Words apply(const Module& module, const Words& values) const { return apply(load(module.assemble()), values); }
  /// The log of a build that has to fail.
  std::string refusal(const Module& module) const;
};

}  // namespace weft::test
