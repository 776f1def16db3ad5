#include <algorithm>
#include <numeric>
#include <random>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

size_t volume(const std::vector<size_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), size_t{1}, std::multiplies());
}

Range randomRange(std::mt19937& random, bool withLocalSize) {
  Range range;
  const size_t dimensions = 1 + random() % 3;
  const size_t longest = dimensions == 1 ? 20000 : dimensions == 2 ? 200 : 35;
  for (size_t d = 0; d < dimensions; ++d) {
    range.global.push_back(1 + random() % (random() % 3 == 0 ? 4 : longest));
    range.offset.push_back(random() % 2 * 1000);
    if (withLocalSize) range.local.push_back(1 + random() % (dimensions == 1 ? 300 : 20));
  }
  return range;
}

class Launching : public DeviceTest {
 protected:
  cl_int tryLaunch(cl_kernel kernel, const Range& range) const {
    const auto orNull = [](const std::vector<size_t>& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
    return clEnqueueNDRangeKernel(queue, kernel, range.global.size(), orNull(range.offset), range.global.data(),
                                  orNull(range.local), 0, nullptr, nullptr);
  }
};

// There are more kinds of launch here than a kernel has variants for, so the general ones run too.
TEST_F(Launching, RunsEachWorkItemOnceHoweverTheRangeIsCut) {
  const Program program = build(R"(
      kernel void straight(global uint* visits, uint one) { visits[get_global_linear_id()] += one; }
      kernel void looping(global uint* visits, uint one) {
        for (uint i = 0; i < one; ++i) atomic_inc(&visits[get_global_linear_id()]);
      }
      kernel void grouped(global uint* visits, uint one) {
        visits[get_global_linear_id()] += get_local_id(0) < get_local_size(0) ? one : 7;
      })",
                                "-cl-std=CL3.0");
  std::mt19937 random(1);
  for (const char* name : {"straight", "looping", "grouped"}) {
    const Kernel kernel = makeKernel(program, name);
    for (int round = 0; round < 60; ++round) {
      const Range range = randomRange(random, round % 2 == 0);
      std::vector<cl_uint> expected(volume(range.global), 1);
      expected.resize(expected.size() + 64);
      const auto visits = makeBuffer<cl_uint>(expected.size());
      run(kernel, range, visits, 1U);
      ASSERT_EQ(read(visits), expected) << name << ", round " << round;
    }
  }
}

TEST_F(Launching, GivesTheEdgesOfANonUniformRangeSmallerGroups) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(global uint4* out, uint d) {
        out[get_global_linear_id()] = (uint4)(get_group_id(d), get_local_size(d), get_enqueued_local_size(d), get_num_groups(d));
      })",
                                    "-cl-std=CL3.0");
  const Range range{{21, 7, 5}, {8, 3, 2}, {100, 0, 3}};
  const auto out = makeBuffer<cl_uint>(4 * volume(range.global));
  for (cl_uint d = 0, stride = 1; d < 3; stride *= range.global[d++]) {
    const cl_uint global = range.global[d], local = range.local[d];
    std::vector<cl_uint> expected;
    for (cl_uint item = 0; item < volume(range.global); ++item) {
      const cl_uint group = item / stride % global / local;
      expected.insert(expected.end(), {group, std::min(local, global - group * local), local, global / local + 1});
    }
    run(kernel, range, out, d);
    EXPECT_EQ(read(out), expected) << "dimension " << d;
  }
}

TEST_F(Launching, ChoosesTheLocalSizeThatItSuggests) {
  const auto suggest = reinterpret_cast<clGetKernelSuggestedLocalWorkSizeKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSuggestedLocalWorkSizeKHR"));
  const Kernel kernel = buildKernel(R"(
      kernel void k(global ulong* out) {
        if (get_global_id(0) + get_global_id(1) == 0) vstore2((ulong2)(get_local_size(0), get_local_size(1)), 0, out);
      })");
  const auto out = makeBuffer<size_t>(2);
  for (const std::vector<size_t>& global : {std::vector<size_t>{4096, 64}, {1009, 1013}, {1, 1000}}) {
    run(kernel, {global}, out);
    std::vector<size_t> local(2);
    ASSERT_CL_SUCCESS(suggest(queue, kernel, 2, nullptr, global.data(), local.data()));
    EXPECT_EQ(read(out), local);
    EXPECT_EQ(global[0] % local[0] + global[1] % local[1], 0U);
    EXPECT_GE(volume(local), 8U);
  }
}

