#include "compiler/vectorizer/tables.h"

#include <llvm/Support/KnownBits.h>

#include "compiler/backend/special_instructions.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/control_flow.h"
#include "compiler/ir/vectors.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned wordBytes = 4;
/// Past this many permutations, and the blends between them, a gather is as fast.
constexpr unsigned mostPermutations = 8;

KnownBits knownBitsOf(const Value* offset) {
  return computeKnownBits(offset, cast<Instruction>(offset)->getDataLayout());
}

/// The size of a variable, or 0.
uint64_t sizeOf(const Compilation& compilation, const Value* pointer) {
  for (const Placeholder& placeholder : compilation.placeholders)
    if (placeholder.variable == pointer) return placeholder.kind == Placeholder::Kind::PerItem ? 0 : placeholder.bytes;
  const auto* variable = dyn_cast<GlobalVariable>(pointer);
  return variable ? variable->getDataLayout().getTypeAllocSize(variable->getValueType()).getFixedValue() : 0;
}

/// Sums of constants and of values with known bits, as narrowOffsets writes them.
ConstantRange rangeOf(const Value* offset, unsigned depth = 4) {
  if (const auto* constant = dyn_cast<ConstantInt>(offset)) return constant->getValue();
  if (!isa<Instruction>(offset)) return ConstantRange::getFull(32);
  const auto* sum = depth ? dyn_cast<AddOperator>(offset) : nullptr;
  const ConstantRange byBits = ConstantRange::fromKnownBits(knownBitsOf(offset), true);
  return sum ? byBits.intersectWith(rangeOf(sum->getOperand(0), depth - 1).add(rangeOf(sum->getOperand(1), depth - 1)))
             : byBits;
}

}  // namespace

uint64_t largestTableBytes(const Capabilities& machine) {
  return uint64_t{mostPermutations} * machine.permutedWords * wordBytes;
}

uint64_t knownAlignmentOf(const Value* offset) {
  return isa<Instruction>(offset) ? uint64_t{1} << knownBitsOf(offset).countMinTrailingZeros() : 1;
}

std::optional<Table> findTable(const Compilation& compilation, const LoadInst& load, const Value* offset) {
  const uint64_t elementBytes = load.getDataLayout().getTypeStoreSize(load.getType());
  if (elementBytes > wordBytes || load.isVolatile() || knownAlignmentOf(offset) < elementBytes) return std::nullopt;
  const ConstantRange range = rangeOf(offset);
  if (range.isEmptySet()) return std::nullopt;
  int64_t start = range.getSignedMin().getSExtValue() & -static_cast<int64_t>(elementBytes);
  int64_t end = (range.getSignedMax().getSExtValue() | static_cast<int64_t>(elementBytes - 1)) + 1;
  const auto size = static_cast<int64_t>(sizeOf(compilation, cast<User>(load.getPointerOperand())->getOperand(0)));
  if (size) std::tie(start, end) = std::pair(std::max<int64_t>(start, 0), std::min(end, size));
  if (start >= end || static_cast<uint64_t>(end - start) > largestTableBytes(compilation.machine.capabilities()))
    return std::nullopt;
  return Table{start, static_cast<uint64_t>(end - start), size != 0 || load.getPointerAddressSpace() == LocalSpace};
}

Value* lookUp(IRBuilderBase& builder, const Capabilities& machine, Value* table, uint64_t bytes, Value* offsets,
              Type* element) {
  const unsigned registerBytes = machine.vectorBits / 8;
  const unsigned lanes = machine.wordsPerRegister();
  Values registers;
  for (uint64_t start = 0; start < bytes; start += registerBytes) {
    auto* type = FixedVectorType::get(builder.getInt8Ty(), std::min<uint64_t>(bytes - start, registerBytes));
    Value* loaded = builder.CreateAlignedLoad(type, builder.CreatePtrAdd(table, builder.getInt64(start)), Align(1));
    const int length = static_cast<int>(type->getNumElements());
    Value* padded = shuffle(builder, loaded, Constant::getNullValue(type), registerBytes,
                            [&](int lane) { return std::min(lane, length); });
    registers.push_back(builder.CreateBitCast(padded, FixedVectorType::get(builder.getInt32Ty(), lanes)));
  }

  Value* words = inPieces(builder, offsets, lanes, [&](Value* piece) {
    Value* indices = builder.CreateLShr(builder.CreateFreeze(piece), Log2_32(wordBytes));
    const size_t together = machine.permutedWords / lanes;
    Values choices;
    for (size_t first = 0; first < registers.size(); first += together)
      choices.push_back(permuteWords(builder, ArrayRef(registers).drop_front(first).take_front(together), indices));
    // Each further bit of the index halves the choices.
    for (unsigned bit = machine.permutedWords; choices.size() > 1; bit *= 2) {
      Value* upper = builder.CreateIsNotNull(builder.CreateAnd(indices, bit));
      for (size_t pair = 0; pair < choices.size(); pair += 2)
        choices[pair / 2] =
            pair + 1 < choices.size() ? builder.CreateSelect(upper, choices[pair + 1], choices[pair]) : choices[pair];
      choices.truncate(divideCeil(choices.size(), 2));
    }
    return choices.front();
  });

  const unsigned bits = element->getScalarSizeInBits();
  if (bits < 32)
    words =
        builder.CreateTrunc(builder.CreateLShr(words, builder.CreateShl(builder.CreateAnd(offsets, wordBytes - 1), 3)),
                            words->getType()->getWithNewBitWidth(bits));
  return builder.CreateBitCast(words, words->getType()->getWithNewType(element));
}

}  // namespace weft::compiler
