#include "compiler/checks/changed_cells.h"

#include <llvm/ADT/Sequence.h>

#include "compiler/checks/shadow_types.h"
#include "weft/check_abi.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

/// The cells from this one on share a bit.
constexpr uint64_t lastBit = 63;

/// The cells in which `bits`, which lie at `offset` in the access, are not all zero.
Value* cellsWithBits(Emitter& emitter, Value* bits, uint64_t offset, unsigned cellShift) {
  const DataLayout& layout = emitter.function().getDataLayout();
  Value* mask = emitter.getInt64(0);
  const auto addPart = [&](Value* part, uint64_t at) {
    mask = emitter.CreateOr(cellsWithBits(emitter, part, offset + at, cellShift), mask);
  };
  Type* type = bits->getType();
  if (auto* vector = dyn_cast<FixedVectorType>(type)) {
    for (const unsigned index : seq(vector->getNumElements()))
      addPart(emitter.CreateExtractElement(bits, index), index * vector->getScalarSizeInBits() / 8);
  } else if (auto* record = dyn_cast<StructType>(type)) {
    for (const unsigned index : seq(record->getNumElements()))
      addPart(emitter.CreateExtractValue(bits, index), layout.getStructLayout(record)->getElementOffset(index));
  } else if (auto* array = dyn_cast<ArrayType>(type)) {
    for (const unsigned index : seq<unsigned>(array->getNumElements()))
      addPart(emitter.CreateExtractValue(bits, index), index * layout.getTypeAllocSize(array->getElementType()));
  } else {
    const unsigned width = type->getIntegerBitWidth();
    for (unsigned begin = 0, end = 0; begin < width; begin = end) {
      const uint64_t cell = (offset + begin / 8) >> cellShift;
      end = std::min<uint64_t>(width, 8 * (((cell + 1) << cellShift) - offset));
      Value* isSet = emitter.CreateIsNotNull(emitter.CreateAnd(bits, APInt::getBitsSet(width, begin, end)));
      Value* bit = emitter.CreateShl(emitter.CreateZExt(isSet, mask->getType()), std::min(cell, lastBit));
      mask = emitter.CreateOr(bit, mask);
    }
  }
  return mask;
}

}  // namespace

Value* changedCells(Emitter& emitter, const Access& write, unsigned cellShift) {
  Value* address = emitter.CreatePtrAdd(write.pointer, emitter.stateField(offsetof(CheckState, zero)));
  Value* present = bitsOf(emitter, emitter.loadShadow(write.type, address, 1));
  Value* stored = bitsOf(emitter, emitter.CreateFreeze(write.stored));
  return cellsWithBits(emitter, difference(emitter, present, stored), 0, cellShift);
}

Value* hasCell(Emitter& emitter, Value* mask, Value* index) {
  Value* bit = emitter.CreateBinaryIntrinsic(Intrinsic::umin, index, emitter.getInt64(lastBit));
  return emitter.CreateTrunc(emitter.CreateLShr(mask, bit), emitter.getInt1Ty());
}

}  // namespace weft::compiler::checks
