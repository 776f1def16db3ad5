// The first stage of a bitonic sort, in which each work-group sorts one block in local memory.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int groupSize = 256;
constexpr int blockSize = 2 * groupSize;
constexpr int count = 512 * blockSize;

void bitonicSort(Bench& bench) {
  auto keys = Random().randomBits<uint32_t>(count);
  const auto source = bench.input(keys);
  const auto target = bench.output<uint32_t>(count);
  const Kernel kernel(bench.build("bitonic_sort.cl"), "sort_blocks");

  bench.time([&] { bench.launch(kernel, Grid({count / 2}, {groupSize}), source, target); });

  for (auto block = keys.begin(); block != keys.end(); block += blockSize) {
    std::sort(block, block + blockSize);
  }
  expectEqual("keys", bench.read(target), keys);
}

const Registration bitonicSortWorkload("bitonic_sort", Group::Kernel, "barrier", bitonicSort);

}  // namespace
}  // namespace bench
