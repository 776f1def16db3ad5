#include "tests/out_of_memory/quarantine.h"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace weft::test {
namespace {

constexpr char pattern[] = "This block of memory was freed.";

std::array<std::atomic<void*>, 256> kept;
std::atomic<size_t> turn = 0;

size_t patternBytes(void* block) { return std::min(malloc_usable_size(block), sizeof pattern); }

}  // namespace

void* exchangeInQuarantine(void* block) {
  if (__has_feature(address_sanitizer)) return block;  // It would not see our own code use the block.
  std::memcpy(block, pattern, patternBytes(block));
  void* older = kept[turn++ % kept.size()].exchange(block);
  if (older && std::memcmp(older, pattern, patternBytes(older)) != 0) {
    std::fputs("memory was written after it was freed\n", stderr);
    std::abort();
  }
  return older;
}

void flushQuarantine() {
  for (size_t index = 0; index < kept.size(); ++index) std::free(std::malloc(1));
}

}  // namespace weft::test
