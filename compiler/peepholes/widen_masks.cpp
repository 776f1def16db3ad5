// Without mask registers, the code generator keeps a vector of i1 that crosses blocks in the narrowest elements that
// fill a register, and packs and unpacks it on every trip. This pass carries such masks, and the logic on them, as
// vectors of i32, which is what comparisons give and blends take.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/vectors.h"
#include "compiler/kernel/emitted.h"
#include "compiler/peepholes/peepholes.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

bool isMask(const Value* value) {
  return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1) &&
         cast<FixedVectorType>(value->getType())->getNumElements() >= 4;
}

bool isMaskLogic(const Instruction& instruction) {
  return isMask(&instruction) && (instruction.isBitwiseLogicOp() || isa<PHINode, SelectInst, FreezeInst>(instruction));
}

class MaskWidener {
 public:
  MaskWidener(Function& function, bool keepsWhole)
      : function_(function), keepsWhole_(keepsWhole), builder_(function.getContext()) {}

  void run() {
    findCarriedMasks();
    builder_.SetInsertPoint(function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    for (Argument& mask : function_.args())
      if (isMask(&mask)) wide_[&mask] = builder_.CreateSExt(&mask, wideType(&mask));
    const ReversePostOrderTraversal<Function*> blocks(&function_);
    SmallVector<Instruction*> ordered;
    for (BasicBlock* block : blocks)
      for (Instruction& instruction : *block)
        if (carried_.contains(&instruction)) ordered.push_back(&instruction);
    for (Instruction* mask : ordered) wide_[mask] = widen(*mask);
    for (Instruction* mask : ordered)
      if (auto* phi = dyn_cast<PHINode>(mask))
        for (Use& incoming : phi->incoming_values())
          cast<PHINode>(wide_[phi])->addIncoming(wideOf(incoming), phi->getIncomingBlock(incoming));
    for (Instruction* mask : ordered) narrowAtUses(*mask);
  }

 private:
  /// The masks that cross blocks or repeat a scalar, and all the logic that is connected to them.
  void findCarriedMasks() {
    for (Instruction& mask : instructions(function_))
      if (isMask(&mask) && (isa<PHINode>(mask) || getSplatValue(&mask) || mask.isUsedOutsideOfBlock(mask.getParent())))
        carried_.insert(&mask);
    for (size_t index = 0; index < carried_.size(); ++index) {
      Instruction* mask = carried_[index];
      for (User* user : mask->users())
        if (isMaskLogic(*cast<Instruction>(user))) carried_.insert(cast<Instruction>(user));
      if (!isMaskLogic(*mask)) continue;
      for (Value* operand : mask->operands())
        if (isa<Instruction>(operand) && isMask(operand)) carried_.insert(cast<Instruction>(operand));
    }
  }

  Type* wideType(const Value* mask) { return mask->getType()->getWithNewBitWidth(32); }
  Value* wideOf(Value* mask) {
    return isa<Constant>(mask) ? builder_.CreateSExt(mask, wideType(mask)) : wide_.at(mask);
  }

  Value* narrow(Value* wide) {
    Value* signs = builder_.CreateIsNeg(wide);
    if (auto* test = dyn_cast<Instruction>(signs); test && keepsWhole_) mark(*test, wholeMaskMetadata);
    return signs;
  }

  Value* widen(Instruction& mask) {
    builder_.SetInsertPoint(isa<PHINode>(mask) ? &mask : mask.getNextNode());
    if (auto* phi = dyn_cast<PHINode>(&mask)) return builder_.CreatePHI(wideType(phi), phi->getNumIncomingValues());
    if (Value* scalar = getSplatValue(&mask))
      return builder_.CreateVectorSplat(laneCount(&mask), builder_.CreateSExt(scalar, builder_.getInt32Ty()));
    if (!isMaskLogic(mask)) return builder_.CreateSExt(&mask, wideType(&mask));
    // No pass that could exploit poison runs after this one, so selects may become plain logic.
    Value* a = nullptr;
    Value* b = nullptr;
    if (match(&mask, m_LogicalAnd(m_Value(a), m_Value(b)))) return builder_.CreateAnd(wideOf(a), wideOf(b));
    if (match(&mask, m_LogicalOr(m_Value(a), m_Value(b)))) return builder_.CreateOr(wideOf(a), wideOf(b));
    if (match(&mask, m_Xor(m_Value(a), m_Value(b)))) return builder_.CreateXor(wideOf(a), wideOf(b));
    if (isa<FreezeInst>(mask)) {
      Value* frozen = builder_.CreateFreeze(wideOf(mask.getOperand(0)));
      return keepsWhole_ ? builder_.CreateAShr(frozen, 31) : frozen;
    }
    Value* condition = mask.getOperand(0);
    return builder_.CreateSelect(isMask(condition) ? narrow(wideOf(condition)) : condition, wideOf(mask.getOperand(1)),
                                 wideOf(mask.getOperand(2)));
  }

  void narrowAtUses(Instruction& mask) {
    Value* wide = wide_[&mask];
    for (Use& use : make_early_inc_range(mask.uses())) {
      auto* user = cast<Instruction>(use.getUser());
      if (isMaskLogic(*user) || (!isMaskLogic(mask) && !getSplatValue(&mask) && user->getParent() == mask.getParent()))
        continue;
      builder_.SetInsertPoint(user);
      use.set(narrow(wide));
    }
  }

  Function& function_;
  bool keepsWhole_;  ///< Whether all the bits of a lane count, and not only its sign.
  IRBuilder<> builder_;
  SetVector<Instruction*> carried_;
  DenseMap<Value*, Value*> wide_;
};

}  // namespace

void widenMasks(Compilation& compilation) {
  if (compilation.target().maskRegisters) return;
  for (Function& function : emittedFunctions(compilation.module)) {
    MaskWidener(function, compilation.target().wholeMasks).run();
    compilation.optimizer.run(function, "adce");
  }
}

}  // namespace weft::compiler
