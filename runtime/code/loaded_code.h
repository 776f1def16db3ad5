#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>

#include "weft/debug_info.h"

namespace weft {

class CodePages;
class GdbRegistration;

/// Gives the address of a function that kernel code may call, or null.
using FindSymbol = const void* (*)(std::string_view name);

/// A kernel's object file, linked into this process.
class LoadedCode {
 public:
  /// Throws std::runtime_error, with the reason, if the object cannot be linked.
  LoadedCode(std::string_view object, FindSymbol findSymbol, DebugInfo debug = {});
  ~LoadedCode();

  KernelEntry entry() const { return entry_; }
  /// All of its machine code.
  std::span<const std::byte> text() const { return text_; }
  const DebugInfo& debugInfo() const { return debug_; }

 private:
  class Linker;

  std::unique_ptr<CodePages> pages_;
  KernelEntry entry_ = nullptr;
  std::span<const std::byte> text_;
  DebugInfo debug_;
  std::unique_ptr<GdbRegistration> registration_;
};

}  // namespace weft
