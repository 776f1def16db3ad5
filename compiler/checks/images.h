#pragma once

#include "compiler/checks/emitter.h"

namespace weft::compiler::checks {

/// A call of read_image or write_image.
struct ImageAccess {
  llvm::Value* image;
  llvm::Value* sampler;  ///< Null if there is none.
  llvm::Value* position;
  llvm::Value* level;  ///< Of a write to a mipmap, and otherwise null.
  unsigned axes;       ///< Those of the position that count, the layer included.
  bool hasLayer;
  bool writes;

  static std::optional<ImageAccess> of(const llvm::CallInst& call);

  /// Reports a position outside the image, unless a sampler says what that means. The builtin library drops such a
  /// write, and keeps such a read within the image.
  void check(Emitter& emitter) const;
};

}  // namespace weft::compiler::checks
