// Where a pointer came from. It is computed beside the pointer, through arithmetic, branches and calls, so an access is
// checked against that object wherever it lands. Of a pointer that has been in memory or in an integer, the driver is
// asked which buffer it points into.
#pragma once

#include "compiler/checks/emitter.h"
#include "compiler/checks/objects.h"
#include "weft/check_abi.h"

namespace weft::compiler::checks {

struct Provenance {
  /// All but the first are as in ObjectRecord. The offset is that of the pointer in its object.
  enum Part : unsigned { Offset, Size, Tag, Definedness, FirstStamp, PlaneBytes, Record, PartCount };

  static std::array<llvm::Type*, PartCount> typesFor(llvm::Type* pointer);

  llvm::Value* operator[](Part part) const { return parts[part]; }
  llvm::Value* has(llvm::IRBuilderBase& builder, uint32_t flags) const {
    return builder.CreateIsNotNull(builder.CreateAnd(parts[Tag], flags));
  }

  std::array<llvm::Value*, PartCount> parts{};
};

/// The provenance of the pointers of one function.
class Provenances {
 public:
  /// `code` is the function's instructions, with definitions before their uses.
  Provenances(Emitter& emitter, const Objects& objects, llvm::ArrayRef<llvm::Instruction*> code);

  /// Call it for each instruction in turn, with the emitter behind it, or before it if it is a phi.
  void define(llvm::Instruction& instruction);
  /// Call it when all are defined.
  void completePhis();

  Provenance of(llvm::Value* pointer);
  /// With the parts in the types that a phi or a parameter of the pointer's type has.
  Provenance passed(llvm::Value* pointer);
  /// If this is true, so many bytes at the pointer lie in its object.
  llvm::Value* isSurelyInside(llvm::Value* pointer, uint64_t bytes);

 private:
  Provenance ofObject(unsigned index);
  Provenance inRecord(llvm::Value* record);
  Provenance ofRoot(llvm::Value& root, unsigned index);
  Provenance ofParameter(llvm::Argument& parameter);
  Provenance found(llvm::Instruction& pointer);
  Provenance merged(llvm::Instruction& phiOrSelect);
  /// Replaces the parts that are the same whichever way the pointer came.
  void settle(const llvm::Value& pointer, Provenance& provenance);
  llvm::Value* isIndexInside(llvm::Value* pointer, uint64_t bytes);

  Emitter& emitter_;
  const Objects& objects_;
  llvm::DenseSet<const llvm::Value*> needed_;
  llvm::DenseMap<const llvm::Value*, Provenance> known_;
  llvm::DenseMap<unsigned, Provenance> ofObjects_;
  llvm::SmallVector<std::pair<llvm::PHINode*, Provenance>> phis_;
};

}  // namespace weft::compiler::checks
