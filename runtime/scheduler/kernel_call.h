// The one way into kernel code.
#pragma once

#include <cstdint>
#include <string_view>

#include "weft/kernel_abi.h"

namespace weft {

struct KernelCall {
  std::string_view name;  ///< For the message about a fault.
  KernelEntry entry = nullptr;
  const void* arguments = nullptr;
  const Launch* launch = nullptr;
  uint64_t localBytes = 0;
  uint64_t scratchBytes = 0;
  bool zeroesLocalMemory = false;  ///< Before each group.
  bool flushesDenormals = false;

  /// Runs the groups on this thread: on a guarded stack, with the thread's Worker grown to fit, and in OpenCL's
  /// floating-point environment. A fault or a divergent barrier throws an Error that names the kernel.
  void run(uint64_t firstGroup, uint64_t endGroup) const;
};

}  // namespace weft
