// Turns barriers and sub-group operations into calls that wait for other fibers.
//
// Each gets a number, its place, in the order in which linearized code would reach it. The runtime lets those
// work-items of a sub-group meet that wait at the earliest place, so they are the ones that would be active together in
// a vector. A loop's header is a meeting too, with a place after all those in the loop, so that nobody is an iteration
// ahead.

#include "compiler/analysis/block_order.h"
#include "compiler/debugging/debugging.h"
#include "compiler/debugging/fiber_calls.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/irreducible.h"
#include "compiler/ir/primitives.h"
#include "compiler/widening/lanes.h"

namespace weft::compiler {
using namespace llvm;
namespace {

unsigned constantArgument(const CallInst& call, unsigned index) {
  return cast<ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

class Meetings {
 public:
  explicit Meetings(const Compilation& compilation)
      : builder_(compilation.module.getContext()), width_(compilation.space.lockStepSize) {}

  /// Its callees must have been lowered.
  void lower(Function& function) {
    const auto waits = [&](const Instruction& each) { return isBarrier(each) || meets(each) || placesOf(each) != 0; };
    if (none_of(function, [&](const BasicBlock& block) { return any_of(block, waits); })) return;
    makeReducible(function);
    const BlockOrder order(function);
    DenseSet<const Loop*> meetingLoops;
    uint64_t place = 0;
    for (const auto [index, block] : enumerate(order.blocks())) {
      const Loop* innermost = order.loops().getLoopFor(block);
      for (Instruction* call : to_vector(make_pointer_range(make_filter_range(*block, waits)))) {
        if (meets(*call)) {
          meetingFunctions_.insert(&function);
          for (const Loop* loop = innermost; loop; loop = loop->getParentLoop()) meetingLoops.insert(loop);
        }
        place += lowerCall(cast<CallInst>(*call), place);
      }
      const BasicBlock* next = index + 1 < order.blocks().size() ? order.blocks()[index + 1] : nullptr;
      for (const Loop* loop = innermost; loop && !(next && loop->contains(next)); loop = loop->getParentLoop()) {
        if (!meetingLoops.contains(loop)) continue;
        builder_.SetInsertPoint(loop->getHeader()->getFirstNonPHIIt());
        meet(place++, builder_.getInt64(0));
      }
    }
    places_[&function] = place;
  }

 private:
  bool meets(const Instruction& instruction) const {
    return isSubGroupOperation(primitiveCalledBy(instruction)) ||
           meetingFunctions_.contains(definedCalleeOf(instruction));
  }
  uint64_t placesOf(const Instruction& call) const { return places_.lookup(definedCalleeOf(call)); }

  /// Returns the number of places that it takes.
  uint64_t lowerCall(CallInst& call, uint64_t place) {
    builder_.SetInsertPoint(&call);
    if (const uint64_t places = placesOf(call)) {
      moveFirstPlace(place);
      builder_.SetInsertPoint(call.getNextNode());
      builder_.SetCurrentDebugLocation(call.getDebugLoc());
      moveFirstPlace(-place);
      return places;
    }
    if (isBarrier(call))
      callHost(builder_, barrierFunction, builder_.getVoidTy(), builder_.getInt64(place));
    else if (call.arg_empty())
      meet(place, builder_.getInt64(0));
    else
      call.replaceAllUsesWith(exchange(call, place));
    call.eraseFromParent();
    return 1;
  }

  void moveFirstPlace(uint64_t distance) {
    Value* field = workItemField(builder_, offsetof(WorkItem, firstPlace));
    builder_.CreateStore(
        builder_.CreateAdd(builder_.CreateLoad(builder_.getInt64Ty(), field), builder_.getInt64(distance)), field);
  }

  /// Returns a bit for each work-item that came.
  Value* meet(uint64_t place, Value* value) {
    return callHost(builder_, meetFunction, builder_.getInt32Ty(), {builder_.getInt64(place), value});
  }

  Value* exchange(CallInst& call, uint64_t place) {
    Value* own = call.getArgOperand(0);
    Type* bits = builder_.getIntNTy(own->getType()->getScalarSizeInBits());
    Value* came = meet(place, builder_.CreateZExt(builder_.CreateBitCast(own, bits), builder_.getInt64Ty()));
    const auto vectorOf = [&](Type* element) { return FixedVectorType::get(element, width_); };
    Value* words = builder_.CreateAlignedLoad(
        vectorOf(builder_.getInt64Ty()),
        builder_.CreateLoad(builder_.getPtrTy(), workItemField(builder_, offsetof(WorkItem, laneValues))), Align(8));
    Value* values = builder_.CreateBitCast(builder_.CreateTrunc(words, vectorOf(bits)), vectorOf(own->getType()));

    const auto laneOf = [&](Value* vector, Value* id) {
      return builder_.CreateExtractElement(vector, builder_.CreateAnd(id, width_ - 1));
    };
    if (primitiveCalledBy(call) == Primitive::SubGroupBallot)
      return builder_.CreateAnd(came, builder_.CreateZExt(maskBits(builder_, values), came->getType()));
    Value* mask =
        builder_.CreateBitCast(builder_.CreateTrunc(came, builder_.getIntNTy(width_)), vectorOf(builder_.getInt1Ty()));
    if (primitiveCalledBy(call) == Primitive::SubGroupShuffle) {
      // As in a vector, a value that all share can be had from a work-item that is not there.
      Value* source = call.getArgOperand(1);
      return builder_.CreateSelect(laneOf(mask, source), laneOf(values, source), own);
    }
    return laneOf(combine(call, values, mask), createLocalLinearId(builder_));
  }

  /// The cluster's size may have been a constant only to the optimizer.
  Value* combine(const CallInst& call, Value* values, Value* mask) {
    const auto fold = [&](unsigned cluster) {
      return foldLanes(builder_, static_cast<LaneOperation>(constantArgument(call, 1)),
                       static_cast<LaneFold>(constantArgument(call, 2)), cluster ? std::min(cluster, width_) : width_,
                       values, mask);
    };
    if (isa<ConstantInt>(call.getArgOperand(3))) return fold(constantArgument(call, 3));
    Value* folded = fold(width_);
    for (unsigned cluster = 1; cluster < width_; cluster *= 2) {
      Value* isAsked = builder_.CreateICmpEQ(call.getArgOperand(3), builder_.getInt32(cluster));
      folded = builder_.CreateSelect(isAsked, fold(cluster), folded);
    }
    return folded;
  }

  IRBuilder<> builder_;
  unsigned width_;
  DenseMap<const Function*, uint64_t> places_;
  DenseSet<const Function*> meetingFunctions_;
};

}  // namespace

void lowerMeetings(Compilation& compilation) {
  if (!runsOnFibers(compilation)) return;
  Meetings meetings(compilation);
  for (Function* function : calleesFirst(compilation.kernel())) meetings.lower(*function);
}

}  // namespace weft::compiler
