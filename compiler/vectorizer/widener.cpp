// A strided value is emitted both as its first lane and as a vector. Whichever its users do not need is dead code.

#include "compiler/vectorizer/widener.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/SaveAndRestore.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/primitives.h"
#include "compiler/vectorizer/access.h"
#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;

Widener::Widener(const Compilation& compilation, const Version& version, IRBuilderBase& builder)
    : compilation_(compilation),
      version_(version),
      builder_(builder),
      shapes_(*version.function, version.grid.vectorAxis()) {
  if (version.grid.rows > 1) rowShapes_.emplace(*version.function, version.grid.rowAxis());
}

void Widener::emit(ArrayRef<Value*> arguments, Value* extent) {
  findInactiveFirstLanes();
  defineArguments(arguments, extent);
  const ReversePostOrderTraversal<Function*> blocks(version_.function);
  for (BasicBlock* block : blocks) starts_[block] = appendBlock(builder_, block->getName());
  BasicBlock* after = appendBlock(builder_, "after");
  builder_.CreateBr(starts_[*blocks.begin()]);

  for (BasicBlock* block : blocks) {
    block_ = block;
    builder_.SetInsertPoint(starts_[block]);
    for (Instruction& instruction : drop_end(*block))
      for (row_ = 0; row_ < rowsOf(instruction); ++row_) emitInstruction(instruction);
    row_ = 0;
    ends_[block] = builder_.GetInsertBlock();
    emitTerminator(*block->getTerminator(), after);
  }
  for (BasicBlock* block : blocks)
    for (PHINode& phi : block->phis())
      for (row_ = 0; row_ < rowsOf(phi); ++row_) completePhi(phi);
  builder_.SetInsertPoint(after);
}

void Widener::findInactiveFirstLanes() {
  SmallVector<const Value*> work;
  for (const Instruction& instruction : instructions(*version_.function)) {
    const bool masked = !isa_and_present<Constant>(version_.masks.lookup(instruction.getParent()));
    if (const Value* pointer = getLoadStorePointerOperand(&instruction); pointer && masked) work.push_back(pointer);
    if (!instruction.getType()->isVoidTy() && shapes_.isUniform(&instruction))
      append_range(work, instruction.operands());
  }
  while (!work.empty()) {
    const auto* instruction = dyn_cast<Instruction>(work.pop_back_val());
    if (instruction && !shapes_.isUniform(instruction) && shapes_(instruction).followsFirstLane() &&
        mustNotOverflow_.insert(instruction).second)
      append_range(work, instruction->operands());
  }
}

void Widener::defineArguments(ArrayRef<Value*> arguments, Value* extent) {
  const LaneGrid& grid = version_.grid;
  const Function& function = *version_.function;
  const auto defineCounter = [&](Argument* argument, Value* first) {
    Value* wide = builder_.CreateAdd(builder_.CreateVectorSplat(width(), first), laneNumbers(first->getType(), width()),
                                     "", true, true);
    formsOf(argument) = {first, nullptr, wide};
  };
  for (row_ = 0; row_ < grid.rows; ++row_) {
    for (auto [argument, value] : zip_equal(function.args(), arguments)) formsOf(&argument).first = value;
    defineUniform(*function.getArg(grid.rowDimension),
                  builder_.CreateAdd(arguments[grid.rowDimension], builder_.getInt32(row_), "", true, true));
    defineCounter(function.getArg(grid.dimension), arguments[grid.dimension]);
    defineCounter(contextArgument(function, Context::Lane), builder_.getInt32(row_ * width()));
  }
  row_ = 0;
  defineWide(
      *contextArgument(function, Context::Active),
      builder_.CreateICmpSLT(wideOf(function.getArg(grid.dimension)), builder_.CreateVectorSplat(width(), extent)));
}

unsigned Widener::rowsOf(const Instruction& instruction) const {
  if (!rowShapes_) return 1;
  const bool shared = isa<StoreInst, FenceInst>(instruction)
                          ? all_of(instruction.operands(), [&](Value* each) { return rowShapes_->isUniform(each); })
                          : rowShapes_->isUniform(&instruction);
  return shared ? 1 : version_.grid.rows;
}

Widener::Forms& Widener::formsOf(const Value* value) {
  return forms_[{value, rowShapes_ && !rowShapes_->isUniform(value) ? row_ : 0}];
}

