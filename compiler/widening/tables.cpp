#include "compiler/widening/tables.h"

#include "compiler/ir/control_flow.h"
#include "compiler/ir/vectors.h"
#include "compiler/target/special_instructions.h"

namespace weft::compiler {
using namespace llvm;
namespace {

Value* asBytes(IRBuilderBase& builder, Value* vector) {
  return builder.CreateBitCast(
      vector, FixedVectorType::get(builder.getInt8Ty(), vector->getType()->getPrimitiveSizeInBits() / 8));
}

/// Each byte of the result has an index of its own: the low byte of its element's offset, plus its place in the
/// element.
Value* byteByByte(IRBuilderBase& builder, ArrayRef<Value*> registers, Value* offsets, Type* element) {
  const int size = static_cast<int>(element->getScalarSizeInBits() / 8);
  const int offsetBytes = static_cast<int>(offsets->getType()->getScalarSizeInBits() / 8);
  const unsigned count = laneCount(offsets) * size;
  Value* indices = asBytes(builder, builder.CreateFreeze(offsets));
  indices = shuffle(builder, indices, indices, count, [&](int byte) { return byte / size * offsetBytes; });
  const auto places = to_vector(map_range(seq(count), [&](unsigned byte) -> uint8_t { return byte % size; }));
  indices = builder.CreateAdd(indices, ConstantDataVector::get(builder.getContext(), places));
  Value* bytes = inPieces(builder, indices, laneCount(registers.front()),
                          [&](Value* piece) { return lookUpBytes(builder, registers, builder.CreateFreeze(piece)); });
  return builder.CreateBitCast(bytes, offsets->getType()->getWithNewType(element));
}

}  // namespace

Value* lookUpInVector(IRBuilderBase& builder, const TargetInfo& target, Value* table, Value* offsets) {
  const unsigned registerBytes = target.vectorBits / 8;
  Value* bytes = asBytes(builder, table);
  Values registers;
  for (unsigned first = 0; first < laneCount(bytes); first += registerBytes)
    registers.push_back(builder.CreateFreeze(slice(builder, bytes, first, registerBytes)));
  return byteByByte(builder, registers, offsets, table->getType()->getScalarType());
}

Value* lookUp(IRBuilderBase& builder, const TargetInfo& target, Value* table, uint64_t bytes, Value* offsets,
              Type* element) {
  constexpr unsigned wordBytes = 4;
  const unsigned registerBytes = target.vectorBits / 8;
  const unsigned lanes = target.wordsPerRegister();
  Values registers;
  for (uint64_t start = 0; start < bytes; start += registerBytes) {
    auto* type = FixedVectorType::get(builder.getInt8Ty(), std::min<uint64_t>(bytes - start, registerBytes));
    Value* loaded = builder.CreateAlignedLoad(type, builder.CreatePtrAdd(table, builder.getInt64(start)), Align(1));
    const int length = static_cast<int>(type->getNumElements());
    Value* padded = shuffle(builder, loaded, Constant::getNullValue(type), registerBytes,
                            [&](int lane) { return std::min(lane, length); });
    registers.push_back(target.permutedWords
                            ? builder.CreateBitCast(padded, FixedVectorType::get(builder.getInt32Ty(), lanes))
                            : padded);
  }
  if (!target.permutedWords) return byteByByte(builder, registers, offsets, element);

  Value* words = inPieces(builder, offsets, lanes, [&](Value* piece) {
    Value* indices = builder.CreateLShr(builder.CreateFreeze(piece), Log2_32(wordBytes));
    const size_t together = target.permutedWords / lanes;
    Values choices;
    for (size_t first = 0; first < registers.size(); first += together)
      choices.push_back(permuteWords(builder, ArrayRef(registers).drop_front(first).take_front(together), indices));
    // Each further bit of the index halves the choices.
    for (unsigned bit = target.permutedWords; choices.size() > 1; bit *= 2) {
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
