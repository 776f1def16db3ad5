// Work-group and sub-group functions, against the same folds on the host.
#include <algorithm>
#include <climits>
#include <functional>
#include <numeric>
#include <random>
#include <span>

#include "tests/support/fixture.h"

namespace weft::test {
namespace {

/// The values of one work-group or sub-group, and one work-item's place in it.
using Values = std::span<const int>;

struct Collective {
  std::string expression;  ///< Of the work-item's value x.
  std::function<int(Values, size_t id)> reference;
};

int sum(Values values) { return std::accumulate(values.begin(), values.end(), 0); }
int lowest(Values values) { return values.empty() ? INT_MAX : std::ranges::min(values); }
int parity(Values values) { return std::accumulate(values.begin(), values.end(), 0, std::bit_xor()); }
int positives(Values values) {
  return std::ranges::count_if(values, [](int x) { return x > 0; });
}

class Groups : public DeviceTest {
 protected:
  /// Runs two groups. Each function sees runs of `span` work-items, or what is left of the group.
  void expectAll(const std::vector<Collective>& collectives, const std::vector<size_t>& local, size_t span,
                 const std::string& attribute = "") {
    const size_t size = std::accumulate(local.begin(), local.end(), size_t{1}, std::multiplies()), total = 2 * size;
    std::mt19937 random(size);
    std::vector<int> values(total);
    for (int& value : values) value = static_cast<int>(random() % 201) - 100;

    std::string source = attribute +
                         " kernel void k(global int* in, global int* out, int size) {\n"
                         "int i = get_group_id(0) * size + get_local_linear_id(), x = in[i];\n";
    for (const Collective& each : collectives) source += "out[i] = " + each.expression + "; out += 2 * size;\n";
    std::vector<size_t> global = local;
    global[0] *= 2;
    const auto out = makeBuffer<int>(collectives.size() * total);
    run(buildKernel(source + "}", "-cl-std=CL3.0"), {global, local}, makeBuffer(values), out, static_cast<int>(size));

    const std::vector<int> results = read(out);
    for (size_t row = 0; row < collectives.size(); ++row) {
      std::vector<int> expected;
      for (size_t i = 0; i < total; ++i) {
        const size_t id = i % size % span;
        expected.push_back(
            collectives[row].reference(Values(values).subspan(i - id, std::min(span, size - (i % size - id))), id));
      }
      EXPECT_EQ(std::vector(&results[row * total], &results[row * total] + total), expected)
          << collectives[row].expression << " in a group of " << size;
    }
  }
};

std::vector<Collective> foldsOf(const std::string& prefix) {
  return {
      {prefix + "reduce_add(x)", [](Values v, size_t) { return sum(v); }},
      {prefix + "reduce_min((double)x)", [](Values v, size_t) { return lowest(v); }},
      {prefix + "reduce_max((uint)x)", [](Values v, size_t) { return std::ranges::max(v, std::less<unsigned>()); }},
      {prefix + "scan_inclusive_add((float)x)", [](Values v, size_t id) { return sum(v.first(id + 1)); }},
      {prefix + "scan_exclusive_add((long)x)", [](Values v, size_t id) { return sum(v.first(id)); }},
      {prefix + "scan_exclusive_min(x)", [](Values v, size_t id) { return lowest(v.first(id)); }},
      {prefix + "broadcast(x, 0)", [](Values v, size_t) { return v[0]; }},
      {"!!" + prefix + "any(x == 7)", [](Values v, size_t) { return std::ranges::count(v, 7) != 0; }},
      {"!!" + prefix + "all(x != 7)", [](Values v, size_t) { return std::ranges::count(v, 7) == 0; }},
  };
}

TEST_F(Groups, WorkGroupsFold) {
  std::vector<Collective> collectives = foldsOf("work_group_");
  collectives.push_back({"work_group_reduce_xor(x)", [](Values v, size_t) { return parity(v); }});
  collectives.push_back({"work_group_scan_exclusive_mul(x > 0 ? -1 : 1)",
                         [](Values v, size_t id) { return positives(v.first(id)) % 2 ? -1 : 1; }});
  collectives.push_back({"work_group_scan_inclusive_logical_or(x > 0)",
                         [](Values v, size_t id) { return positives(v.first(id + 1)) != 0; }});
  for (const std::vector<size_t>& local : {std::vector<size_t>{1}, {7}, {16}, {33}, {64}, {83}, {5, 3, 4}})
    expectAll(collectives, local, SIZE_MAX);
}

TEST_F(Groups, SubGroupsFoldWithAShortLastOne) {
  std::vector<Collective> collectives = foldsOf("sub_group_");
  collectives.push_back({"get_sub_group_size() * 100 + get_sub_group_local_id()",
                         [](Values v, size_t id) { return v.size() * 100 + id; }});
  collectives.push_back({"intel_sub_group_reduce_add((short)x)", [](Values v, size_t) { return sum(v); }});
  collectives.push_back({"sub_group_ballot_find_msb((uint4)~0u)", [](Values, size_t) { return 15; }});
  collectives.push_back(
      {"sub_group_ballot_bit_count(get_sub_group_ge_mask())", [](Values, size_t id) { return 16 - id; }});
  for (const std::vector<size_t>& local : {std::vector<size_t>{5}, {7, 5}}) expectAll(collectives, local, 16);
}

TEST_F(Groups, OnlyActiveWorkItemsTakePart) {
  auto ifPositive = [](const std::string& call, auto reference) {
    return Collective{"x > 0 ? " + call + " : -1",
                      [=](Values v, size_t id) -> int { return v[id] > 0 ? reference(v, id) : -1; }};
  };
  expectAll({ifPositive("sub_group_non_uniform_reduce_add(1)", [](Values v, size_t) { return positives(v); }),
             ifPositive("sub_group_non_uniform_scan_exclusive_add((char)1)",
                        [](Values v, size_t id) { return positives(v.first(id)); }),
             ifPositive("sub_group_ballot_inclusive_scan(sub_group_ballot(1))",
                        [](Values v, size_t id) { return positives(v.first(id + 1)); }),
             ifPositive("sub_group_elect()", [](Values v, size_t id) { return positives(v.first(id)) == 0; }),
             ifPositive("sub_group_non_uniform_all_equal(x > 0)", [](Values, size_t) { return 1; }),
             ifPositive("sub_group_broadcast_first(x)",
                        [](Values v, size_t) { return *std::ranges::find_if(v, [](int x) { return x > 0; }); })},
            {40}, 16);
}

TEST_F(Groups, SubGroupsMeetAgainInLoopsWithConditionalBarriers) {
  constexpr int size = 40;
  const auto sumsAfter = [](const std::string& parting) {
    return Collective{"({ int total = 0; for (int round = 0; round < size; ++round) { " + parting +
                          " total += sub_group_reduce_add(x + round); } total; })",
                      [](Values v, size_t) -> int { return size * sum(v) + v.size() * size * (size - 1) / 2; }};
  };
  for (const char* parting : {
           "for (int n = 0; n < size + (x & 3); ++n) if (n < size) barrier(CLK_LOCAL_MEM_FENCE);",
           "if (round % 4 == 0 || x > 0) { if (round % 4 == 0) barrier(CLK_LOCAL_MEM_FENCE); atomic_inc(in + i); }",
           "for (int m = 0; m < size + (x & 1); ++m)"
           "  for (int n = 0; n < size + (x & 2); ++n) if (n + m == 1) barrier(CLK_LOCAL_MEM_FENCE);",
       })
    expectAll({sumsAfter(parting)}, {size}, 16);
}

TEST_F(Groups, ShufflesFollowTheRequiredSize) {
  const std::vector<Collective> shuffles{
      {"sub_group_shuffle(x, x & 7)", [](Values v, size_t id) { return v[v[id] & 7]; }},
      {"sub_group_shuffle_xor((long)x, 5)", [](Values v, size_t id) { return v[id ^ 5]; }},
      {"get_sub_group_local_id() < 2 ? sub_group_shuffle_down(x, 0) : 0",
       [](Values v, size_t id) { return id < 2 ? v[id] : 0; }},
      {"sub_group_rotate(x, -3)", [](Values v, size_t id) { return v[(id - 3) % v.size()]; }},
      {"sub_group_clustered_rotate(x, 1, 4)", [](Values v, size_t id) { return v[id / 4 * 4 + (id + 1) % 4]; }},
      {"sub_group_clustered_reduce_xor(x, 4)", [](Values v, size_t id) { return parity(v.subspan(id / 4 * 4, 4)); }},
      {"intel_sub_group_shuffle_down((int2)x, (int2)(0, -x), 3).y",
       [](Values v, size_t id) { return id + 3 < v.size() ? v[id + 3] : -v[id + 3 - v.size()]; }},
      {"intel_sub_group_shuffle_up((char)-x, (char)x, 3)",
       [](Values v, size_t id) { return id >= 3 ? v[id - 3] : -v[id + v.size() - 3]; }},
      {"intel_sub_group_shuffle_xor((long)x << 32, 1) >> 32", [](Values v, size_t id) { return v[id ^ 1]; }},
      {"intel_sub_group_block_read((global uint*)in + i - get_sub_group_local_id())",
       [](Values v, size_t id) { return v[id]; }},
  };
  for (size_t size : {8, 16, 32})
    expectAll(shuffles, {64}, size, "__attribute__((intel_reqd_sub_group_size(" + std::to_string(size) + ")))");
}

TEST_F(Groups, SubGroupsShiftVoteAndTakeEveryType) {
  const auto orZero = [](const std::string& call, const std::string& isDefined) {
    return "({ int id = get_sub_group_local_id(), got = " + call + "; " + isDefined + " ? got : 0; })";
  };
  expectAll(
      {{orZero("sub_group_shuffle_up(x, 3)", "id >= 3"), [](Values v, size_t id) { return id >= 3 ? v[id - 3] : 0; }},
       {orZero("sub_group_shuffle_down((short)x, 5)", "id < 11"),
        [](Values v, size_t id) { return id < 11 ? v[id + 5] : 0; }},
       {"x > 0 ? !!sub_group_non_uniform_all(x > 9) : -1",
        [](Values v, size_t id) {
          return v[id] > 0 ? std::ranges::none_of(v, [](int x) { return x > 0 && x <= 9; }) : -1;
        }},
       {"x > 0 ? !!sub_group_non_uniform_any(x < 9) : -1",
        [](Values v, size_t id) {
          return v[id] > 0 ? std::ranges::any_of(v, [](int x) { return x > 0 && x < 9; }) : -1;
        }},
       {"sub_group_broadcast((char3)(0, 0, x), 6).z", [](Values v, size_t) { return v[6]; }},
       {"sub_group_reduce_min((char)x)", [](Values v, size_t) { return lowest(v); }},
       {"sub_group_scan_inclusive_add((ushort)x)", [](Values v, size_t id) { return sum(v.first(id + 1)) & 0xffff; }}},
      {64}, 16);
}

TEST_F(Groups, BlocksHaveARowForEachElement) {
  const auto out = makeBuffer<uint16_t>(64);
  run(buildKernel(R"(kernel void k(global ushort* out) {
        local uchar bytes[64];
        intel_sub_group_block_prefetch_us4(out);
        intel_sub_group_block_write_uc4(bytes, (uchar4)(0, 16, 32, 48) + (uchar)get_sub_group_local_id());
        barrier(CLK_LOCAL_MEM_FENCE);
        intel_sub_group_block_write_us2(out, convert_ushort2(intel_sub_group_block_read_uc2(bytes)));
        intel_sub_group_block_write_us2(out + 32, convert_ushort2(intel_sub_group_block_read_uc4(bytes).hi));
      })"),
      {{16}, {16}}, out);
  std::vector<uint16_t> expected(64);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(read(out), expected);
}

TEST_F(Groups, BlocksOfLongsKeepBothHalves) {
  std::vector<uint64_t> values(32);
  std::iota(values.begin(), values.end(), uint64_t{5} << 40);
  const auto data = makeBuffer(values);
  run(buildKernel("kernel void k(global ulong* p) { intel_sub_group_block_write_ul2(p, "
                  "intel_sub_group_block_read_ul2(p).yx); }"),
      {{16}, {16}}, data);
  std::ranges::rotate(values, values.begin() + 16);
  EXPECT_EQ(read(data), values);
}

}  // namespace
}  // namespace weft::test
