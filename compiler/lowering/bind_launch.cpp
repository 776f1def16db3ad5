// Turns the kernel into the work-item function: each query of the launch becomes a fact's constant, an argument with
// a known range, or a load that can be moved anywhere.

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/ir/annotations.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/placeholders.h"
#include "compiler/ir/primitives.h"
#include "compiler/lowering/lowering.h"
#include "weft/image_abi.h"

namespace weft::compiler {
using namespace llvm;
namespace {

class Binder {
 public:
  Binder(Compilation& compilation, Function& kernel)
      : compilation_(compilation),
        facts_(compilation.facts()),
        space_(compilation.space),
        kernel_(kernel),
        builder_(kernel.getContext()),
        idType_(builder_.getIntNTy(facts_.smallIds ? 32 : 64)) {}

  Error run() {
    declareItemFunction();
    describeContext();
    for (Argument& argument : kernel_.args()) describeKernelArgument(argument);
    inlineKernel();
    passContextToSubroutines(compilation_);
    for (Function* function : subroutinesFirst(*item_))
      if (Error error = answerQueries(*function, false)) return error;
    // Keys go last: only then has the path from an argument to its key been simplified.
    compilation_.optimizer.run(*item_, "sroa<modify-cfg>,instsimplify");
    return answerQueries(*item_, true);
  }

 private:
  /// Of the function that is being built.
  Argument* context(Context kind, unsigned dimension = 0) {
    return contextArgument(*builder_.GetInsertBlock()->getParent(), kind, dimension);
  }
  Argument* itemArgument(const Argument& argument) {
    return contextArgument(*item_, Context::Count, argument.getArgNo());
  }

  void declareItemFunction() {
    SmallVector<Type*> types(dimensionCount, builder_.getInt32Ty());
    types.append(2 * dimensionCount, idType_);
    types.append(2, builder_.getPtrTy(GlobalSpace));
    types.append({builder_.getInt32Ty(), builder_.getInt1Ty()});
    append_range(types, kernel_.getFunctionType()->params());
    item_ = Function::Create(FunctionType::get(builder_.getVoidTy(), types, false), GlobalValue::ExternalLinkage,
                             itemFunctionName, kernel_.getParent());
    item_->setConvergent();
    compilation_.retarget(*item_);
    builder_.SetInsertPoint(BasicBlock::Create(builder_.getContext(), "entry", item_));
  }

  void describe(Argument* argument, const Twine& name, uint64_t limit) {
    argument->setName(name);
    argument->addAttr(Attribute::NoUndef);
    if (limit)
      argument->addAttr(
          Attribute::get(builder_.getContext(), Attribute::Range, ConstantRange(APInt(32, 0), APInt(32, limit))));
  }

  void describeContext() {
    const uint64_t idLimit = facts_.smallIds ? smallIdLimit : 0;
    for (unsigned dimension = 0; dimension < dimensionCount; ++dimension) {
      const Twine axis("xyz"[dimension]);
      const uint32_t extent = space_.knownExtent(dimension);
      describe(context(Context::LoopId, dimension), "id." + axis, extent ? extent : maxWorkGroupSize);
      describe(context(Context::Origin, dimension), "origin." + axis, idLimit >> space_.originShift[dimension]);
      describe(context(Context::GroupId, dimension), "group." + axis,
               divideCeil(idLimit, std::max(space_.localSize[dimension], 1u)));
    }
    describe(context(Context::Lane), "lane", maxWorkGroupSize);
    describe(context(Context::Active), "active", 0);
    describeReadOnly(context(Context::Launch), sizeof(weft::Launch), Align(8));
    describeReadOnly(context(Context::Worker), sizeof(weft::Worker), Align(8));
    context(Context::Launch)->setName("launch");
    context(Context::Worker)->setName("worker");
  }

  void describeReadOnly(Argument* pointer, uint64_t bytes, Align alignment) {
    AttrBuilder attributes(builder_.getContext());
    attributes.addAttribute(Attribute::NoAlias).addAttribute(Attribute::ReadOnly).addAttribute(Attribute::NoUndef);
    pointer->addAttrs(attributes.addDereferenceableAttr(bytes).addAlignmentAttr(alignment));
  }

