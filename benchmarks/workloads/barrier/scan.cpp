// A work-efficient exclusive prefix sum: scan blocks, scan their totals, add those back.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int valueCount = 2'000'000;
constexpr int groupSize = 256;
constexpr int block = 2 * groupSize;

void scan(Bench& bench) {
  const auto values = Random().integers<uint32_t>(valueCount, 0, 1000);
  std::vector levels = {bench.inOut(values)};
  while (levels.back().count > 1) {
    levels.push_back(bench.output<uint32_t>(divideRoundingUp(levels.back().count, block)));
  }
  const int scannedLevels = levels.size() - 1;  // The last one holds the grand total.
  const auto program = bench.build("scan.cl");
  const Kernel scanBlocks(program, "scan_blocks");
  const Kernel addBlockOffsets(program, "add_block_offsets");

  bench.time([&] {
    for (int level = 0; level < scannedLevels; ++level) {
      const int count = levels[level].count;
      bench.launch(scanBlocks, Grid({divideRoundingUp(count, 2)}, {groupSize}), levels[level], levels[level + 1],
                   count);
    }
    for (int level = scannedLevels - 2; level >= 0; --level) {
      const int count = levels[level].count;
      bench.launch(addBlockOffsets, Grid({count}, {groupSize}), levels[level], levels[level + 1], count);
    }
  });

  std::vector<uint32_t> expected(valueCount);
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0u);
  expectEqual("prefix sums", bench.read(levels.front()), expected);
}

const Registration scanWorkload("scan", Group::Kernel, "barrier", scan);

}  // namespace
}  // namespace bench
