// The fallback that makes the widener total.

#include <llvm/Analysis/ValueTracking.h>

#include "compiler/ir/atomics.h"
#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned mostUnrolledLanes = 16;
constexpr unsigned mostPrefetchedLanes = 32;
constexpr unsigned mostLanesPerStep = 4;

/// Stack memory through which a loop reads or writes the lanes of a wide value.
class LaneBuffer {
 public:
  LaneBuffer(IRBuilderBase& builder, Type* wide) : builder_(builder), wide_(wide), stored_(wide) {
    // A vector of odd-sized integers is packed in memory, so its elements have no addresses.
    if (wide->isIntOrIntVectorTy())
      stored_ = wide->getWithNewBitWidth(std::max(8u, llvm::bit_ceil(wide->getScalarSizeInBits())));
    memory_ = createEntryAlloca(*builder.GetInsertBlock()->getParent(), stored_, "lanes");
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

Value* unrolled(Widener& widener, Instruction& instruction, Type* resultType) {
  IRBuilderBase& builder = widener.builder();
  Value* wide = resultType ? PoisonValue::get(resultType) : nullptr;
  for (const unsigned lane : seq(widener.width())) {
    const auto operands = map_range(instruction.operands(), [&](Value* each) { return widener.laneOf(each, lane); });
    Value* result = widener.copy(instruction, to_vector(operands));
    if (!resultType) continue;
    wide = resultType->isVectorTy() ? builder.CreateInsertElement(wide, result, lane)
                                    : builder.CreateInsertValue(wide, result, lane);
  }
  return wide;
}

Value* looped(Widener& widener, Instruction& instruction, Type* resultType, unsigned lanesPerStep) {
  Values wide;
  for (Value* operand : instruction.operands())
    if (!widener.shapes().isUniform(operand)) wide.push_back(widener.wideOf(operand));
  const auto inLane = [&](ArrayRef<Value*> lanes) {
    Values operands;
    for (Value* operand : instruction.operands())
      operands.push_back(widener.shapes().isUniform(operand) ? widener.firstOf(operand) : lanes.consume_front());
    return widener.copy(instruction, operands);
  };
  return loopOverLanes(widener, widener.mask(), wide, resultType, inLane, lanesPerStep);
}

bool isScatteredUpdate(Widener& widener, Instruction& instruction) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) &&
         !widener.shapes()(instruction.getOperand(0)).followsFirstLane();
}

/// Zen 4 overlooks that a register has changed when the new value comes out of a vector. It takes each lane's load for
/// one of what the lane before stored, and recovering costs twenty times the update. So the addresses go through
/// memory, and a loop of at least two steps keeps LLVM from undoing that.
Value* unlockedUpdates(Widener& widener, Instruction& update, Type* resultType) {
  return looped(widener, update, resultType, std::min(widener.width() / 2, mostLanesPerStep));
}

/// A locked instruction waits for its cache line alone. Asked for beforehand, the lanes' lines travel side by side.
void prefetchLockedLines(Widener& widener, Instruction& update) {
  if (widener.isDraft() || widener.width() > mostPrefetchedLanes) return;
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

Value* loopOverLanes(Widener& widener, Value* mask, ArrayRef<Value*> wide, Type* resultType,
                     function_ref<Value*(ArrayRef<Value*>)> body, unsigned lanesPerStep) {
  IRBuilderBase& builder = widener.builder();
  SmallVector<LaneBuffer> inputs;
  for (Value* value : wide) inputs.emplace_back(builder, value->getType()).write(value);
  std::optional<LaneBuffer> output;
  if (resultType) output.emplace(builder, resultType);

  const auto visit = [&](Value* lane) {
    Value* result = body(to_vector(map_range(inputs, [&](LaneBuffer& input) { return input.read(lane); })));
    if (output) output->write(lane, result);
  };
  mask ? forActiveLanes(builder, mask, visit) : forAllLanes(builder, widener.width(), lanesPerStep, visit);
  return output ? output->read() : nullptr;
}

void repeatPerLane(Widener& widener, Instruction& instruction) {
  Type* resultType = instruction.use_empty() ? nullptr : widener.wideType(instruction.getType());
  const bool harmless = !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
  if (!harmless)
    widener.note(instruction, Twine("lane by lane: ") + instruction.getOpcodeName() + " has no vector form");
  if (isScatteredUpdate(widener, instruction) && widener.width() > 1) {
    if (needsNoLock(instruction))
      return widener.defineWide(instruction, unlockedUpdates(widener, instruction, resultType));
    prefetchLockedLines(widener, instruction);
  }
  const bool unroll =
      harmless || (!widener.mask() && !isa<CallInst>(instruction) && widener.width() <= mostUnrolledLanes);
  widener.defineWide(instruction,
                     unroll ? unrolled(widener, instruction, resultType) : looped(widener, instruction, resultType, 1));
}

}  // namespace weft::compiler
