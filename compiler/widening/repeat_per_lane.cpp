// The fallback that makes the widener total.

#include <llvm/Analysis/ValueTracking.h>

#include "compiler/ir/atomics.h"
#include "compiler/target/budgets.h"
#include "compiler/widening/lanes.h"
#include "compiler/widening/wide_values.h"
#include "compiler/widening/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Stack memory through which a loop reads or writes the lanes of a wide value.
class LaneBuffer {
 public:
  LaneBuffer(IRBuilderBase& builder, Type* wide) : builder_(builder), wide_(wide), stored_(wide) {
    // A vector of odd-sized integers is packed in memory, so its elements have no addresses.
    if (wide->isIntOrIntVectorTy())
      stored_ = wide->getWithNewBitWidth(std::max(8u, llvm::bit_ceil(wide->getScalarSizeInBits())));
    memory_ = createTemporary(builder, stored_, "lanes");
  }

  void write(Value* wide) { builder_.CreateStore(convert(wide, stored_), memory_); }
  Value* read() { return convert(builder_.CreateLoad(stored_, memory_), wide_); }
  void write(Value* lane, Value* value) { builder_.CreateStore(convert(value, elementOf(stored_)), addressOf(lane)); }
  Value* read(Value* lane) {
    return convert(builder_.CreateLoad(elementOf(stored_), addressOf(lane)), elementOf(wide_));
  }

 private:
  static Type* elementOf(Type* wide) { return wide->getContainedType(0); }
  Value* addressOf(Value* lane) { return builder_.CreateInBoundsGEP(elementOf(stored_), memory_, lane); }
  Value* convert(Value* value, Type* type) {
    return value->getType() == type ? value : builder_.CreateZExtOrTrunc(value, type);
  }

  IRBuilderBase& builder_;
  Type* wide_;
  Type* stored_;
  AllocaInst* memory_;
};

/// Repeats `step`, which gives the counter's next value, until that is zero.
void countDown(IRBuilderBase& builder, Value* start, function_ref<Value*(Value*)> step) {
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = appendBlock(builder, "lane");
  BasicBlock* after = appendBlock(builder, "lanes.done");
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode* left = builder.CreatePHI(start->getType(), 2, "left");
  Value* rest = step(left);
  left->addIncoming(start, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateIsNull(rest), after, loop);
  builder.SetInsertPoint(after);
}

void forActiveLanes(IRBuilderBase& builder, Value* mask, function_ref<void(Value*)> visit) {
  countDown(builder, builder.CreateZExt(maskBits(builder, mask), builder.getInt64Ty()), [&](Value* left) {
    visit(builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue()));
    return builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  });
}

void forAllLanes(IRBuilderBase& builder, unsigned width, unsigned lanesPerStep, function_ref<void(Value*)> visit) {
  countDown(builder, builder.getInt64(width), [&](Value* left) {
    for (const unsigned lane : seq(lanesPerStep)) visit(builder.CreateSub(builder.getInt64(width + lane), left));
    return builder.CreateSub(left, builder.getInt64(lanesPerStep));
  });
}

/// The vectors that make up an instruction's wide result, if that is used.
Value* wideResult(Widener& widener, Instruction& instruction, ArrayRef<Value*> leaves) {
  Type* type = instruction.getType();
  return instruction.use_empty() ? nullptr : fromLeaves(widener.builder(), widener.wideType(type), type, leaves);
}

SmallVector<Type*> usedLeafTypes(const Instruction& instruction) {
  return instruction.use_empty() ? SmallVector<Type*>() : leafTypesOf(instruction.getType());
}

Values emitForLane(Widener& widener, Instruction& instruction, ArrayRef<Value*> operands) {
  Value* result = widener.copy(instruction, operands);
  return instruction.use_empty() ? Values() : leavesOf(widener.builder(), result, result->getType());
}

Value* unrolled(Widener& widener, Instruction& instruction) {
  Values vectors;
  for (Type* type : usedLeafTypes(instruction)) vectors.push_back(PoisonValue::get(widener.wideType(type)));
  for (const unsigned lane : seq(widener.width())) {
    const Values operands(map_range(instruction.operands(), [&](Value* each) { return widener.laneOf(each, lane); }));
    for (auto [vector, leaf] : zip_equal(vectors, emitForLane(widener, instruction, operands)))
      vector = widener.builder().CreateInsertElement(vector, leaf, lane);
  }
  return wideResult(widener, instruction, vectors);
}

