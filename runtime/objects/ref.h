// Object lifetime: an intrusive count, and the pointer that holds one.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace weft {

/// The application's retains are counted apart, and together hold one reference. So a release too many is an error
/// rather than a use after free, and an object that only the driver holds can be retained again.
class Counted {
 public:
  Counted() = default;
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  virtual ~Counted() = default;
  static void* operator new(size_t size) { return ::operator new(size); }
  static void operator delete(void* memory);

  void addReference() { references_.fetch_add(1, std::memory_order_relaxed); }
  void dropReference() {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
  }
  /// Fails if the object is being destroyed.
  bool tryAddReference() { return stepUnlessZero(references_, 1) != 0; }

  /// The application's count.
  uint32_t count() const { return retains_; }
  void retain() {
    if (retains_.fetch_add(1, std::memory_order_relaxed) == 0) addReference();
  }
  /// Fails if the application holds no reference.
  [[nodiscard]] bool release() {
    const uint32_t before = stepUnlessZero(retains_, -1);
    if (before == 1) dropReference();
    return before != 0;
  }

 private:
  static uint32_t stepUnlessZero(std::atomic<uint32_t>& counter, int step) {
    uint32_t before = counter.load(std::memory_order_relaxed);
    while (before != 0 && !counter.compare_exchange_weak(before, before + step)) {
    }
    return before;
  }

  std::atomic<uint32_t> references_ = 0;
  std::atomic<uint32_t> retains_ = 0;
};

template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(std::nullptr_t) {}
  Ref(T& object) : Ref(&object) {}
  explicit Ref(T* object) : object_(object) {
    if (object_) object_->addReference();
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(other.leak()) {}
  template <std::derived_from<T> Derived>
  Ref(Ref<Derived> other) : object_(other.leak()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_) object_->dropReference();
  }

  /// Takes over a reference that was already added.
  static Ref adopt(T* object) {
    Ref ref;
    ref.object_ = object;
    return ref;
  }
  /// Gives up the reference without dropping it.
  T* leak() { return std::exchange(object_, nullptr); }

  T* get() const { return object_; }
  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* object_ = nullptr;
};

template <class T, class... Arguments>
Ref<T> make(Arguments&&... arguments) {
  return Ref<T>(new T(std::forward<Arguments>(arguments)...));
}

}  // namespace weft
