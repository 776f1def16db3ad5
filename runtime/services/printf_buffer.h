#pragma once

#include <mutex>
#include <string>
#include <string_view>

namespace weft {

/// Collects one launch's output. It goes to stdout whenever the buffer fills, and at the end, so none is dropped.
class PrintfBuffer {
 public:
  ~PrintfBuffer() { flush(); }

  /// The text of one call stays in one piece.
  void append(std::string_view text);

 private:
  void flush();

  std::mutex mutex_;
  std::string pending_;
};

}  // namespace weft
