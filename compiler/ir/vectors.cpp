#include "compiler/ir/vectors.h"

#include <llvm/Analysis/VectorUtils.h>

namespace weft::compiler {
using namespace llvm;

unsigned laneCount(const Value* vector) { return cast<FixedVectorType>(vector->getType())->getNumElements(); }

Value* shuffle(IRBuilderBase& builder, Value* a, Value* b, unsigned count, function_ref<int(int)> source) {
  return builder.CreateShuffleVector(a, b, to_vector(map_range(seq<int>(count), source)));
}

Value* slice(IRBuilderBase& builder, Value* vector, unsigned first, unsigned count) {
  const unsigned length = laneCount(vector);
  return shuffle(builder, vector, PoisonValue::get(vector->getType()), count,
                 [&](int lane) { return first + lane < length ? static_cast<int>(first + lane) : PoisonMaskElem; });
}

Value* concatenate(IRBuilderBase& builder, ArrayRef<Value*> vectors) {
  return vectors.size() == 1 ? vectors.front() : concatenateVectors(builder, vectors);
}

Value* inPieces(IRBuilderBase& builder, Value* vector, unsigned lanes, function_ref<Value*(Value*)> operation) {
  SmallVector<Value*> pieces;
  for (unsigned first = 0; first < laneCount(vector); first += lanes)
    pieces.push_back(operation(slice(builder, vector, first, lanes)));
  return slice(builder, concatenate(builder, pieces), 0, laneCount(vector));
}

}  // namespace weft::compiler
