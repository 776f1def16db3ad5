#include "compiler/ir/primitives.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "compiler/ir/vectors.h"

namespace weft::compiler {
using namespace llvm;

CallInst* createPrimitiveCall(IRBuilderBase& builder, StringRef name, Type* result, ArrayRef<Value*> arguments) {
  const auto types = to_vector(map_range(arguments, [](Value* argument) { return argument->getType(); }));
  Module& module = *builder.GetInsertBlock()->getModule();
  auto* callee = cast<Function>(module.getOrInsertFunction(name, FunctionType::get(result, types, false)).getCallee());
  describePrimitive(*callee);
  return builder.CreateCall(callee, arguments);
}

Primitive primitiveOf(const Function& function) {
  StringRef name = function.getName();
  if (!function.isDeclaration() || !name.consume_front("__weft_")) return Primitive::None;
  return StringSwitch<Primitive>(name)
      .Case("local_id", Primitive::LocalId)
      .Case("global_id", Primitive::GlobalId)
      .Case("group_id", Primitive::GroupId)
      .Case("local_size", Primitive::LocalSize)
      .Case("enqueued_local_size", Primitive::EnqueuedLocalSize)
      .Case("global_offset", Primitive::GlobalOffset)
      .Case("global_size", Primitive::GlobalSize)
      .Case("group_count", Primitive::GroupCount)
      .Case("local_linear_id", Primitive::LocalLinearId)
      .Case("launch", Primitive::Launch)
      .Case("worker", Primitive::Worker)
      .Case("group_scratch", Primitive::GroupScratch)
      .Case("descriptor_key", Primitive::DescriptorKey)
      .Case("flushes_denormals", Primitive::FlushesDenormals)
      .Case("has_fma", Primitive::HasFma)
      .Case("has_rsqrt_estimate", Primitive::HasRsqrtEstimate)
      .StartsWith("rsqrt_estimate", Primitive::RsqrtEstimate)
      .Case("has_byte_dot", Primitive::HasByteDot)
      .StartsWith("byte_dot", Primitive::ByteDot)
      .Case("sub_group_size", Primitive::SubGroupSize)
      .Case("sub_group_barrier", Primitive::SubGroupBarrier)
      .Case("sub_group_ballot", Primitive::SubGroupBallot)
      .StartsWith("sub_group_shuffle_", Primitive::SubGroupShuffle)
      .StartsWith("sub_group_combine_", Primitive::SubGroupCombine)
      .Case("any_lane", Primitive::AnyLane)
      .Case("mask", Primitive::Mask)
      .Case("barrier", Primitive::Barrier)
      .StartsWith("host_", Primitive::Host)
      .StartsWith("check_", Primitive::Check)
      .Default(Primitive::None);
}

Primitive primitiveCalledBy(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  return call && call->getCalledFunction() ? primitiveOf(*call->getCalledFunction()) : Primitive::None;
}

bool hasSubGroupOperations(const Function& function) {
  return any_of(instructions(function),
                [](const Instruction& each) { return isSubGroupOperation(primitiveCalledBy(each)); });
}

void describePrimitive(Function& declaration) {
  const Primitive primitive = primitiveOf(declaration);
  declaration.setDoesNotThrow();
  declaration.setNotConvergent();
  if (primitive == Primitive::Host || primitive == Primitive::Check) return;
  declaration.setWillReturn();
  if (isQuery(primitive) || isElementwise(primitive)) {
    declaration.setDoesNotAccessMemory();
    declaration.setSpeculatable();
    return;
  }
  declaration.setConvergent();
  // A lane operation depends on which lanes are active. A hidden effect keeps LLVM from merging two of them.
  if (isSubGroupOperation(primitive) && primitive != Primitive::SubGroupBarrier)
    declaration.setMemoryEffects(MemoryEffects::inaccessibleMemOnly());
  if (primitive == Primitive::AnyLane) declaration.setDoesNotAccessMemory();
}

Value* createWideCall(IRBuilderBase& builder, const Function& primitive, ArrayRef<Value*> vectors) {
  return createPrimitiveCall(builder, (primitive.getName() + "." + Twine(laneCount(vectors[0]))).str(),
                             vectors[0]->getType(), vectors);
}

void createPrefetch(IRBuilderBase& builder, Value* address) {
  constexpr unsigned forReading = 0, intoSecondLevel = 2, asData = 1;
  builder.CreateIntrinsic(
      Intrinsic::prefetch, address->getType(),
      {address, builder.getInt32(forReading), builder.getInt32(intoSecondLevel), builder.getInt32(asData)});
}

CallInst* createBarrier(IRBuilderBase& builder) {
  return createPrimitiveCall(builder, "__weft_barrier", builder.getVoidTy(), {});
}

void createSubGroupBarrier(IRBuilderBase& builder) {
  createPrimitiveCall(builder, "__weft_sub_group_barrier", builder.getVoidTy(), {});
}

Value* createLocalLinearId(IRBuilderBase& builder) {
  return createPrimitiveCall(builder, "__weft_local_linear_id", builder.getInt64Ty(), {});
}

Value* createAnyLane(IRBuilderBase& builder, Value* mask) {
  return isa<Constant>(mask) ? mask : createPrimitiveCall(builder, "__weft_any_lane", builder.getInt1Ty(), mask);
}

void createMask(IRBuilderBase& builder, Value* mask) {
  createPrimitiveCall(builder, "__weft_mask", builder.getVoidTy(), mask);
}

Value* maskOf(const BasicBlock& block) {
  const auto mark = find_if(block, [](const Instruction& each) { return primitiveCalledBy(each) == Primitive::Mask; });
  return mark == block.end() || isa<Constant>(mark->getOperand(0)) ? nullptr : mark->getOperand(0);
}

}  // namespace weft::compiler
