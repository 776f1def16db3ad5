#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "runtime/commands/context.h"

namespace weft {

/// Collects one launch's output. It goes to stdout, or to the context's printer, whenever the buffer fills and at
/// the end, so none is dropped.
class PrintfBuffer {
 public:
  explicit PrintfBuffer(const Context& context) : context_(context) {}
  ~PrintfBuffer() { flush(/*isComplete=*/true); }

  /// The text of one call stays in one piece.
  void append(std::string_view text);

 private:
  void flush(bool isComplete);

  const Context& context_;
  std::mutex mutex_;
  std::string pending_;
};

}  // namespace weft