  void describeKernelArgument(const Argument& argument) {
    Argument* target = itemArgument(argument);
    target->setName(argument.getName());
    if (!argument.getType()->isPointerTy()) return target->addAttr(Attribute::NoUndef);
    AttrBuilder attributes(builder_.getContext());
    attributes.addAttribute(Attribute::NoUndef);
    const ArgumentKind kind = compilation_.job.kernel.arguments[argument.getArgNo()].kind;
    const bool buffer = kind == ArgumentKind::Global || kind == ArgumentKind::Constant;
    if (Type* record = argument.getParamByValType())
      describeReadOnly(target, kernel_.getDataLayout().getTypeAllocSize(record), argument.getParamAlign().valueOrOne());
    if (kind == ArgumentKind::Image) describeReadOnly(target, sizeof(ImageDescriptor), Align(8));
    if (kind == ArgumentKind::Sampler) describeReadOnly(target, sizeof(SamplerDescriptor), Align(8));
    if (kind == ArgumentKind::Value || kind == ArgumentKind::Local || (buffer && facts_.smallBuffers))
      attributes.addAttribute(smallAttribute);
    if (kind == ArgumentKind::Local ||
        (buffer && (facts_.disjointBuffers || hasAttribute(&argument, distinctAttribute))))
      attributes.addAttribute(distinctAttribute);
    target->addAttrs(attributes);
  }

  std::optional<uint64_t> knownBits(const Value* value) {
    const auto* argument = dyn_cast<Argument>(value);
    for (const KnownArgument& known : compilation_.job.specialization.arguments)
      if (argument && argument->getArgNo() == indexOf(Context::Count, known.index)) return known.bits;
    return std::nullopt;
  }

  Value* argumentOrConstant(Argument* argument) {
    Type* type = argument->getType();
    const unsigned bits = type->getPrimitiveSizeInBits();
    const std::optional<uint64_t> known = knownBits(argument);
    if (!known || !isPowerOf2_32(bits) || bits > 64) return argument;
    return ConstantFoldCastOperand(Instruction::BitCast, builder_.getInt(APInt(64, *known).trunc(bits)), type,
                                   kernel_.getDataLayout());
  }

  void inlineKernel() {
    SmallVector<Value*> arguments;
    for (Argument& argument : kernel_.args()) arguments.push_back(argumentOrConstant(itemArgument(argument)));
    CallInst* call = builder_.CreateCall(&kernel_, arguments);
    builder_.CreateRetVoid();
    item_->setSubprogram(kernel_.getSubprogram());
    kernel_.setSubprogram(nullptr);
    InlineFunctionInfo inlined;
    InlineFunction(*call, inlined);
    kernel_.eraseFromParent();
  }

  Error answerQueries(Function& function, bool keys) {
    for (Instruction& call : make_early_inc_range(instructions(function))) {
      const Primitive query = primitiveCalledBy(call);
      if (!isQuery(query) || (query == Primitive::DescriptorKey) != keys) continue;
      builder_.SetInsertPoint(&call);
      Value* value = nullptr;
      if (keys) {
        value = descriptorKey(call.getOperand(0));
      } else if (cast<CallInst>(call).arg_empty()) {
        value = answer(query);
      } else {
        auto* dimension = dyn_cast<ConstantInt>(call.getOperand(0));
        if (!dimension || dimension->uge(dimensionCount)) return createStringError("a dimension is not 0, 1 or 2");
        value = builder_.CreateZExt(answer(query, dimension->getZExtValue()), call.getType());
      }
      call.replaceAllUsesWith(value);
      call.eraseFromParent();
    }
    return Error::success();
  }

  Value* descriptorKey(Value* descriptor) {
    if (const std::optional<uint64_t> known = knownBits(descriptor)) return builder_.getInt64(*known);
    return builder_.CreateLoad(builder_.getInt64Ty(), descriptor);
  }

  Value* answer(Primitive query) {
    switch (query) {
      case Primitive::Launch:
        return context(Context::Launch);
      case Primitive::Worker:
        return context(Context::Worker);
      case Primitive::LocalLinearId:
        return space_.fusesGroups ? linearIdInTile() : space_.linearId(builder_);
      case Primitive::SubGroupSize:
        return builder_.getInt32(compilation_.job.kernel.subGroupSize);
      default:
        return groupScratch();
    }
  }

