#include "runtime/commands/unseen_failures.h"

#include <algorithm>
#include <new>
#include <utility>

namespace weft {

void UnseenFailures::add(uint64_t number, cl_int code) noexcept {
  try {
    failures_.insert_or_assign(number, std::make_shared<std::atomic<cl_int>>(code));
  } catch (const std::bad_alloc&) {
    unplaced_ = code;
  }
  mayHaveAny_ = true;
}

void UnseenFailures::inherit(uint64_t number, const UnseenFailures& other, Span span) noexcept {
  const auto beyond = other.failures_.upper_bound(span.horizon);
  auto found = std::find_if(other.failures_.begin(), beyond, [](const auto& each) { return *each.second < 0; });
  if (found == beyond) found = other.failures_.find(span.last);
  if (found == other.failures_.end() || *found->second == CL_SUCCESS) return;
  try {
    failures_.insert_or_assign(number, found->second);
  } catch (const std::bad_alloc&) {
    unplaced_ = *found->second;
  }
  mayHaveAny_ = true;
}

cl_int UnseenFailures::take(Span span) {
  cl_int first = std::exchange(unplaced_, CL_SUCCESS);
  const auto see = [&](auto entry) {
    const cl_int code = entry->second->exchange(CL_SUCCESS);
    if (first == CL_SUCCESS) first = code;
    failures_.erase(entry);
  };
  while (!failures_.empty() && failures_.begin()->first <= span.horizon) see(failures_.begin());
  if (const auto last = failures_.find(span.last); last != failures_.end()) see(last);
  mayHaveAny_ = !failures_.empty();
  return first;
}

}  // namespace weft
