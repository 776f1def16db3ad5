#include "compiler/vectorizer/group_function.h"

#include "compiler/ir/control_flow.h"
#include "compiler/vectorizer/item_loops.h"

namespace weft::compiler {
using namespace llvm;
namespace {

class GroupFunctionBuilder {
 public:
  explicit GroupFunctionBuilder(Compilation& compilation)
      : compilation_(compilation), model_(*compilation.regions.front().function), builder_(model_.getContext()) {}

  void build() {
    declare();
    builder_.SetInsertPoint(BasicBlock::Create(builder_.getContext(), "entry", function_));
    findFirstGroup();
    BasicBlock* group = appendBlock(builder_, "group");
    for (const size_t index : seq(compilation_.regions.size()))
      starts_.push_back(appendBlock(builder_, "region." + Twine(index)));
    nextGroup_ = appendBlock(builder_, "next.group");
    builder_.CreateBr(group);

    builder_.SetInsertPoint(group);
    enterGroup();
    builder_.CreateBr(starts_.front());
    for (const size_t index : seq(starts_.size())) emitRegion(index);
    builder_.SetInsertPoint(nextGroup_);
    advance(group);
  }

 private:
  void declare() {
    SmallVector<Type*> types{contextArgument(model_, Context::Launch)->getType(),
                             contextArgument(model_, Context::Worker)->getType(), builder_.getInt64Ty(),
                             builder_.getInt64Ty()};
    append_range(types, drop_begin(model_.getFunctionType()->params(), indexOf(Context::Count)));
    function_ = Function::Create(FunctionType::get(builder_.getInt32Ty(), types, false), GlobalValue::PrivateLinkage,
                                 groupFunctionName, compilation_.module);
    compilation_.machine.retarget(*function_);

    for (const Argument& argument : model_.args()) arguments_.push_back(PoisonValue::get(argument.getType()));
    const auto pass = [&](unsigned from, unsigned to) {
      Argument* argument = function_->getArg(from);
      AttrBuilder attributes(builder_.getContext(), model_.getAttributes().getParamAttrs(to));
      argument->addAttrs(attributes);
      argument->setName(model_.getArg(to)->getName());
      arguments_[to] = argument;
    };
    pass(LaunchArgument, indexOf(Context::Launch));
    pass(WorkerArgument, indexOf(Context::Worker));
    for (const unsigned index : seq<unsigned>(types.size() - KernelArguments))
      pass(KernelArguments + index, indexOf(Context::Count, index));
    arguments_[indexOf(Context::Active)] = builder_.getTrue();
  }

  Value* field(uint64_t array, unsigned dimension) {
    return loadField(builder_, function_->getArg(LaunchArgument), array + dimension * sizeof(uint64_t));
  }
  Value* read(AllocaInst* variable) { return builder_.CreateLoad(variable->getAllocatedType(), variable); }
  AllocaInst* createCounter(Value* initial, const Twine& name) {
    AllocaInst* counter = createEntryAlloca(*function_, initial->getType(), name);
    builder_.CreateStore(initial, counter);
    return counter;
  }

  void findFirstGroup() {
    Value* rest = function_->getArg(FirstGroupArgument);
    number_ = createCounter(rest, "number");
    for (const unsigned dimension : {0, 1}) {
      Value* count = field(offsetof(weft::Launch, boxGroups), dimension);
      position_[dimension] = createCounter(builder_.CreateURem(rest, count), "position");
      rest = builder_.CreateUDiv(rest, count);
    }
    position_[2] = createCounter(rest, "position");
  }

  void enterGroup() {
    const ItemSpace& space = compilation_.space;
    Type* idType = contextArgument(model_, Context::GroupId)->getType();
    for (const unsigned dimension : seq(dimensionCount)) {
      Value* id = builder_.CreateAdd(field(offsetof(weft::Launch, boxOrigin), dimension), read(position_[dimension]));
      Value* size = space.isKnown() ? builder_.getInt64(space.localSize[dimension] >> space.originShift[dimension])
                                    : field(offsetof(weft::Launch, enqueuedLocalSize), dimension);
      Value* origin = builder_.CreateMul(id, size);
      if (!compilation_.job.facts.zeroOffset)
        origin = builder_.CreateAdd(origin, field(offsetof(weft::Launch, globalOffset), dimension));
      for (auto [kind, value] : {std::pair(Context::GroupId, id), std::pair(Context::Origin, origin)})
        arguments_[indexOf(kind, dimension)] =
            withRangeOf(*contextArgument(model_, kind, dimension), builder_.CreateTrunc(value, idType));
    }
    for (const Placeholder& placeholder : compilation_.placeholders)
      if (placeholder.kind == Placeholder::Kind::Shared)
        builder_.CreateStore(Constant::getNullValue(placeholder.variable->getValueType()), placeholder.variable);
  }

