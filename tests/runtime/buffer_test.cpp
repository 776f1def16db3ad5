#include <cstring>
#include <random>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

using Buffers = RuntimeTest;
using Bytes = std::vector<cl_uchar>;
using Triple = std::array<size_t, 3>;

Bytes noise(size_t size, std::mt19937& random) {
  Bytes bytes(size);
  for (size_t done = 0; done < size; done += 4) {
    const uint32_t word = random();
    std::memcpy(&bytes[done], &word, std::min(sizeof word, size - done));
  }
  return bytes;
}

cl_mem subBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_region region, cl_int* code = nullptr) {
  return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, code);
}

TEST_F(Buffers, CreationChecksFlagsAndSizes) {
  int word = 0;
  const auto codeFor = [&](cl_mem_flags flags, size_t size, void* host) {
    return errorOf(clCreateBuffer, context, flags, size, host);
  };
  EXPECT_CL_ERROR(codeFor(0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_CL_ERROR(codeFor(0, SIZE_MAX, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_CL_ERROR(codeFor(0, 4, &word), CL_INVALID_HOST_PTR);
  EXPECT_CL_ERROR(codeFor(CL_MEM_COPY_HOST_PTR, 4, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_CL_ERROR(codeFor(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(codeFor(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &word), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(codeFor(CL_MEM_IMMUTABLE_EXT, 4, nullptr), CL_INVALID_VALUE);
}

TEST_F(Buffers, SubBuffersShareBytesAndInheritFlags) {
  const auto parent = makeBuffer(std::vector<int>(64), CL_MEM_READ_ONLY);
  const Memory part(subBuffer(parent, 0, {128, 8}));
  const int seven = 7;
  check(clEnqueueWriteBuffer(queue, part, CL_TRUE, 4, 4, &seven, 0, nullptr, nullptr));
  EXPECT_EQ(read(parent)[33], 7);
  EXPECT_TRUE(info<cl_mem_flags>(clGetMemObjectInfo, part, CL_MEM_FLAGS) & CL_MEM_READ_ONLY);
  EXPECT_EQ(info<size_t>(clGetMemObjectInfo, part, CL_MEM_OFFSET), 128);
  EXPECT_CL_ERROR(clEnqueueCopyBuffer(queue, parent, part, 124, 0, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);

  EXPECT_CL_ERROR(errorOf(subBuffer, parent, CL_MEM_READ_WRITE, cl_buffer_region{0, 8}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(subBuffer, parent, 0, cl_buffer_region{4, 8}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_CL_ERROR(errorOf(subBuffer, parent, 0, cl_buffer_region{SIZE_MAX - 127, 256}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(subBuffer, part, 0, cl_buffer_region{0, 4}), CL_INVALID_MEM_OBJECT);
}

TEST_F(Buffers, FlagsForbidAccess) {
  int word = 0;
  const auto hidden = makeBuffer(std::vector{1}, CL_MEM_HOST_NO_ACCESS);
  EXPECT_CL_ERROR(clEnqueueReadBuffer(queue, hidden, CL_TRUE, 0, 4, &word, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(errorOf(clEnqueueMapBuffer, queue, hidden, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr),
                  CL_INVALID_OPERATION);

  const auto fixed = makeBuffer(std::vector{5}, CL_MEM_IMMUTABLE_EXT);
  EXPECT_CL_ERROR(clEnqueueWriteBuffer(queue, fixed, CL_TRUE, 0, 4, &word, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(clEnqueueFillBuffer(queue, fixed, &word, 4, 0, 4, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(clEnqueueCopyBuffer(queue, hidden, fixed, 0, 0, 4, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(read(fixed), std::vector{5});
}

TEST_F(Buffers, MappingShowsTheHostsOwnBytes) {
  std::array<int, 4> host{};
  const Memory buffer(
      create(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof host, static_cast<void*>(host.data())));
  void* mapped = create(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 8, 8, 0, nullptr, nullptr);
  EXPECT_EQ(mapped, &host[2]);
  EXPECT_EQ(info<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
  EXPECT_CL_SUCCESS(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr));
  EXPECT_CL_ERROR(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(Buffers, MigrationKeepsTheContents) {
  const auto buffer = makeBuffer<int>({1, 2});
  Event event;
  EXPECT_CL_SUCCESS(
      clEnqueueMigrateMemObjects(queue, 1, buffer.address(), CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr));
  EXPECT_CL_SUCCESS(EXTENSION(clEnqueueMigrateMemObjectEXT)(queue, 1, buffer.address(), 0, 0, nullptr, event.out()));
  EXPECT_EQ(info<cl_command_type>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE), CL_COMMAND_MIGRATE_MEM_OBJECT_EXT);
  EXPECT_EQ(read(buffer), (std::vector{1, 2}));
  EXPECT_CL_ERROR(clEnqueueMigrateMemObjects(queue, 1, buffer.address(), 64, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(Buffers, LiveUntilTheirLastCommandHasRun) {
  auto buffer = makeBuffer<int>({42});
  bool destroyed = false;
  check(clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void* flag) { *static_cast<bool*>(flag) = true; }, &destroyed));
  const Event gate = userEvent();
  int word = 0;
  check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof word, &word, 1, gate.address(), nullptr));
  buffer.reset();
  EXPECT_FALSE(destroyed);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(queue));
  EXPECT_EQ(word, 42);
  EXPECT_TRUE(destroyed);
}

TEST_F(Buffers, FillsAndCopiesOfAnySizeTouchExactlyTheirRange) {
  std::mt19937 random(1);
  constexpr size_t size = 20 << 20;
  Bytes model(size);
  const Bytes sourceBytes = noise(size, random);
  const auto source = makeBuffer(sourceBytes);
  const auto target = makeBuffer(model);
  for (int round = 0; round < 32; ++round) {
    const Bytes pattern = noise(size_t{1} << (round / 2 % 8), random);
    const size_t length = ((size - 1000 - random() % (size / 4)) >> (round % 3 == 0 ? 0 : random() % 20)) /
                          pattern.size() * pattern.size();
    const size_t offset = random() % (size - length) / pattern.size() * pattern.size();
    if (round % 2 == 0) {
      check(clEnqueueFillBuffer(queue, target, pattern.data(), pattern.size(), offset, length, 0, nullptr, nullptr));
      for (size_t done = 0; done < length; done += pattern.size())
        std::memcpy(&model[offset + done], pattern.data(), pattern.size());
    } else {
      const size_t from = random() % (size - length);
      check(clEnqueueCopyBuffer(queue, source, target, from, offset, length, 0, nullptr, nullptr));
      std::memcpy(&model[offset], &sourceBytes[from], length);
    }
    ASSERT_TRUE(read(target) == model) << "round " << round;
  }
}

struct Box {
  Triple origin;
  size_t rowPitch;
  size_t slicePitch;

  Box(const Triple& region, std::mt19937& random)
      : origin{random() % 9, random() % 3, random() % 3},
        rowPitch(region[0] + random() % 3 * 4),
        slicePitch(rowPitch * (region[1] + random() % 2)) {}

  std::vector<size_t> rowStarts(const Triple& region) const {
    std::vector<size_t> starts;
    for (size_t slice = 0; slice < region[2]; ++slice)
      for (size_t row = 0; row < region[1]; ++row)
        starts.push_back(origin[0] + (origin[1] + row) * rowPitch + (origin[2] + slice) * slicePitch);
    return starts;
  }
};

TEST_F(Buffers, RectanglesMoveExactlyTheirRows) {
  std::mt19937 random(2);
  for (const Triple region :
       {Triple{1, 1, 1}, {7, 5, 3}, {64, 64, 1}, {33, 900, 9}, {3000, 2200, 2}, {300'000, 2, 2}}) {
    const Box host(region, random);
    const Box device(region, random);
    const Bytes sent = noise(host.rowStarts(region).back() + region[0], random);
    Bytes stored(device.rowStarts(region).back() + region[0]);
    Bytes expectedBack(sent.size());
    const auto buffer = makeBuffer(stored);
    const auto from = host.rowStarts(region);
    const auto to = device.rowStarts(region);
    for (size_t row = 0; row < from.size(); ++row) {
      std::memcpy(&stored[to[row]], &sent[from[row]], region[0]);
      std::memcpy(&expectedBack[from[row]], &sent[from[row]], region[0]);
    }

    Bytes back(sent.size());
    check(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, device.origin.data(), host.origin.data(), region.data(),
                                   device.rowPitch, device.slicePitch, host.rowPitch, host.slicePitch, sent.data(), 0,
                                   nullptr, nullptr));
    check(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, device.origin.data(), host.origin.data(), region.data(),
                                  device.rowPitch, device.slicePitch, host.rowPitch, host.slicePitch, back.data(), 0,
                                  nullptr, nullptr));
    EXPECT_TRUE(read(buffer) == stored) << region[0];
    EXPECT_TRUE(back == expectedBack) << region[0];
  }
}

TEST_F(Buffers, RectanglesOverlapExactlyIfTheyShareAByte) {
  std::mt19937 random(3);
  const auto buffer = makeBuffer<cl_uchar>(4096);
  for (int round = 0; round < 500; ++round) {
    const Triple region{1 + random() % 4, 1 + random() % 3, 1 + random() % 3};
    const Box from(region, random);
    Box to = from;
    to.origin = Box(region, random).origin;
    bool shared = false;
    for (const size_t a : from.rowStarts(region))
      for (const size_t b : to.rowStarts(region)) shared |= a < b + region[0] && b < a + region[0];
    EXPECT_CL_ERROR(
        clEnqueueCopyBufferRect(queue, buffer, buffer, from.origin.data(), to.origin.data(), region.data(),
                                from.rowPitch, from.slicePitch, to.rowPitch, to.slicePitch, 0, nullptr, nullptr),
        shared ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
  }
}

TEST_F(Buffers, RangesThatWrapAroundAreRefused) {
  const auto buffer = makeBuffer<cl_uchar>(256);
  const Bytes ones(256, 1);
  const Triple zero{};
  const Triple farRow{0, size_t{1} << 58, 0};
  const Triple region{64, 3, 1};
  const auto writeRect = [&](const Triple& origin, size_t pitch) {
    return clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin.data(), zero.data(), region.data(), pitch, 0, 0, 0,
                                    ones.data(), 0, nullptr, nullptr);
  };
  EXPECT_CL_ERROR(writeRect(farRow, 64), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(writeRect(zero, size_t{1} << 63), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, SIZE_MAX - 3, 8, ones.data(), 0, nullptr, nullptr),
                  CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clEnqueueFillBuffer(queue, buffer, ones.data(), 4, 8, SIZE_MAX - 3, 0, nullptr, nullptr),
                  CL_INVALID_VALUE);
  EXPECT_EQ(read(buffer), Bytes(256));
}

}  // namespace
}  // namespace weft::test
