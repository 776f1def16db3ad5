// What a finding says, and what becomes of the kernel that has it.
#include "tests/checks/checked_test.h"
#include "tests/spirv/spirv_test.h"

namespace weft::test {
namespace {

using KernelFindings = CheckedTest;

TEST_F(KernelFindings, NameThePlaceAndCountItOnce) {
  const Kernel kernel = buildKernel(R"(void put(global float* row, int at) {
  row[at] = 1;  // "quoted" \ and é
}
kernel void overrun(global float* samples) {
  put(samples, get_global_id(0));
})");
  const auto samples = makeBuffer<float>(60);
  run(kernel, {{64}}, samples);
  run(kernel, {{64}}, samples);
  const Finding finding = onlyFinding("out-of-bounds");
  EXPECT_EQ(finding.text("kernel"), "overrun");
  EXPECT_EQ(finding.text("object"), "samples");
  EXPECT_EQ(finding.number("index"), 60);
  EXPECT_EQ(finding.number("size"), 60);
  EXPECT_EQ(finding.number("count"), 4);
  EXPECT_EQ(finding.numbers("global_id"), (std::vector<int64_t>{60, 0, 0}));
  EXPECT_EQ(finding.number("line"), 2);
  EXPECT_EQ(finding.text("function"), "put");
  EXPECT_EQ(finding.text("text"), R"(row[at] = 1;  // "quoted" \ and é)");
  const llvm::json::Array* callers = finding.json.getArray("callers");
  ASSERT_TRUE(callers && callers->size() == 1);
  EXPECT_EQ(Finding{*callers->front().getAsObject()}.number("line"), 5);
}

TEST_F(KernelFindings, QuoteALongLineAroundThePlace) {
  std::string comment = "/* ";
  for (int count = 0; count < 200; ++count) comment += "€";
  comment += " */";
  run(buildKernel("kernel void oneLine(global int* a) { " + comment + " a[1] = 5; " + comment + " }"), {{1}},
      makeBuffer<int>(1));
  const std::string text = onlyFinding("out-of-bounds").text("text");
  EXPECT_TRUE(text.starts_with("...€") && text.ends_with("€...")) << text;
  EXPECT_CONTAINS(text, "*/ a[1] = 5; /*");
  EXPECT_LT(text.size(), 170u);
}

TEST_F(KernelFindings, CountInTheDeclaredElements) {
  const Program program = build(R"(constant int sparse[100] = {1, 2};
    kernel void inTable(global int* a) { *a = sparse[100 + *a]; }
    kernel void inVectors(global const int* restrict a, global int* b) { *b = vload4(2, a).x; })");
  run(makeKernel(program, "inTable"), {{1}}, makeBuffer<int>(1));
  EXPECT_EQ(onlyFinding("out-of-bounds").number("size"), 100);
  run(makeKernel(program, "inVectors"), {{1}}, makeBuffer<int>(10), makeBuffer<int>(1));
  const Finding finding = onlyFinding("out-of-bounds");
  EXPECT_EQ(finding.number("index"), 8);
  EXPECT_EQ(finding.number("size"), 10);
}

TEST_F(KernelFindings, TakeAnEmptyMemberForPadding) {
  const auto out = makeBuffer<int>(2);
  run(buildKernel(R"(struct Empty {};
    struct Tagged { Empty tag; int value; };
    kernel void tagged(global Tagged* out) { Tagged each; each.value = 3; *out = each; })",
                  "-cl-std=CLC++2021"),
      {{1}}, out);
  EXPECT_EQ(read(out)[1], 3);
  EXPECT_NO_FINDING();
}

