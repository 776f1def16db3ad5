// The one way into kernel code.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/base/limits.h"
#include "runtime/code/loaded_code.h"
#include "weft/launch_facts.h"
#include "weft/opencl.h"

namespace weft {

/// Most code runs on the calling thread's stack, where a garbage collector that stops the thread expects to find it.
/// Code that could overflow that stack, or overrun a variable on it, gets a guarded one. The application's signals then
/// wait until the thread is back on its own.
inline bool needsOwnStack(const CodeInfo& info) { return info.hasStackVariables || info.stackBytes > 32 * limits::kib; }

/// Installs the handlers that turn a kernel's fault into an Error.
void containFaults();

/// Called before a launch, since the application may have changed those handlers or this thread's signal mask. Looking
/// takes system calls, so a thread that launches without a pause looks only once in a tick of the system's clock.
void keepFaultsContained(bool isNewCode);

/// For a function that a kernel calls: returns from none of the kernel's frames, and KernelCall::run throws
/// an Error with the code `kernelLeft`.
[[noreturn]] void leaveKernel();
inline constexpr cl_int kernelLeft = CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM;

struct KernelCall {
  std::string_view name;  ///< For the message about a fault.
  const LoadedCode& code;
  const CodeInfo& info;
  const void* arguments = nullptr;
  const Launch* launch = nullptr;
  uint64_t localBytes = 0;
  uint64_t scratchBytes = 0;
  bool zeroesLocalMemory = false;  ///< Before each group.
  bool flushesDenormals = false;
  KernelEntry wrapper = nullptr;  ///< If there is one, it is called in place of the code's entry.

  KernelEntry entry() const { return wrapper ? wrapper : code.entry(); }

  /// Runs the groups on this thread, in one of its workspaces and in OpenCL's floating-point environment. A fault or a
  /// divergent barrier throws an Error that names the kernel.
  void run(uint64_t firstGroup, uint64_t endGroup) const;
};

}  // namespace weft
