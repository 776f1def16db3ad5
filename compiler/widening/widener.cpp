// A strided value is emitted both as its first lane and as a vector. Whichever its users do not need is dead code.

#include "compiler/widening/widener.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/SaveAndRestore.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/primitives.h"
#include "compiler/ir/source_place.h"
#include "compiler/target/budgets.h"
#include "compiler/widening/lanes.h"
#include "compiler/widening/wide_values.h"

namespace weft::compiler {
using namespace llvm;

Widener::Widener(const Compilation& compilation, const Version& version, const WideCallees& callees,
                 IRBuilderBase& builder)
    : compilation_(compilation),
      version_(version),
      callees_(callees),
      builder_(builder),
      shapes_(version.function, version.axis),
      mayUnrollLanes_(isThorough() && count_if(instructions(version.function), std::mem_fn(&Instruction::isAtomic)) <=
                                          budget::unrolledAtomics) {
  if (version.grid.rows > 1) rowShapes_.emplace(version.function, version.grid.rowAxis());
}

void Widener::emitRegion(ArrayRef<Value*> arguments) {
  defineArguments(arguments);
  const Function& function = version_.function;
  Value* extent = compilation_.space.extent(builder_, arguments[indexOf(Context::Launch)], version_.grid.dimension);
  defineWide(*contextArgument(function, Context::Active),
             builder_.CreateICmpSLT(wideOf(function.getArg(version_.grid.dimension)),
                                    builder_.CreateVectorSplat(width(), extent)));
  emitBlocks();
}

Value* Widener::emitSubroutine(Function& function) {
  const Values parameters(make_pointer_range(function.args()));
  ArrayRef<Value*> rest = ArrayRef(parameters).drop_front(indexOf(Context::Active));
  defineArguments(ArrayRef(parameters).drop_back(rest.size()));
  formsOf(contextArgument(version_.function, Context::Active)) = {builder_.getTrue(), nullptr, rest.consume_front()};
  for (const Argument& parameter : drop_begin(version_.function.args(), indexOf(Context::Count))) {
    const auto [first, stride, wide] = formTypes(
        parameter.getType(), version_.axis.parameters[parameter.getArgNo() - indexOf(Context::Count)], width());
    const auto take = [&](const Type* type) { return type ? rest.consume_front() : nullptr; };
    formsOf(&parameter) = {take(first), take(stride), take(wide)};
  }
  Type* type = function.getReturnType();
  Value* result = emitBlocks();
  return result || type->isVoidTy() ? result : PoisonValue::get(type);
}

std::array<Type*, 3> Widener::formTypes(Type* type, const Shape& shape, unsigned width) {
  return {shape.followsFirstLane() ? type : nullptr,
          shape.kind == Shape::Affine ? Type::getInt64Ty(type->getContext()) : nullptr,
          shape.isUniform() ? nullptr : wideTypeOf(type, width)};
}

/// Returns the wide form of what the function returns, if anything.
Value* Widener::emitBlocks() {
  findInactiveFirstLanes();
  Value* result = nullptr;
  const ReversePostOrderTraversal<Function*> blocks(&version_.function);
  for (BasicBlock* block : blocks) starts_[block] = appendBlock(builder_, block->getName());
  BasicBlock* after = appendBlock(builder_, "after");
  builder_.CreateBr(starts_[*blocks.begin()]);

  for (BasicBlock* block : blocks) {
    mask_ = maskOf(*block);
    builder_.SetInsertPoint(starts_[block]);
    for (Instruction& instruction : drop_end(*block)) {
      builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
      for (row_ = 0; row_ < rowsOf(instruction); ++row_) emitInstruction(instruction);
    }
    row_ = 0;
    builder_.SetCurrentDebugLocation(block->getTerminator()->getDebugLoc());
    if (auto* exit = dyn_cast<ReturnInst>(block->getTerminator()); exit && exit->getReturnValue())
      result = width() == 1 ? firstOf(exit->getReturnValue()) : wideOf(exit->getReturnValue());
    ends_[block] = builder_.GetInsertBlock();
    emitTerminator(*block->getTerminator(), after);
  }
  for (BasicBlock* block : blocks)
    for (PHINode& phi : block->phis())
      for (row_ = 0; row_ < rowsOf(phi); ++row_) completePhi(phi);
  builder_.SetInsertPoint(after);
  builder_.SetCurrentDebugLocation({});
  return result;
}

/// A mask may make a shifted id uniform, and then needs the first lane of the shift.
bool Widener::hasFirstLane(const Instruction& instruction) const {
  const auto follows = [&](const Value* value) { return shapes_(value).followsFirstLane(); };
  return follows(&instruction) || (isa<LShrOperator>(instruction) && all_of(instruction.operands(), follows));
}

void Widener::findInactiveFirstLanes() {
  SmallVector<const Value*> work;
  bool masked = false;
  for (const Instruction& instruction : instructions(version_.function)) {
    if (!instruction.getPrevNode()) masked = maskOf(*instruction.getParent()) != nullptr;
    if (const Value* pointer = getLoadStorePointerOperand(&instruction); pointer && masked) work.push_back(pointer);
    if (masked && (subroutineCalledBy(instruction) || isPrefetch(instruction)))
      append_range(work, instruction.operands());
    if (!instruction.getType()->isVoidTy() && shapes_.isUniform(&instruction))
      append_range(work, instruction.operands());
  }
  while (!work.empty()) {
    const auto* instruction = dyn_cast<Instruction>(work.pop_back_val());
    if (instruction && !shapes_.isUniform(instruction) && hasFirstLane(*instruction) &&
        mustNotOverflow_.insert(instruction).second)
      append_range(work, instruction->operands());
  }
}

void Widener::defineArguments(ArrayRef<Value*> arguments) {
  const LaneGrid& grid = version_.grid;
  const Function& function = version_.function;
  const auto defineCounter = [&](Argument* argument, Value* first) {
    Value* wide = builder_.CreateAdd(builder_.CreateVectorSplat(width(), first), laneNumbers(first->getType(), width()),
                                     "", true, true);
    formsOf(argument) = {first, nullptr, wide};
  };
  for (row_ = 0; row_ < grid.rows; ++row_) {
    for (auto [value, argument] : zip_first(arguments, function.args())) formsOf(&argument).first = value;
    defineUniform(*function.getArg(grid.rowDimension),
                  builder_.CreateAdd(arguments[grid.rowDimension], builder_.getInt32(row_), "", true, true));
    defineCounter(function.getArg(grid.dimension), arguments[grid.dimension]);
    defineCounter(contextArgument(function, Context::Lane), builder_.getInt32(row_ * width()));
  }
  row_ = 0;
}

unsigned Widener::rowsOf(const Instruction& instruction) const {
  if (!rowShapes_) return 1;
  const bool shared = isa<StoreInst, FenceInst>(instruction) || isPrefetch(instruction)
                          ? all_of(instruction.operands(), [&](Value* each) { return rowShapes_->isUniform(each); })
                          : rowShapes_->isUniform(&instruction);
  return shared ? 1 : version_.grid.rows;
}

Widener::Forms& Widener::formsOf(const Value* value) {
  return forms_[{value, rowShapes_ && !rowShapes_->isUniform(value) ? row_ : 0}];
}

Type* Widener::wideType(Type* type) const { return wideTypeOf(type, width()); }

Value* Widener::firstOf(Value* value) { return isa<Instruction, Argument>(value) ? formsOf(value).first : value; }

Value* Widener::strideOf(Value* value) {
  const Shape shape = shapes_(value);
  return shape.kind == Shape::Affine ? formsOf(value).stride : builder_.getInt64(shape.stride);
}

Value* Widener::wideOf(Value* value) {
  if (!shapes_.isUniform(value)) return formsOf(value).wide;
  return mapLeaves(builder_, firstOf(value), value->getType(), wideType(value->getType()),
                   [&](Value* leaf) { return builder_.CreateVectorSplat(width(), leaf); });
}

Value* Widener::laneOf(Value* value, unsigned lane) {
  if (shapes_.isUniform(value)) return firstOf(value);
  if (Value* offset = narrowOffsetOf(value, shapes_))
    return builder_.CreatePtrAdd(firstOf(cast<User>(value)->getOperand(0)),
                                 builder_.CreateSExt(laneOf(offset, lane), builder_.getInt64Ty()));
  return mapLeaves(builder_, wideOf(value), value->getType(), value->getType(),
                   [&](Value* leaf) { return builder_.CreateExtractElement(leaf, lane); });
}

Value* Widener::mask() {
  // A block that needs its mask runs only if some lane is active, and then a uniform mask is set in all.
  return !mask_ || shapes_.isUniform(mask_) ? nullptr : wideOf(mask_);
}

void Widener::inRow(unsigned row, function_ref<void()> body) {
  const SaveAndRestore current(row_, row);
  body();
}

Instruction* Widener::copy(const Instruction& instruction, ArrayRef<Value*> operands) {
  Instruction* result = instruction.clone();
  for (auto [use, operand] : zip_equal(result->operands(), operands)) use.set(operand);
  return builder_.Insert(result, instruction.getName());
}

void Widener::note(const Instruction& instruction, const Twine& text) const {
  if (!compilation_.report || row_ != 0) return;
  const std::optional<SourcePlace> place = SourcePlace::of(instruction);
  *compilation_.report << "    " << (place ? place->name() : "line ?") << ": " << text << '\n';
}

void Widener::emitInstruction(Instruction& instruction) {
  const Primitive primitive = primitiveCalledBy(instruction);
  if (auto* phi = dyn_cast<PHINode>(&instruction)) return declarePhi(*phi);
  if (primitive == Primitive::Mask) return;
  if (primitive == Primitive::AnyLane) {
    Value* condition = instruction.getOperand(0);
    return defineUniform(instruction,
                         shapes_.isUniform(condition) ? firstOf(condition) : anyLane(builder_, wideOf(condition)));
  }
  if (isSubGroupOperation(primitive)) return widenSubGroupOperation(*this, cast<CallInst>(instruction));

  if (subroutineCalledBy(instruction)) return emitCall(cast<CallInst>(instruction));
  if (isPrefetch(instruction)) return widenPrefetch(*this, instruction);

  const Shape shape = shapes_(&instruction);
  if (shape.isUniform() || isa<FenceInst>(instruction)) return emitFirstLane(instruction);
  // A pack's load defines its elements, and its store reads them, unless linearization has made them uniform.
  if (isa<ExtractElementInst, InsertElementInst>(instruction) && instruction.hasMetadata(packMetadata)) return;
  if (shape.kind != Shape::Unknown && hasFirstLane(instruction)) emitFirstLane(instruction);
  if (shape.kind == Shape::Affine) {
    Value* stride = emitStride(instruction);
    formsOf(&instruction).stride = stride;
  }
  auto* atomic = dyn_cast<AtomicRMWInst>(&instruction);
  const bool widened = atomic                                  ? widenAtomic(*this, *atomic)
                       : isa<LoadInst, StoreInst>(instruction) ? widenAccess(*this, instruction)
                                                               : widenArithmetic(*this, instruction);
  if (!widened) repeatPerLane(*this, instruction);
}

void Widener::emitCall(CallInst& call) {
  Value* active = mask();
  const Version callee = Version::of(*subroutineCalledBy(call));
  Values arguments;
  for (const unsigned index : seq(indexOf(Context::Active)))
    arguments.push_back(firstOf(version_.function.getArg(index)));
  arguments.push_back(active ? active : PoisonValue::get(wideType(builder_.getInt1Ty())));
  for (auto [argument, shape] : zip_equal(drop_begin(call.args(), indexOf(Context::Count)), callee.axis.parameters)) {
    const auto [first, stride, wide] = formTypes(argument->getType(), shape, width());
    if (first) arguments.push_back(firstOf(argument));
    if (stride) arguments.push_back(strideOf(argument));
    if (wide) arguments.push_back(wideOf(argument));
  }
  Value* result = builder_.CreateCall(callees_.at(&callee.function), arguments);
  width() == 1 ? defineUniform(call, result) : defineWide(call, result);
}

void Widener::emitFirstLane(Instruction& instruction) {
  Instruction* first =
      copy(instruction, to_vector(map_range(instruction.operands(), [&](Value* each) { return firstOf(each); })));
  const bool fromOneLane = any_of(instruction.operands(), [&](Value* each) { return !shapes_.isUniform(each); });
  if (mustNotOverflow_.contains(&instruction) || (fromOneLane && shapes_.isUniform(&instruction)))
    first->dropPoisonGeneratingAnnotations();
  defineUniform(instruction, first);
}

Value* Widener::emitStride(Instruction& instruction) {
  const auto stride = [&](unsigned index) { return strideOf(instruction.getOperand(index)); };
  const auto factor = [&](unsigned index) {
    return builder_.CreateSExt(firstOf(instruction.getOperand(index)), builder_.getInt64Ty());
  };
  switch (instruction.getOpcode()) {
    case Instruction::Add:
      return builder_.CreateAdd(stride(0), stride(1));
    case Instruction::Sub:
      return builder_.CreateSub(stride(0), stride(1));
    case Instruction::Xor:
      return builder_.CreateNeg(stride(0));
    case Instruction::Mul:
      return shapes_.isUniform(instruction.getOperand(1)) ? builder_.CreateMul(stride(0), factor(1))
                                                          : builder_.CreateMul(stride(1), factor(0));
    case Instruction::Shl:
      return builder_.CreateShl(stride(0), factor(1));
    case Instruction::LShr:
    case Instruction::AShr:
      return builder_.CreateAShr(stride(0), factor(1));
    case Instruction::Select:
      return builder_.CreateSelect(firstOf(instruction.getOperand(0)), stride(1), stride(2));
    case Instruction::GetElementPtr: {
      Value* sum = stride(0);
      for (auto step = gep_type_begin(instruction); step != gep_type_end(instruction); ++step) {
        if (step.isStruct()) continue;
        Value* size = builder_.getInt64(step.getSequentialElementStride(instruction.getDataLayout()));
        sum = builder_.CreateAdd(sum, builder_.CreateMul(strideOf(step.getOperand()), size));
      }
      return sum;
    }
    default:
      return stride(0);
  }
}

void Widener::declarePhi(PHINode& phi) {
  const auto [first, stride, wide] = formTypes(phi.getType(), shapes_(&phi), width());
  const auto declare = [&](Type* type) {
    return type ? builder_.CreatePHI(type, phi.getNumIncomingValues(), phi.getName()) : nullptr;
  };
  formsOf(&phi) = {declare(first), declare(stride), declare(wide)};
}

void Widener::completePhi(PHINode& phi) {
  const Forms forms = formsOf(&phi);
  for (Use& incoming : phi.incoming_values()) {
    BasicBlock* from = ends_.lookup(phi.getIncomingBlock(incoming));
    if (!from) continue;
    builder_.SetInsertPoint(from->getTerminator());
    if (forms.first) cast<PHINode>(forms.first)->addIncoming(firstOf(incoming), from);
    if (forms.stride) cast<PHINode>(forms.stride)->addIncoming(strideOf(incoming), from);
    if (forms.wide) cast<PHINode>(forms.wide)->addIncoming(wideOf(incoming), from);
  }
}

void Widener::emitTerminator(Instruction& terminator, BasicBlock* after) {
  auto* branch = dyn_cast<BranchInst>(&terminator);
  if (!branch || branch->isUnconditional()) {
    builder_.CreateBr(branch ? starts_[branch->getSuccessor(0)] : after);
    return;
  }
  // Linearization can hide that the active lanes agree on a condition, though they still do.
  Value* condition = branch->getCondition();
  Value* taken = nullptr;
  if (shapes_.isUniform(condition))
    taken = firstOf(condition);
  else
    taken = anyLane(builder_, mask() ? builder_.CreateLogicalAnd(mask(), wideOf(condition)) : wideOf(condition));
  builder_.CreateCondBr(taken, starts_[branch->getSuccessor(0)], starts_[branch->getSuccessor(1)])
      ->copyMetadata(*branch, LLVMContext::MD_prof);
}

}  // namespace weft::compiler
