#pragma once

#include "runtime/commands/command.h"
#include "runtime/parameters/arguments.h"
#include "runtime/parameters/range.h"
#include "runtime/variants/executable.h"

namespace weft {

struct Services;

/// The command that runs a kernel over a range.
class KernelLaunch {
 public:
  /// Starts to compile whatever code the launch lacks. The range is valid for the kernel, and may be empty.
  KernelLaunch(KernelCode& kernel, const Arguments& arguments, const Range& range, const Device& device);

  void run(Execution& execution) const;
  bool isBrief() const;

  /// Returns false, having asked for the command to be run again, if some of its code is still to come.
  bool prepare(Execution& execution) const;

 private:
  /// `local` is the size of every group, or null if that is not to be relied on.
  LaunchKey keyFor(const Size3* local) const;
  /// Gives the program's variables their first values, if no launch has. Otherwise as prepare.
  bool hasVariables(Execution& execution) const;
  bool hasCode(Execution& execution) const;
  /// `span` is null if there is no trace.
  /// Returns false if a work-item ended the launch early, and as a success.
  bool runGroups(Device& device, Services& services, TraceSpan* span) const;

  Ref<Executable> executable_;
  KernelCode* kernel_;
  ArgumentSnapshot arguments_;
  Range range_;
  Batching batching_;
  const Variant* initializer_ = executable_->selectInitializer();
  /// The code for groups of the full local size, and for groups of any size. Each is null if no group needs it.
  Variant* sized_ = nullptr;
  Variant* unsized_ = nullptr;
};

}  // namespace weft
