// Variables lose their names, and many their place in memory, long before checks are added. Markers keep what a finding
// needs.

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "compiler/checks/markers.h"
#include "compiler/checks/marking.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/control_flow.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

/// A struct that is passed by value becomes a variable of the caller, so that it is checked like any other.
void copyRecordArguments(CallInst& call) {
  for (Use& argument : call.args()) {
    Type* record = call.getParamByValType(argument.getOperandNo());
    if (!record) continue;
    AllocaInst* copy = createEntryAlloca(*call.getFunction(), record, argument->getName());
    copy->setAlignment(std::max(copy->getAlign(), call.getParamAlign(argument.getOperandNo()).valueOrOne()));
    IRBuilder<> builder(&call);
    builder.CreateMemCpy(copy, copy->getAlign(), argument, Align(1), call.getDataLayout().getTypeAllocSize(record));
    argument = builder.CreatePointerBitCastOrAddrSpaceCast(copy, argument->getType());
  }
}

void dropByValue(auto& functionOrCall) {
  for (unsigned index = 0; index < functionOrCall.arg_size(); ++index)
    functionOrCall.removeParamAttr(index, Attribute::ByVal);
}

std::string nameOf(const GlobalVariable& variable) {
  SmallVector<DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  if (!descriptions.empty()) return descriptions.front()->getVariable()->getName().str();
  // Clang puts the name of the function first, and the reader of SPIR-V adds a suffix.
  const StringRef name = variable.getName().split(".internal").first;
  return name.substr(name.rfind('.') + 1).str();
}

/// A variable is uninitialized at the start of its function, and again each time that its declaration is passed.
void markVariable(AllocaInst& variable, Instruction& start, bool isPromoted) {
  std::string name = variable.getName().split('.').first.str();
  SmallVector<Instruction*, 2> births{&start};
  for (DbgVariableRecord* declaration : findDVRDeclares(&variable)) {
    name = declaration->getVariable()->getName();
    Instruction* place = declaration->getMarker()->MarkedInstr;
    if (!declaration->getVariable()->isParameter() && !place->getParent()->isEntryBlock()) births.push_back(place);
  }
  for (Instruction* birth : births) {
    IRBuilder<> builder(birth);
    if (isPromoted)
      builder.CreateStore(createMarker(builder, Marker::Unwritten, {}, name, variable.getAllocatedType()), &variable);
    else
      createMarker(builder, Marker::Variable, &variable, name);
  }
}

}  // namespace

void markPrivateVariables(Function& function) {
  if (function.getCallingConv() != CallingConv::SPIR_KERNEL) dropByValue(function);
  for (Instruction& each : make_early_inc_range(instructions(function))) {
    if (each.isLifetimeStartOrEnd()) {
      each.eraseFromParent();
    } else if (Function* callee = definedCalleeOf(each);
               callee && callee->getCallingConv() != CallingConv::SPIR_KERNEL) {
      copyRecordArguments(cast<CallInst>(each));
      dropByValue(cast<CallInst>(each));
    }
  }

  BasicBlock& entry = function.getEntryBlock();
  SmallVector<AllocaInst*> variables, promoted;
  for (Instruction& each : entry)
    if (auto* variable = dyn_cast<AllocaInst>(&each); variable && variable->isStaticAlloca())
      variables.push_back(variable);
  for (AllocaInst* variable : reverse(variables)) variable->moveBefore(entry.begin());
  Instruction& start = *entry.getFirstNonPHIOrDbgOrAlloca();
  for (AllocaInst* variable : variables) {
    const bool isPromoted = isAllocaPromotable(variable) && !variable->isArrayAllocation();
    markVariable(*variable, start, isPromoted);
    if (isPromoted) promoted.push_back(variable);
  }
  DominatorTree dominators(function);
  PromoteMemToReg(promoted, dominators);
  for (Instruction& each : make_early_inc_range(instructions(function)))
    if (markerOf(each) == Marker::Unwritten && each.use_empty()) each.eraseFromParent();
}

void markSharedVariables(Module& module) {
  const DataLayout& layout = module.getDataLayout();
  for (auto [number, variable] : enumerate(module.globals())) {
    if (variable.isDeclaration() || variable.getAddressSpace() == PrivateSpace) continue;
    convertUsersOfConstantsToInstructions(&variable);
    SmallDenseMap<Function*, Value*> markers;
    for (Use* use : to_vector(make_pointer_range(variable.uses()))) {
      auto* user = dyn_cast<Instruction>(use->getUser());
      if (!user) continue;
      Value*& marker = markers[user->getFunction()];
      if (!marker) {
        IRBuilder<> builder(module.getContext());
        builder.SetInsertPointPastAllocas(user->getFunction());
        Type* type = variable.getValueType();
        marker = createMarker(builder, Marker::Object,
                              {&variable, builder.getInt64(number), builder.getInt64(layout.getTypeAllocSize(type)),
                               builder.getInt64(elementBytesOf(type, layout))},
                              nameOf(variable), variable.getType());
      }
      use->set(marker);
    }
  }
}

}  // namespace weft::compiler::checks