// The kernel runs long enough to be specialized on its arguments, which then change.
TEST_F(Launching, CodeForOneValueOfAnArgumentNeverServesAnother) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(global uint* out, uint rounds, uint divisor) {
        uint x = get_global_id(0);
        for (uint i = 0; i < rounds; ++i) x = x * 2654435761u / divisor + i;
        out[get_global_id(0)] = x;
      })");
  const auto out = makeBuffer<cl_uint>(1024);
  for (int launch = 0; launch < 150; ++launch) {
    const cl_uint rounds = launch % 10 == 9 ? 3 : 2000, divisor = launch % 7 == 6 ? 5 : 3;
    cl_uint expected = 1023;
    for (cl_uint i = 0; i < rounds; ++i) expected = expected * 2654435761U / divisor + i;
    run(kernel, {{out.count}}, out, rounds, divisor);
    ASSERT_EQ(read(out).back(), expected) << "launch " << launch;
  }
}

// Were such groups to share a vector, the lane with the lock would wait for those that wait for it.
TEST_F(Launching, GroupsOfOneMayTakeASpinLock) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(volatile global int* lock, volatile global int* count) {
        int tries = 0;
        while (atomic_cmpxchg(lock, 0, 1) != 0)
          if (++tries == 1 << 27) return;
        ++*count;
        atomic_xchg(lock, 0);
      })");
  const auto count = makeBuffer<int>(1);
  run(kernel, {{64}, {1}}, makeBuffer<int>(1), count);
  EXPECT_EQ(read(count)[0], 64);
}

TEST_F(Launching, NoticesWhenBuffersOverlap) {
  const Kernel kernel = buildKernel(R"(
      kernel void k(global int* a, global int* b) {
        size_t i = get_global_id(0);
        a[i] = 1;
        b[i] = 2;
        a[i] += 10;
      })");
  const auto a = makeBuffer<int>(64);
  const cl_buffer_region all{0, 64 * sizeof(int)};
  const Memory view(create(clCreateSubBuffer, a, 0, CL_BUFFER_CREATE_TYPE_REGION, &all));
  run(kernel, {{64}}, a, makeBuffer<int>(64));
  EXPECT_EQ(read(a), std::vector(64, 11));
  run(kernel, {{64}}, a, view);
  EXPECT_EQ(read(a), std::vector(64, 12));
}

TEST_F(Launching, RefusesWrongRanges) {
  const Kernel kernel = buildKernel("kernel void k() {}");
  EXPECT_CL_ERROR(tryLaunch(kernel, {{1, 1, 1, 1}}), CL_INVALID_WORK_DIMENSION);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{10}, {3}}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{10}, {0}}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{128, 128}, {128, 128}}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{1 << 20}, {1 << 20}}), CL_INVALID_WORK_ITEM_SIZE);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{2}, {}, {SIZE_MAX - 1}}), CL_INVALID_GLOBAL_OFFSET);
  EXPECT_CL_ERROR(tryLaunch(kernel, {{SIZE_MAX, 2}}), CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT_CL_SUCCESS(tryLaunch(kernel, {{0, 5}}));

  const Kernel fixed = buildKernel("kernel __attribute__((reqd_work_group_size(4, 2, 1))) void k() {}");
  EXPECT_CL_ERROR(tryLaunch(fixed, {{8, 8}, {2, 4}}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_CL_SUCCESS(tryLaunch(fixed, {{8, 8}}));
  EXPECT_CL_SUCCESS(clFinish(queue));
}

}  // namespace
}  // namespace weft::test
