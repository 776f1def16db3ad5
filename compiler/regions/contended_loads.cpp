// A load from one address is uniform, because a program in which it was not would have a data race. But a producer of
// SPIR-V may hoist `if (id == 0) { old = total; total = 0; }`'s load of a variable out of the branch. Only one
// work-item uses what it reads, and the others may read something else. This marks such loads: those from a fixed
// place in a variable, with a store to that variable before or after them and no barrier between.

#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/primitives.h"
#include "compiler/regions/regions.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The variable that a load reads at a fixed place, or null. Those of the program lie behind a pointer in the launch.
const Value* variableReadBy(const LoadInst& load) {
  int64_t offset = 0;
  const Value* base = GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, load.getDataLayout());
  const auto* variable = dyn_cast<GlobalVariable>(base);
  return (variable ? !variable->isConstant() : isInvariantLoad(*base)) && !isInvariantLoad(load) ? base : nullptr;
}

bool mayWrite(const Instruction& instruction, const Value& variable) {
  if (!instruction.mayWriteToMemory() || primitiveCalledBy(instruction) != Primitive::None) return false;
  const std::optional<MemoryLocation> place = MemoryLocation::getOrNone(&instruction);
  if (!place) return true;
  const unsigned space = place->Ptr->getType()->getPointerAddressSpace();
  const Value* object = getUnderlyingObject(place->Ptr);
  return object == &variable || (!isa<Argument, GlobalVariable, AllocaInst>(object) &&
                                 (space == GenericSpace || space == variable.getType()->getPointerAddressSpace()));
}

/// Follows the control flow in one direction, as far as the barriers.
bool meetsWrite(const LoadInst& load, const Value& variable, bool forwards) {
  SmallPtrSet<const BasicBlock*, 16> entered;
  for (SmallVector<const Instruction*> open{&load}; !open.empty();) {
    const Instruction* at = open.pop_back_val();
    const BasicBlock* block = at->getParent();
    for (; at && !isBarrier(*at); at = forwards ? at->getNextNode() : at->getPrevNode())
      if (mayWrite(*at, variable)) return true;
    if (at) continue;
    using Blocks = SmallVector<const BasicBlock*>;
    for (const BasicBlock* next : forwards ? Blocks(successors(block)) : Blocks(predecessors(block)))
      if (entered.insert(next).second) open.push_back(forwards ? &next->front() : &next->back());
  }
  return false;
}

}  // namespace

void markContendedLoads(Compilation& compilation) {
  for (Instruction& instruction : instructions(compilation.item())) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    const Value* variable = load ? variableReadBy(*load) : nullptr;
    if (variable && (meetsWrite(*load, *variable, true) || meetsWrite(*load, *variable, false)))
      mark(*load, contendedMetadata);
  }
}

}  // namespace weft::compiler
