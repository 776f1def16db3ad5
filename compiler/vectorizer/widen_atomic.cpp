// When all lanes update one address with an associative operation, they are combined first and issue one atomic. Each
// lane's result is rebuilt by a scan, as if the lanes had gone in order.

#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

std::optional<LaneOperation> operationOf(const AtomicRMWInst& atomic) {
  static constexpr std::pair<AtomicRMWInst::BinOp, LaneOperation> associative[] = {
      {AtomicRMWInst::Add, LaneAdd},         {AtomicRMWInst::Sub, LaneAdd},
      {AtomicRMWInst::And, LaneAnd},         {AtomicRMWInst::Or, LaneOr},
      {AtomicRMWInst::Xor, LaneXor},         {AtomicRMWInst::Min, LaneSignedMin},
      {AtomicRMWInst::Max, LaneSignedMax},   {AtomicRMWInst::UMin, LaneUnsignedMin},
      {AtomicRMWInst::UMax, LaneUnsignedMax}};
  for (const auto& [update, operation] : associative)
    if (update == atomic.getOperation()) return operation;
  return std::nullopt;
}

}  // namespace

bool widenAtomic(Widener& widener, AtomicRMWInst& atomic) {
  const std::optional<LaneOperation> operation = operationOf(atomic);
  if (!operation || !widener.shapes().isUniform(atomic.getPointerOperand())) return false;
  IRBuilderBase& builder = widener.builder();
  const auto folded = [&](LaneFold fold) {
    return foldLanes(builder, *operation, fold, widener.width(), widener.wideOf(atomic.getValOperand()),
                     widener.mask());
  };
  Value* total = builder.CreateExtractElement(folded(LaneReduce), uint64_t{0});
  Value* before = builder.CreateVectorSplat(widener.width(),
                                            widener.copy(atomic, {widener.firstOf(atomic.getPointerOperand()), total}));
  Value* earlierLanes = folded(LaneExclusiveScan);
  widener.defineWide(atomic, atomic.getOperation() == AtomicRMWInst::Sub
                                 ? builder.CreateSub(before, earlierLanes)
                                 : combine(builder, *operation, before, earlierLanes));
  return true;
}

}  // namespace weft::compiler
