// Table-based AES-128: lookups in local memory at indices that depend on the data.
#include "benchmarks/harness/workload.h"

namespace bench {
namespace {

constexpr int blocks = 250'000;
constexpr int blockBytes = 16;
constexpr int rounds = 10;

using Block = std::array<uint8_t, blockBytes>;

// Multiplies by x in the field of AES.
constexpr uint8_t twice(uint8_t value) { return value << 1 ^ (value & 0x80 ? 0x1b : 0); }

// An affine map of the inverse. 3 generates the field, so 3^i and 3^(255 - i) are inverses.
constexpr std::array<uint8_t, 256> substitutions = [] {
  std::array<uint8_t, 256> powers = {1};
  for (int i = 1; i < 256; ++i) powers[i] = twice(powers[i - 1]) ^ powers[i - 1];
  std::array<uint8_t, 256> sbox = {0x63};
  for (int i = 0; i < 255; ++i) {
    sbox[powers[i]] = 0x63;
    for (int turn = 0; turn < 5; ++turn) sbox[powers[i]] ^= std::rotl(powers[255 - i], turn);
  }
  return sbox;
}();
static_assert(substitutions[0x01] == 0x7c && substitutions[0x53] == 0xed);

std::vector<uint8_t> makeTable() {
  std::vector<uint8_t> table;
  for (const uint8_t s : substitutions) table.insert(table.end(), {twice(s), s, s, uint8_t(twice(s) ^ s)});
  return table;
}

// Byte by byte, in the steps of the standard.
Block encrypt(const uint8_t* plain, const std::vector<uint8_t>& roundKeys) {
  Block state;
  for (int i = 0; i < blockBytes; ++i) state[i] = plain[i] ^ roundKeys[i];
  for (int round = 1; round <= rounds; ++round) {
    Block shifted;
    for (int i = 0; i < blockBytes; ++i) shifted[i] = substitutions[state[(i + i % 4 * 4) % blockBytes]];
    for (int i = 0; i < blockBytes; ++i) {
      const auto below = [&](int rows) { return shifted[i / 4 * 4 + (i + rows) % 4]; };
      const uint8_t mixed = twice(below(0) ^ below(1)) ^ below(1) ^ below(2) ^ below(3);
      state[i] = (round < rounds ? mixed : shifted[i]) ^ roundKeys[round * blockBytes + i];
    }
  }
  return state;
}

void aes(Bench& bench) {
  Random random;
  const auto plain = random.randomBits<uint8_t>(blocks * blockBytes);
  // Independent round keys, since key expansion is the host's work and is not timed.
  const auto roundKeys = random.randomBits<uint8_t>((rounds + 1) * blockBytes);
  const auto cipher = bench.output<uint8_t>(plain.size());
  const Kernel kernel(bench.build("aes.cl"), "encrypt");
  kernel.setArguments(bench.input(plain), cipher, bench.input(roundKeys), bench.input(makeTable()), blocks);

  bench.time([&] { bench.enqueue(kernel, Grid({blocks}, {256})); });

  const auto reference = [&](int i) { return exactly(encrypt(&plain[i - i % blockBytes], roundKeys)[i % blockBytes]); };
  expectSampled("cipher", bench.read(cipher), 16384, reference, /*recordSize=*/blockBytes);
}

const Registration aesWorkload("aes", Group::Kernel, "integer", aes);

}  // namespace
}  // namespace bench
