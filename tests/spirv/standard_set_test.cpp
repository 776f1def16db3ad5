// The instructions of OpenCL.std give the bits that their builtins give in OpenCL C.
#include <iterator>
#include <sstream>

#include "tests/spirv/spirv_test.h"

namespace weft::test {
namespace {

/// Instructions that have the same operands. The variables have the same names in both languages.
struct Family {
  const char* type;  ///< Of the result, which has four bytes.
  const char* operands;
  const char* names;  ///< Each is `instruction`, or `instruction=builtin`.
};

constexpr Family families[] = {
    {"float", "f",
     "acos asin asinh asinpi acospi atan atanh atanpi cbrt ceil cos cosh cospi erfc erf exp exp2 exp10 expm1 fabs "
     "floor "
     "lgamma log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc degrees "
     "radians "
     "sign half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sin "
     "half_sqrt "
     "half_tan native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_recip "
     "native_rsqrt native_sin native_sqrt native_tan length normalize fast_length fast_normalize"},
    {"float", "g", "acosh"},
    {"float", "f g",
     "atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder half_divide "
     "half_powr "
     "native_divide native_powr fmax_common=max fmin_common=min step distance fast_distance"},
    {"float", "f f g", "fma mad fclamp=clamp mix bitselect"},
    {"float", "f g f", "smoothstep"},
    {"float", "f j", "ldexp pown rootn"},
    {"float", "f g i", "select"},
    {"float", "u", "nan"},
    {"float", "g real", "fract modf sincos"},
    {"float", "g whole", "frexp lgamma_r"},
    {"float", "g f whole", "remquo"},
    {"uint", "g", "ilogb"},
    {"uint", "i", "s_abs clz ctz popcount"},
    {"uint", "i j", "s_abs_diff s_add_sat s_hadd s_rhadd s_max s_min s_mul_hi s_sub_sat s_mul24 rotate"},
    {"uint", "i i j", "s_clamp s_mad_hi s_mad_sat s_mad24"},
    {"uint", "u", "u_abs"},
    {"uint", "u v", "u_abs_diff u_add_sat u_hadd u_rhadd u_max u_min u_mul_hi u_sub_sat"},
    {"uint", "u v u", "u_clamp u_mad_hi u_mad_sat"},
    {"uint", "v v", "u_mul24"},
    {"uint", "v v u", "u_mad24"},
    {"uint", "s t", "s_upsample"},
    {"uint", "t t", "u_upsample"},
    {"uchar4", "b b", "shuffle"},
    {"uchar4", "b c c", "shuffle2"},
};

constexpr char sourcePrologue[] = R"(
    kernel void k(global uint* data) {
      float f = 0.375f, g = 2.5f, realCell, *real = &realCell;
      int i = -7, j = 3, wholeCell, *whole = &wholeCell;
      uint u = i, v = j;
      short s = i;
      ushort t = i;
      uchar4 b = as_uchar4(0x01020300), c = as_uchar4(0x06010705);
)";

constexpr char declarations[] = R"(
    %ushort = OpTypeInt 16 0  %realPointer = OpTypePointer Function %float  %wholePointer = OpTypePointer Function %uint
    %f = OpConstant %float 0.375  %g = OpConstant %float 2.5
    %i = OpConstant %uint 0xfffffff9  %j = OpConstant %uint 3  %u = OpConstant %uint 0xfffffff9  %v = OpConstant %uint 3
    %s = OpConstant %ushort 0xfff9  %t = OpConstant %ushort 0xfff9
    %bBits = OpConstant %uint 0x01020300  %cBits = OpConstant %uint 0x06010705
)";

constexpr char bodyPrologue[] = R"(
    %real = OpVariable %realPointer Function  %whole = OpVariable %wholePointer Function
    %b = OpBitcast %uchar4 %bBits  %c = OpBitcast %uchar4 %cBits
    %result = OpCopyObject %uint %x  %slot0 = OpCopyObject %globalUint %data
)";

std::vector<std::string> wordsOf(const char* text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string builtinFor(const std::string& name) {
  return name.substr(name.starts_with("s_") || name.starts_with("u_") ? 2 : name.find('=') + 1);
}

using SpirvStandardSet = SpirvTest;

TEST_F(SpirvStandardSet, AgreesWithOpenclC) {
  std::vector<std::string> instructions{"none"};
  std::ostringstream source, body;
  for (const Family& family : families)
    for (const std::string& name : wordsOf(family.names)) {
      const size_t slot = instructions.size();
      instructions.push_back(name.substr(0, name.find('=')));
      std::string arguments, ids;
      for (const std::string& operand : wordsOf(family.operands)) {
        arguments += (arguments.empty() ? "" : ", ") + operand;
        ids += " %" + operand;
      }
      source << "data[" << slot << "] = as_uint(" << builtinFor(name) << '(' << arguments << "));\n";
      body << "%value" << slot << " = OpExtInst %" << family.type << " %std " << instructions.back() << ids << " %bits"
           << slot << " = OpBitcast %uint %value" << slot << " %slot" << slot << " = OpPtrAccessChain %globalUint %slot"
           << slot - 1 << " %one"
           << " OpStore %slot" << slot << " %bits" << slot << '\n';
    }

  const auto resultsOf = [&](const Kernel& kernel) {
    const auto data = makeBuffer<uint32_t>(instructions.size());
    run(kernel, {{1}}, data);
    return read(data);
  };
  const Program program = load(Module{bodyPrologue + body.str(), declarations}.assemble());
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS) << buildLog(program);
  const Words actual = resultsOf(makeKernel(program, "k"));
  const Words expected = resultsOf(buildKernel(sourcePrologue + source.str() + "}", "-cl-std=CL3.0"));
  for (size_t slot = 1; slot < instructions.size(); ++slot)
    EXPECT_EQ(actual[slot], expected[slot]) << instructions[slot];
}

}  // namespace
}  // namespace weft::test
