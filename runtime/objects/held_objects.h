// A record of the objects that the application holds, for finding its leaks. It is kept only on request.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <vector>

namespace weft::heldObjects {

struct Entry {
  void* handle;
  int32_t tag;  ///< Of its Handle.
  uint32_t count;
  pid_t process;  ///< The one that got it. A forked child inherits the record.
};

inline std::atomic<bool> areRecorded = false;

/// `count` includes the new retain.
void noteRetain(void* handle, int32_t tag, uint32_t count) noexcept;
void noteRelease(void* handle) noexcept;

/// The newest comes first.
std::vector<Entry> list();

}  // namespace weft::heldObjects
