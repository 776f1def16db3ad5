// Global alignment of two protein sequences, as a wavefront of tiles and a wavefront in each tile.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int tile = 32;
constexpr int tileCount = 64;  // Along each side.
constexpr int length = tileCount * tile;
constexpr int pitch = length + 1;
constexpr int letters = 20;
constexpr int gapPenalty = 3;

// The score matrix, with its first row and column filled in and poison elsewhere.
std::vector<int> makeBorders() {
  std::vector<int> score(pitch * pitch, INT32_MAX / 2);
  for (int i = 0; i < pitch; ++i) score[i] = score[i * pitch] = -i * gapPenalty;
  return score;
}

void needlemanWunsch(Bench& bench) {
  Random random;
  const auto first = random.integers<uint8_t>(length, 0, letters - 1);
  const auto second = random.integers<uint8_t>(length, 0, letters - 1);
  const auto substitution = random.integers(letters * letters, -4, 5);
  auto score = makeBorders();
  const auto scoreBuffer = bench.inOut(score);
  const auto firstBuffer = bench.input(first);
  const auto secondBuffer = bench.input(second);
  const auto substitutionBuffer = bench.input(substitution);
  const Kernel kernel(bench.build("needleman_wunsch.cl"), "align_tiles");

  bench.time([&] {
    for (int diagonal = 0; diagonal < 2 * tileCount - 1; ++diagonal) {
      const int firstRow = std::max(0, diagonal - tileCount + 1);
      const int tiles = std::min(diagonal, tileCount - 1) - firstRow + 1;
      bench.launch(kernel, Grid({tiles * tile}, {tile}), scoreBuffer, firstBuffer, secondBuffer, substitutionBuffer,
                   letters, pitch, gapPenalty, diagonal, firstRow);
    }
  });

  for (int row = 0; row < length; ++row) {
    for (int column = 0; column < length; ++column) {
      const int i = (row + 1) * pitch + column + 1;
      const int pairing = substitution[first[row] * letters + second[column]];
      score[i] = std::max({score[i - pitch - 1] + pairing, score[i - pitch] - gapPenalty, score[i - 1] - gapPenalty});
    }
  }
  expectEqual("score", bench.read(scoreBuffer), score);
}

const Registration needlemanWunschWorkload("needleman_wunsch", Group::Kernel, "barrier", needlemanWunsch);

}  // namespace
}  // namespace bench
