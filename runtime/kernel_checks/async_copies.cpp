#include "runtime/kernel_checks/async_copies.h"

#include <algorithm>

namespace weft {

using enum Hit::Problem;

void AsyncCopies::begin(uint32_t itemCount) {
  itemCount_ = itemCount;
  copies_.clear();
  started_.clear();
  fences_.clear();
  firstPending_ = 0;
}

uint64_t AsyncCopies::start(uint32_t item, uint32_t site, uint64_t arguments,
                            llvm::function_ref<uint64_t(uint64_t)> eventOf, Report report) {
  started_.resize(itemCount_);
  const uint64_t number = started_[item]++;
  if (number == copies_.size()) copies_.push_back({site, item, arguments, eventOf(number)});
  const Copy& copy = copies_[number];
  if (copy.site != site)
    report(
        {.key = {.problem = Missed, .site = copy.site, .otherSite = site}, .item = copy.firstItem, .otherItem = item});
  else if (copy.arguments != arguments)
    report({.key = {OtherArguments, site}, .item = item, .otherItem = copy.firstItem});
  return number;
}

void AsyncCopies::wait(uint32_t item, uint32_t site, uint64_t event, Report report) {
  bool isPending = false;
  for (Copy& copy : llvm::drop_begin(copies_, firstPending_)) {
    if (copy.event != event || copy.isComplete || &copy >= copies_.data() + started_[item]) continue;
    isPending = true;
    copy.waitSite = site;
    copy.waiters.resize(itemCount_);
    copy.isComplete = copy.waiters.set(item).all();
    if (copy.isComplete) copy.waiters = {};
  }
  while (firstPending_ < copies_.size() && copies_[firstPending_].isComplete) ++firstPending_;
  const auto hasEvent = [&](const Copy& copy) { return copy.event == event; };
  if (!isPending && std::none_of(copies_.rbegin(), copies_.rend(), hasEvent))
    report({.key = {InvalidEvent, site}, .item = item});
}

void AsyncCopies::fence(uint32_t item) {
  if (!started_.empty()) fences_.insert(started_[item]);
}

void AsyncCopies::end(Report report) const {
  if (copies_.empty()) return;
  const auto laggard = std::ranges::min_element(started_);
  if (*laggard < copies_.size()) {
    const Copy& missed = copies_[*laggard];
    return report({.key = {Missed, missed.site},
                   .item = missed.firstItem,
                   .otherItem = static_cast<uint32_t>(laggard - started_.begin())});
  }
  for (const Copy& copy : llvm::drop_begin(copies_, firstPending_)) {
    if (copy.isComplete) continue;
    if (copy.waitSite == 0)
      report({.key = {Unawaited, copy.site}, .item = copy.firstItem});
    else
      report({.key = {Missed, copy.waitSite},
              .item = static_cast<uint32_t>(copy.waiters.find_first()),
              .otherItem = static_cast<uint32_t>(copy.waiters.find_first_unset())});
  }
}

}  // namespace weft