  /// A mask that changes nothing, and tells LLVM what the regions knew.
  Value* withRangeOf(const Argument& argument, Value* value) {
    const std::optional<ConstantRange> range = argument.getRange();
    return range ? builder_.CreateAnd(value, maskTrailingOnes<uint64_t>(range->getActiveBits())) : value;
  }

  Value* read(GlobalVariable* shared) { return builder_.CreateLoad(shared->getValueType(), shared); }

  void emitRegion(size_t index) {
    const Region& region = compilation_.regions[index];
    builder_.SetInsertPoint(starts_[index]);
    for (const Region::SharedInput& input : region.inputs) builder_.CreateStore(read(input.current), input.snapshot);
    for (const Region::Exit& exit : region.exits) builder_.CreateStore(builder_.getFalse(), exit.reached);

    const RegionPlan plan = planRegion(compilation_, region);
    summarize(index, plan);
    emitItemLoops(compilation_, builder_, region, plan, arguments_);

    if (region.ragged && region.exits.size() > 1) failIfParted(region);
    for (const Region::Exit& exit : region.exits) {
      BasicBlock* otherwise = appendBlock(builder_, "other.exit");
      builder_.CreateCondBr(read(exit.reached), starts_[exit.next], otherwise);
      builder_.SetInsertPoint(otherwise);
    }
    builder_.CreateBr(nextGroup_);
  }

  void summarize(size_t index, const RegionPlan& plan) {
    CodeInfo& info = compilation_.info;
    info.transposes |= plan.transposes;
    info.estimatedCost += static_cast<uint64_t>(plan.cost);
    info.laneGrid[plan.grid.dimension] = std::max(info.laneGrid[plan.grid.dimension], plan.grid.width);
    info.laneGrid[plan.grid.rowDimension] = std::max(info.laneGrid[plan.grid.rowDimension], plan.grid.rows);
    if (!compilation_.report) return;
    *compilation_.report << "region " << index << (plan.runsOnce ? ": runs once for the group" : "")
                         << (plan.obstacle.empty() ? "" : ": not vectorized, since ") << plan.obstacle << '\n';
  }

  void failIfParted(const Region& region) {
    Value* barriers = builder_.getInt32(0);
    for (const Region::Exit& exit : region.exits)
      barriers = builder_.CreateAdd(barriers, builder_.CreateZExt(read(exit.reached), builder_.getInt32Ty()));
    BasicBlock* parted = appendBlock(builder_, "divergent.barrier");
    BasicBlock* together = appendBlock(builder_, "together");
    builder_.CreateCondBr(builder_.CreateICmpUGT(barriers, builder_.getInt32(1)), parted, together);
    IRBuilder<>(parted).CreateRet(builder_.getInt32(static_cast<uint32_t>(KernelStatus::DivergentBarrier)));
    builder_.SetInsertPoint(together);
  }

  void advance(BasicBlock* group) {
    Value* carry = builder_.getTrue();
    for (const unsigned dimension : seq(dimensionCount)) {
      Value* next = builder_.CreateAdd(read(position_[dimension]), builder_.CreateZExt(carry, builder_.getInt64Ty()));
      carry = builder_.CreateICmpEQ(next, field(offsetof(weft::Launch, boxGroups), dimension));
      builder_.CreateStore(builder_.CreateSelect(carry, builder_.getInt64(0), next), position_[dimension]);
    }
    Value* number = builder_.CreateAdd(read(number_), builder_.getInt64(1));
    builder_.CreateStore(number, number_);
    BasicBlock* done = appendBlock(builder_, "done");
    builder_.CreateCondBr(builder_.CreateICmpULT(number, function_->getArg(EndGroupArgument)), group, done);
    IRBuilder<>(done).CreateRet(builder_.getInt32(static_cast<uint32_t>(KernelStatus::Success)));
  }

  Compilation& compilation_;
  const Function& model_;
  IRBuilder<> builder_;
  Function* function_ = nullptr;
  SmallVector<Value*> arguments_;
  SmallVector<BasicBlock*> starts_;
  BasicBlock* nextGroup_ = nullptr;
  AllocaInst* number_ = nullptr;
  std::array<AllocaInst*, dimensionCount> position_{};
};

}  // namespace

void buildGroupFunction(Compilation& compilation) {
  GroupFunctionBuilder(compilation).build();
  for (const Region& region : std::exchange(compilation.regions, {})) region.function->eraseFromParent();
}

}  // namespace weft::compiler
