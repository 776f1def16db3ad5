// The asynchronous copies of the group that a thread is running. Every work-item must start the same ones, with the
// same arguments, and wait for them all.
#pragma once

#include <set>
#include <vector>

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallBitVector.h>

#include "runtime/kernel_checks/hit.h"

namespace weft {

class AsyncCopies {
 public:
  using Report = llvm::function_ref<void(const Hit&)>;

  void begin(uint32_t itemCount);
  /// Returns the number of the work-item's copy. `eventOf` gives the event for a number.
  uint64_t start(uint32_t item, uint32_t site, uint64_t arguments, llvm::function_ref<uint64_t(uint64_t)> eventOf,
                 Report report);
  void wait(uint32_t item, uint32_t site, uint64_t event, Report report);
  bool isComplete(uint64_t number) const {
    return number < firstPending_ || number >= copies_.size() || copies_[number].isComplete;
  }
  /// Orders the copies that the work-item has started before those that it will start.
  void fence(uint32_t item);
  bool hasFenceBetween(uint64_t earlier, uint64_t later) const {
    return fences_.upper_bound(earlier) != fences_.upper_bound(later);
  }
  void end(Report report) const;

 private:
  struct Copy {
    uint32_t site, firstItem;
    uint64_t arguments, event;
    uint32_t waitSite = 0;
    bool isComplete = false;
    llvm::SmallBitVector waiters;
  };

  uint32_t itemCount_ = 0;
  std::vector<Copy> copies_;
  size_t firstPending_ = 0;
  std::set<uint64_t> fences_;      ///< The number of copies before each.
  std::vector<uint64_t> started_;  ///< By each work-item. Empty until one has.
};

}  // namespace weft
