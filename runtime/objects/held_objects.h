// A record of the objects that the application holds, for finding its leaks. It is kept only on request.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

namespace weft::heldObjects {

struct Entry {
  void* handle;
  int32_t tag;  ///< Of its Handle.
  uint32_t count;
};

inline std::atomic<bool> areRecorded = false;

/// `retained.count` includes the new retain.
void noteRetain(const Entry& retained) noexcept;
void noteRelease(void* handle) noexcept;

/// The newest comes first.
std::vector<Entry> list();

}  // namespace weft::heldObjects
