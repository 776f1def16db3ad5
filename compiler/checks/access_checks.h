// All the checks of a load, a store or an atomic update.
#pragma once

#include "compiler/checks/shadows.h"
#include "compiler/checks/stamps.h"

namespace weft::compiler::checks {

/// How atomics order the accesses around them.
enum class Ordering : uint8_t {
  Ignored,  ///< No race depends on it.
  AsWritten,
  All,  ///< The kernel has a fence, which makes even a relaxed atomic acquire or release.
};

class AccessChecks {
 public:
  struct Context {
    Emitter& emitter;
    const Objects& objects;
    Provenances& provenances;
    Shadows& shadows;
    Stamps& stamps;
    Checks checks;
    Ordering ordering;
  };

  explicit AccessChecks(const Context& context) : context_(context) {}

  /// The emitter is before the access, and is left behind it.
  void check(const Access& access);
  /// Lets the accesses take place only within their objects. It comes last, since it replaces their results.
  void skipOutside();

 private:
  Context context_;
  llvm::SmallVector<std::pair<llvm::Instruction*, llvm::Value*>> guarded_;
};

}  // namespace weft::compiler::checks
