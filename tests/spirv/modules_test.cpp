#include <algorithm>
#include <random>

#include "tests/spirv/spirv_test.h"

namespace weft::test {
namespace {

using SpirvModule = SpirvTest;

Module tripling() { return {"%result = OpIMul %uint %x %three"}; }

TEST_F(SpirvModule, TakesSpecializationConstants) {
  const Module module{"%result = OpIMul %uint %x %twice",
                      "%factor = OpSpecConstant %uint 5  %twice = OpSpecConstantOp %uint IAdd %factor %factor",
                      "OpDecorate %factor SpecId 9"};
  EXPECT_EQ(apply(module, {2}), Words{20});
  const Program program = load(module.assemble());
  const cl_uint factor = 7;
  ASSERT_CL_SUCCESS(clSetProgramSpecializationConstant(program, 9, sizeof factor, &factor));
  EXPECT_EQ(apply(program, {2}), Words{28});
}

TEST_F(SpirvModule, LinksWithOpenclC) {
  const Module module{
      .body = "%result = OpFunctionCall %uint %helper %x",
      .declarations = "%helperType = OpTypeFunction %uint %uint",
      .decorations = R"(OpDecorate %helper LinkageAttributes "helper" Import)",
      .functions = "%helper = OpFunction %uint None %helperType %p = OpFunctionParameter %uint OpFunctionEnd"};
  EXPECT_CONTAINS(refusal(module), "undefined function 'helper'");
  const Program caller = load(module.assemble());
  const Program callee = makeProgram("uint helper(uint x) { return x + 40; }");
  const cl_program units[] = {caller, callee};
  for (cl_program unit : units)
    ASSERT_CL_SUCCESS(clCompileProgram(unit, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  EXPECT_EQ(apply(Program(create(clLinkProgram, context, 0, nullptr, "", 2, units, nullptr, nullptr)), {2}), Words{42});
}

TEST_F(SpirvModule, DescribesItsKernel) {
  Module module = tripling();
  module.modes = "OpExecutionMode %k LocalSize 2 1 1";
  const Program program = load(module.assemble());
  ASSERT_CL_SUCCESS(clBuildProgram(program, 0, nullptr, "-g", nullptr, nullptr));
  const Kernel kernel = makeKernel(program, "k");
  EXPECT_STREQ(infoList<char>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_NAME).data(), "data");
  EXPECT_EQ(infoList<size_t>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
            (std::vector<size_t>{2, 1, 1}));
  EXPECT_CL_ERROR(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER, 0, nullptr, nullptr),
                  CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
}

TEST_F(SpirvModule, HasNoTypeQualifiersOnceLinked) {
  const Program unit = load(tripling().assemble());
  ASSERT_CL_SUCCESS(clCompileProgram(unit, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  const Program linked(create(clLinkProgram, context, 0, nullptr, "", 1, unit.address(), nullptr, nullptr));
  EXPECT_CL_ERROR(clGetKernelArgInfo(makeKernel(linked, "k"), 0, CL_KERNEL_ARG_TYPE_QUALIFIER, 0, nullptr, nullptr),
                  CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
}

TEST_F(SpirvModule, TakesAnImmutableBufferOnlyToReadIt) {
  const auto immutable = makeBuffer(Words{8, 9}, CL_MEM_IMMUTABLE_EXT);
  const auto codeFor = [&](const std::string& use) {
    const Program program = load(Module{.body = "%result = OpFunctionCall %uint %helper %extra",
                                        .declarations = R"(%helperType = OpTypeFunction %uint %globalUint
                                                           %holder = OpTypePointer Function %globalUint
                                                           %none = OpConstant %ulong 0)",
                                        .functions = R"(%helper = OpFunction %uint None %helperType
                                                        %p = OpFunctionParameter %globalUint
                                                        %start = OpLabel
                                                        %variable = OpVariable %holder Function
                                                        OpStore %variable %p
                                                        %copy = OpLoad %globalUint %variable
                                                        %q = OpPtrAccessChain %globalUint %copy %one )" +
                                                     use + " OpReturnValue %one OpFunctionEnd",
                                        .extraType = "%globalUint"}
                                     .assemble());
    check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
    return clSetKernelArg(makeKernel(program, "k"), 1, sizeof(cl_mem), immutable.address());
  };
  EXPECT_CL_SUCCESS(codeFor("%read = OpLoad %uint %q"));
  EXPECT_CL_SUCCESS(codeFor("%read = OpExtInst %uint2 %std vloadn %none %p 2"));
  EXPECT_CL_ERROR(codeFor("OpStore %q %one"), CL_INVALID_ARG_VALUE);
  EXPECT_CL_ERROR(codeFor("%old = OpAtomicIIncrement %uint %q %one %zero"), CL_INVALID_ARG_VALUE);
}

TEST_F(SpirvModule, StepsByTheResultsTypeIfTheBaseIsNotCast) {
  const Module module{.body = R"(%bytes = OpLoad %globalUchar %pointer
                                 %second = OpBitcast %globalUint %bytes
                                 %result = OpLoad %uint %second)",
                      .declarations = R"(%pair = OpTypeArray %uint %two
                                         %globalPair = OpTypePointer CrossWorkgroup %pair
                                         %globalUchar = OpTypePointer CrossWorkgroup %uchar
                                         %globalPointer = OpTypePointer CrossWorkgroup %globalUchar
                                         %four = OpConstant %ulong 4
                                         %values = OpConstantComposite %pair %two %three
                                         %array = OpVariable %globalPair CrossWorkgroup %values
                                         %inside = OpSpecConstantOp %globalUchar PtrAccessChain %array %four
                                         %pointer = OpVariable %globalPointer CrossWorkgroup %inside)"};
  EXPECT_EQ(apply(module, {0}), Words{3});
}

TEST_F(SpirvModule, SharesAVariableWithOpenclC) {
  const Program user = load(Module{.body = "%result = OpLoad %uint %shared",
                                   .declarations = "%shared = OpVariable %globalUint CrossWorkgroup",
                                   .decorations = R"(OpDecorate %shared LinkageAttributes "shared" Import)"}
                                .assemble());
  const Program owner = makeProgram("global uint shared = 42;");
  const cl_program units[] = {user, owner};
  for (cl_program unit : units)
    ASSERT_CL_SUCCESS(clCompileProgram(unit, 0, nullptr, "-cl-std=CL3.0", 0, nullptr, nullptr, nullptr, nullptr));
  EXPECT_EQ(apply(Program(create(clLinkProgram, context, 0, nullptr, "", 2, units, nullptr, nullptr)), {2}), Words{42});
}

TEST_F(SpirvModule, RunsItsInitializerOnce) {
  const Program program = load(
      Module{.body = "%result = OpLoad %uint %count",
             .declarations = "%count = OpVariable %globalUint CrossWorkgroup %two  %startType = OpTypeFunction %void",
             .modes = R"(OpEntryPoint Kernel %start "start" %count  OpExecutionMode %start Initializer)",
             .functions = R"(%start = OpFunction %void None %startType  %begin = OpLabel
                      %before = OpAtomicIIncrement %uint %count %one %zero  OpReturn  OpFunctionEnd)"}
          .assemble());
  EXPECT_EQ(apply(program, {0}), Words{3});
  EXPECT_EQ(apply(program, {0}), Words{3});
  EXPECT_STREQ(infoList<char>(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES).data(), "k");
}

TEST_F(SpirvModule, MayRequireANumberOfSubGroups) {
  const Program program =
      load(Module{.body = "%result = OpLoad %uint %subGroups",
                  .declarations = "%inputUint = OpTypePointer Input %uint  %subGroups = OpVariable %inputUint Input",
                  .decorations = "OpDecorate %subGroups BuiltIn NumSubgroups",
                  .modes = "OpExecutionMode %k SubgroupsPerWorkgroup 3  OpExecutionMode %k SubgroupSize 8"}
               .assemble());
  EXPECT_EQ(apply(program, Words(17)), Words(17, 3));
  const Kernel kernel = makeKernel(program, "k");
  size_t required = 0;
  check(clGetKernelSubGroupInfo(kernel, device, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0, nullptr, sizeof required,
                                &required, nullptr));
  EXPECT_EQ(required, 3U);
  const auto data = makeBuffer<uint32_t>(48);
  run(kernel, {{48}}, data);
  EXPECT_EQ(read(data), Words(48, 3));
  const size_t two = 16;
  EXPECT_CL_ERROR(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &two, &two, 0, nullptr, nullptr),
                  CL_INVALID_WORK_GROUP_SIZE);
}

TEST_F(SpirvModule, MayHaveDebugInformationThatIsNewerThanTheHeaders) {
  Module module = tripling();
  module.header = R"(OpExtension "SPV_KHR_relaxed_extended_instruction"
                     %debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.200")";
  // The first word of an OpExtInstWithForwardRefsKHR of six words.
  module.declarations = "%later = OpConstant %uint 9  OpNop !0x00061151 %void %node %debug !3 %later";
  EXPECT_EQ(apply(module, {2}), Words{6});
}

TEST_F(SpirvModule, MayHaveTheOtherByteOrder) {
  Words words = tripling().assemble();
  for (uint32_t& word : words) word = __builtin_bswap32(word);
  EXPECT_EQ(apply(load(words), {5}), Words{15});
}

TEST_F(SpirvModule, IsRefusedWithTheReason) {
  EXPECT_CONTAINS(refusal({.body = tripling().body, .header = "OpCapability Shader"}), "the capability Shader is not");
  EXPECT_CONTAINS(refusal({"%result = OpIAdd %uint %x %id"}), "= OpIAdd: ");
  EXPECT_CONTAINS(refusal({"%result = OpIAdd %uint %x %nothing"}), "is not a value");
  EXPECT_CONTAINS(refusal({"%result = OpDPdx %uint %x"}), "OpDPdx: the instruction is not supported");
  EXPECT_CONTAINS(refusal({"%result = OpCompositeExtract %uint %allIds 3"}), "an index leaves its composite");
  EXPECT_CONTAINS(refusal({"%result = OpIAdd %uint %later %x  %later = OpIAdd %uint %x %x"}), "does not dominate");
}

TEST_F(SpirvModule, CannotImportAVariableAndAFunctionByOneName) {
  EXPECT_CONTAINS(
      refusal({.body = "%result = OpFunctionCall %uint %helper",
               .declarations = R"(%helperType = OpTypeFunction %uint  %pointer = OpTypePointer Function %uint
                                  %variable = OpVariable %pointer Function)",
               .decorations = R"(OpDecorate %helper LinkageAttributes "both" Import
                                 OpDecorate %variable LinkageAttributes "both" Import)",
               .functions = "%helper = OpFunction %uint None %helperType  OpFunctionEnd"}),
      "the name 'both' is linked twice");
}

TEST_F(SpirvModule, NeverCrashesTheCompiler) {
  const Words intact = Module{R"(%bytes = OpBitcast %uchar4 %x
                                 %byte = OpVectorExtractDynamic %uchar %bytes %one
                                 %small = OpULessThan %bool %x %two
                                 OpBranchConditional %small %then %join
                                 %then = OpLabel
                                 %count = OpExtInst %uint %std popcount %x
                                 OpBranch %join
                                 %join = OpLabel
                                 %result = OpPhi %uint %count %then %x %entry)"}
                           .assemble();
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Words words = intact;
    // A small number is likely to be another id, or another opcode.
    uint32_t& word = words[random() % words.size()];
    word = (word & 0xffff0000) | random() % (round % 2 == 0 ? 40 : 400);
    cl_int code = CL_SUCCESS;
    const Program program(clCreateProgramWithIL(context, words.data(), words.size() * sizeof word, &code));
    if (code != CL_SUCCESS || clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) == CL_SUCCESS) continue;
    const std::string log = buildLog(program);
    ASSERT_TRUE(log.starts_with("error: ") && log.find("compiler") == std::string::npos) << round << ": " << log;
  }
}

}  // namespace
}  // namespace weft::test