TEST_F(KernelFindings, SkipTheAccessAndGoOn) {
  const auto whole = makeBuffer(std::vector(96, 7));
  const cl_buffer_region region{0, 32 * sizeof(int)};
  const Memory part(create(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  const auto seen = makeBuffer<int>(64);
  run(buildKernel("kernel void skip(global int* a, global int* seen) { int i = get_global_id(0); seen[i] = a[i]++; }"),
      {{64}}, part, seen);
  onlyFinding("out-of-bounds");
  std::vector expected(96, 7);
  std::fill_n(expected.begin(), 32, 8);
  EXPECT_EQ(read(whole), expected);
  EXPECT_EQ(read(seen)[31], 7);
  EXPECT_EQ(read(seen)[32], 0);
}

TEST_F(KernelFindings, GiveBothSidesOfARaceInAnEdgeGroup) {
  run(buildKernel(R"(kernel void sides(global int* flag) {
  if (get_global_id(0) == 11 && get_global_id(1) == 21) *flag = 1;
  if (get_global_id(0) == 14 && get_global_id(1) == 24 && get_local_id(0) == 0) *flag = 2;
})",
                  "-cl-std=CL3.0"),
      {{5, 5}, {4, 3}, {10, 20}}, makeBuffer<int>(1));
  const Finding finding = onlyFinding("race");
  const std::string first = finding.number("line") == 2 ? "" : "other_", second = first.empty() ? "other_" : "";
  EXPECT_EQ(finding.number((second + "line").c_str()), 3);
  EXPECT_EQ(finding.numbers((first + "global_id").c_str()), (std::vector<int64_t>{11, 21, 0}));
  EXPECT_EQ(finding.numbers((second + "global_id").c_str()), (std::vector<int64_t>{14, 24, 0}));
  EXPECT_EQ(finding.numbers((second + "local_id").c_str()), (std::vector<int64_t>{0, 1, 0}));
  EXPECT_EQ(finding.numbers((second + "group_id").c_str()), (std::vector<int64_t>{1, 1, 0}));
}

TEST_F(KernelFindings, SeeARaceThroughTwoArgumentsAndAcrossThreads) {
  const Kernel kernel = buildKernel(
      "kernel void shift(global int* to, global const int* from) { to[get_global_id(0)] = from[get_global_id(0) ^ 1 << "
      "19]; }");
  const auto first = makeBuffer<int>(1 << 20), second = makeBuffer<int>(1 << 20);
  run(kernel, {{first.count}}, first, second);
  EXPECT_NO_FINDING();
  run(kernel, {{first.count}}, first, first);
  onlyFinding("race");
}

TEST_F(KernelFindings, NameWhatNobodyWrote) {
  const auto out = makeBuffer<int>(8);
  run(buildKernel("kernel void unset(global int* out) { int total; out[get_global_id(0)] = total + 1; }"), {{8}}, out);
  EXPECT_EQ(onlyFinding("uninitialized").text("object"), "total");
  run(buildKernel("kernel void unset(global int* out, global int* in) { *out = in[3]; }"), {{1}}, out,
      makeUnwritten(32));
  const Finding finding = onlyFinding("uninitialized");
  EXPECT_EQ(finding.text("object"), "in");
  EXPECT_EQ(finding.number("index"), 3);
}

TEST_F(KernelFindings, CoverVariablesUnderRelaxedMath) {
  run(buildKernel("kernel void relaxed(global float* a) { float sum; for (int i = 0; i < 4; i++) sum += a[i] * a[i]; "
                  "*a = sum; }",
                  "-cl-fast-relaxed-math"),
      {{1}}, makeBuffer<float>(4));
  EXPECT_EQ(onlyFinding("uninitialized").text("object"), "sum");
}

TEST_F(KernelFindings, FollowWhatTheHostHasWritten) {
  auto sumsCleanly = [&, number = 0](const Memory& in) mutable {
    run(buildKernel("kernel void sum" + std::to_string(++number) +
                    "(global int* out, global int* in) { *out = in[0] + in[1]; }"),
        {{1}}, makeBuffer<int>(1), in);
    return newFindings().empty();
  };
  const Memory first = makeUnwritten(8), second = makeUnwritten(8);
  const int zero = 0;
  check(clEnqueueWriteBuffer(queue, first, CL_TRUE, 4, 4, &zero, 0, nullptr, nullptr));
  EXPECT_FALSE(sumsCleanly(first));
  check(clEnqueueCopyBuffer(queue, first, second, 0, 0, 8, 0, nullptr, nullptr));
  EXPECT_FALSE(sumsCleanly(second));
  check(clEnqueueFillBuffer(queue, second, &zero, 4, 0, 4, 0, nullptr, nullptr));
  EXPECT_TRUE(sumsCleanly(second));
  void* mapped = create(clEnqueueMapBuffer, queue, first, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr);
  check(clEnqueueUnmapMemObject(queue, first, mapped, 0, nullptr, nullptr));
  EXPECT_TRUE(sumsCleanly(first));
}

