// Writes a scattered address in a small object as a shared base and a 32-bit offset. A vector of those is half as wide
// as one of pointers, and is what gather instructions take.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/annotations.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void narrow(Use& pointer, const Shapes& shapes) {
  Value* object = smallObjectOf(pointer);
  // An address that is known to be inside the object is as good a base as its start.
  const LinearAddress address = LinearAddress::of(pointer, [&](const Value* value) {
    const auto* element = dyn_cast<GetElementPtrInst>(value);
    return shapes.isUniform(value) && (!element || element->isInBounds());
  });
  if (!object || !shapes.isUniform(address.base) || address.terms.empty()) return;
  if (address.base != object && !isa<GEPOperator>(address.base)) return;

  IRBuilder<> builder(cast<Instruction>(pointer.getUser()));
  Value* offset = builder.getInt32(static_cast<uint32_t>(address.offset));
  for (const bool shared : {true, false})
    for (auto [term, factor] : address.terms) {
      if (shapes.isUniform(term) != shared) continue;
      Value* narrowTerm = builder.CreateSExtOrTrunc(term, offset->getType());
      offset =
          builder.CreateAdd(builder.CreateMul(narrowTerm, builder.getInt32(static_cast<uint32_t>(factor))), offset);
    }
  pointer.set(builder.CreatePtrAdd(address.base, builder.CreateSExt(offset, builder.getInt64Ty())));
}

}  // namespace

void narrowOffsets(Function& function, const Shapes& shapes) {
  for (Instruction& access : instructions(function)) {
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(access)) continue;
    Use& pointer = access.getOperandUse(isa<StoreInst>(access));
    if (!shapes(pointer).followsFirstLane()) narrow(pointer, shapes);
  }
}

}  // namespace weft::compiler
