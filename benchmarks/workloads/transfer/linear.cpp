// Transfers of consecutive pieces of a buffer: many small pieces, or a few large ones.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

struct Pieces {
  size_t bytes;  // Of each.
  size_t count;

  size_t totalBytes() const { return bytes * count; }
  size_t totalWords() const { return totalBytes() / sizeof(uint32_t); }
};

constexpr Pieces small{.bytes = 4 << 10, .count = 1000};
constexpr Pieces large{.bytes = 32 << 20, .count = 2};

// Times `transfer(byte offset)` of every piece.
void timePieces(Bench& bench, Pieces pieces, auto transfer) {
  bench.time([&] {
    for (size_t piece = 0; piece < pieces.count; ++piece) transfer(piece * pieces.bytes);
  });
}

template <Pieces pieceCount>
void write(Bench& bench) {
  const auto words = Random().randomBits<uint32_t>(pieceCount.totalWords());
  const auto buffer = bench.output<uint32_t>(words.size());

  timePieces(bench, pieceCount, [&](size_t offset) {
    check(clEnqueueWriteBuffer(bench.queue(), buffer.memory, CL_TRUE, offset, pieceCount.bytes,
                               &words[offset / sizeof(uint32_t)], 0, nullptr, nullptr));
  });

  expectEqual("buffer", bench.read(buffer), words);
}

template <Pieces pieceCount>
void read(Bench& bench) {
  const auto words = Random().randomBits<uint32_t>(pieceCount.totalWords());
  const auto buffer = bench.input(words);
  std::vector<uint32_t> received(words.size());
  bench.poisonBeforeEachIteration(received);

  timePieces(bench, pieceCount, [&](size_t offset) {
    check(clEnqueueReadBuffer(bench.queue(), buffer.memory, CL_TRUE, offset, pieceCount.bytes,
                              &received[offset / sizeof(uint32_t)], 0, nullptr, nullptr));
  });

  expectEqual("received", received, words);
}

template <Pieces pieceCount>
void copy(Bench& bench) {
  const auto words = Random().randomBits<uint32_t>(pieceCount.totalWords());
  const auto source = bench.input(words);
  const auto target = bench.output<uint32_t>(words.size());

  timePieces(bench, pieceCount, [&](size_t offset) {
    check(clEnqueueCopyBuffer(bench.queue(), source.memory, target.memory, offset, offset, pieceCount.bytes, 0, nullptr,
                              nullptr));
  });

  expectEqual("target", bench.read(target), words);
}

template <Pieces pieceCount>
void fill(Bench& bench) {
  const auto patterns = Random().randomBits<uint32_t>(pieceCount.count);
  const auto buffer = bench.output<uint32_t>(pieceCount.totalWords());

  timePieces(bench, pieceCount, [&](size_t offset) {
    check(clEnqueueFillBuffer(bench.queue(), buffer.memory, &patterns[offset / pieceCount.bytes], sizeof(uint32_t),
                              offset, pieceCount.bytes, 0, nullptr, nullptr));
  });

  expectAll("buffer", bench.read(buffer),
            [&](size_t i) { return exactly(patterns[i * sizeof(uint32_t) / pieceCount.bytes]); });
}

// The host changes one word in each page, so that a mapping that is set up lazily is paid for.
template <Pieces pieceCount>
void map(Bench& bench) {
  constexpr size_t pageWords = 4096 / sizeof(uint32_t);
  auto words = Random().randomBits<uint32_t>(pieceCount.totalWords());
  const auto buffer = bench.inOut(words);

  timePieces(bench, pieceCount, [&](size_t offset) {
    cl_int status;
    auto* mapped =
        static_cast<uint32_t*>(clEnqueueMapBuffer(bench.queue(), buffer.memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                  offset, pieceCount.bytes, 0, nullptr, nullptr, &status));
    check(status);
    for (size_t i = 0; i < pieceCount.bytes / sizeof(uint32_t); i += pageWords) ++mapped[i];
    check(clEnqueueUnmapMemObject(bench.queue(), buffer.memory, mapped, 0, nullptr, nullptr));
  });

  for (size_t i = 0; i < words.size(); i += pageWords) ++words[i];
  expectEqual("buffer", bench.read(buffer), words);
}

const Registration registrationsWorkload[] = {
    {"write_small", Group::Transfer, "small", write<small>}, {"write_large", Group::Transfer, "large", write<large>},
    {"read_small", Group::Transfer, "small", read<small>},   {"read_large", Group::Transfer, "large", read<large>},
    {"copy_small", Group::Transfer, "small", copy<small>},   {"copy_large", Group::Transfer, "large", copy<large>},
    {"fill_small", Group::Transfer, "small", fill<small>},   {"fill_large", Group::Transfer, "large", fill<large>},
    {"map_small", Group::Transfer, "small", map<small>},     {"map_large", Group::Transfer, "large", map<large>},
};

}  // namespace
}  // namespace bench
