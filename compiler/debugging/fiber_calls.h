// How code on a fiber reaches the runtime and its own WorkItem.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "weft/debug_info.h"

namespace weft::compiler {

/// The functions that switch to other fibers.
inline constexpr char barrierFunction[] = "__weft_host_barrier", meetFunction[] = "__weft_host_meet";

llvm::CallInst* callHost(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::Type* result,
                         llvm::ArrayRef<llvm::Value*> arguments = {});

/// A pointer to the WorkItem, which the function asks for with its first instruction.
llvm::Instruction* workItemOf(llvm::Function& function);

/// The address of the member at this offset.
llvm::Value* workItemField(llvm::IRBuilderBase& builder, uint64_t offset);

}  // namespace weft::compiler
