// What the checker knows of one allocation, which a buffer shares with its sub-buffers and images.
#pragma once

#include <atomic>
#include <deque>
#include <string>
#include <vector>

#include "runtime/checks/command_order.h"
#include "runtime/checks/definedness.h"

namespace weft {

/// What one command does to an allocation.
struct MemoryUse {
  CommandRecord* command = nullptr;  ///< Null unless the use of the API is checked.
  std::string what;                  ///< Such as "a fill".
  std::string kernel, argument;
  bool writes = false;
  std::vector<ByteRange> ranges;  ///< In ascending order.
};

class WatchedMemory : public std::enable_shared_from_this<WatchedMemory> {
 public:
  WatchedMemory(const std::byte* data, size_t size, bool isWritten);

  /// Lets `find` find it. Only for memory of the driver's own, since the application's may overlap.
  void list();
  /// The listed allocation that `address` points into or just behind, or null. It may have been freed.
  static std::shared_ptr<WatchedMemory> find(uintptr_t address);

  /// The application has freed it.
  void noteFreed() { isFreed_ = true; }
  bool isFreed() const { return isFreed_; }
  /// The driver is done with it. Its `storage` is kept for a while, so that its addresses are not given out again.
  void retire(std::shared_ptr<void> storage);

  uintptr_t address() const { return address_; }
  size_t size() const { return size_; }
  std::string name() const;
  Definedness& definedness() { return definedness_; }

  /// Reports it if the allocation is freed, or the use conflicts with a mapping or with that of an unordered command.
  void noteUse(const MemoryUse& use);
  void noteMapping(const MemoryUse& use);
  void noteUnmapping(CommandRecord* command, uint64_t offset);
  bool isMapped() const;

  /// The ObjectFlags for what kernels may not do with it.
  std::atomic<uint32_t> forbidden = 0;
  std::atomic<bool> isFineGrained = false;

 private:
  struct PastUse {
    std::shared_ptr<CommandRecord> command;
    MemoryUse use;
  };

  void checkOrder(const MemoryUse& use);
  void reportUse(const MemoryUse& use, const std::string& problem, const std::string& kernel) const;

  const uintptr_t address_;
  const size_t size_;
  std::atomic<bool> isFreed_ = false;
  Definedness definedness_;
  mutable std::mutex mutex_;
  std::vector<MemoryUse> mappings_;
  std::deque<PastUse> uses_;
  std::shared_ptr<void> storage_;
};

}  // namespace weft
