// Makes loads, stores and copies claim no more than the alignment of one element.
//
// OpenCL promises that a float4 is aligned to 16 bytes, but applications pass host pointers that are not, and cast a
// pointer to any float into a pointer to float4. An aligned vector instruction would fault there, and the unaligned
// one is as fast.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "compiler/lowering/lowering.h"

namespace weft::compiler {
namespace {

template <class Access>
void lowerAlignment(Access& access) {
  llvm::Type* element = llvm::getLoadStoreType(&access)->getScalarType();
  if (access.isAtomic() || llvm::isa<llvm::AllocaInst>(access.getPointerOperand())) return;
  const llvm::Align natural =
      element->isAggregateType() ? llvm::Align(1) : access.getDataLayout().getABITypeAlign(element);
  access.setAlignment(std::min(access.getAlign(), natural));
}

/// On a copy that is passed by value, the attribute says how the copy is aligned.
void dropParameterAlignment(auto& functionOrCall) {
  for (unsigned index = 0; index < functionOrCall.arg_size(); ++index)
    if (!functionOrCall.getAttributes().hasParamAttr(index, llvm::Attribute::ByVal))
      functionOrCall.removeParamAttr(index, llvm::Attribute::Alignment);
}

}  // namespace

void assumeElementAlignment(llvm::Module& module) {
  for (llvm::Function& function : module) {
    dropParameterAlignment(function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) lowerAlignment(*load);
      if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) lowerAlignment(*store);
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) dropParameterAlignment(*call);
    }
  }
}

}  // namespace weft::compiler
