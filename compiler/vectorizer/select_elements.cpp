// Where lanes index a small private array differently, trying each element in turn is cheaper than a gather, and much
// cheaper than a scatter: the array is interleaved, so each try is one vector access and a blend.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/analysis/addresses.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// The elements that all the accesses of a region may try.
constexpr unsigned triesBudget = 400;

void tryEachElement(Instruction& access, const PrivateElement& element, unsigned count) {
  IRBuilder<> builder(&access);
  Type* type = getLoadStoreType(&access);
  const uint64_t bytes = access.getDataLayout().getTypeStoreSize(type);
  Value* offset = builder.getInt32(static_cast<uint32_t>(element.address.offset));
  for (auto [term, factor] : element.address.terms)
    offset = builder.CreateAdd(offset, builder.CreateMul(builder.CreateSExtOrTrunc(term, offset->getType()),
                                                         builder.getInt32(static_cast<uint32_t>(factor))));
  Value* result = nullptr;
  for (const unsigned index : seq(count)) {
    Value* chosen = builder.CreateICmpEQ(offset, builder.getInt32(index * bytes));
    Value* address = builder.CreateConstInBoundsGEP1_32(type, element.array, index);
    Value* held = builder.CreateFreeze(builder.CreateAlignedLoad(type, address, Align(bytes)));
    if (isa<StoreInst>(access))
      builder.CreateAlignedStore(builder.CreateSelect(chosen, access.getOperand(0), held), address, Align(bytes));
    else
      result = result ? builder.CreateSelect(chosen, held, result) : held;
  }
  if (result) access.replaceAllUsesWith(result);
  access.eraseFromParent();
}

}  // namespace

unsigned elementsToTry(const Instruction& access, const PrivateElement& element, const Capabilities& machine) {
  Type* type = getLoadStoreType(&access);
  const uint64_t bytes = access.getDataLayout().getTypeStoreSize(type);
  const uint64_t count = *element.array->getAllocationSize(access.getDataLayout()) / bytes;
  const bool plain = !type->isVectorTy() && access.getDataLayout().typeSizeEqualsStoreSize(type) &&
                     isPowerOf2_64(bytes) && !access.isAtomic() && !access.isVolatile() &&
                     getLoadStoreAlignment(&access) >= bytes && element.array->getAlign() >= bytes;
  return plain && count <= machine.vectorBits / 16 ? count : 0;
}

void selectPrivateElements(Function& function, Axis axis, const Capabilities& machine) {
  if (none_of(function.getEntryBlock(), IsaPred<AllocaInst>)) return;
  const BlockOrder order(function);
  const ShapeAnalysis analysis(order, axis);
  SmallVector<std::pair<Instruction*, unsigned>> accesses;
  unsigned tries = 0;
  for (Instruction& access : instructions(function)) {
    const std::optional<PrivateElement> element = PrivateElement::of(access);
    if (!element || element->isSameInAllLanes(analysis.shapes)) continue;
    const unsigned count = elementsToTry(access, *element, machine);
    tries += count;
    if (count && tries <= triesBudget) accesses.emplace_back(&access, count);
  }
  // One access may be the index of another, so each address is read only when its turn has come.
  for (auto [access, count] : accesses)
    if (const std::optional<PrivateElement> element = PrivateElement::of(*access))
      tryEachElement(*access, *element, count);
}

}  // namespace weft::compiler
