#include <algorithm>
#include <numeric>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

class Pipes : public DeviceTest {
 protected:
  Memory makePipe(cl_uint capacity) const {
    return Memory(create(clCreatePipe, context, 0, sizeof(int), capacity, nullptr));
  }
  Kernel kernel(const char* name) const { return makeKernel(program, name); }

  Program program = build(R"(
      kernel void put(write_only pipe int p, global int* status, int base) {
        int value = base + get_global_id(0);
        status[get_global_id(0)] = write_pipe(p, &value);
      }
      kernel void take(read_only pipe int p, global int* out) {
        if (read_pipe(p, &out[get_global_id(0)]) != 0) out[get_global_id(0)] = -1;
      }
      kernel void putByGroup(write_only pipe int p) {
        reserve_id_t id = work_group_reserve_write_pipe(p, get_local_size(0));
        if (!is_valid_reserve_id(id)) return;
        int value = get_global_id(0);
        write_pipe(p, id, get_local_id(0), &value);
        work_group_commit_write_pipe(p, id);
      }
      kernel void commitBackwards(write_only pipe int p, global int* out) {
        reserve_id_t first = reserve_write_pipe(p, 2), second = reserve_write_pipe(p, 3);
        int value = 0;
        out[0] = is_valid_reserve_id(reserve_write_pipe(p, 1)) + is_valid_reserve_id(CLK_NULL_RESERVE_ID);
        out[1] = write_pipe(p, first, 2, &value);
        commit_write_pipe(p, second);
        out[2] = get_pipe_num_packets(p);
        commit_write_pipe(p, first);
        out[3] = get_pipe_num_packets(p) * 10 + get_pipe_max_packets(p);
      })",
                          "-cl-std=CL3.0");
};

TEST_F(Pipes, RefuseWhatDoesNotFitAndWrapAround) {
  const Memory pipe = makePipe(5);
  const auto out = makeBuffer<int>(8);
  for (int base : {0, 100}) {
    run(kernel("put"), {{1}}, pipe, out, 7);
    run(kernel("take"), {{1}}, pipe, out);
    EXPECT_EQ(read(out)[0], 7);
    run(kernel("put"), {{8}}, pipe, out, base);
    std::vector<int> expected = read(out);
    EXPECT_EQ(std::ranges::count(expected, 0), 5);
    for (int item = 0; item < 8; ++item) expected[item] = expected[item] == 0 ? base + item : -1;
    run(kernel("take"), {{8}}, pipe, out);
    EXPECT_TRUE(std::ranges::is_permutation(read(out), expected));
  }
}

TEST_F(Pipes, CarryEveryPacketThatGroupsReserve) {
  std::vector<int> expected(6000);
  std::iota(expected.begin(), expected.end(), 0);
  const Memory pipe = makePipe(expected.size());
  const auto out = makeBuffer<int>(expected.size());
  run(kernel("putByGroup"), {{out.count}, {60}}, pipe);
  run(kernel("take"), {{out.count}}, pipe, out);
  std::vector<int> packets = read(out);
  std::ranges::sort(packets);
  EXPECT_EQ(packets, expected);
}

TEST_F(Pipes, ShowAPacketOnceAllBeforeItAreCommitted) {
  const auto out = makeBuffer<int>(4);
  run(kernel("commitBackwards"), {{1}}, makePipe(5), out);
  EXPECT_EQ(read(out), (std::vector{0, -1, 0, 55}));
}

TEST_F(Pipes, AreCheckedAndDescribed) {
  EXPECT_CL_ERROR(errorOf(clCreatePipe, context, 0, 0, 1, nullptr), CL_INVALID_PIPE_SIZE);
  EXPECT_CL_ERROR(errorOf(clCreatePipe, context, CL_MEM_READ_ONLY, 4, 1, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(clSetKernelArg(kernel("put"), 0, sizeof(cl_mem), makeBuffer<int>(1).address()),
                  CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(info<cl_uint>(clGetPipeInfo, makePipe(9), CL_PIPE_MAX_PACKETS), 9U);
}

}  // namespace
}  // namespace weft::test
