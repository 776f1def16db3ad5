#pragma once

#include "tests/support/fixture.h"

namespace weft::test {

/// Runs a kernel body with groups that are smaller than a vector, a whole number of vectors, and neither.
class GroupTest : public DeviceTest {
 protected:
  static constexpr int groupCount = 3;

  /// The body sees the ints `me`, `size` and `group`, the argument `rounds`, which is 5, and `tile`, with an int for
  /// each work-item. It leaves its answer in `result`, which starts as -1.
  void expectResults(const std::string& body, const auto& expected, const std::string& declarations = "") {
    const Kernel kernel = buildKernel("#define sync() barrier(CLK_LOCAL_MEM_FENCE)\n" + declarations + R"(
      kernel void test(global int* results, local int* tile, int rounds) {
        const int me = get_local_id(0), size = get_local_size(0), group = get_group_id(0);
        #define result results[get_global_id(0)]
        )" + body + "\n}");
    for (const int size : {3, 64, 77}) {
      const auto results = makeBuffer(std::vector(groupCount * size, -1));
      run(kernel, {{results.count}, {static_cast<size_t>(size)}}, results, Local{size * sizeof(int)}, 5);
      std::vector<int> wanted;
      for (int group = 0; group < groupCount; group++)
        for (int me = 0; me < size; me++) wanted.push_back(expected(Item{me, size, group}));
      EXPECT_EQ(read(results), wanted) << "in groups of " << size;
    }
  }

  struct Item {
    int me, size, group;
    /// The work-item that is `places` further on, in a ring.
    int ahead(int places) const { return (me + places) % size; }
    int opposite() const { return size - 1 - me; }
  };
};

}  // namespace weft::test
