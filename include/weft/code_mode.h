// What a context asks of all its kernels. Unlike launch facts, these change what the code does.
#pragma once

namespace weft {

struct CodeMode {
  bool zeroesPrivateMemory = false;
  /// Every loop looks whether the context has been terminated, and then ends the call with KernelStatus::Stopped.
  bool stoppable = false;
};

}  // namespace weft
