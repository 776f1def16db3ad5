#include "tests/out_of_memory/shortage.h"

#include <malloc.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

#include "tests/out_of_memory/quarantine.h"

void* realMalloc(size_t size) asm(WEFT_REAL_PREFIX "malloc");
void* realCalloc(size_t count, size_t size) asm(WEFT_REAL_PREFIX "calloc");
void* realRealloc(void* block, size_t size) asm(WEFT_REAL_PREFIX "realloc");
void* realMemalign(size_t alignment, size_t size) asm(WEFT_REAL_PREFIX "memalign");
void realFree(void* block) asm(WEFT_REAL_PREFIX "free");

namespace weft::test {
namespace {

std::atomic<int64_t> blocks = 0;
std::atomic<uint64_t> requests = 0;

std::atomic<bool> isOn = false;
std::atomic<pthread_t> caller;
std::atomic<bool> strikesCaller;
std::atomic<bool> isLasting;
std::atomic<int64_t> left;

bool mustFail() {
  ++requests;
  if (!isOn || (pthread_self() == caller) != strikesCaller) return false;
  const int64_t before = left--;
  if (before > 0 || (before < 0 && !isLasting)) return false;
  errno = ENOMEM;
  return true;
}

void* counted(void* block) {
  if (block) ++blocks;
  return block;
}

}  // namespace

void Shortage::begin() const {
  caller = pthread_self();
  strikesCaller = victim == Victim::Caller;
  isLasting = lasts;
  left = allowance;
  isOn = !hasStruck;
}

void Shortage::end() {
  isOn = false;
  allowance = left;
  hasStruck = allowance < 0;
}

int64_t liveBlocks() { return blocks; }
uint64_t allocations() { return requests; }

}  // namespace weft::test

using namespace weft::test;

#pragma GCC visibility push(default)
// NOLINTBEGIN(custom-naming): these are the C library's names.

void* malloc(size_t size) noexcept { return mustFail() ? nullptr : counted(realMalloc(size)); }

void* calloc(size_t count, size_t size) noexcept { return mustFail() ? nullptr : counted(realCalloc(count, size)); }

void* realloc(void* block, size_t size) noexcept {
  if (!block) return malloc(size);
  return mustFail() ? nullptr : realRealloc(block, size);
}

void* memalign(size_t alignment, size_t size) noexcept {
  return mustFail() ? nullptr : counted(realMemalign(alignment, size));
}

void* aligned_alloc(size_t alignment, size_t size) noexcept { return memalign(alignment, size); }

int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
  *block = memalign(alignment, size);
  return *block ? 0 : ENOMEM;
}

void free(void* block) noexcept {
  if (!block) return;
  --blocks;
  realFree(exchangeInQuarantine(block));
}

// NOLINTEND(custom-naming)
#pragma GCC visibility pop
