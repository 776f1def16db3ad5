// The instructions that work with the runtime's objects: images, pipes, device queues and printf.
#include "tests/spirv/spirv_test.h"

namespace weft::test {
namespace {

using SpirvServices = SpirvTest;

class SpirvWithArgument : public SpirvTest {
 protected:
  Words applyWith(const Module& module, const Words& values, const Memory& extra) const {
    const Program program = load(module.assemble());
    EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_SUCCESS) << buildLog(program);
    const auto data = makeBuffer(values);
    run(makeKernel(program, "k"), {{values.size()}}, data, extra);
    return read(data);
  }
};

TEST_F(SpirvWithArgument, WritesAndSamplesAnImage) {
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  const cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 1};
  const Memory image(create(clCreateImage, context, 0, &format, &description, nullptr));
  const Module writer{
      .body = R"(%column = OpUConvert %uint %id
                                 %at = OpCompositeConstruct %uint2 %column %zero
                                 %texel = OpCompositeConstruct %uint4 %x %x %x %x
                                 OpImageWrite %extra %at %texel
                                 %size = OpImageQuerySizeLod %uint2 %extra %zero
                                 %result = OpCompositeExtract %uint %size 0)",
      .declarations = "%uint4 = OpTypeVector %uint 4  %image = OpTypeImage %void 2D 0 0 0 0 Unknown WriteOnly",
      .extraType = "%image"};
  EXPECT_EQ(applyWith(writer, {10, 20, 30}, image), Words(3, 3));

  const Module reader{.body = R"(%at = OpCompositeConstruct %uint2 %x %zero
                                 %pair = OpSampledImage %sampled %extra %clamping
                                 %texel = OpImageSampleExplicitLod %uint4 %pair %at Lod %level
                                 %result = OpCompositeExtract %uint %texel 0)",
                      .declarations = R"(%uint4 = OpTypeVector %uint 4  %level = OpConstant %float 0
                                         %image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
                                         %sampled = OpTypeSampledImage %image  %sampler = OpTypeSampler
                                         %clamping = OpConstantSampler %sampler ClampToEdge 0 Nearest)",
                      .extraType = "%image"};
  EXPECT_EQ(applyWith(reader, {-4U, 1, 9}, image), (Words{10, 20, 30}));
}

TEST_F(SpirvWithArgument, WritesAndReadsAPipe) {
  const Memory pipe(create(clCreatePipe, context, 0, sizeof(uint32_t), 4, nullptr));
  const auto use = [](const std::string& access, const std::string& body) {
    return Module{
        .body = body, .declarations = "%four = OpConstant %uint 4  %pipe = OpTypePipe " + access, .extraType = "%pipe"};
  };
  const Module writer = use("WriteOnly", R"(%status = OpWritePipe %uint %extra %slot %four %four
                                            %result = OpGetNumPipePackets %uint %extra %four %four)");
  EXPECT_EQ(applyWith(writer, {77}, pipe), Words{1});
  const Module reader =
      use("ReadOnly", "%status = OpReadPipe %uint %extra %slot %four %four  %result = OpLoad %uint %slot");
  EXPECT_EQ(applyWith(reader, {0}, pipe), Words{77});
}

/// `%child` takes the address of a pointer, and increments what that points to. `%captured` holds `%data`.
Module withChild(const std::string& body) {
  return {.body = "%captured = OpVariable %capture Function  OpStore %captured %data\n" + body,
          .declarations = R"(%eight = OpConstant %uint 8  %five = OpConstant %ulong 5  %none = OpConstantNull %ulong
                             %capture = OpTypePointer Function %globalUint  %childType = OpTypeFunction %void %capture
                             %triple = OpTypeArray %ulong %three  %rangeType = OpTypeStruct %uint %triple %triple %triple
                             %queueType = OpTypeQueue  %event = OpTypeDeviceEvent
                             %events = OpTypePointer Generic %event  %noEvents = OpConstantNull %events)",
          .functions = R"(%child = OpFunction %void None %childType  %given = OpFunctionParameter %capture
                          %begin = OpLabel  %counter = OpLoad %globalUint %given
                          %before = OpAtomicIIncrement %uint %counter %one %zero  OpReturn  OpFunctionEnd)"};
}

TEST_F(SpirvServices, EnqueuesAKernel) {
  constexpr cl_queue_properties properties[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Queue deviceQueue(create(clCreateCommandQueueWithProperties, context, device, properties));
  const Module parent = withChild(R"(
      %queue = OpGetDefaultQueue %queueType
      %range = OpBuildNDRange %rangeType %five %none %none
      %status = OpEnqueueKernel %uint %queue %one %range %zero %noEvents %noEvents %child %captured %eight %eight
      %result = OpIAdd %uint %x %status)");
  EXPECT_EQ(apply(parent, {100}), Words{105});
}

TEST_F(SpirvServices, QueriesTheSubGroupsOfAChild) {
  const auto answer = [&](const std::string& query, uint32_t input = 0) {
    return apply(withChild("%result = " + query + " %child %captured %eight %eight"), {input})[0];
  };
  const uint32_t most = answer("OpGetKernelMaxNumSubgroups %uint");
  const uint32_t size = answer("OpGetKernelLocalSizeForSubgroupCount %uint %x", 1);
  EXPECT_EQ(most * size, answer("OpGetKernelWorkGroupSize %uint"));
  EXPECT_EQ(answer("OpGetKernelLocalSizeForSubgroupCount %uint %x", most), most * size);
  EXPECT_EQ(answer("OpGetKernelLocalSizeForSubgroupCount %uint %x", most + 1), 0U);
}

TEST_F(SpirvServices, PrintsAFloatThatIsNotPromoted) {
  const Module module{
      .body = "%real = OpConvertUToF %float %x  %result = OpExtInst %uint %std printf %format %real",
      .declarations = R"(%percent = OpConstant %uchar 37  %g = OpConstant %uchar 103  %end = OpConstantNull %uchar
                                         %text = OpTypeArray %uchar %three  %constantText = OpTypePointer UniformConstant %text
                                         %letters = OpConstantComposite %text %percent %g %end
                                         %format = OpVariable %constantText UniformConstant %letters)"};
  testing::internal::CaptureStdout();
  const Words status = apply(module, {12});
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "12");
  EXPECT_EQ(status, Words{0});
}

}  // namespace
}  // namespace weft::test
