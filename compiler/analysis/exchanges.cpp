#include "compiler/analysis/exchanges.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "compiler/analysis/addresses.h"
#include "compiler/analysis/locks.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"

namespace weft::compiler {
using namespace llvm;
namespace {

struct Access {
  Instruction* instruction;
  Value* pointer;
  bool reads;
  bool writes;

  unsigned space() const { return pointer->getType()->getPointerAddressSpace(); }
  bool isShared() const { return space() != PrivateSpace && space() != ConstantSpace; }
  bool isVolatile() const { return instruction->isVolatile() && !instruction->isAtomic(); }
};

SmallVector<Access, 2> accessesOf(const Instruction& constant) {
  if (constant.hasMetadata(shadowMetadata)) return {};
  auto* each = const_cast<Instruction*>(&constant);
  if (Value* pointer = getLoadStorePointerOperand(each))
    return {{each, pointer, isa<LoadInst>(each), isa<StoreInst>(each)}};
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(each)) return {{each, each->getOperand(0), !each->use_empty(), true}};
  if (auto* copy = dyn_cast<MemTransferInst>(each))
    return {{each, copy->getRawSource(), true, false}, {each, copy->getRawDest(), false, true}};
  if (auto* fill = dyn_cast<MemSetInst>(each)) return {{each, fill->getRawDest(), false, true}};
  return {};
}

/// Numbers the parts of a kernel that barriers separate. Instructions that a path without a barrier connects, in
/// either direction, are in one interval.
class BarrierIntervals {
 public:
  explicit BarrierIntervals(const Function& kernel) {
    unsigned count = 0;
    for (const Instruction& each : instructions(kernel)) {
      if (&each == &each.getParent()->front() || isBarrier(*each.getPrevNode())) ++count;
      pieces_[&each] = count - 1;
    }
    classes_.grow(count);
    for (const BasicBlock& block : kernel)
      for (const BasicBlock* next : successors(&block)) classes_.join(pieces_[&block.back()], pieces_[&next->front()]);
    classes_.compress();
  }

  unsigned of(const Instruction& instruction) const { return classes_[pieces_.at(&instruction)]; }

 private:
  DenseMap<const Instruction*, unsigned> pieces_;
  IntEqClasses classes_;
};

/// For accesses that may overlap, in one interval.
bool areExchange(ArrayRef<Access> accesses, const ExchangeRules& rules) {
  const bool hasVolatile = any_of(accesses, std::mem_fn(&Access::isVolatile));
  const auto writes = to_vector(make_filter_range(accesses, std::mem_fn(&Access::writes)));
  if (writes.empty() || accesses.size() == 1 || !(hasVolatile || rules.includesPlainMemory)) return false;

  const Access& first = writes.front();
  const auto updatesInPlace = [&](const Access& each) {
    return each.pointer == first.pointer && each.instruction->getParent() == first.instruction->getParent();
  };
  if (any_of(accesses, std::mem_fn(&Access::reads)))
    return hasVolatile || first.space() == LocalSpace || !all_of(accesses, updatesInPlace);

  // The order of writes alone shows only where they meet, which the fields of a record or the rows of a tile do not.
  const LinearAddress start = LinearAddress::of(first.pointer);
  const auto isBesideFirst = [&](const Access& each) {
    return LinearAddress::of(each.pointer).differsByConstantFrom(start);
  };
  const auto isAtomic = [](const Access& each) { return each.instruction->isAtomic(); };
  return hasVolatile || !(all_of(writes, isBesideFirst) || all_of(writes, isAtomic));
}

class ExchangeFinder {
 public:
  ExchangeFinder(Function& kernel, const ExchangeRules& rules)
      : kernel_(kernel), rules_(rules), loops_(DominatorTree(kernel)), intervals_(kernel) {}

  SmallVector<Instruction*> run() {
    findWaits();
    for (Instruction& instruction : instructions(kernel_)) {
      // A compare-exchange that is retried gives the same result in any order.
      if (isa<AtomicCmpXchgInst>(instruction) && loops_.getLoopFor(instruction.getParent())) continue;
      for (const Access& access : accessesOf(instruction)) add(access);
    }

    SetVector<Instruction*> found;
    const auto consider = [&](ArrayRef<Access> accesses) {
      if (areExchange(accesses, rules_))
        for (const Access& each : accesses) found.insert(each.instruction);
    };
    for (auto& [place, objects] : memory_) {
      if (locked_.contains(place)) continue;
      SmallVector<Access> all;
      for (const auto& [object, accesses] : objects)
        objects.contains(nullptr) ? append_range(all, accesses) : consider(accesses);
      consider(all);
    }
    return SmallVector<Instruction*>(found.getArrayRef());
  }

 private:
  /// An interval and an address space.
  using Place = std::pair<unsigned, unsigned>;

  /// A loop that only watches memory may wait for another group. If a GPU is asked for, it does not hold back the
  /// exchanges in local memory beside it.
  void findWaits() {
    for (const Loop* loop : loops_.getLoopsInPreorder()) {
      if (!mayWait(*loop) || any_of(make_pointee_range(loop->blocks()), hasBarrier)) continue;
      const unsigned interval = intervals_.of(loop->getHeader()->front());
      const bool takesLock = any_of(loop->blocks(), [](const BasicBlock* block) {
        return any_of(*block, IsaPred<AtomicRMWInst, AtomicCmpXchgInst>);
      });
      locked_.insert({interval, GlobalSpace});
      if (takesLock || !rules_.includesPlainMemory) locked_.insert({interval, LocalSpace});
    }
  }

  void add(const Access& access) {
    const Value* object = getUnderlyingObjectAggressive(access.pointer);
    const auto argument = rules_.isDistinct.find(object);
    const bool isRecord = isa<Argument>(object) && argument == rules_.isDistinct.end();
    // What the builtin library keeps behind its primitives is in order already.
    if (isa<AllocaInst>(object) || isRecord || primitiveCalledBy(*object) != Primitive::None) return;
    const bool isKnown = isa<Argument>(object) ? argument->second : isa<GlobalVariable>(object);
    const unsigned space = (isKnown ? object : access.pointer)->getType()->getPointerAddressSpace();
    for (const unsigned shared : {GlobalSpace, LocalSpace})
      if (space == shared || space == GenericSpace)
        memory_[{intervals_.of(*access.instruction), shared}][isKnown ? object : nullptr].push_back(access);
  }

  Function& kernel_;
  const ExchangeRules& rules_;
  LoopInfo loops_;
  BarrierIntervals intervals_;
  DenseSet<Place> locked_;
  /// By the object that they reach, or under null if it may be any.
  MapVector<Place, MapVector<const Value*, SmallVector<Access>>> memory_;
};

}  // namespace

SmallVector<Instruction*> findExchanges(Function& kernel, const ExchangeRules& rules) {
  return ExchangeFinder(kernel, rules).run();
}

bool mayStartExchange(const Instruction& instruction, bool includesPlainMemory) {
  return any_of(accessesOf(instruction), [&](const Access& each) {
    return each.isShared() && (each.isVolatile() || (includesPlainMemory && each.writes));
  });
}

bool mayTakePartInExchange(const Instruction& instruction) {
  return any_of(accessesOf(instruction), std::mem_fn(&Access::isShared));
}

}  // namespace weft::compiler
