#pragma once

#include <functional>

namespace weft {

/// Calls `then` once the fence behind a Linux sync file is signalled, with whether its work succeeded. That happens at
/// once or on a background thread, so `then` must not throw. -1 stands for a fence that is signalled.
/// Takes over the descriptor unless it throws, which it does with `refusal` if that is not open.
void followSyncFile(int descriptor, int refusal, std::function<void(bool succeeded)> then);

}  // namespace weft
