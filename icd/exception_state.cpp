// The driver carries its own C++ library, but keeps each thread's exceptions where the system's library does. oneTBB
// throws through that one. And a state of our own would be allocated at a thread's first exception, which ends the
// process if that exception says that memory has run out.
#include <dlfcn.h>

namespace weft {

void* exceptionState() noexcept asm("__cxa_get_globals");
void* existingExceptionState() noexcept asm("__cxa_get_globals_fast");

namespace {

decltype(&exceptionState) systemState;

/// The system's library is loaded, since oneTBB needs it.
[[gnu::constructor(101)]] void findSystemState() {
  systemState = reinterpret_cast<decltype(systemState)>(dlsym(RTLD_NEXT, "__cxa_get_globals"));
}

}  // namespace

void* exceptionState() noexcept { return systemState(); }
void* existingExceptionState() noexcept { return systemState(); }

}  // namespace weft
