// The stages from a portable module to one optimized, scalar work-item function. Each file says what its stage does.
#pragma once

#include "compiler/kernel/compilation.h"

namespace weft::compiler {

llvm::Error extractKernel(Compilation& compilation);
void zeroPrivateMemory(Compilation& compilation);
void imposeOpenClSemantics(Compilation& compilation);
void inlineCalls(Compilation& compilation);
void keepLockStep(Compilation& compilation);
llvm::Error bindLaunch(Compilation& compilation);
void inlineImageRoutines(Compilation& compilation);
void scalarize(Compilation& compilation);
void peelGridStrides(Compilation& compilation);
void simplify(Compilation& compilation);
void carryLoads(Compilation& compilation);
void surveyKernel(Compilation& compilation);
void findTallies(Compilation& compilation);

/// Before checks are added, inlining leaves the code as the program has it, and counts what the checks will add.
struct InliningRules {
  /// Whether calls of a function stay for now.
  llvm::function_ref<bool(const llvm::Function&)> staysCall;
  /// Whether an instruction has to end up in the kernel itself.
  llvm::function_ref<bool(const llvm::Instruction&)> needsKernel;
  llvm::function_ref<unsigned(const llvm::Instruction&)> sizeOf;
};
void inlineUnoptimized(Compilation& compilation, const InliningRules& rules);

/// The two halves of keepLockStep. The first needs the kernel inlined.
llvm::SmallVector<llvm::Instruction*> exchangesOf(Compilation& compilation);
void holdInLockStep(Compilation& compilation, llvm::ArrayRef<llvm::Instruction*> exchanges);
/// Before the work-item function is made.
void chooseItemSpace(Compilation& compilation);
/// Takes the barriers out of fused groups, and gives each lane its own local memory.
void partFusedGroups(Compilation& compilation);
/// For the work-item function as it has just been made.
void passContextToSubroutines(Compilation& compilation);
void summarizeSubroutines(llvm::Function& item);
void assumeElementAlignment(llvm::Module& module);
/// Makes a store to some components of a vector in shared memory leave the others alone.
void splitComponentStores(llvm::Function& function);
/// Whether nothing is written between a load and a later place in its block.
bool isUnchangedAt(llvm::LoadInst& load, llvm::Instruction& place);
/// Replaces memcpy, memmove and memset by loads and stores. Returns whether there were any.
bool expandMemoryIntrinsics(llvm::Function& function);
/// Splits operations on vector types, except loads and stores, into scalar ones.
void splitVectors(llvm::Function& function, Optimizer& optimizer);
/// Replaces loops that add a float by compare-exchange. Returns whether there were any.
bool recognizeFloatAtomics(llvm::Function& function);
/// Replaces each phi whose incoming values are one expression by that expression.
void mergeEqualArms(llvm::Function& function);
/// Fully unrolls the innermost loops where that pays. Returns whether there were any.
bool unrollSmallLoops(llvm::Function& function, Compilation& compilation);

}  // namespace weft::compiler
