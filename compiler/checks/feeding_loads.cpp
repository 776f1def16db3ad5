#include "compiler/checks/feeding_loads.h"

#include <llvm/Analysis/ValueTracking.h>

namespace weft::compiler::checks {
using namespace llvm;

DenseSet<const Value*> loadsFeeding(SmallVector<const Value*> values, ArrayRef<Instruction*> code) {
  DenseMap<const Value*, SmallVector<const Value*>> storedIn;
  for (const Instruction* each : code)
    if (const auto* store = dyn_cast<StoreInst>(each))
      storedIn[getUnderlyingObject(store->getPointerOperand())].push_back(store->getValueOperand());

  DenseSet<const Value*> seen, loads;
  while (!values.empty()) {
    const auto* value = dyn_cast<Instruction>(values.pop_back_val());
    if (!value || value->isAtomic() || !seen.insert(value).second) continue;
    if (const auto* load = dyn_cast<LoadInst>(value)) {
      loads.insert(load);
      if (const auto* variable = dyn_cast<AllocaInst>(getUnderlyingObject(load->getPointerOperand())))
        values.push_back(variable);
    } else if (isa<AllocaInst>(value)) {
      values.append(storedIn[value]);
    } else {
      append_range(values, value->operand_values());
    }
  }
  return loads;
}

}  // namespace weft::compiler::checks
