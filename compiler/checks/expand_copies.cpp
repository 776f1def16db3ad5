#include <numeric>

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "compiler/checks/markers.h"
#include "compiler/checks/preparation.h"
#include "compiler/lowering/lowering.h"
#include "compiler/target/budgets.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

/// In a longer copy, any byte may be padding.
constexpr uint64_t mostMappedUnits = 1 << 16;

/// A union is a struct of one of its members, and SPIR-V's structs have no names.
bool mayBeUnion(const StructType& record) {
  return record.hasName() ? record.getName().starts_with("union.") : record.getNumElements() == 1;
}

/// Which bytes of a union count depends on its last use, so none does.
void addSignificantBytes(Type* type, uint64_t offset, const DataLayout& layout, BitVector& bytes) {
  if (auto* record = dyn_cast<StructType>(type)) {
    if (mayBeUnion(*record)) return;
    for (auto [index, member] : enumerate(record->elements())) {
      // Clang spells out as bytes the padding before an over-aligned member, and that at the end of such a struct.
      const uint64_t start = layout.getStructLayout(record)->getElementOffset(index);
      const bool mayBePadding = member->isArrayTy()
                                    ? member->getArrayElementType()->isIntegerTy(8)
                                    : member->isIntegerTy(8) && start + 1 == layout.getTypeAllocSize(record);
      if (!mayBePadding) addSignificantBytes(member, offset + start, layout, bytes);
    }
  } else if (auto* array = dyn_cast<ArrayType>(type)) {
    for (const uint64_t index : seq(array->getNumElements()))
      addSignificantBytes(array->getElementType(), offset + index * layout.getTypeAllocSize(array->getElementType()),
                          layout, bytes);
  } else {
    bytes.set(offset, offset + layout.getTypeStoreSize(type));
  }
}

Type* pointeeOf(Value* pointer) {
  while (auto* cast = dyn_cast<AddrSpaceCastOperator>(pointer)) pointer = cast->getPointerOperand();
  if (const auto* variable = dyn_cast<AllocaInst>(pointer)) return variable->getAllocatedType();
  const auto* address = dyn_cast<GEPOperator>(pointer);
  return address ? address->getResultElementType() : nullptr;
}

/// The bytes of a copy that are certainly no padding. If the type tells of none, the first is taken for one.
BitVector significantBytesOf(const MemTransferInst& copy, uint64_t length) {
  BitVector bytes(length);
  const DataLayout& layout = copy.getDataLayout();
  for (Value* pointer : {copy.getRawSource(), copy.getRawDest()})
    if (Type* type = pointeeOf(pointer); type && layout.getTypeAllocSize(type) == length)
      addSignificantBytes(type, 0, layout, bytes);
  if (bytes.none()) bytes.set(0);
  return bytes;
}

class Expansion {
 public:
  explicit Expansion(MemIntrinsic& call) : call_(call), copy_(dyn_cast<MemTransferInst>(&call)), builder_(&call) {
    const std::optional<APInt> length = call.getLengthInBytes();
    const Align claimed(std::min<uint64_t>(numberOn(call, alignmentMetadata).value_or(1), 4));
    unit_ = length ? commonAlignment(claimed, length->getZExtValue()) : isAsynchronous() ? claimed : Align(1);
  }

  void run() {
    Value* count = builder_.CreateLShr(builder_.CreateZExt(call_.getLength(), builder_.getInt64Ty()), Log2(unit_));
    const auto* known = dyn_cast<ConstantInt>(count);
    const bool isMapped = known && known->getValue().ule(mostMappedUnits);
    const SmallVector<uint64_t> masks = significantBitsOfUnits(isMapped ? known->getZExtValue() : 0);
    if (isMapped && masks.size() <= budget::unrolledCopy) {
      for (auto [index, mask] : enumerate(masks)) move(builder_.getInt64(index), mask);
    } else {
      loop(count, isMapped ? std::reduce(masks.begin(), masks.end(), UINT64_MAX, std::bit_and()) : 0);
    }
    call_.eraseFromParent();
  }

 private:
  bool isAsynchronous() const { return call_.hasMetadata(asynchronousMetadata); }
  IntegerType* type() { return builder_.getIntNTy(8 * unit_.value()); }

  template <class Access>
  Access* described(Access* access) {
    setNumber(*access, alignmentMetadata, unit_.value());
    access->setMetadata(asynchronousMetadata, call_.getMetadata(asynchronousMetadata));
    return access;
  }

  void move(Value* index, uint64_t significant) {
    const auto at = [&](Value* pointer) { return builder_.CreateGEP(type(), pointer, index); };
    Value* value = copy_ ? described(builder_.CreateAlignedLoad(type(), at(copy_->getRawSource()), unit_))
                         : builder_.CreateMul(builder_.CreateZExt(cast<MemSetInst>(call_).getValue(), type()),
                                              builder_.getInt(APInt::getSplat(type()->getBitWidth(), APInt(8, 1))));
    StoreInst* store = described(builder_.CreateAlignedStore(value, at(call_.getRawDest()), unit_));
    if (isAsynchronous())
      store->setMetadata(significantMetadata, call_.getMetadata(significantMetadata));
    else if (copy_)
      setNumber(*store, significantMetadata, significant);
  }

  SmallVector<uint64_t> significantBitsOfUnits(uint64_t count) const {
    const uint64_t bytes = unit_.value();
    const BitVector significant = copy_ && count ? significantBytesOf(*copy_, count * bytes) : BitVector(count * bytes);
    SmallVector<uint64_t> masks(count);
    for (auto [index, mask] : enumerate(masks))
      for (const uint64_t byte : seq(bytes)) mask |= significant[index * bytes + byte] ? uint64_t{0xff} << 8 * byte : 0;
    return masks;
  }

  void loop(Value* count, uint64_t significant) {
    Instruction* any = SplitBlockAndInsertIfThen(builder_.CreateIsNotNull(count), call_.getIterator(), false);
    const auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, any->getIterator());
    builder_.SetInsertPoint(body);
    builder_.SetCurrentDebugLocation(call_.getDebugLoc());
    move(index, significant);
  }

  MemIntrinsic& call_;
  MemTransferInst* copy_;
  IRBuilder<> builder_;
  Align unit_;
};

}  // namespace

void expandCopies(Function& function) {
  for (Instruction* each : to_vector(make_pointer_range(instructions(function))))
    if (isa<MemCpyInst, MemSetInst>(each)) Expansion(cast<MemIntrinsic>(*each)).run();
  expandMemoryIntrinsics(function);
}

}  // namespace weft::compiler::checks
