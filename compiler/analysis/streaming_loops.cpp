#include "compiler/analysis/streaming_loops.h"

#include <llvm/Analysis/IVDescriptors.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/analysis/addresses.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

std::optional<int64_t> stepOfCounter(Value* value, const Loop& loop) {
  if (isa<SExtInst, ZExtInst>(value) && cast<CastInst>(value)->getSrcTy()->isIntegerTy(32))
    return stepOf(cast<User>(value)->getOperand(0), loop);
  auto* phi = dyn_cast<PHINode>(value);
  if (!phi || phi->getParent() != loop.getHeader() || !loop.getLoopLatch()) return std::nullopt;
  Value* next = phi->getIncomingValueForBlock(loop.getLoopLatch());
  const APInt* amount = nullptr;
  if (match(next, m_Add(m_Specific(phi), m_APInt(amount))) && amount->getSignificantBits() <= 16)
    return amount->getSExtValue();
  if (!phi->getType()->isPointerTy()) return std::nullopt;
  const LinearAddress address = LinearAddress::of(next);
  return address.base == phi && address.terms.empty() ? std::optional(address.offset) : std::nullopt;
}

bool isCounted(const Loop& loop) {
  const auto* test = loop.getExitingBlock() == loop.getLoopLatch() ? loop.getLatchCmpInst() : nullptr;
  return test && all_of(test->operands(), [&](Value* side) { return stepOf(side, loop).has_value(); });
}

bool streams(Instruction& instruction, const Loop& loop) {
  if (isa<LoadInst, StoreInst>(instruction)) {
    Type* type = getLoadStoreType(&instruction);
    const std::optional<int64_t> step = stepOf(getLoadStorePointerOperand(&instruction), loop);
    return !type->isVectorTy() && !instruction.isAtomic() && !instruction.isVolatile() &&
           (step == instruction.getDataLayout().getTypeStoreSize(type) || (step == 0 && isa<LoadInst>(instruction)));
  }
  if (auto* phi = dyn_cast<PHINode>(&instruction); phi && phi->getParent() == loop.getHeader()) {
    RecurrenceDescriptor fold;
    return stepOfCounter(phi, loop) ||
           (phi->getType()->isIntegerTy() && RecurrenceDescriptor::isReductionPHI(phi, const_cast<Loop*>(&loop), fold));
  }
  const auto* call = dyn_cast<CallInst>(&instruction);
  return call ? isTriviallyVectorizable(call->getIntrinsicID()) : !instruction.mayHaveSideEffects();
}

}  // namespace

std::optional<int64_t> stepOf(Value* value, const Loop& loop) {
  const LinearAddress address = LinearAddress::of(value);
  auto terms = address.terms;
  if (address.base) terms[address.base] = 1;
  int64_t step = 0;
  for (auto [term, factor] : terms) {
    if (loop.isLoopInvariant(term)) continue;
    const std::optional<int64_t> amount = stepOfCounter(term, loop);
    if (!amount) return std::nullopt;
    step += static_cast<int64_t>(static_cast<uint64_t>(factor) * *amount);
  }
  return step;
}

bool isStreaming(const Loop& loop) {
  return loop.isInnermost() && loop.getLoopPreheader() && isCounted(loop) &&
         all_of(loop.blocks(), [&](BasicBlock* block) {
           return all_of(*block, [&](Instruction& each) { return streams(each, loop); });
         });
}

}  // namespace weft::compiler
