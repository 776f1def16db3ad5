#pragma once

#include <pthread.h>

namespace weft {

/// A pointer of which each thread has its own. Only for objects of static duration.
///
/// A thread_local would not do. Those of the main thread are destroyed before exit handlers run, and in a loaded
/// library the first use of one allocates, which a signal handler must not, and which ends the process if it fails.
template <class T>
class ThreadPointer {
 public:
  /// `atThreadExit` is called with a pointer that is not null.
  explicit ThreadPointer(void (*atThreadExit)(void*) = nullptr) noexcept
      : exists_(pthread_key_create(&key_, atThreadExit) == 0) {}

  T* get() const { return exists_ ? static_cast<T*>(pthread_getspecific(key_)) : nullptr; }
  /// Fails if the process has run out of keys or of memory.
  bool set(T* pointer) const { return exists_ && pthread_setspecific(key_, pointer) == 0; }

 private:
  pthread_key_t key_;
  bool exists_;
};

}  // namespace weft
