// A sum by tree reduction in local memory, launched again on the partial sums until one is left.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int valueCount = 4'000'000;
constexpr int groupSize = 256;

void expectGroupSums(const std::vector<float>& terms, const std::vector<float>& sums) {
  expectAll("sums", sums, [&](size_t group) {
    const size_t end = std::min((group + 1) * groupSize, terms.size());
    Sum sum;
    for (size_t i = group * groupSize; i < end; ++i) sum.add(terms[i]);
    return sum.inFloat();
  });
}

void reduce(Bench& bench) {
  auto terms = Random().reals(valueCount, -1, 1);
  std::vector levels = {bench.input(terms)};
  while (levels.back().count > 1) {
    levels.push_back(bench.output<float>(divideRoundingUp(levels.back().count, groupSize)));
  }
  const Kernel kernel(bench.build("reduce.cl"), "reduce");

  bench.time([&] {
    for (size_t level = 1; level < levels.size(); ++level) {
      const int count = levels[level - 1].count;
      bench.launch(kernel, Grid({count}, {groupSize}), levels[level - 1], levels[level], LocalArray<float>{groupSize},
                   count);
    }
  });

  for (size_t level = 1; level < levels.size(); ++level) {
    auto sums = bench.read(levels[level]);
    expectGroupSums(terms, sums);
    terms = std::move(sums);
  }
}

const Registration reduceWorkload("reduce", Group::Kernel, "barrier", reduce);

}  // namespace
}  // namespace bench
