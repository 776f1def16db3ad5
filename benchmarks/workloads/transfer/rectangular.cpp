// Tiles of a 2D array of bytes, each written to a buffer, copied to another and read back.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

// The array has `columns` x `rows` square tiles, whose side is `tile` bytes.
void roundTripTiles(Bench& bench, size_t tile, size_t columns, size_t rows) {
  const size_t pitch = tile * columns;
  const auto sent = Random().randomBits<uint8_t>(pitch * tile * rows);
  const auto written = bench.output<uint8_t>(sent.size());
  const auto copied = bench.output<uint8_t>(sent.size());
  std::vector<uint8_t> received(sent.size());
  bench.poisonBeforeEachIteration(received);
  const size_t region[] = {tile, tile, 1};

  bench.time([&] {
    for (size_t i = 0; i < columns * rows; ++i) {
      const size_t origin[] = {i % columns * tile, i / columns * tile, 0};
      check(clEnqueueWriteBufferRect(bench.queue(), written.memory, CL_FALSE, origin, origin, region, pitch, 0, pitch,
                                     0, sent.data(), 0, nullptr, nullptr));
      check(clEnqueueCopyBufferRect(bench.queue(), written.memory, copied.memory, origin, origin, region, pitch, 0,
                                    pitch, 0, 0, nullptr, nullptr));
      check(clEnqueueReadBufferRect(bench.queue(), copied.memory, CL_TRUE, origin, origin, region, pitch, 0, pitch, 0,
                                    received.data(), 0, nullptr, nullptr));
    }
  });

  expectEqual("written", bench.read(written), sent);
  expectEqual("copied", bench.read(copied), sent);
  expectEqual("received", received, sent);
}

void small(Bench& bench) { roundTripTiles(bench, /*tile=*/64, /*columns=*/25, /*rows=*/20); }
void large(Bench& bench) { roundTripTiles(bench, /*tile=*/4000, /*columns=*/2, /*rows=*/1); }

const Registration smallWorkload("rect_small", Group::Transfer, "small", small);
const Registration largeWorkload("rect_large", Group::Transfer, "large", large);

}  // namespace
}  // namespace bench
