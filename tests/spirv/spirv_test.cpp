#include "tests/spirv/spirv_test.h"

#include <spirv-tools/libspirv.hpp>
#include <stdexcept>

namespace weft::test {
namespace {

constexpr char capabilities[] = R"(
    OpCapability Addresses
    OpCapability Kernel
    OpCapability Linkage
    OpCapability Int8
    OpCapability Int64
)";

constexpr char entryPoint[] = R"(
    %std = OpExtInstImport "OpenCL.std"
    OpMemoryModel Physical64 OpenCL
    OpEntryPoint Kernel %k "k" %ids
)";

constexpr char common[] = R"(
    OpName %data "data"
    OpDecorate %ids BuiltIn GlobalInvocationId
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uchar = OpTypeInt 8 0
    %uint = OpTypeInt 32 0
    %ulong = OpTypeInt 64 0
    %float = OpTypeFloat 32
    %uchar4 = OpTypeVector %uchar 4
    %uint2 = OpTypeVector %uint 2
    %ulong3 = OpTypeVector %ulong 3
    %globalUint = OpTypePointer CrossWorkgroup %uint
    %inputIds = OpTypePointer Input %ulong3
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %two = OpConstant %uint 2
    %three = OpConstant %uint 3
    %ids = OpVariable %inputIds Input
)";

constexpr char prologue[] = R"(
    %entry = OpLabel
    %allIds = OpLoad %ulong3 %ids
    %id = OpCompositeExtract %ulong %allIds 0
    %slot = OpInBoundsPtrAccessChain %globalUint %data %id
    %x = OpLoad %uint %slot
)";

constexpr char epilogue[] = R"(
    OpStore %slot %result
    OpReturn
    OpFunctionEnd
)";

}  // namespace

Words Module::assemble() const {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  std::string problem;
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { problem = text; });
  const std::string signature = " %kernelType = OpTypeFunction %void %globalUint " + extraType +
                                " %k = OpFunction %void None %kernelType %data = OpFunctionParameter %globalUint" +
                                (extraType.empty() ? "" : " %extra = OpFunctionParameter " + extraType);
  Words words;
  if (!tools.Assemble(capabilities + header + entryPoint + modes + "\n" + decorations + common + declarations +
                          signature + prologue + body + epilogue + functions,
                      &words))
    throw std::invalid_argument(problem);
  return words;
}

Program SpirvTest::load(const Words& words) const {
  return Program(create(clCreateProgramWithIL, context, words.data(), words.size() * sizeof(uint32_t)));
}

Words SpirvTest::apply(cl_program program, const Words& values) const {
  size_t kernels = 0;
  if (clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, nullptr) != CL_SUCCESS &&
      clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) != CL_SUCCESS)
    throw std::runtime_error(buildLog(program));
  const auto data = makeBuffer(values);
  run(makeKernel(program, "k"), {{values.size()}, {values.size()}}, data);
  return read(data);
}

std::string SpirvTest::refusal(const Module& module) const {
  const Program program = load(module.assemble());
  EXPECT_CL_ERROR(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  return buildLog(program);
}

}  // namespace weft::test
