// Notes what the checks need to know of the source, and later stages would lose: the variables and their names, the
// alignment of each access, the flags of barriers, and which code is the program's own.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/checks/checks.h"
#include "compiler/checks/markers.h"
#include "compiler/checks/marking.h"
#include "compiler/ir/annotations.h"
#include "compiler/portable/mangled_name.h"
#include "compiler/portable/portable_target.h"

namespace weft::compiler {
using namespace llvm;
using namespace checks;
namespace {

/// One index of an access such as `p->rows[i][j].x`.
struct Step {
  Type* container;
  Value* index;
};

SmallVector<Step> stepsTo(Value* pointer) {
  auto* address = dyn_cast<GEPOperator>(pointer);
  if (!address || address->getNumIndices() == 0) return {};
  const auto* first = dyn_cast<Constant>(address->getOperand(1));
  auto* outer = dyn_cast<GEPOperator>(address->getPointerOperand());
  const bool continues =
      first && first->isNullValue() && outer && outer->getResultElementType() == address->getSourceElementType();
  SmallVector<Step> steps = continues ? stepsTo(outer) : SmallVector<Step>();
  Type* container = address->getSourceElementType();
  for (Value* index : drop_begin(address->indices())) {
    steps.push_back({container, index});
    container = GetElementPtrInst::getTypeAtIndex(container, index);
  }
  return steps;
}

/// The last member of a struct in a buffer may stand for an array of any length.
bool isOpenEnded(const Step& member, uint64_t length, const Value& pointer) {
  const bool isLast = cast<ConstantInt>(member.index)->equalsInt(member.container->getStructNumElements() - 1);
  return isLast && (length <= 1 || pointer.getType()->getPointerAddressSpace() != PrivateSpace);
}

/// An array of several dimensions counts as one, since programs run through all of its rows with the last index.
void markMembers(Instruction& access, Value* pointer) {
  while (auto* cast = dyn_cast<AddrSpaceCastOperator>(pointer)) pointer = cast->getPointerOperand();
  const SmallVector<Step> steps = stepsTo(pointer);
  IRBuilder<> builder(&access);
  for (auto [position, member] : enumerate(steps)) {
    const auto ranks = ArrayRef(steps).drop_front(position + 1).take_while([](const Step& step) {
      return step.container->isArrayTy();
    });
    if (!member.container->isStructTy() || ranks.empty()) continue;
    uint64_t length = 1;
    for (const Step& rank : ranks) length *= rank.container->getArrayNumElements();
    if (isOpenEnded(member, length, *pointer)) continue;
    Value* index = builder.getInt64(0);
    for (const Step& rank : ranks)
      index = builder.CreateAdd(builder.CreateMul(index, builder.getInt64(rank.container->getArrayNumElements())),
                                builder.CreateSExtOrTrunc(rank.index, builder.getInt64Ty()));
    if (const auto* known = dyn_cast<ConstantInt>(index); !known || known->uge(length))
      createMarker(builder, Marker::Member, {pointer, index, builder.getInt64(length)});
  }
}

bool isAtomicBuiltin(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  const Function* callee = call && !call->arg_empty() ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() && MangledName::split(callee->getName()).name.starts_with("atom");
}

void markInstruction(Instruction& instruction) {
  if (Value* pointer = getLoadStorePointerOperand(&instruction)) {
    setNumber(instruction, alignmentMetadata, getLoadStoreAlignment(&instruction).value());
    markMembers(instruction, pointer);
  } else if (const auto* fill = dyn_cast<MemIntrinsic>(&instruction)) {
    const auto* copy = dyn_cast<MemTransferInst>(fill);
    const Align target = fill->getDestAlign().valueOrOne();
    setNumber(instruction, alignmentMetadata,
              std::min(target, copy ? copy->getSourceAlign().valueOrOne() : target).value());
    // A copy of nothing may be given the end of an array.
    if (!copy || copy->getLengthInBytes().value_or(APInt()).isZero()) return;
    for (Value* side : {copy->getRawSource(), copy->getRawDest()}) markMembers(instruction, side);
  } else if (isAtomicBuiltin(instruction)) {
    markMembers(instruction, instruction.getOperand(0));
  } else if (isa<BranchInst, SwitchInst>(instruction)) {
    mark(instruction, programMetadata);
  }
}

/// Zero unless the type is a pointer to something of a known size.
uint64_t elementBytesBehind(const DIType* type) {
  const auto unqualified = [](const DIType* each) {
    while (isa_and_present<DIDerivedType>(each) && each->getSizeInBits() == 0)
      each = cast<DIDerivedType>(each)->getBaseType();
    return each;
  };
  const auto* pointer = dyn_cast_if_present<DIDerivedType>(unqualified(type));
  const DIType* element = pointer ? unqualified(pointer->getBaseType()) : nullptr;
  return element ? element->getSizeInBits() / 8 : 0;
}

/// The manifest has the names only if the program asked for them.
void describeArguments(Function& kernel, const KernelManifest& manifest) {
  const auto set = [&](unsigned index, StringRef attribute, StringRef value) {
    kernel.addParamAttr(index, Attribute::get(kernel.getContext(), attribute, value));
  };
  for (auto [index, argument] : enumerate(manifest.arguments)) set(index, nameAttribute, argument.name);
  Function* body = kernel.getParent()->getFunction((kernelBodyPrefix + kernel.getName()).str());
  for (Instruction& each : instructions(body ? *body : kernel))
    for (const DbgVariableRecord& record : filterDbgVars(each.getDbgRecordRange()))
      if (const DILocalVariable* variable = record.getVariable(); variable->getArg() - 1 < kernel.arg_size()) {
        set(variable->getArg() - 1, nameAttribute, variable->getName());
        set(variable->getArg() - 1, elementBytesAttribute, std::to_string(elementBytesBehind(variable->getType())));
      }
}

}  // namespace

void markSource(Compilation& compilation) {
  if (!compilation.job.mode.checks.any()) return;
  describeArguments(compilation.kernel(), compilation.job.kernel);
  for (Function& function : compilation.module) {
    if (function.isDeclaration()) continue;
    function.setMetadata(programMetadata, MDNode::get(function.getContext(), {}));
    // The inliner would turn a switch with one case into a branch, which would lack its mark.
    for (BasicBlock& block : function) ConstantFoldTerminator(&block);
    EliminateUnreachableBlocks(function);
    // While variables are in memory, a load with one use is one that the source takes apart at once.
    splitComponentAccesses(function);
    markPrivateVariables(function);
    if (compilation.job.mode.checks.races) markGroupCalls(function);
    for_each(instructions(function), markInstruction);
  }
  markSharedVariables(compilation.module);
}

}  // namespace weft::compiler
