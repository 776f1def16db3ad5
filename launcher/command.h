// Running the user's command, and ending as it ended.
#pragma once

#include <string>
#include <vector>

namespace weft::launcher {

/// As with `env` and `timeout`, this says that the command was never tried.
inline constexpr int ownFailure = 125;

using Command = std::vector<std::string>;

/// Becomes the command.
[[noreturn]] void execute(const Command& command);

/// Runs the command in a child, passes on the signals that are sent to this process, and returns its wait status.
int supervise(const Command& command);

/// Exits with the same status, or dies of the same signal.
[[noreturn]] void endLike(int waitStatus);

}  // namespace weft::launcher
