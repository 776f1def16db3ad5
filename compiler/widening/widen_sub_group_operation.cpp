// A region with sub-group operations runs at the sub-group's size, so a sub-group is one vector.

#include "compiler/ir/primitives.h"
#include "compiler/widening/lanes.h"
#include "compiler/widening/tables.h"
#include "compiler/widening/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

unsigned constantArgument(const CallInst& call, unsigned index) {
  const auto* constant = dyn_cast<ConstantInt>(call.getArgOperand(index));
  return constant ? constant->getZExtValue() : 0;
}

void widenBallot(Widener& widener, CallInst& call) {
  IRBuilderBase& builder = widener.builder();
  Value* votes = builder.CreateFreeze(widener.wideOf(call.getArgOperand(0)));
  if (Value* mask = widener.mask()) votes = builder.CreateAnd(mask, votes);
  widener.defineUniform(call, builder.CreateZExt(maskBits(builder, votes), call.getType()));
}

void widenShuffle(Widener& widener, CallInst& call) {
  IRBuilderBase& builder = widener.builder();
  Value* values = builder.CreateFreeze(widener.wideOf(call.getArgOperand(0)));
  Value* source = call.getArgOperand(1);
  if (widener.shapes().isUniform(source)) {
    Value* lane = builder.CreateAnd(widener.firstOf(source), widener.width() - 1);
    return widener.defineUniform(call, builder.CreateExtractElement(values, lane));
  }
  Value* sources = builder.CreateAnd(widener.wideOf(source), widener.width() - 1);
  if (widener.target().costs.lookUp != unavailable) {
    Value* offsets = builder.CreateShl(sources, Log2_32(call.getType()->getScalarSizeInBits() / 8));
    return widener.defineWide(call, lookUpInVector(builder, widener.target(), values, offsets));
  }
  // x86's back end knows this pattern as a variable permutation.
  Value* result = PoisonValue::get(values->getType());
  for (const unsigned lane : seq(widener.width()))
    result = builder.CreateInsertElement(
        result, builder.CreateExtractElement(values, builder.CreateExtractElement(sources, lane)), lane);
  widener.defineWide(call, result);
}

void widenCombine(Widener& widener, CallInst& call) {
  const unsigned cluster = constantArgument(call, 3);
  Value* folded = foldLanes(widener.builder(), static_cast<LaneOperation>(constantArgument(call, 1)),
                            static_cast<LaneFold>(constantArgument(call, 2)),
                            cluster ? std::min(cluster, widener.width()) : widener.width(),
                            widener.wideOf(call.getArgOperand(0)), widener.mask());
  if (widener.shapes().isUniform(&call))
    widener.defineUniform(call, widener.builder().CreateExtractElement(folded, uint64_t{0}));
  else
    widener.defineWide(call, folded);
}

}  // namespace

void widenSubGroupOperation(Widener& widener, CallInst& call) {
  switch (primitiveCalledBy(call)) {
    case Primitive::SubGroupBallot:
      return widenBallot(widener, call);
    case Primitive::SubGroupShuffle:
      return widenShuffle(widener, call);
    case Primitive::SubGroupCombine:
      return widenCombine(widener, call);
    default:
      return;  // Lanes in lock step need no barrier.
  }
}

}  // namespace weft::compiler
