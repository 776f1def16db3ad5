// The sanitizers' settings, linked into each program so that they also hold when it is started by hand.

// LLVM's headers poison the memory of their allocators, and its libraries, which are not instrumented, never undo that.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0"; }

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }

// A forked child starts threads of its own.
extern "C" const char* __tsan_default_options() { return "halt_on_error=1:die_after_fork=0:atexit_sleep_ms=0"; }
