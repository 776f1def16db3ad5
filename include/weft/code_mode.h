// What a context asks of all its kernels. Unlike launch facts, these change what the code does.
#pragma once

#include <optional>
#include <string_view>

namespace weft {

/// The kinds of mistake that are looked for.
struct Checks {
  bool bounds = false;
  bool races = false;
  bool uninitialized = false;
  bool api = false;

  bool any() const { return bounds || races || uninitialized || api; }
  /// From a list of their names, or `all`.
  static std::optional<Checks> parse(std::string_view text);
};

struct CodeMode {
  bool zeroesPrivateMemory = false;
  /// Every loop looks whether the context has been terminated, and then ends the call with KernelStatus::Stopped.
  bool stoppable = false;
  /// The device calls itself a GPU, so each run of warpSize linear ids executes in lock step wherever that shows.
  bool runsWarps = false;
  Checks checks;
};

}  // namespace weft
