// The limits that the driver itself sets on programs. tests/compiler/frontend/limits.test has the compiler's.
#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

class Limits : public RuntimeTest {
 protected:
  void expectTooLarge(cl_program program) const {
    EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
    EXPECT_CONTAINS(buildLog(program), "the program is larger than 256 MiB");
  }

  static constexpr size_t programBytes = 256 << 20;
};

TEST_F(Limits, ALongerSourceIsRefused) { expectTooLarge(makeProgram(std::string(programBytes + 1, ' '))); }

TEST_F(Limits, ALargerModuleIsRefused) {
  constexpr uint32_t longestInstruction = 0xffff;
  std::vector<uint32_t> words{0x07230203, 0x00010000, 0, 1, 0};
  words.reserve(programBytes / sizeof(uint32_t) + 2 * longestInstruction);
  while (words.size() * sizeof(uint32_t) <= programBytes) {
    words.push_back(longestInstruction << 16);
    words.resize(words.size() + longestInstruction - 1);
  }
  expectTooLarge(Program(create(clCreateProgramWithIL, context, words.data(), words.size() * sizeof(uint32_t))));
}

TEST_F(Limits, HugeArgumentsAreRefused) {
  const Program program = build(R"(
      typedef struct { char bytes[1 << 20]; } Large;
      kernel void fits(Large large) {}
      kernel void exceeds(Large large, char more) {})");
  EXPECT_NO_THROW(makeKernel(program, "fits"));
  EXPECT_CL_ERROR(errorOf(clCreateKernel, program, "exceeds"), CL_OUT_OF_RESOURCES);
}

}  // namespace
}  // namespace weft::test