  Value* wideAnswer(Primitive query, unsigned dimension) {
    return builder_.CreateZExt(answer(query, dimension), builder_.getInt64Ty());
  }

  Value* linearIdInTile() {
    Value* id = builder_.getInt64(0);
    for (const unsigned dimension : reverse(seq(dimensionCount)))
      id = builder_.CreateAdd(builder_.CreateMul(id, builder_.getInt64(facts_.localSize[dimension])),
                              wideAnswer(Primitive::LocalId, dimension));
    return id;
  }

  /// For the queries about groups, where the loops run a tile of many. Null for the others.
  Value* answerInTile(Primitive query, unsigned dimension) {
    Value* size = ConstantInt::get(idType_, facts_.localSize[dimension]);
    const auto asId = [&](Primitive other) { return builder_.CreateZExtOrTrunc(answer(other, dimension), idType_); };
    if (query == Primitive::LocalSize || query == Primitive::EnqueuedLocalSize) return size;
    if (query == Primitive::GroupCount) return builder_.CreateUDiv(asId(Primitive::GlobalSize), size);
    if (query != Primitive::LocalId && query != Primitive::GroupId) return nullptr;
    Value* id = asId(Primitive::GlobalId);
    Value* position = builder_.CreateNUWSub(id, asId(Primitive::GlobalOffset));
    return query == Primitive::LocalId ? builder_.CreateURem(position, size) : builder_.CreateUDiv(position, size);
  }

  Value* answer(Primitive query, unsigned dimension) {
    if (Value* value = space_.fusesGroups ? answerInTile(query, dimension) : nullptr) return value;
    const auto field = [&](uint64_t array, uint64_t limit) {
      return loadField(builder_, context(Context::Launch), array + dimension * sizeof(uint64_t), limit);
    };
    const uint64_t idLimit = facts_.smallIds ? smallIdLimit : 0;
    switch (query) {
      case Primitive::LocalId:
        return space_.localId(builder_, dimension);
      case Primitive::GroupId:
        return context(Context::GroupId, dimension);
      case Primitive::GlobalId:
        return builder_.CreateAdd(
            builder_.CreateShl(context(Context::Origin, dimension), space_.originShift[dimension], "", true),
            builder_.CreateZExt(space_.localId(builder_, dimension), idType_), "", true, facts_.smallIds);
      case Primitive::LocalSize:
        return space_.size(builder_, context(Context::Launch), dimension);
      case Primitive::EnqueuedLocalSize:
        return space_.isKnown() ? builder_.getInt64(space_.localSize[dimension])
                                : field(offsetof(weft::Launch, enqueuedLocalSize), maxWorkGroupSize + 1);
      case Primitive::GlobalOffset:
        return facts_.zeroOffset ? builder_.getInt64(0) : field(offsetof(weft::Launch, globalOffset), idLimit);
      case Primitive::GlobalSize:
        return field(offsetof(weft::Launch, globalSize), idLimit);
      default:
        return field(offsetof(weft::Launch, groupCount), idLimit);
    }
  }

  Value* groupScratch() {
    if (!groupScratch_)
      groupScratch_ = addPlaceholder(compilation_.module, Placeholder::Kind::PerItem, "group_scratch", nullptr,
                                     sizeof(uint64_t), Align(64), LocalSpace);
    return groupScratch_;
  }

  Compilation& compilation_;
  const LaunchFacts& facts_;
  const ItemSpace& space_;
  Function& kernel_;
  IRBuilder<> builder_;
  Type* idType_;
  Function* item_ = nullptr;
  GlobalVariable* groupScratch_ = nullptr;
};

}  // namespace

Error bindLaunch(Compilation& compilation) {
  Function& kernel = compilation.kernel();
  chooseItemSpace(compilation);
  if (Error error = Binder(compilation, kernel).run()) return error;
  if (compilation.space.fusesGroups) partFusedGroups(compilation);
  return Error::success();
}

}  // namespace weft::compiler
