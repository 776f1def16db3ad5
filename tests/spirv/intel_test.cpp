// Intel's extensions of SPIR-V, and the function behind `assert` in SYCL.
#include <algorithm>
#include <numeric>

#include "tests/spirv/spirv_test.h"

namespace weft::test {
namespace {

using SpirvIntel = SpirvTest;

/// The assembler knows no bfloat16, so these two stand in for its conversions.
Words withBfloat16(Words words) {
  constexpr uint32_t fourWords = 4 << 16, convertFToU = 109, convertUToF = 112, opCapability = 2 << 16 | 17;
  std::ranges::replace(words, fourWords | convertFToU, fourWords | 6116);
  std::ranges::replace(words, fourWords | convertUToF, fourWords | 6117);
  words.insert(words.begin() + 5, {opCapability, 6115});
  return words;
}

TEST_F(SpirvIntel, Bfloat16IsRoundedAndWidenedAgain) {
  Module module{
      .body = R"(%real = OpBitcast %float %x
                           %narrow = OpConvertFToU %ushort %real
                           %pair = OpCompositeConstruct %ushort2 %narrow %narrow
                           %wide = OpConvertUToF %float2 %pair
                           %second = OpCompositeExtract %float %wide 1
                           %result = OpBitcast %uint %second)",
      .declarations = "%ushort = OpTypeInt 16 0  %ushort2 = OpTypeVector %ushort 2  %float2 = OpTypeVector %float 2",
      .header = R"(OpCapability Int16 OpExtension "SPV_INTEL_bfloat16_conversion")"};
  EXPECT_EQ(apply(load(withBfloat16(module.assemble())), {0x3f808000, 0x3f818000, 0xc0490fdb}),
            (Words{0x3f800000, 0x3f820000, 0xc0490000}));
  module.body = "%real = OpBitcast %float %x  %result = OpConvertFToU %uint %real";
  const Program wrong = load(withBfloat16(module.assemble()));
  EXPECT_CL_ERROR(clBuildProgram(wrong, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_CONTAINS(buildLog(wrong), "OpConvertFToBF16INTEL: the types do not fit");
}

TEST_F(SpirvIntel, WhatPrecedesAnArrivalIsSeenAfterTheWait) {
  const Module module{.body = R"(%tripled = OpIMul %uint %x %three
                                 OpStore %slot %tripled
                                 OpControlBarrierArriveINTEL %two %two %release
                                 %mirrored = OpISub %ulong %last %id
                                 %other = OpInBoundsPtrAccessChain %globalUint %data %mirrored
                                 OpControlBarrierWaitINTEL %two %two %acquire
                                 %result = OpLoad %uint %other
                                 OpControlBarrier %two %two %acquire)",
                      .declarations = R"(%release = OpConstant %uint 0x204
                                         %acquire = OpConstant %uint 0x202
                                         %last = OpConstant %ulong 99)",
                      .header = R"(OpCapability SplitBarrierINTEL OpExtension "SPV_INTEL_split_barrier")"};
  Words values(100);
  std::iota(values.begin(), values.end(), 0);
  for (uint32_t id = 0; const uint32_t value : apply(module, values)) EXPECT_EQ(value, 3 * (99 - id++));
}

TEST_F(SpirvIntel, MediaBlocksAreReadAndWritten) {
  const Module module{
      .body = R"(%result = OpSubgroupImageMediaBlockReadINTEL %uint %extra %corner %two %eight
                 %byte = OpUConvert %uchar %x
                 %bytes = OpCompositeConstruct %uchar4 %byte %byte %byte %byte
                 OpSubgroupImageMediaBlockWriteINTEL %extra %origin %four %four %bytes)",
      .declarations = R"(%image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadWrite
                         %four = OpConstant %uint 4
                         %eight = OpConstant %uint 8
                         %origin = OpConstantNull %uint2
                         %corner = OpConstantComposite %uint2 %four %zero)",
      .header = R"(OpCapability ImageBasic OpCapability ImageReadWrite OpCapability SubgroupImageMediaBlockIOINTEL
                   OpExtension "SPV_INTEL_media_block_io")",
      .extraType = "%image"};
  Words texels(3 * 8), lanes(16);
  std::iota(texels.begin(), texels.end(), 100);
  std::iota(lanes.begin(), lanes.end(), 0);
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  const Memory image(create(clCreateImage2D, context, CL_MEM_USE_HOST_PTR, &format, 3, 8, 0, texels.data()));
  const Program program = load(module.assemble());
  ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr)) << buildLog(program);
  const auto data = makeBuffer(lanes);
  run(makeKernel(program, "k"), {{16}, {16}}, data, image);
  for (uint32_t lane = 0; const uint32_t value : read(data)) {
    EXPECT_EQ(value, 101 + lane / 2 * 3 + lane % 2);
    ++lane;
  }
  EXPECT_EQ((Words{texels[0], texels[9], texels[12]}), (Words{0x03020100, 0x0f0e0d0c, 112}));
}

TEST_F(SpirvIntel, AFailedAssertionIsPrintedAndFailsTheLaunch) {
  const Module module{.body = R"(%fails = OpIEqual %bool %x %three
                 OpBranchConditional %fails %failure %rest
                 %failure = OpLabel
                 %text = OpPtrCastToGeneric %string %letters
                 %none = OpFunctionCall %void %fail %text %text %two %text %id %nought %nought %id %nought %nought
                 OpBranch %rest
                 %rest = OpLabel
                 %result = OpIAdd %uint %x %one)",
                      .declarations = R"(%string = OpTypePointer Generic %uchar
                         %nought = OpConstant %ulong 0
                         %failType = OpTypeFunction %void %string %string %uint %string %ulong %ulong %ulong %ulong %ulong %ulong
                         %globalByte = OpTypePointer CrossWorkgroup %uchar
                         %letters = OpVariable %globalByte CrossWorkgroup
                         %fail = OpFunction %void None %failType
                         %p0 = OpFunctionParameter %string  %p1 = OpFunctionParameter %string
                         %p2 = OpFunctionParameter %uint    %p3 = OpFunctionParameter %string
                         %p4 = OpFunctionParameter %ulong   %p5 = OpFunctionParameter %ulong
                         %p6 = OpFunctionParameter %ulong   %p7 = OpFunctionParameter %ulong
                         %p8 = OpFunctionParameter %ulong   %p9 = OpFunctionParameter %ulong
                         OpFunctionEnd)",
                      .decorations = R"(OpDecorate %fail LinkageAttributes "__devicelib_assert_fail" Import)",
                      .header = "OpCapability GenericPointer"};
  const Program program = load(module.assemble());
  EXPECT_EQ(apply(program, {1, 2}), (Words{2, 3}));
  testing::internal::CaptureStderr();
  EXPECT_ANY_THROW(apply(program, {1, 2, 3, 4}));
  EXPECT_CONTAINS(testing::internal::GetCapturedStderr(), ":2: : assertion `` failed at global id (2, 0, 0)");
}

}  // namespace
}  // namespace weft::test
