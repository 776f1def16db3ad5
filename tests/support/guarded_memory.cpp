#include "tests/support/guarded_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <new>

namespace weft::test {

constexpr std::byte pattern{0xa5};

GuardedMemory::GuardedMemory(size_t size, Edge edge) {
  const size_t page = sysconf(_SC_PAGESIZE), usable = (size + page - 1) / page * page, total = usable + 2 * page;
  void* mapped = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  mapping_ = {static_cast<std::byte*>(mapped), total};

  const std::span<std::byte> pages = mapping_.subspan(page, usable);
  mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE);
  data_ = (edge == Edge::Start ? pages.first(size) : pages.last(size)).data();
  slack_ = edge == Edge::Start ? pages.subspan(size) : pages.first(usable - size);
  std::ranges::fill(slack_, pattern);
}

GuardedMemory::~GuardedMemory() { munmap(mapping_.data(), mapping_.size()); }

bool GuardedMemory::isSlackUntouched() const { return std::ranges::count(slack_, pattern) == std::ssize(slack_); }

}  // namespace weft::test