TEST_F(KernelFindings, CoverSharedMemoryAndThePointersInIt) {
  auto* values = static_cast<int*>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 16 * sizeof(int), 0));
  auto** link = static_cast<int**>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int*), 0));
  *link = values + 8;
  const Program program = build(R"(kernel void direct(global int* a, int at) { a[at] = 1; }
                                   kernel void linked(global int* global* a, int at) { (*a)[at] = 1; })",
                                "-cl-std=CL2.0");
  for (const auto& [name, pointer] : {std::pair<const char*, void*>("direct", values + 8), {"linked", link}}) {
    const Kernel kernel = makeKernel(program, name);
    check(clSetKernelArgSVMPointer(kernel, 0, pointer));
    for (const int at : {-8, 7, 8}) {
      EXPECT_NO_FINDING();
      setArgument(kernel, 1, at);
      check(clWaitForEvents(1, enqueue(kernel, {{1}}).address()));
    }
    EXPECT_EQ(onlyFinding("out-of-bounds").number("index"), 16);
  }
  clSVMFree(context, values);
  clSVMFree(context, link);
}

TEST_F(KernelFindings, CoverImagesUnlessASamplerSaysWhatLiesOutside) {
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  const Memory from(create(clCreateImage2D, context, 0, &format, 8, 4, 0, nullptr));
  const Memory to(create(clCreateImage2D, context, 0, &format, 8, 4, 0, nullptr));
  const Program program = build(R"(#define AT (int2)(get_global_id(0), get_global_id(1))
    constant sampler_t clamping = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    kernel void clamped(read_only image2d_t from, write_only image2d_t to) {
      write_imagef(to, AT, read_imagef(from, clamping, AT + 1));
    }
    kernel void unclamped(read_only image2d_t from, write_only image2d_t to) {
      write_imagef(to, AT, read_imagef(from, AT + (int2)(0, 1)));
    })");
  run(makeKernel(program, "clamped"), {{8, 4}}, from, to);
  EXPECT_NO_FINDING();
  run(makeKernel(program, "clamped"), {{9, 4}}, from, to);
  EXPECT_EQ(onlyFinding("out-of-bounds").text("object"), "to");
  run(makeKernel(program, "unclamped"), {{8, 4}}, from, to);
  EXPECT_CONTAINS(onlyFinding("out-of-bounds").text("message"), "y = 4 of the image `from`");
}

TEST_F(KernelFindings, CoverEnqueuedBlocks) {
  const cl_queue_properties properties[] = {
      CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const Queue onDevice(create(clCreateCommandQueueWithProperties, context, device, properties));
  run(buildKernel(R"(kernel void parent(global int* a) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(5), ^{
      a[get_global_id(0)] = 1;
    });
  })",
                  "-cl-std=CL2.0"),
      {{1}}, makeUnwritten(4 * sizeof(int)));
  EXPECT_EQ(onlyFinding("out-of-bounds").number("line"), 3);
}

TEST_F(KernelFindings, CoverAStoredBinary) {
  const Program original = build("kernel void stored(global int* a) {\n a[get_global_id(0)] = 1; }");
  const auto size = info<size_t>(clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES);
  std::vector<unsigned char> binary(size);
  const unsigned char* bytes = binary.data();
  check(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes), nullptr));
  const Program loaded(create(clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr));
  check(clBuildProgram(loaded, 0, nullptr, nullptr, nullptr, nullptr));
  run(makeKernel(loaded, "stored"), {{5}}, makeBuffer<int>(4));
  EXPECT_EQ(onlyFinding("out-of-bounds").number("line"), 2);
}

TEST_F(KernelFindings, CoverCodeThatIsBuiltForADebugger) {
  run(buildKernel("kernel void debugged(global int* a) { a[get_global_id(0)] = 1; }", "-g -cl-opt-disable"), {{5}},
      makeBuffer<int>(4));
  EXPECT_EQ(onlyFinding("out-of-bounds").number("index"), 4);
}

