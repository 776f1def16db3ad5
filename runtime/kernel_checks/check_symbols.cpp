#include "runtime/kernel_checks/check_symbols.h"

#include "runtime/kernel_checks/checked_thread.h"

namespace weft {
namespace {

template <auto Member>
struct Entry;

/// No exception may cross the kernel's frames. Without memory, the call does nothing.
template <class Result, class... Arguments, Result (CheckedThread::*Member)(CheckCall, Arguments...)>
struct Entry<Member> {
  static Result call(CheckState* state, uint64_t site, uint64_t caller, uint64_t item, Arguments... arguments) noexcept
      try {
    const CheckCall from{static_cast<uint32_t>(site), static_cast<uint32_t>(caller), static_cast<uint32_t>(item)};
    return (static_cast<CheckedThread*>(state)->*Member)(from, arguments...);
  } catch (...) {
    logError("the checker", currentError());
    return Result();
  }
};

#define WEFT_CHECK_SYMBOL(name) \
  {"__weft_check_" #name, reinterpret_cast<const void*>(&Entry<&CheckedThread::name>::call)}

}  // namespace

std::vector<std::pair<std::string_view, const void*>> checkSymbols() {
  return {WEFT_CHECK_SYMBOL(access),      WEFT_CHECK_SYMBOL(report), WEFT_CHECK_SYMBOL(race), WEFT_CHECK_SYMBOL(find),
          WEFT_CHECK_SYMBOL(synchronize), WEFT_CHECK_SYMBOL(copy),   WEFT_CHECK_SYMBOL(wait), WEFT_CHECK_SYMBOL(stray)};
}

}  // namespace weft
