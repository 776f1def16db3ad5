// Calls that are not inlined. Their callees take the work-item's context first, as the work-item function does, and
// are widened once for each combination of argument shapes.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

/// On a callee that takes the context.
inline constexpr char subroutineAttribute[] = "weft-subroutine";
/// On a subroutine: it, or one that it calls, has an atomic or volatile access.
inline constexpr char synchronizesAttribute[] = "weft-synchronizes";
/// On a subroutine: it, or one that it calls, has a loop that waits for memory to change.
inline constexpr char waitsAttribute[] = "weft-waits";

inline bool isSubroutine(const llvm::Function& function) { return function.hasFnAttribute(subroutineAttribute); }

/// An image routine, which is inlined once its key is known.
inline bool isKeyed(const llvm::Function& function) { return function.getName().starts_with("__weft_keyed_"); }
/// One of those, or a rare path of the builtin library. It stays scalar, and is called for each lane.
inline bool isLibraryCall(const llvm::Function& function) {
  return isKeyed(function) || function.hasFnAttribute(llvm::Attribute::Cold);
}

/// Null unless the value is a call of a subroutine.
inline llvm::Function* subroutineCalledBy(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && isSubroutine(*callee) ? callee : nullptr;
}

inline bool callsSubroutineWith(const llvm::Value& value, llvm::StringRef attribute) {
  const llvm::Function* callee = subroutineCalledBy(value);
  return callee && callee->hasFnAttribute(attribute);
}

/// Null unless the value is a call of a function that has a body.
inline llvm::Function* definedCalleeOf(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
  return callee && !callee->isDeclaration() ? callee : nullptr;
}

/// `root` and the functions with a body that it reaches, each after those that it calls.
llvm::SmallVector<llvm::Function*> calleesFirst(llvm::Function& root);

/// The same for `root` and its subroutines.
llvm::SmallVector<llvm::Function*> subroutinesFirst(llvm::Function& root);

/// Erases the functions of the module that nothing uses, `root` aside, and makes the others private.
void eraseUncalled(llvm::Function& root);

/// For functions that nothing but each other calls.
void eraseTogether(llvm::ArrayRef<llvm::Function*> functions);

}  // namespace weft::compiler
