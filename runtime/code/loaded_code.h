#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "weft/kernel_abi.h"

namespace weft {

/// A kernel's object file, linked into this process against the table of runtime/code/host_symbols.h.
class LoadedCode {
 public:
  /// Throws std::runtime_error, with the reason, if the object cannot be linked.
  explicit LoadedCode(std::string_view object);
  ~LoadedCode();

  KernelEntry entry() const { return entry_; }

 private:
  struct Image;
  class Linker;

  std::unique_ptr<Image> image_;
  KernelEntry entry_ = nullptr;
};

}  // namespace weft
