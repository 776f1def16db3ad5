// For `v[i].x`, Clang loads the whole vector. The checks must see what the source does, or they would find reads of
// unwritten components, and races on the other ones.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

#include "compiler/checks/marking.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/lowering/lowering.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

class Components {
 public:
  explicit Components(LoadInst& load)
      : load_(load),
        type_(cast<FixedVectorType>(load.getType())),
        user_(*cast<Instruction>(load.user_back())),
        builder_(&load) {}

  void split() {
    if (user_.getOperand(0) != &load_) return;
    Value* loaded = loadComponents();
    if (!loaded) return;
    user_.replaceAllUsesWith(loaded);
    user_.eraseFromParent();
    load_.eraseFromParent();
  }

 private:
  Value* addressOf(Value* index) {
    return builder_.CreateGEP(type_->getElementType(), load_.getPointerOperand(), index);
  }
  Align alignment() const { return commonAlignment(load_.getAlign(), type_->getScalarSizeInBits() / 8); }

  Value* loadComponents() {
    const auto get = [&](Value* index) {
      return builder_.CreateAlignedLoad(type_->getElementType(), addressOf(index), alignment(), load_.isVolatile());
    };
    if (isa<ExtractElementInst>(user_)) {
      Value* index = user_.getOperand(1);
      if (isa<Constant>(index)) return get(index);
      builder_.SetInsertPoint(&user_);
      return isUnchangedAt(load_, user_) ? get(index) : nullptr;
    }
    const auto* shuffle = dyn_cast<ShuffleVectorInst>(&user_);
    const auto isOwn = [&](int source) { return source < static_cast<int>(type_->getNumElements()); };
    if (!shuffle || !all_of(shuffle->getShuffleMask(), isOwn) ||
        shuffle->getShuffleMask().size() >= type_->getNumElements())
      return nullptr;
    // A whole vector of three is loaded with its padding, and is cheaper to check so.
    if (shuffle->isIdentityWithExtract() && shuffle->getShuffleMask().size() == 3) {
      const auto* address = dyn_cast<GEPOperator>(load_.getPointerOperand());
      if (address && address->getResultElementType() == shuffle->getType()) return nullptr;
      return builder_.CreateAlignedLoad(shuffle->getType(), load_.getPointerOperand(), load_.getAlign(),
                                        load_.isVolatile());
    }
    Value* vector = PoisonValue::get(shuffle->getType());
    for (auto [lane, source] : enumerate(shuffle->getShuffleMask()))
      if (static_cast<unsigned>(source) < type_->getNumElements())
        vector = builder_.CreateInsertElement(vector, get(builder_.getInt64(source)), lane);
    return vector;
  }

  LoadInst& load_;
  FixedVectorType* type_;
  Instruction& user_;
  IRBuilder<> builder_;
};

/// Work-items that store the same vector of three must store the same padding too, or they would seem to race.
void zeroPadding(StoreInst& store) {
  auto* padded = dyn_cast<ShuffleVectorInst>(store.getValueOperand());
  if (!padded || !isa<UndefValue>(padded->getOperand(1)) || padded->getShuffleMask().size() != 4) return;
  Type* three = padded->getOperand(0)->getType();
  if (cast<FixedVectorType>(three)->getNumElements() != 3 ||
      padded->getShuffleMask().drop_back() != ArrayRef{0, 1, 2} ||
      !is_contained({PoisonMaskElem, 3}, padded->getMaskValue(3)))
    return;
  padded->setOperand(1, Constant::getNullValue(three));
  padded->setShuffleMask({0, 1, 2, 3});
}

}  // namespace

void splitComponentAccesses(Function& function) {
  splitComponentStores(function);
  for (Instruction& each : instructions(function))
    if (auto* store = dyn_cast<StoreInst>(&each); store && store->getPointerAddressSpace() != PrivateSpace)
      zeroPadding(*store);
  SmallVector<LoadInst*> loads;
  for (Instruction& each : instructions(function))
    if (auto* load = dyn_cast<LoadInst>(&each); load && load->getPointerAddressSpace() != PrivateSpace &&
                                                load->getType()->isVectorTy() &&
                                                load->getType()->getScalarSizeInBits() >= 8)
      loads.push_back(load);
  for (LoadInst* load : loads) {
    if (load->use_empty())
      load->eraseFromParent();
    else if (load->hasOneUser())
      Components(*load).split();
  }
}

}  // namespace weft::compiler::checks