Type* Widener::wideType(Type* type) const {
  if (VectorType::isValidElementType(type)) return FixedVectorType::get(type, width());
  return ArrayType::get(type, width());
}

Value* Widener::firstOf(Value* value) { return isa<Instruction, Argument>(value) ? formsOf(value).first : value; }

Value* Widener::strideOf(Value* value) {
  const Shape shape = shapes_(value);
  return shape.kind == Shape::Affine ? formsOf(value).stride : builder_.getInt64(shape.stride);
}

Value* Widener::wideOf(Value* value) {
  if (!shapes_.isUniform(value)) return formsOf(value).wide;
  Type* type = wideType(value->getType());
  if (type->isVectorTy()) return builder_.CreateVectorSplat(width(), firstOf(value));
  Value* array = PoisonValue::get(type);
  for (const unsigned lane : seq(width())) array = builder_.CreateInsertValue(array, firstOf(value), lane);
  return array;
}

Value* Widener::laneOf(Value* value, unsigned lane) {
  if (shapes_.isUniform(value)) return firstOf(value);
  if (Value* offset = narrowOffsetOf(value, shapes_))
    return builder_.CreatePtrAdd(firstOf(cast<User>(value)->getOperand(0)),
                                 builder_.CreateSExt(laneOf(offset, lane), builder_.getInt64Ty()));
  Value* wide = wideOf(value);
  return wide->getType()->isVectorTy() ? builder_.CreateExtractElement(wide, lane)
                                       : builder_.CreateExtractValue(wide, lane);
}

Value* Widener::mask() {
  Value* mask = version_.masks.lookup(block_);
  // A block that needs its mask runs only if some lane is active, and then a uniform mask is set in all.
  return shapes_.isUniform(mask) ? nullptr : wideOf(mask);
}

unsigned Widener::rowsServedTogether(const Instruction& access) const {
  return rowShapes_ && isContiguousAcrossRows(access, shapes_, *rowShapes_) ? version_.grid.rows : 1;
}

void Widener::inRow(unsigned row, function_ref<void()> body) {
  const SaveAndRestore current(row_, row);
  body();
}

Instruction* Widener::copy(const Instruction& instruction, ArrayRef<Value*> operands) {
  Instruction* result = instruction.clone();
  for (auto [use, operand] : zip_equal(result->operands(), operands)) use.set(operand);
  result->setDebugLoc({});
  return builder_.Insert(result, instruction.getName());
}

void Widener::note(const Instruction& instruction, const Twine& text) const {
  if (!compilation_.report || row_ != 0) return;
  DILocation* place = instruction.getDebugLoc();
  *compilation_.report << "    line " << (place ? std::to_string(place->getLine()) : "?") << ": " << text << '\n';
}

void Widener::emitInstruction(Instruction& instruction) {
  const Primitive primitive = primitiveCalledBy(instruction);
  if (auto* phi = dyn_cast<PHINode>(&instruction)) return declarePhi(*phi);
  if (primitive == Primitive::AnyLane) {
    Value* condition = instruction.getOperand(0);
    return defineUniform(instruction,
                         shapes_.isUniform(condition) ? firstOf(condition) : anyLane(builder_, wideOf(condition)));
  }
  if (isSubGroupOperation(primitive)) return widenSubGroupOperation(*this, cast<CallInst>(instruction));

  if (isPrefetch(instruction)) return widenPrefetch(*this, instruction);

  const Shape shape = shapes_(&instruction);
  if (shape.isUniform() || isa<FenceInst>(instruction)) return emitFirstLane(instruction);
  // A group's load defines its elements, and its store reads them, unless linearization has made them uniform.
  if (isa<ExtractElementInst, InsertElementInst>(instruction) && instruction.hasMetadata(groupMetadata)) return;
  if (shape.kind != Shape::Unknown && shape.followsFirstLane()) emitFirstLane(instruction);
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
  const Shape shape = shapes_(&phi);
  const auto declare = [&](bool needed, Type* type) {
    return needed ? builder_.CreatePHI(type, phi.getNumIncomingValues(), phi.getName()) : nullptr;
  };
  formsOf(&phi) = {declare(shape.followsFirstLane(), phi.getType()),
                   declare(shape.kind == Shape::Affine, builder_.getInt64Ty()),
                   declare(!shape.isUniform(), wideType(phi.getType()))};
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
