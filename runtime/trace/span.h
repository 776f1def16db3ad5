// What a trace is made of: spans of a thread's time, and arrows between them. Nothing here throws. An event for which
// there is no memory is left out.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/base/error.h"
#include "runtime/trace/recorder.h"

namespace weft {

/// A moment on a thread. The default is none.
struct TracePoint {
  /// Also gives the thread its name in the trace.
  static TracePoint here() noexcept;

  int process = 0;
  int thread = 0;
  uint64_t nanoseconds = 0;
};

/// A complete event, from construction to destruction. While there is no trace it is false, and does nothing.
class TraceSpan {
 public:
  TraceSpan(const char* category, const char* name) noexcept {
    if (isTracing()) [[unlikely]]
      begin(category, name);
  }
  TraceSpan(const TraceSpan&) = delete;
  ~TraceSpan() {
    if (record_) [[unlikely]]
      end();
  }

  explicit operator bool() const { return record_ != nullptr; }

  void rename(const char* category, std::string_view name) noexcept;
  /// For a span that has passed already, on any thread.
  void place(const TracePoint& start, uint64_t endNanoseconds) noexcept;
  void note(const char* key, std::string_view text) noexcept;
  void note(const char* key, int64_t number) noexcept;
  void note(const char* key, std::span<const size_t> numbers) noexcept;
  void note(const Error& error) noexcept;
  /// From the span that `cause` lies in, if any, to the start of this one.
  void addArrow(const char* name, const TracePoint& cause) noexcept;
  void end() noexcept;
  void discard() noexcept;

 private:
  struct Record;

  void begin(const char* category, const char* name) noexcept;

  Record* record_ = nullptr;
};

}  // namespace weft
