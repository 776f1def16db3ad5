#pragma once

#include <functional>

#include "runtime/commands/event.h"
#include "src/opengl/proxy.h"

namespace weft::gl {

/// A fence of the application's. Both functions run in a job of a proxy.
struct Fence {
  /// False once it is signalled, or deleted.
  std::function<bool(const Api&)> isPending;
  /// Makes the proxy's later commands wait for it.
  std::function<void(const Api&)> holdBack;
};

/// An event that completes when the fence is signalled, even if the application deletes the fence before that.
Ref<Event> follow(Context& context, cl_command_type type, const std::shared_ptr<Proxy>& proxy, const Fence& fence);

}  // namespace weft::gl
