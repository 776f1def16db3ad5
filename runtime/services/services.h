// The functions of the driver that kernels call, by names that begin with __weft_host_.
//
// They run on the kernel's stack, and a fault jumps out of them. So they read what a kernel's pointer points to before
// they take a lock, and let no exception out.
#pragma once

#include <optional>
#include <vector>

#include "runtime/commands/command.h"
#include "runtime/commands/queue.h"
#include "runtime/services/device_commands.h"
#include "runtime/services/host_symbols.h"
#include "runtime/services/printf_buffer.h"

namespace weft {

class Executable;

/// What Launch::services points to. It lasts for one run of a launch, and of the blocks that this enqueues.
struct Services {
  static Services& of(const Launch* launch) { return *static_cast<Services*>(launch->services); }

  const Execution& execution;
  const Executable& executable;
  PrintfBuffer output{execution.queue.context()};
  DeviceCommands commands;
  /// The first reason that a work-item gave for ending the launch as a failure. `hasFailed` is set before it.
  std::optional<Error> failure;
  std::atomic_flag hasFailed;
};

std::vector<HostSymbol> serviceSymbols();
/// Those behind the builtins of other vendors.
std::vector<HostSymbol> vendorSymbols();

}  // namespace weft
