// Along a row the ids fall into three ranges: those where the guards leave nothing to do, which are skipped; whole
// tiles where every guard holds, which run the interior version in a tight loop; and the rest, for the general version.

#include "compiler/vectorizer/item_loops.h"

#include <llvm/IR/MDBuilder.h>

#include "compiler/vectorizer/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

class ItemLoops {
 public:
  ItemLoops(Compilation& compilation, IRBuilderBase& builder, const Region& region, const RegionPlan& plan,
            ArrayRef<Value*> arguments)
      : compilation_(compilation), builder_(builder), plan_(plan), grid_(plan.grid), arguments_(arguments) {
    if (plan.hasInterior) {
      interior_ = makeInteriorVersion(compilation, region, plan);
      grid_ = interior_->grid;
    }
    if (plan.hasGeneral) general_ = makeGeneralVersion(compilation, region, plan);
    for (const unsigned dimension : seq(dimensionCount)) {
      arguments_[dimension] = builder.getInt32(0);
      extents_[dimension] = plan.runsOnce
                                ? builder.getInt32(1)
                                : compilation.space.extent(builder, arguments[indexOf(Context::Launch)], dimension);
    }
  }

  ~ItemLoops() {
    if (interior_) interior_->function->eraseFromParent();
    if (general_) general_->function->eraseFromParent();
  }

  void emit() {
    const unsigned outer = 0 + 1 + 2 - grid_.dimension - grid_.rowDimension;
    loopOver(outer, 1, [&] {
      loopOver(grid_.rowDimension, grid_.rows, [&] {
        if (general_) return emitRow();
        loopOver(grid_.dimension, grid_.width, [&] { widen(*interior_, arguments_); });
      });
    });
  }

 private:
  void loopOver(unsigned dimension, unsigned step, function_ref<void()> body) {
    emitLoop(builder_, extents_[dimension], step, Twine("xyz"[dimension]), [&](Value* id) {
      arguments_[dimension] = id;
      body();
    });
  }

  void widen(const Version& version, ArrayRef<Value*> arguments) {
    if (compilation_.report)
      *compilation_.report << "  " << (interior_ && &version == &*interior_ ? "interior" : "general") << ": "
                           << version.grid.width << " lanes along " << "xyz"[grid_.dimension] << ", "
                           << version.grid.rows << " along " << "xyz"[grid_.rowDimension] << '\n';
    Widener(compilation_, version, builder_).emit(arguments, extents_[grid_.dimension]);
  }

  Value* plus(Value* id, Value* distance) { return builder_.CreateAdd(id, distance, "", true, true); }
  Value* plus(Value* id, unsigned distance) { return plus(id, builder_.getInt32(distance)); }
  Value* smaller(Value* a, Value* b) { return builder_.CreateBinaryIntrinsic(Intrinsic::smin, a, b); }

  GuardRanges rangesOfRow() {
    Value* zero = builder_.getInt32(0);
    Value* extent = extents_[grid_.dimension];
    GuardRanges ranges{{zero, extent}, {zero, extent}};
    SmallVector<Value*> arguments = arguments_;
    for (const unsigned row : seq(grid_.rows)) {
      arguments[grid_.rowDimension] = plus(arguments_[grid_.rowDimension], row);
      narrowByGuards(builder_, plan_.guards, arguments, grid_.dimension, extent, ranges);
    }
    if (grid_.rows == 1) return ranges;
    Value* allRowsExist = builder_.CreateICmpULT(arguments[grid_.rowDimension], extents_[grid_.rowDimension]);
    return {{ranges.interior.begin, builder_.CreateSelect(allRowsExist, ranges.interior.end, zero)}, {zero, extent}};
  }

  /// At least one vector runs, even if it has no work: it also computes what the group shares.
  void emitRow() {
    const GuardRanges ranges = rangesOfRow();
    Value* lastId = builder_.CreateSub(extents_[grid_.dimension], builder_.getInt32(1));
    Value* start = builder_.CreateAnd(smaller(ranges.live.begin, lastId), builder_.getInt32(-grid_.width));
    AllocaInst* position =
        createEntryAlloca(*builder_.GetInsertBlock()->getParent(), builder_.getInt32Ty(), "position");
    const auto current = [&] { return builder_.CreateLoad(builder_.getInt32Ty(), position); };
    builder_.CreateStore(start, position);

    BasicBlock* choose = appendBlock(builder_, "tile");
    BasicBlock* general = appendBlock(builder_, "general");
    BasicBlock* next = appendBlock(builder_, "next.tile");
    BasicBlock* done = appendBlock(builder_, "row.done");
    builder_.CreateBr(choose);
    builder_.SetInsertPoint(choose);
    if (interior_) {
      BasicBlock* interior = appendBlock(builder_, "interior");
      Value* lastStart = builder_.CreateNSWSub(ranges.interior.end, builder_.getInt32(grid_.width));
      const auto fits = [&] { return builder_.CreateICmpSLE(current(), lastStart); };
      builder_.CreateCondBr(builder_.CreateAnd(builder_.CreateICmpSGE(current(), ranges.interior.begin), fits()),
                            interior, general, MDBuilder(builder_.getContext()).createBranchWeights(16, 1));
      builder_.SetInsertPoint(interior);
      arguments_[grid_.dimension] = current();
      widen(*interior_, arguments_);
      builder_.CreateStore(plus(current(), grid_.width), position);
      builder_.CreateCondBr(fits(), interior, next);
    } else {
      builder_.CreateBr(general);
    }

    builder_.SetInsertPoint(general);
    emitGeneralTile(current(), ranges.live.end);
    builder_.CreateStore(plus(current(), grid_.width), position);
    builder_.CreateBr(next);
    builder_.SetInsertPoint(next);
    builder_.CreateCondBr(builder_.CreateICmpSLT(current(), ranges.live.end), choose, done);
    builder_.SetInsertPoint(done);
  }

  /// Covers one tile of the interior's grid with the general version's smaller one.
  void emitGeneralTile(Value* firstId, Value* endId) {
    const auto clipped = [&](Value* first, Value* end, unsigned size, unsigned step) -> Value* {
      if (size == step) return builder_.getInt32(size);
      return builder_.CreateBinaryIntrinsic(Intrinsic::smax, builder_.getInt32(1),
                                            smaller(builder_.CreateSub(end, first), builder_.getInt32(size)));
    };
    Value* firstRow = arguments_[grid_.rowDimension];
    SmallVector<Value*> arguments = arguments_;
    emitLoop(builder_, clipped(firstRow, extents_[grid_.rowDimension], grid_.rows, 1), 1, "row", [&](Value* row) {
      const unsigned width = general_->grid.width;
      emitLoop(builder_, clipped(firstId, endId, grid_.width, width), width, "column", [&](Value* column) {
        arguments[grid_.rowDimension] = plus(firstRow, row);
        arguments[grid_.dimension] = plus(firstId, column);
        widen(*general_, arguments);
      });
    });
  }

  Compilation& compilation_;
  IRBuilderBase& builder_;
  const RegionPlan& plan_;
  LaneGrid grid_;
  SmallVector<Value*> arguments_;
  std::array<Value*, dimensionCount> extents_{};
  std::optional<Version> interior_, general_;
};

}  // namespace

void emitItemLoops(Compilation& compilation, IRBuilderBase& builder, const Region& region, const RegionPlan& plan,
                   ArrayRef<Value*> arguments) {
  ItemLoops(compilation, builder, region, plan, arguments).emit();
}

}  // namespace weft::compiler
