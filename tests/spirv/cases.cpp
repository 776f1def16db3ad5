#include "tests/spirv/cases.h"

#include <bit>

namespace weft::test {
namespace {

uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

/// `body` computes the float `%g` from the float `%f`.
std::string onFloats(const std::string& body) {
  return "%f = OpBitcast %float %x\n" + body + "\n%result = OpBitcast %uint %g";
}

}  // namespace

std::vector<Case> arithmeticCases() {
  const std::string squareMinusOne = onFloats("%square = OpFMul %float %f %f  %g = OpFSub %float %square %unit");
  const char* pair = "%pair = OpTypeStruct %uint %uint";
  const char* unit = "%unit = OpConstant %float 1";
  return {
      {"SignedModulo", {"%result = OpSMod %uint %x %three"}, {7, -7U, -6U}, {1, 2, 0}},
      {"RealModulo",
       {onFloats("%g = OpFMod %float %f %unit"), unit},
       {bits(2.25), bits(-2.25), bits(-2)},
       {bits(0.25), bits(0.75), 0}},
      {"Carry", {"%p = OpIAddCarry %pair %x %two  %result = OpCompositeExtract %uint %p 1", pair}, {-3U, -2U}, {0, 1}},
      {"Borrow", {"%p = OpISubBorrow %pair %x %two  %result = OpCompositeExtract %uint %p 1", pair}, {1, 2}, {1, 0}},
      {"SignedHighProduct",
       {"%p = OpSMulExtended %pair %x %two  %result = OpCompositeExtract %uint %p 1", pair},
       {-1U, 5},
       {-1U, 0}},
      {"ShiftByWiderCount", {"%result = OpShiftLeftLogical %uint %x %id"}, {1, 1, 1}, {1, 2, 4}},
      {"ShiftByTooMuch", {"%result = OpShiftLeftLogical %uint %one %x"}, Words(32, 35), Words(32, 8)},
      {"ConstantRemainders",
       {"%sum = OpFAdd %float %rest %modulus  %result = OpBitcast %uint %sum",
        R"(%a = OpSpecConstant %float -7.5  %b = OpSpecConstant %float 2
           %rest = OpSpecConstantOp %float FRem %a %b  %modulus = OpSpecConstantOp %float FMod %a %b)"},
       {0},
       {bits(-1.5 + 0.5)}},
      {"SignedField", {"%result = OpBitFieldSExtract %uint %x %one %three"}, {0b1110, 0b0110}, {-1U, 3}},
      {"ReversalUnderShaderCapability",
       {.body = "%result = OpBitReverse %uint %x", .header = "OpCapability Matrix  OpCapability Shader"},
       {6},
       {0x60000000}},
      {"PackedDot", {"%result = OpSUDot %uint %x %x PackedVectorFormat4x8Bit"}, {0x01020304, 0xff}, {30, -255U}},
      {"SignedBuiltin", {"%result = OpExtInst %uint %std s_max %x %one"}, {-5U, 5}, {1, 5}},
      {"UnsignedBuiltin", {"%result = OpExtInst %uint %std u_max %x %one"}, {-5U, 0}, {-5U, 1}},
      {"Saturation",
       {"%byte = OpSatConvertSToU %uchar %x  %result = OpUConvert %uint %byte"},
       {-1U, 7, 300},
       {0, 7, 255}},
      {"Rounding",
       {"%f = OpBitcast %float %x  %result = OpConvertFToS %uint %f", "", "OpDecorate %result FPRoundingMode RTN"},
       {bits(1.5), bits(-1.5)},
       {1, -2U}},
      {"ContractionOff",
       {.body = squareMinusOne, .declarations = unit, .modes = "OpExecutionMode %k ContractionOff"},
       {bits(1 + 0x1p-12F)},
       {bits(0x1p-11F)}},
      {"Classification",
       {"%f = OpBitcast %float %x  %is = OpIsNormal %bool %f  %result = OpSelect %uint %is %one %zero"},
       {0, 1, bits(-3), 0x7f800000, 0x7fc00000},
       {0, 0, 1, 0, 0}},
  };
}

std::vector<Case> structureCases() {
  Words onlyFirst(256, 0);
  onlyFirst[0] = 3;
  return {
      // What Clang makes of `if (id == 0) { old = total; total = 2; }`.
      {"LoadHoistedIntoARace",
       {R"(%lane = OpUConvert %uint %id
           %isFirst = OpIEqual %bool %lane %zero
           OpStore %total %three
           OpControlBarrier %two %two %zero
           %old = OpLoad %uint %total
           OpBranchConditional %isFirst %update %join
           %update = OpLabel
           OpStore %total %two
           OpBranch %join
           %join = OpLabel
           OpControlBarrier %two %two %zero
           %result = OpSelect %uint %isFirst %old %x)",
        "%localUint = OpTypePointer Workgroup %uint  %total = OpVariable %localUint Workgroup"},
       Words(256, 0),
       onlyFirst},
      {"PackedStruct",
       {R"(%record = OpBitcast %globalPacked %slot
           %member = OpInBoundsAccessChain %globalUshort %record %one
           %loaded = OpLoad %ushort %member Aligned 1
           %result = OpUConvert %uint %loaded)",
        R"(%ushort = OpTypeInt 16 0  %globalUshort = OpTypePointer CrossWorkgroup %ushort
           %packed = OpTypeStruct %uchar %ushort  %globalPacked = OpTypePointer CrossWorkgroup %packed)",
        "OpDecorate %packed CPacked"},
       {0x04030201},
       {0x0302}},
      {"AlignmentById",
       {R"(%first = OpConvertPtrToU %uint %a  %second = OpConvertPtrToU %uint %b
           %both = OpBitwiseOr %uint %first %second  %result = OpUMod %uint %both %x)",
        R"(%boundary = OpSpecConstant %uint 64
           %a = OpVariable %globalUint CrossWorkgroup  %b = OpVariable %globalUint CrossWorkgroup)",
        "OpDecorateId %a AlignmentId %boundary  OpDecorateId %b AlignmentId %boundary"},
       {64},
       {0}},
      {"ShuffleOfUnequalVectors",
       {R"(%bytes = OpBitcast %uchar4 %x
           %low = OpVectorShuffle %uchar2 %bytes %bytes 1 0
           %mixed = OpVectorShuffle %uchar4 %low %bytes 5 4 0 1
           %result = OpBitcast %uint %mixed)",
        "%uchar2 = OpTypeVector %uchar 2"},
       {0x01020304},
       {0x04030201}},
      {"SwitchWithSharedTarget",
       {R"(OpSwitch %x %other 1 %join 5 %join
           %other = OpLabel
           OpBranch %join
           %join = OpLabel
           %result = OpPhi %uint %two %entry %three %other)"},
       {1, 4, 5},
       {2, 3, 2}},
      {"BlockBeforeItsDominator",
       {R"(OpBranch %first
           %second = OpLabel
           %result = OpIAdd %uint %doubled %one
           OpBranch %end
           %first = OpLabel
           %doubled = OpIMul %uint %x %two
           OpBranch %second
           %end = OpLabel)"},
       {1, 4},
       {3, 9}},
      {"BuiltInVariableThroughCasts",
       {"%wide = OpLoad %ulong %first  %result = OpUConvert %uint %wide",
        R"(%inputUlong = OpTypePointer Input %ulong
           %first = OpSpecConstantOp %inputUlong InBoundsAccessChain %ids %zero)"},
       {9, 9, 9},
       {0, 1, 2}},
      {"ProgramVariable",
       {"%old = OpAtomicIAdd %uint %counter %one %zero %x  %result = OpIAdd %uint %old %x",
        "%counter = OpVariable %globalUint CrossWorkgroup %three"},
       {4},
       {7}},
      {"CompareExchange",
       {R"(%old = OpAtomicCompareExchange %uint %slot %one %zero %zero %three %two
           %result = OpLoad %uint %slot)"},
       {1, 2},
       {1, 3}},
      {"LocalMemoryAndBarrier",
       {R"(%mine = OpInBoundsAccessChain %localUint %tile %id
           OpStore %mine %x
           OpControlBarrier %two %two %zero
           %lane = OpUConvert %uint %id
           %mirrored = OpISub %uint %two %lane
           %theirs = OpInBoundsAccessChain %localUint %tile %mirrored
           %result = OpLoad %uint %theirs)",
        R"(%row = OpTypeArray %uint %three
           %localRow = OpTypePointer Workgroup %row
           %localUint = OpTypePointer Workgroup %uint
           %tile = OpVariable %localRow Workgroup)"},
       {1, 2, 3},
       {3, 2, 1}},
      {"WorkGroupScan", {"%result = OpGroupIAdd %uint %two InclusiveScan %x"}, {1, 2, 3}, {1, 3, 6}},
      {"SignedSubGroupFold", {"%result = OpGroupSMin %uint %three Reduce %x"}, {1, -2U}, {-2U, -2U}},
      {"IntelShuffleUp",
       {.body = "%result = OpSubgroupShuffleUpINTEL %uint %three %x %one",
        .header = "OpCapability SubgroupShuffleINTEL"},
       {7, 8},
       {3, 7}},
      {"IntelBlockRead",
       {"%word = OpSubgroupBlockReadINTEL %uint %data  %result = OpIMul %uint %word %two"},
       Words(16, 4),
       Words(16, 8)},
      {"ShuffleOfAVector",
       {R"(%bytes = OpBitcast %uchar4 %x
           %moved = OpGroupNonUniformShuffleXor %uchar4 %three %bytes %one
           %result = OpBitcast %uint %moved)"},
       {0x01020304, 7},
       {7, 0x01020304}},
  };
}

}  // namespace weft::test
