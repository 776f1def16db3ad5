#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "runtime/commands/command.h"
#include "runtime/launch/kernel_launch.h"

namespace weft {

/// A recorded command. Scripts share it.
struct Step {
  template <Work W>
  static Step of(Device& device, W work, const char* name = "launch") {
    auto command = std::make_shared<const CommandOf<W>>(std::move(work));
    Step step{device, command, name};
    if constexpr (std::same_as<W, KernelLaunch>) step.launch = &command->work;
    return step;
  }

  Ref<Device> device;
  std::shared_ptr<const Command> command;  ///< Null for a launch that still lacks an argument.
  const char* name = nullptr;              ///< For the trace: the function that recorded it.
  const KernelLaunch* launch = nullptr;    ///< The same command, if it is a launch.
};

/// The commands of a finalized buffer. An update makes a new script, so it cannot disturb a replay of the old one.
struct Script {
  explicit Script(std::vector<Step> recorded);

  const std::vector<Step> steps;
  const bool isComplete;  ///< No step lacks its command.
  mutable std::atomic<uint64_t> lastNanoseconds = UINT64_MAX;
};

/// Runs the steps in the order in which they were recorded, each on all the cores of its device. A command can only
/// wait for an earlier one, so that order satisfies every sync point and barrier.
struct Replay {
  std::shared_ptr<const Script> script;

  void run(Execution& execution) const;
  bool isBrief() const;
};

}  // namespace weft
