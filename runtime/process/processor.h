// What the runtime does differently on each instruction set.
#pragma once

#include <ucontext.h>

#include <cstdint>

namespace weft {

/// While one exists, the thread rounds to nearest and does not trap. It restores the thread's own controls and flags,
/// also after a signal handler, which starts with default controls, has jumped out.
class KernelFloatControls {
 public:
  explicit KernelFloatControls(bool flushesDenormals);
  KernelFloatControls(const KernelFloatControls&) = delete;
  ~KernelFloatControls();

 private:
  uint64_t controls_;
  uint64_t more_;  ///< The x87 control word, or Arm's status register.
};

/// Calls `function(argument)` with the stack pointer at `top`, which is aligned to 16.
void callOnStack(void* argument, void (*function)(void*), void* top);

/// Leaves this stack so that a later call can return to it with `to` set to what `*from` then holds. With a function,
/// `to` is instead the top of a new stack, aligned to 16, on which `function(argument)` runs and never returns.
void switchStacks(void** from, void* to, void (*function)(void*), void* argument);

const void* programCounterOf(const ucontext_t& interrupted);

/// Makes this thread's non-temporal stores obey the usual rules of synchronization.
void orderStreamingStores();

/// Makes this thread fetch anew any instructions that another has written, once it has seen that they are ready.
void seeNewCode();

/// One step of a loop that waits for another thread.
void relax();

}  // namespace weft
