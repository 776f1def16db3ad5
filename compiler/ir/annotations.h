// What the stages tell each other about memory, in attributes and metadata.
#pragma once

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>

#include "compiler/ir/address_spaces.h"
#include "weft/launch_facts.h"

namespace weft::compiler {

/// On a pointer argument: no other argument or variable reaches its memory. Unlike `noalias`, this lets other
/// work-items write the memory while one waits at a barrier.
inline constexpr char distinctAttribute[] = "weft-distinct";
/// On a pointer argument, and as metadata on the load of a pointer: it points into a small object.
inline constexpr char smallAttribute[] = "weft-small";
/// On a variable: it may not be a small object.
inline constexpr char largeAttribute[] = "weft-large";
/// On a load or store: neighbouring lanes' elements exist and no other thread uses them, so no mask is needed.
inline constexpr char ownedMetadata[] = "weft.owned";
/// On a load: work-items that read the same address here may get different values.
inline constexpr char contendedMetadata[] = "weft.contended";
/// On a load or store of a short vector, and on the instructions that take it apart or put it together. Such a pack
/// stands for several accesses: each element is a value of its own, and becomes a vector across lanes.
inline constexpr char packMetadata[] = "weft.pack";
/// On an alloca: the compiler made it for itself, so no index of the program's can stray from it.
inline constexpr char temporaryMetadata[] = "weft.temporary";
/// On a load or store: the checker made it, and it is right in any order of the work-items.
inline constexpr char shadowMetadata[] = "weft.shadow";
/// On a loop: all work-items of a row run it alike, and in each iteration neighbours touch neighbouring elements.
inline constexpr char gridStrideMark[] = "weft.grid_stride";

inline bool hasAttribute(const llvm::Value* value, llvm::StringRef name) {
  const auto* argument = llvm::dyn_cast<llvm::Argument>(value);
  return argument && argument->getParent()->getAttributes().hasParamAttr(argument->getArgNo(), name);
}

/// The small object that a pointer points into, or null.
inline llvm::Value* smallObjectOf(const llvm::Value* pointer) {
  const llvm::Value* object = llvm::getUnderlyingObjectAggressive(pointer);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(object);
  const bool small = variable ? !variable->hasAttribute(largeAttribute)
                     : load   ? load->hasMetadata(smallAttribute)
                              : hasAttribute(object, smallAttribute);
  return small ? const_cast<llvm::Value*>(object) : nullptr;
}

inline void mark(llvm::Instruction& instruction, llvm::StringRef metadata) {
  instruction.setMetadata(metadata, llvm::MDNode::get(instruction.getContext(), {}));
}

inline void markInvariant(llvm::LoadInst& load) {
  load.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(load.getContext(), {}));
}

/// A load that may be repeated anywhere in its function.
inline bool isInvariantLoad(const llvm::Value& value) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&value);
  return load && load->hasMetadata(llvm::LLVMContext::MD_invariant_load);
}

}  // namespace weft::compiler
