#include "compiler/checks/markers.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace weft::compiler::checks {
using namespace llvm;
namespace {

constexpr StringLiteral prefix = "weft.mark.";
constexpr StringLiteral names[] = {"",      "unwritten",      "variable",          "object", "member", "arrive",
                                   "leave", "sub_group_call", "sub_group_barrier", "copy",   "wait",   "copy_fence",
                                   "order", "fence"};
constexpr char nameMetadata[] = "weft.name";

}  // namespace

// One declaration serves calls of every type.
CallInst* createMarker(IRBuilderBase& builder, Marker marker, ArrayRef<Value*> operands, StringRef name, Type* result) {
  const auto types = map_to_vector(operands, [](Value* operand) { return operand->getType(); });
  FunctionType* type = FunctionType::get(result ? result : builder.getVoidTy(), types, false);
  Module& module = *builder.GetInsertBlock()->getModule();
  CallInst* call = builder.CreateCall(
      module.getOrInsertFunction((prefix + names[static_cast<size_t>(marker)]).str(), type), operands);
  LLVMContext& context = builder.getContext();
  if (!name.empty()) call->setMetadata(nameMetadata, MDNode::get(context, MDString::get(context, name)));
  return call;
}

Marker markerOf(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  StringRef name = call ? call->getCalledOperand()->getName() : "";
  return name.consume_front(prefix) ? static_cast<Marker>((find(names, name) - names) % std::size(names))
                                    : Marker::None;
}

StringRef nameOf(const Instruction& marker) {
  const MDNode* node = marker.getMetadata(nameMetadata);
  return node ? cast<MDString>(node->getOperand(0))->getString() : "";
}

void eraseMarkers(Module& module) {
  for (Function& function : module) {
    function.setMetadata(programMetadata, nullptr);
    for (Instruction& each : make_early_inc_range(instructions(function))) {
      for (const char* metadata : {programMetadata, alignmentMetadata, significantMetadata, asynchronousMetadata})
        each.setMetadata(metadata, nullptr);
      const Marker marker = markerOf(each);
      if (marker == Marker::None) continue;
      if (!each.use_empty())
        each.replaceAllUsesWith(marker == Marker::Object ? each.getOperand(0) : Constant::getNullValue(each.getType()));
      each.eraseFromParent();
    }
  }
  for (Function& function : make_early_inc_range(module))
    if (function.getName().starts_with(prefix) && function.use_empty()) function.eraseFromParent();
}

void setNumber(Instruction& instruction, StringRef metadata, uint64_t number) {
  LLVMContext& context = instruction.getContext();
  Constant* constant = ConstantInt::get(Type::getInt64Ty(context), number);
  instruction.setMetadata(metadata, MDNode::get(context, ConstantAsMetadata::get(constant)));
}

std::optional<uint64_t> numberOn(const Instruction& instruction, StringRef metadata) {
  const MDNode* node = instruction.getMetadata(metadata);
  return node ? std::optional(mdconst::extract<ConstantInt>(node->getOperand(0))->getZExtValue()) : std::nullopt;
}

uint64_t elementBytesOf(Type* type, const DataLayout& layout) {
  // Clang splits an array whose initializer ends in many zeros.
  const auto isSplitArray = [](const StructType* parts) {
    return parts && parts->isLiteral() && parts->isPacked() && parts->getNumElements() > 1 &&
           parts->elements().back()->isArrayTy();
  };
  while (type->isArrayTy() || isSplitArray(dyn_cast<StructType>(type))) type = type->subtypes().back();
  return layout.getTypeAllocSize(type);
}

}  // namespace weft::compiler::checks
