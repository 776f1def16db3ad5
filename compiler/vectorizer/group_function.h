// The function that runs a range of work-groups: a loop over the groups, around the regions, each in its item loops.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

inline constexpr char groupFunctionName[] = "weft.groups";

/// The arguments that precede the kernel's own.
enum GroupArgument : unsigned { LaunchArgument, WorkerArgument, FirstGroupArgument, EndGroupArgument, KernelArguments };

/// Plans and widens the regions into the group function, and removes them.
void buildGroupFunction(Compilation& compilation);

}  // namespace weft::compiler
