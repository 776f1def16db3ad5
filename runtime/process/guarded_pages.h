#pragma once

#include <cstddef>

namespace weft {

/// Memory between two inaccessible regions, so that running off either end is a fault. Only touched pages cost.
class GuardedPages {
 public:
  GuardedPages() = default;
  /// Throws CL_OUT_OF_RESOURCES.
  explicit GuardedPages(size_t size);
  GuardedPages(GuardedPages&& other) noexcept;
  GuardedPages& operator=(GuardedPages&& other) noexcept;
  ~GuardedPages();

  char* begin() const { return begin_; }
  char* end() const { return begin_ + size_; }
  size_t size() const { return size_; }
  /// Whether `address` is in the region just below the memory.
  bool guardsFromBelow(const void* address) const;

 private:
  char* begin_ = nullptr;
  size_t size_ = 0;
};

}  // namespace weft
