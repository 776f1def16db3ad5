#include "runtime/graph/callbacks.h"

#include <llvm/Support/SaveAndRestore.h>

namespace weft {

void callAll(EventCallbacks& callbacks) {
  if (callbacks.empty()) return;
  thread_local EventCallbacks* beingCalled = nullptr;
  if (beingCalled) return beingCalled->splice(beingCalled->end(), callbacks);

  const llvm::SaveAndRestore calling(beingCalled, &callbacks);
  for (; !callbacks.empty(); callbacks.pop_front()) {
    const EventCallback& callback = callbacks.front();
    const cl_int reached = callback.event->observe();
    callback.function(callback.event.get(), reached < 0 ? reached : callback.status, callback.data);
  }
}

}  // namespace weft
