#include <llvm/Analysis/VectorUtils.h>

#include "compiler/vectorizer/access.h"
#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/tables.h"

namespace weft::compiler {
using namespace llvm;
namespace {

class Load final : public Access {
 public:
  Load(Widener& widener, LoadInst& load) : Access(widener, load) {
    const Value* offset = narrowOffsetOf(pointer_, widener.shapes());
    if (offset && count_ == 1 && width_ >= 8 && !widener.isDraft())
      table_ = findTable(widener.compilation(), load, offset);
  }

 private:
  Value* load(Type* type, Value* address) { return builder_.CreateAlignedLoad(type, address, Align(1)); }

  Values contiguous(Value* address, Value* mask, bool reversed) override {
    const auto whole = [&] { return Values{reversedIf(reversed, load(vector_, address))}; };
    // A mask register costs nothing, and without one a tree reduction runs up to a third slower on Zen 5.
    const bool prefersMask = isLocal() && widener_.machine().maskRegisters;
    if (!mask || (isOwned() && !prefersMask)) return whole();
    if (!widener_.machine().canMask(bytes_))
      return emitUsualOrRare(builder_, allLanes(builder_, mask), whole, [&] { return scattered(mask); });
    // LLVM 22 merges a masked load into a later select on the same mask, even past a store. Freezing it prevents that.
    Value* loaded = builder_.CreateMaskedLoad(vector_, address, Align(1), reversedIf(reversed, mask));
    return {reversedIf(reversed, builder_.CreateFreeze(loaded))};
  }

  Values shared(Value* address) override {
    Values values;
    for (const unsigned index : seq(count_))
      values.push_back(builder_.CreateVectorSplat(width_, load(element_, advance(address, index * bytes_))));
    return values;
  }

  // The last load overlaps the one before, so as to end at the last element that is wanted.
  std::optional<Values> dense(Value* address, unsigned stride) override {
    // For widenElementwise. It is dead code if the elements are wanted apart.
    if (stride == count_ && rows_ == 1 && !mask_ && pattern_.kind == AccessPattern::Strided)
      widener_.defineWide(access_, load(FixedVectorType::get(element_, count_ * width_), address));
    if (bytes_ >= 4 && count_ * bytes_ > 8) return std::nullopt;
    const int width = static_cast<int>(width_);
    const int span = (width - 1) * static_cast<int>(stride) + static_cast<int>(count_);
    Values pieces;
    for (int start = 0; start < span; start += width)
      pieces.push_back(load(vector_, advance(address, std::min(start, span - width) * bytes_)));
    const int loaded = static_cast<int>(pieces.size()) * width;
    Value* all = concatenateVectors(builder_, pieces);
    Values values;
    for (const unsigned index : seq(count_)) {
      SmallVector<int, 16> sources = createStrideMask(index, stride, width_);
      for (int& source : sources) source += source >= loaded - width ? loaded - span : 0;
      values.push_back(builder_.CreateShuffleVector(all, sources));
    }
    return values;
  }

  Values atAddresses(function_ref<Value*(unsigned)> addressOf) override {
    const auto rowOf = [&](unsigned lane) { return load(type_, addressOf(lane)); };
    if (count_ > 1) return rowsToColumns(builder_, to_vector(map_range(seq(width_), rowOf)));
    Value* vector = PoisonValue::get(vector_);
    for (const unsigned lane : seq(width_)) vector = builder_.CreateInsertElement(vector, rowOf(lane), lane);
    return {vector};
  }

  StringRef scatteredMeans() const override { return table_ || usesWindow() ? "permutation" : "gather"; }

  bool usesWindow() const {
    return isLikelyNear() && windowBytes() <= largestTableBytes(widener_.machine()) &&
           (!table_ || table_->bytes > 2 * windowBytes());
  }
  uint64_t windowBytes() const { return uint64_t{2} * width_ * count_ * bytes_; }

  Values scattered(Value* mask) override {
    if (usesWindow()) return fromWindow(mask);
    return table_ ? fromTable(mask) : gathered(mask);
  }

