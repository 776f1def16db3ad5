#include "compiler/ir/annotations.h"
#include "compiler/regions/regions.h"

namespace weft::compiler {
using namespace llvm;

GlobalVariable* addPlaceholder(Compilation& compilation, Placeholder::Kind kind, const Twine& name, Type* type,
                               uint64_t bytes, Align alignment, unsigned addressSpace) {
  Module& module = compilation.module;
  if (type) bytes = module.getDataLayout().getTypeAllocSize(type);
  auto* variable = new GlobalVariable(module, type ? type : ArrayType::get(Type::getInt8Ty(module.getContext()), 0),
                                      false, GlobalValue::ExternalLinkage, nullptr, "weft." + name, nullptr,
                                      GlobalValue::NotThreadLocal, addressSpace);
  if (kind == Placeholder::Kind::Shared)
    variable->addAttribute(sharedAttribute);
  else
    variable->setAlignment(alignment);
  const uint64_t copies = kind == Placeholder::Kind::PerItem ? CodeInfo::paddedItems(maxWorkGroupSize) : 1;
  if (bytes >= smallObjectLimit / copies) variable->addAttribute(largeAttribute);
  compilation.placeholders.push_back({kind, variable, bytes});
  return variable;
}

bool setsSharedState(const Instruction& instruction) {
  const auto* store = dyn_cast<StoreInst>(&instruction);
  const auto* variable = store ? dyn_cast<GlobalVariable>(store->getPointerOperand()) : nullptr;
  return variable && variable->hasAttribute(sharedAttribute);
}

}  // namespace weft::compiler
