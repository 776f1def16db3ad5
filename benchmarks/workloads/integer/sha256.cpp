// SHA-256 of many short messages, one per work-item: rotations, and a schedule in a private array.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int messageCount = 60'000;
constexpr int blocksPerMessage = 2;
constexpr int blockBytes = 64;
constexpr int messageBytes = blocksPerMessage * blockBytes;

using Digest = std::array<uint32_t, 8>;

// The standard's constants: the first 32 bits of the fractions of the primes' roots.
template <size_t count>
std::array<uint32_t, count> primeRootFractions(int degree) {
  std::array<uint32_t, count> fractions;
  std::vector<int> primes;
  for (int number = 2; primes.size() < count; ++number) {
    if (std::ranges::any_of(primes, [&](int prime) { return number % prime == 0; })) continue;
    fractions[primes.size()] = std::fmod(std::pow(number, 1.0 / degree), 1) * 0x1p32;
    primes.push_back(number);
  }
  return fractions;
}

void compress(Digest& digest, const uint8_t* block) {
  using std::rotr;
  static const auto roundConstants = primeRootFractions<64>(3);
  std::array<uint32_t, 64> words{};
  for (int i = 0; i < blockBytes; ++i) words[i / 4] = words[i / 4] << 8 | block[i];
  for (int t = 16; t < 64; ++t) {
    const uint32_t old = words[t - 15], recent = words[t - 2];
    words[t] = (rotr(recent, 17) ^ rotr(recent, 19) ^ recent >> 10) + words[t - 7] +
               (rotr(old, 7) ^ rotr(old, 18) ^ old >> 3) + words[t - 16];
  }
  Digest working = digest;
  for (int t = 0; t < 64; ++t) {
    const auto [a, b, c, d, e, f, g, h] = working;
    const uint32_t t1 =
        h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + roundConstants[t] + words[t];
    const uint32_t t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    working = {t1 + t2, a, b, c, d + t1, e, f, g};
  }
  for (int i = 0; i < 8; ++i) digest[i] += working[i];
}

Digest hash(const uint8_t* message) {
  static const Digest initial = primeRootFractions<8>(2);
  Digest digest = initial;
  for (int i = 0; i < blocksPerMessage; ++i) compress(digest, message + i * blockBytes);
  std::array<uint8_t, blockBytes> padding = {0x80};
  padding[62] = 8 * messageBytes / 256;
  padding[63] = 8 * messageBytes % 256;
  compress(digest, padding.data());
  return digest;
}

void sha256(Bench& bench) {
  const auto messages = Random().randomBits<uint8_t>(messageCount * messageBytes);
  const auto digests = bench.output<uint32_t>(8 * messageCount);
  const Kernel kernel(bench.build("sha256.cl"), "sha256");
  kernel.setArguments(bench.input(messages), digests, blocksPerMessage, messageCount);

  bench.time([&] { bench.enqueue(kernel, Grid({messageCount}, {64})); });

  expectSampled("digests", bench.read(digests), 8192,
                [&](int i) { return exactly(hash(&messages[i / 8 * messageBytes])[i % 8]); });
}

const Registration sha256Workload("sha256", Group::Kernel, "integer", sha256);

}  // namespace
}  // namespace bench
