// What checked code knows of a value goes with it into a subroutine, and comes back with the result.
#pragma once

#include <llvm/IR/Function.h>

namespace weft::compiler::checks {

/// What every subroutine is told, in the parameters that follow its own.
enum class Ambient : unsigned { Caller, Now, LocalSince, GlobalSince, Origin, Count };

/// Where the added parameters are. After the ambient ones, each parameter has its shadow and, if it is a pointer, the
/// parts of its provenance.
class Signature {
 public:
  /// Of a function that has been extended.
  explicit Signature(const llvm::Function& subroutine);

  /// Replaces the subroutine by one with the added parameters, whose calls pass poison for them. If it has a result,
  /// that becomes the first of a pair, and its shadow the second.
  static void extend(llvm::Function& subroutine);

  unsigned ownCount() const { return ownCount_; }
  unsigned indexOf(Ambient ambient) const { return ownCount_ + static_cast<unsigned>(ambient); }
  unsigned shadowOf(unsigned parameter) const { return shadows_[parameter]; }
  unsigned provenanceOf(unsigned parameter) const { return shadows_[parameter] + 1; }

 private:
  unsigned ownCount_;
  llvm::SmallVector<unsigned> shadows_;
};

}  // namespace weft::compiler::checks