using SpirvFindings = SpirvTest;

TEST_F(SpirvFindings, FollowTheMemoryThatABarrierNames) {
  const auto exchange = [&](const std::string& semantics) {
    const Module module{
        .body = "OpStore %slot %x\nOpControlBarrier %group %group %semantics\n%result = OpLoad %uint %data",
        .declarations = "%group = OpConstant %uint 2\n%semantics = OpConstant %uint " + semantics};
    Module ordered = module;
    ordered.body += "\nOpControlBarrier %group %group %semantics";
    newFindings();
    apply(ordered, {1, 2, 3, 4});
    return kindsOf(newFindings());
  };
  EXPECT_TRUE(exchange("528").empty());
  const std::vector<std::string> withLocalFence = exchange("272");
  ASSERT_FALSE(withLocalFence.empty());
  EXPECT_EQ(withLocalFence.front(), "race");
}

TEST_F(SpirvFindings, SeeOnlyTheComponentsThatAreShuffled) {
  newFindings();
  const Module module{.body = R"(OpStore %shared %zeros
                                 OpControlBarrier %two %two %localMemory
                                 %whole = OpLoad %uchar4 %shared
                                 %low = OpVectorShuffle %uchar2 %whole %whole 1 0
                                 %last = OpAccessChain %localByte %shared %three
                                 OpStore %last %seven
                                 %byte = OpCompositeExtract %uchar %low 0
                                 %result = OpUConvert %uint %byte)",
                      .declarations = R"(%uchar2 = OpTypeVector %uchar 2
                                         %localByte = OpTypePointer Workgroup %uchar
                                         %localBytes = OpTypePointer Workgroup %uchar4
                                         %shared = OpVariable %localBytes Workgroup
                                         %zeros = OpConstantNull %uchar4
                                         %seven = OpConstant %uchar 7
                                         %localMemory = OpConstant %uint 272)"};
  EXPECT_EQ(apply(module, {1, 2}), (Words{0, 0}));
  EXPECT_NO_FINDING();
}

TEST_F(SpirvFindings, NameALocalVariable) {
  newFindings();
  apply(Module{.body = "OpStore %last %x  %result = OpCopyObject %uint %x",
               .declarations = "%localUint = OpTypePointer Workgroup %uint  %last = OpVariable %localUint Workgroup",
               .decorations = R"(OpName %last "k.last")"},
        {1, 2});
  const Findings findings = newFindings();
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].text("object"), "last");
}

TEST_F(SpirvFindings, KeepAStoreThatRestoresAVector) {
  const Module module{
      .body = R"(%bytes = OpBitcast %globalBytes %slot
                                 %before = OpLoad %uchar4 %bytes
                                 OpStore %slot %zero
                                 %after = OpCompositeInsert %uchar4 %seven %before 0
                                 OpStore %bytes %after
                                 %result = OpLoad %uint %slot)",
      .declarations = "%globalBytes = OpTypePointer CrossWorkgroup %uchar4  %seven = OpConstant %uchar 7"};
  EXPECT_EQ(apply(module, {0x01020304}), Words{0x01020307});
}

TEST_F(SpirvFindings, TakeAStructOfOneMemberForAUnion) {
  newFindings();
  const Module module{.body = R"(%first = OpBitcast %localByte %variable
                                 OpStore %first %seven
                                 %record = OpBitcast %globalUnion %slot
                                 %target = OpPtrAccessChain %globalUnion %record %id
                                 OpCopyMemory %target %variable
                                 %copied = OpLoad %uint %slot
                                 %result = OpBitwiseAnd %uint %copied %three)",
                      .declarations = R"(%union = OpTypeStruct %uint
                                         %globalUnion = OpTypePointer CrossWorkgroup %union
                                         %localUnion = OpTypePointer Workgroup %union
                                         %localByte = OpTypePointer Workgroup %uchar
                                         %variable = OpVariable %localUnion Workgroup
                                         %seven = OpConstant %uchar 7)"};
  EXPECT_EQ(apply(module, {0}), Words{3});
  EXPECT_NO_FINDING();
}

}  // namespace
}  // namespace weft::test
