// Finishes a kernel that runs on fibers. Its queries read the WorkItem, which a function asks the runtime for, so that
// each keeps the signature of its source and a debugger can call it. The entry point runs one work-item.

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/abi/abi.h"
#include "compiler/debugging/debugging.h"
#include "compiler/debugging/fiber_calls.h"
#include "compiler/ir/address_spaces.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/placeholders.h"
#include "compiler/ir/primitives.h"
#include "compiler/peepholes/peepholes.h"

namespace weft::compiler {
using namespace llvm;
namespace {

Value* loadRecord(IRBuilderBase& builder, uint64_t offset) {
  return builder.CreateLoad(builder.getPtrTy(GlobalSpace), workItemField(builder, offset));
}

Value* answer(CallInst& query, const KernelManifest& kernel) {
  IRBuilder<> builder(&query);
  const auto element = [&](Value* array) {
    Type* type = builder.getInt64Ty();
    return builder.CreateLoad(type, builder.CreateGEP(type, array, query.getArgOperand(0)));
  };
  const auto ofItem = [&](uint64_t array) { return element(workItemField(builder, array)); };
  const auto ofLaunch = [&](uint64_t array) {
    return element(builder.CreatePtrAdd(loadRecord(builder, offsetof(WorkItem, launch)), builder.getInt64(array)));
  };
  // clang-format off
  switch (primitiveCalledBy(query)) {
    case Primitive::LocalId:           return ofItem(offsetof(WorkItem, localId));
    case Primitive::GlobalId:          return ofItem(offsetof(WorkItem, globalId));
    case Primitive::GroupId:           return ofItem(offsetof(WorkItem, groupId));
    case Primitive::LocalSize:         return ofLaunch(offsetof(Launch, localSize));
    case Primitive::EnqueuedLocalSize: return ofLaunch(offsetof(Launch, enqueuedLocalSize));
    case Primitive::GlobalOffset:      return ofLaunch(offsetof(Launch, globalOffset));
    case Primitive::GlobalSize:        return ofLaunch(offsetof(Launch, globalSize));
    case Primitive::GroupCount:        return ofLaunch(offsetof(Launch, groupCount));
    case Primitive::Launch:            return loadRecord(builder, offsetof(WorkItem, launch));
    case Primitive::Worker:            return loadRecord(builder, offsetof(WorkItem, worker));
    case Primitive::DescriptorKey:     return builder.CreateLoad(query.getType(), query.getArgOperand(0));
    case Primitive::SubGroupSize:      return builder.getInt32(kernel.subGroupSize);
    default: return builder.CreateLoad(query.getType(), workItemField(builder, offsetof(WorkItem, linearId)));
  }
  // clang-format on
}

void replaceCalls(Function& primitive, function_ref<Value*(CallInst&)> replacement) {
  for (User* user : make_early_inc_range(primitive.users())) {
    auto& call = *cast<CallInst>(user);
    call.replaceAllUsesWith(replacement(call));
    call.eraseFromParent();
  }
}

Error bindMemoryAndQueries(Compilation& compilation) {
  Module& module = compilation.module;
  for (Function& function : module) {
    if (primitiveOf(function) != Primitive::GroupScratch) continue;
    Value* scratch = addPlaceholder(module, Placeholder::Kind::PerItem, "group_scratch", nullptr, sizeof(uint64_t),
                                    Align(64), LocalSpace);
    replaceCalls(function, [&](CallInst&) { return scratch; });
  }
  if (Error error = placeInArenas(compilation)) return error;
  for (Function& function : module)
    if (isQuery(primitiveOf(function)))
      replaceCalls(function, [&](CallInst& query) { return answer(query, compilation.job.kernel); });
  return Error::success();
}

/// A fiber that finds its context terminated is never resumed, so no function has to return.
void addStopCalls(Function& function, bool atEntry) {
  SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> backEdges;
  FindFunctionBackedges(function, backEdges);
  SmallVector<const BasicBlock*> blocks(make_first_range(backEdges));
  if (atEntry) blocks.push_back(&function.getEntryBlock());
  for (const BasicBlock* block : blocks) {
    IRBuilder<> builder(const_cast<Instruction*>(block->getTerminator()));
    Value* launch = loadRecord(builder, offsetof(WorkItem, launch));
    callHost(builder, "__weft_host_stop_if", builder.getVoidTy(),
             callHost(builder, "__weft_host_stop_flag", builder.getPtrTy(), launch));
  }
}

Function& addEntry(Compilation& compilation) {
  Function& kernel = compilation.kernel();
  if (GlobalValue* namesake = compilation.module.getNamedValue(kernelEntrySymbol)) namesake->setName("");
  IRBuilder<> builder(kernel.getContext());
  Type* record = builder.getPtrTy(GlobalSpace);
  Function& entry = *Function::Create(
      FunctionType::get(builder.getInt32Ty(),
                        {builder.getPtrTy(), record, record, builder.getInt64Ty(), builder.getInt64Ty()}, false),
      GlobalValue::ExternalLinkage, kernelEntrySymbol, compilation.module);
  compilation.retarget(entry);
  builder.SetInsertPoint(BasicBlock::Create(builder.getContext(), "entry", &entry));
  SmallVector<Value*> arguments;
  for (auto [manifest, parameter] : zip_equal(compilation.job.kernel.arguments, kernel.args()))
    arguments.push_back(unpackArgument(builder, manifest, parameter, entry.getArg(0), entry.getArg(2)));
  CallInst* call = builder.CreateCall(&kernel, arguments);
  builder.CreateRet(builder.getInt32(static_cast<uint32_t>(KernelStatus::Success)));
  InlineFunctionInfo inlined;
  if (!kernel.getSubprogram()) InlineFunction(*call, inlined);
  return entry;
}

void hideAllBut(Function& entry) {
  Module& module = *entry.getParent();
  eraseUncalled(entry);
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    variable.removeDeadConstantUsers();
    variable.setComdat(nullptr);
    if (variable.use_empty())
      variable.eraseFromParent();
    else if (!variable.isDeclaration())
      variable.setLinkage(GlobalValue::PrivateLinkage);
  }
}

void keepAsWritten(Function& function) {
  for (const auto kind : {Attribute::AlwaysInline, Attribute::MinSize, Attribute::OptimizeForSize})
    function.removeFnAttr(kind);
  function.addFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr("frame-pointer", "all");
  function.addFnAttr("stackrealign");  // A debugger calls it on a stack that is aligned only as the C ABI asks.
  // The library's functions have no DWARF, so a backtrace needs their symbols.
  if (function.getName().starts_with("__weft_")) function.setLinkage(GlobalValue::InternalLinkage);
}

}  // namespace

Error addFiberEntry(Compilation& compilation) {
  if (!runsOnFibers(compilation)) return Error::success();
  Module& module = compilation.module;
  Function& entry = addEntry(compilation);
  if (Error error = bindMemoryAndQueries(compilation)) return error;
  for (const auto fitToCpu : {orderAccesses, lowerEstimates, lowerByteDots, lowerMinima}) fitToCpu(compilation);
  hideAllBut(entry);
  for (Function* function : calleesFirst(entry)) {
    if (compilation.job.mode.stoppable) addStopCalls(*function, function == &entry);
    keepAsWritten(*function);
  }
  const bool waits = module.getFunction(barrierFunction) || module.getFunction(meetFunction);
  module.setModuleFlag(Module::Override, fiberCodeFlag, waits ? compilation.space.lockStepSize : 0);

  CodeInfo& info = compilation.info;
  info.estimatedCost = module.getInstructionCount();
  info.hasLoops = info.hasStackVariables = true;
  if (compilation.report) *compilation.report << "not vectorized, since it is built for a debugger\n";
  return Error::success();
}

}  // namespace weft::compiler