Value* looped(Widener& widener, Instruction& instruction, unsigned lanesPerStep) {
  IRBuilderBase& builder = widener.builder();
  Values vectors;
  for (Value* operand : instruction.operands())
    if (!widener.shapes().isUniform(operand))
      vectors.append(leavesOf(builder, widener.wideOf(operand), operand->getType()));
  const auto inLane = [&](ArrayRef<Value*> leaves) {
    Values operands;
    for (Value* operand : instruction.operands()) {
      Type* type = operand->getType();
      operands.push_back(widener.shapes().isUniform(operand) ? widener.firstOf(operand)
                                                             : fromLeaves(builder, type, type, leaves));
    }
    return emitForLane(widener, instruction, operands);
  };
  return wideResult(widener, instruction,
                    loopOverLanes(widener, widener.mask(), vectors, usedLeafTypes(instruction), inLane, lanesPerStep));
}

bool isScatteredUpdate(Widener& widener, Instruction& instruction) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
         !widener.shapes()(instruction.getOperand(0)).followsFirstLane();
}

/// Zen 4 overlooks that a register has changed when the new value comes out of a vector. It takes each lane's load for
/// one of what the lane before stored, and recovering costs twenty times the update. So the addresses go through
/// memory, and a loop of at least two steps keeps LLVM from undoing that.
Value* unlockedUpdates(Widener& widener, Instruction& update) {
  constexpr unsigned mostLanesPerStep = 4;
  return looped(widener, update, std::min(widener.width() / 2, mostLanesPerStep));
}

/// A locked instruction waits for its cache line alone. Asked for beforehand, the lanes' lines travel side by side.
void prefetchLockedLines(Widener& widener, Instruction& update) {
  if (!widener.mayUnrollLanes() || widener.width() > budget::unrolledAccessLanes) return;
  Value* pointer = update.getOperand(0);
  IRBuilderBase& builder = widener.builder();
  Value* forWriting = builder.getInt32(1);
  Value* keptNear = builder.getInt32(3);
  Value* asData = builder.getInt32(1);
  for (const unsigned lane : seq(widener.width()))
    builder.CreateIntrinsic(Intrinsic::prefetch, pointer->getType(),
                            {builder.CreateFreeze(widener.laneOf(pointer, lane)), forWriting, keptNear, asData});
}

}  // namespace

Values loopOverLanes(Widener& widener, Value* mask, ArrayRef<Value*> vectors, ArrayRef<Type*> resultTypes,
                     function_ref<Values(ArrayRef<Value*>)> body, unsigned lanesPerStep) {
  IRBuilderBase& builder = widener.builder();
  SmallVector<LaneBuffer> inputs, outputs;
  for (Value* vector : vectors) inputs.emplace_back(builder, vector->getType()).write(vector);
  for (Type* type : resultTypes) outputs.emplace_back(builder, widener.wideType(type));

  const auto visit = [&](Value* lane) {
    const Values results = body(to_vector(map_range(inputs, [&](LaneBuffer& input) { return input.read(lane); })));
    for (auto [output, result] : zip_equal(outputs, results)) output.write(lane, result);
  };
  mask ? forActiveLanes(builder, mask, visit) : forAllLanes(builder, widener.width(), lanesPerStep, visit);
  return Values(map_range(outputs, [](LaneBuffer& output) { return output.read(); }));
}

void repeatPerLane(Widener& widener, Instruction& instruction) {
  const bool harmless = !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
  if (const auto* call = dyn_cast<CallInst>(&instruction); call && call->hasFnAttr(Attribute::Cold))
    widener.note(instruction, "lane by lane for rare inputs only, such as huge angles");
  else if (!harmless)
    widener.note(instruction, Twine("lane by lane: ") + instruction.getOpcodeName() + " has no vector form");
  if (isScatteredUpdate(widener, instruction) && widener.width() > 1) {
    if (needsNoLock(instruction)) return widener.defineWide(instruction, unlockedUpdates(widener, instruction));
    prefetchLockedLines(widener, instruction);
  }
  const bool unroll = harmless || (widener.mayUnrollLanes() && !widener.mask() && !isa<CallInst>(instruction) &&
                                   widener.width() <= budget::unrolledLanes);
  widener.defineWide(instruction, unroll ? unrolled(widener, instruction) : looped(widener, instruction, 1));
}

}  // namespace weft::compiler
