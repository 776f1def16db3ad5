// The fallback that makes the widener total.

#include <llvm/Analysis/ValueTracking.h>

#include "compiler/ir/atomics.h"
#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr unsigned mostPrefetchedLanes = 32;

/// A loop over the lanes costs as much as an update that needs no lock, so more of those are worth their code.
unsigned mostUnrolledLanes(Instruction& instruction) {
  return isa<AtomicRMWInst>(instruction) && needsNoLock(instruction) ? 32 : 16;
}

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

Value* looped(Widener& widener, Instruction& instruction, Type* resultType) {
  Values wide;
  for (Value* operand : instruction.operands())
    if (!widener.shapes().isUniform(operand)) wide.push_back(widener.wideOf(operand));
  return loopOverLanes(widener, widener.mask(), wide, resultType, [&](ArrayRef<Value*> lanes) {
    Values operands;
    for (Value* operand : instruction.operands())
      operands.push_back(widener.shapes().isUniform(operand) ? widener.firstOf(operand) : lanes.consume_front());
    return widener.copy(instruction, operands);
  });
}

/// A locked instruction waits for its cache line alone. Asked for beforehand, the lanes' lines travel side by side.
void prefetchLockedLines(Widener& widener, Instruction& instruction) {
  if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) || widener.isDraft() || widener.width() > mostPrefetchedLanes)
    return;
  Value* pointer = instruction.getOperand(0);
  if (widener.shapes()(pointer).followsFirstLane() || needsNoLock(instruction)) return;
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
                     function_ref<Value*(ArrayRef<Value*>)> body) {
  IRBuilderBase& builder = widener.builder();
  SmallVector<LaneBuffer> inputs;
  for (Value* value : wide) inputs.emplace_back(builder, value->getType()).write(value);
  std::optional<LaneBuffer> output;
  if (resultType) output.emplace(builder, resultType);

  Value* all = mask ? builder.CreateZExt(maskBits(builder, mask), builder.getInt64Ty())
                    : builder.getInt64(maskTrailingOnes<uint64_t>(widener.width()));
  BasicBlock* before = builder.GetInsertBlock();
  BasicBlock* loop = appendBlock(builder, "lane");
  BasicBlock* after = appendBlock(builder, "lanes.done");
  builder.CreateBr(loop);
  builder.SetInsertPoint(loop);
  PHINode* left = builder.CreatePHI(all->getType(), 2, "left");
  Value* lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue());
  Value* result = body(to_vector(map_range(inputs, [&](LaneBuffer& input) { return input.read(lane); })));
  if (output) output->write(lane, result);
  Value* rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt64(1)));
  left->addIncoming(all, before);
  left->addIncoming(rest, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateIsNull(rest), after, loop);
  builder.SetInsertPoint(after);
  return output ? output->read() : nullptr;
}

void repeatPerLane(Widener& widener, Instruction& instruction) {
  Type* resultType = instruction.use_empty() ? nullptr : widener.wideType(instruction.getType());
  const bool harmless = !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
  const bool unroll =
      harmless || (!widener.mask() && !isa<CallInst>(instruction) && widener.width() <= mostUnrolledLanes(instruction));
  if (!harmless)
    widener.note(instruction, Twine("lane by lane: ") + instruction.getOpcodeName() + " has no vector form");
  prefetchLockedLines(widener, instruction);
  widener.defineWide(instruction, (unroll ? unrolled : looped)(widener, instruction, resultType));
}

}  // namespace weft::compiler
