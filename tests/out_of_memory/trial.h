// Runs a scenario again and again, with one more of its allocations succeeding each time.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "tests/out_of_memory/shortage.h"
#include "tests/support/fixture.h"

namespace weft::test {

/// One run of a scenario. Memory is short only inside `step`, `call` and `make`.
class Trial {
 public:
  explicit Trial(Shortage shortage) : shortage_(shortage) {}

  /// `calls` allocates nothing itself, and can be repeated. If it fails, that must be for want of memory, and it must
  /// then succeed when there is enough. `alsoAllowed` is another code that may say so.
  void step(llvm::function_ref<cl_int()> calls, cl_int alsoAllowed = CL_OUT_OF_HOST_MEMORY);

  void call(auto function, const auto&... arguments) {
    step([&] { return function(arguments...); });
  }
  /// For a function whose last parameter receives the error code.
  auto make(auto function, const auto&... arguments) {
    decltype(function(arguments..., nullptr)) result = nullptr;
    step([&] {
      cl_int code = CL_INVALID_OPERATION;
      result = function(arguments..., &code);
      return (result != nullptr) == (code == CL_SUCCESS) ? code : CL_INVALID_VALUE;
    });
    return result;
  }

  bool ranShort() const { return shortage_.hasStruck; }

 private:
  Shortage shortage_;
};

using Scenario = void (*)(Trial&);

/// Fails each allocation that the scenario's calls make on this thread, once alone and once with all that follow it.
void failEachAllocation(Scenario scenario);
/// The same for the driver's own threads. Leaks are not looked for: LLVM's linker cleans nothing up after an exception.
void failEachAllocationOfOtherThreads(Scenario scenario);
/// Each trial is a forked child, so what the driver makes at its first use is made anew. The caller has not used it.
void failEachAllocationOfTheFirstUse(Scenario scenario);

}  // namespace weft::test
