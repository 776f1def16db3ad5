// Instructions that LLVM's IR can only name for one target. Each may be used if TargetInfo says so.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {

/// Picks among the `permutedWords` 32-bit words of one or two whole registers, by the low bits of each index.
llvm::Value* permuteWords(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> registers, llvm::Value* indices);
/// Moves the first words of a whole register to the lanes of the mask, in order.
llvm::Value* expandWords(llvm::IRBuilderBase& builder, llvm::Value* words, llvm::Value* mask);
/// Picks among the bytes of up to `mostLookedUpBytes`, in whole registers, by each of a register of bytes.
llvm::Value* lookUpBytes(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> registers, llvm::Value* indices);
inline constexpr unsigned mostLookedUpBytes = 256;
/// Folds a register of whole masks into two of them, by `or` if `towardsOnes` and otherwise by `and`.
llvm::Value* foldWords(llvm::IRBuilderBase& builder, llvm::Value* words, bool towardsOnes);
enum class ByteSigns { Signed, Unsigned, UnsignedBySigned };
/// Adds to each of a register of sums the products of the bytes of that word in `a` and `b`.
llvm::Value* addByteProducts(llvm::IRBuilderBase& builder, ByteSigns signs, llvm::Value* sums, llvm::Value* a,
                             llvm::Value* b);
/// For a float or any vector of them.
llvm::Value* estimateRsqrt(llvm::IRBuilderBase& builder, llvm::Value* value);
/// Makes the streaming stores so far obey the usual rules of synchronization.
void orderStreamingStores(llvm::IRBuilderBase& builder);

}  // namespace weft::compiler
