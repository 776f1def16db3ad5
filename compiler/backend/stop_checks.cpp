// For cl_khr_terminate_context: each iteration of every loop, that over the groups included, looks at the context's
// flag. Kernels do not recurse, so only a loop can keep one running. This comes last, so that the code is otherwise the
// same as in any context.

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/backend/backend.h"
#include "compiler/vectorizer/group_function.h"

namespace weft::compiler {
using namespace llvm;
namespace {

SetVector<BasicBlock*> loopHeadersOf(Function& function) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  SetVector<BasicBlock*> headers;
  for (const auto& [latch, header] : backEdges) headers.insert(const_cast<BasicBlock*>(header));
  return headers;
}

}  // namespace

void addStopChecks(Compilation& compilation) {
  if (!compilation.job.mode.stoppable) return;
  Function& function = *compilation.module.getFunction(groupFunctionName);
  IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value* launch = function.getArg(LaunchArgument);
  Value* flag = builder.CreateCall(
      compilation.module.getOrInsertFunction("__weft_host_stop_flag", builder.getPtrTy(), launch->getType()), launch);

  BasicBlock* stopped = BasicBlock::Create(builder.getContext(), "stopped", &function);
  builder.SetInsertPoint(stopped);
  builder.CreateRet(builder.getInt32(static_cast<uint32_t>(KernelStatus::Stopped)));

  for (BasicBlock* header : loopHeadersOf(function)) {
    BasicBlock* body = header->splitBasicBlock(header->getFirstNonPHIIt());
    header->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(header);
    LoadInst* isSet = builder.CreateLoad(builder.getInt8Ty(), flag, /*isVolatile=*/true);
    isSet->setAtomic(AtomicOrdering::Monotonic);
    builder.CreateCondBr(builder.CreateIsNull(isSet), body, stopped);
  }
}

}  // namespace weft::compiler