  Values fromWindow(Value* mask) {
    const LaneAddresses addresses = laneAddresses();
    Value* offsets = builder_.CreateFreeze(addresses.lanes);
    const auto ifActive = [&](Value* value, int64_t otherwise) {
      return mask ? builder_.CreateSelect(mask, value, ConstantInt::getSigned(value->getType(), otherwise)) : value;
    };
    Value* lowest = builder_.CreateIntMinReduce(ifActive(offsets, INT32_MAX), true);
    offsets = ifActive(builder_.CreateSub(offsets, builder_.CreateVectorSplat(width_, lowest)), 0);
    Value* fits =
        builder_.CreateICmpULE(offsets, ConstantInt::get(offsets->getType(), windowBytes() - count_ * bytes_));
    const auto permuted = [&] {
      Value* window = builder_.CreatePtrAdd(addresses.base, builder_.CreateSExt(lowest, builder_.getInt64Ty()));
      Values values;
      for (const unsigned index : seq(count_))
        values.push_back(lookUp(builder_, widener_.machine(), window, windowBytes(),
                                builder_.CreateAdd(offsets, ConstantInt::get(offsets->getType(), index * bytes_)),
                                element_));
      return values;
    };
    return emitUsualOrRare(builder_, allLanes(builder_, fits), permuted, [&] { return gathered(mask); });
  }

  Values fromTable(Value* mask) {
    const LaneAddresses addresses = laneAddresses();
    Value* start = advance(addresses.base, table_->start);
    const auto permuted = [&] {
      Value* offsets =
          builder_.CreateSub(addresses.lanes, ConstantInt::getSigned(addresses.lanes->getType(), table_->start));
      return Values{
          lookUp(builder_, widener_.machine(), start, table_->bytes, builder_.CreateFreeze(offsets), element_)};
    };
    if (table_->isWhole) return permuted();
    // Some lane reads the table, so the page that holds all of it exists.
    constexpr uint64_t smallestPage = 4096;
    Value* withinPage = builder_.CreateAnd(builder_.CreatePtrToInt(start, builder_.getInt64Ty()), smallestPage - 1);
    return emitUsualOrRare(builder_,
                           builder_.CreateICmpULE(withinPage, builder_.getInt64(smallestPage - table_->bytes)),
                           permuted, [&] { return gathered(mask); });
  }

  Values gathered(Value* mask) {
    if (count_ == 1 && bytes_ >= 4 && width_ >= 4 && (mask ? widener_.machine().gather : widener_.machine().fastGather))
      return {builder_.CreateMaskedGather(vector_, widener_.wideOf(pointer_), Align(bytes_), mask)};
    // Inactive lanes read where an active one does, which needs no branch.
    LaneAddresses addresses = laneAddresses();
    if (mask) {
      Value* safe = builder_.CreateExtractElement(addresses.lanes, firstActiveLane(builder_, mask));
      addresses.lanes = builder_.CreateSelect(mask, addresses.lanes, builder_.CreateVectorSplat(width_, safe));
    }
    return atEach(addresses);
  }

  std::optional<Table> table_;
};

}  // namespace

void widenLoad(Widener& widener, LoadInst& load) {
  const Values values = Load(widener, load).emit();
  if (load.getType()->isVectorTy())
    for (User* element : load.users())
      widener.defineWide(*element, values[cast<ConstantInt>(element->getOperand(1))->getZExtValue()]);
  else
    for (const unsigned index : seq(values.size()))
      widener.inRow(widener.row() + index, [&] { widener.defineWide(load, values[index]); });
}

/// One for each cache line of lanes that are close together. For others it would cost as much as the load.
void widenPrefetch(Widener& widener, Instruction& prefetch) {
  constexpr int64_t lineBytes = 64;
  auto operands = to_vector(prefetch.operand_values());
  const Shape shape = widener.shapes()(operands[0]);
  if (shape.kind != Shape::Strided || !shape.followsFirstLane() || shape.stride < 0 || shape.stride > lineBytes) return;
  IRBuilderBase& builder = widener.builder();
  Value* first = widener.firstOf(operands[0]);
  for (int64_t offset = 0; offset <= shape.stride * (widener.width() - 1); offset += lineBytes) {
    operands[0] = builder.CreatePtrAdd(first, builder.getInt64(offset));
    widener.copy(prefetch, operands);
  }
}

}  // namespace weft::compiler
