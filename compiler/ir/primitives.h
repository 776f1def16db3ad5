// The calls that the builtin library leaves for the kernel compiler. kernels-builtin/primitives.h says what they mean.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {

enum class Primitive {
  None,
  // Queries of the launch, which become arguments and constants of the work-item function.
  LocalId,
  GlobalId,
  GroupId,
  LocalSize,
  EnqueuedLocalSize,
  GlobalOffset,
  GlobalSize,
  GroupCount,
  LocalLinearId,
  Launch,
  Worker,
  GroupScratch,
  DescriptorKey,
  FlushesDenormals,
  HasFma,
  HasRsqrtEstimate,
  HasByteDot,
  SubGroupSize,
  // Operations across the lanes of a vector.
  SubGroupBarrier,
  SubGroupBallot,
  SubGroupShuffle,
  SubGroupCombine,
  AnyLane,  ///< Made by the linearizer: whether its operand is true in some lane.
  Mask,     ///< Made by the linearizer: its operand says which lanes run its block.
  Barrier,
  Host,
  Check,  ///< A function of the driver's checker. Unlike a Host function, it makes no work-item wait for another.
  // Instructions of the target that work lane by lane.
  RsqrtEstimate,
  ByteDot,
};

Primitive primitiveOf(const llvm::Function& function);
/// None unless the value is a call of a primitive.
Primitive primitiveCalledBy(const llvm::Value& value);

inline bool isQuery(Primitive primitive) {
  return primitive >= Primitive::LocalId && primitive <= Primitive::SubGroupSize;
}
inline bool isSubGroupOperation(Primitive primitive) {
  return primitive >= Primitive::SubGroupBarrier && primitive <= Primitive::SubGroupCombine;
}
inline bool isElementwise(Primitive primitive) { return primitive >= Primitive::RsqrtEstimate; }
inline bool isPrefetch(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  return call && call->getIntrinsicID() == llvm::Intrinsic::prefetch;
}
inline bool isBarrier(const llvm::Value& value) { return primitiveCalledBy(value) == Primitive::Barrier; }
inline bool hasBarrier(const llvm::BasicBlock& block) { return llvm::any_of(block, isBarrier); }
bool hasSubGroupOperations(const llvm::Function& function);

/// Gives a primitive's declaration the attributes that tell LLVM what it may do with the calls.
void describePrimitive(llvm::Function& declaration);

/// Declares the primitive if need be.
llvm::CallInst* createPrimitiveCall(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* result,
                                    llvm::ArrayRef<llvm::Value*> arguments = {});
/// Calls an elementwise primitive on vectors, which have the type of its result.
llvm::Value* createWideCall(llvm::IRBuilderBase& builder, const llvm::Function& primitive,
                            llvm::ArrayRef<llvm::Value*> vectors);
/// For reading, into the second-level cache.
void createPrefetch(llvm::IRBuilderBase& builder, llvm::Value* address);
llvm::CallInst* createBarrier(llvm::IRBuilderBase& builder);
void createSubGroupBarrier(llvm::IRBuilderBase& builder);
llvm::Value* createLocalLinearId(llvm::IRBuilderBase& builder);
llvm::Value* createAnyLane(llvm::IRBuilderBase& builder, llvm::Value* mask);
void createMask(llvm::IRBuilderBase& builder, llvm::Value* mask);
/// In a linearized function, whether a lane runs the block. Null if all lanes do.
llvm::Value* maskOf(const llvm::BasicBlock& block);

}  // namespace weft::compiler
