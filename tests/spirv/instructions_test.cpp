#include "tests/spirv/cases.h"

namespace weft::test {
namespace {

class SpirvInstruction : public SpirvTest, public testing::WithParamInterface<Case> {};

TEST_P(SpirvInstruction, Computes) { EXPECT_EQ(apply(GetParam().module, GetParam().input), GetParam().expected); }

std::string nameOf(const testing::TestParamInfo<Case>& info) { return info.param.name; }

INSTANTIATE_TEST_SUITE_P(Arithmetic, SpirvInstruction, testing::ValuesIn(arithmeticCases()), nameOf);
INSTANTIATE_TEST_SUITE_P(Structure, SpirvInstruction, testing::ValuesIn(structureCases()), nameOf);

}  // namespace
}  // namespace weft::test
