// Loads and stores, of one element or of a group, by the cheapest means that their address pattern allows. An inactive
// lane's memory is never written, nor read unless it lies between the elements of active ones.

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/annotations.h"
#include "compiler/vectorizer/accesses.h"
#include "compiler/vectorizer/lanes.h"
#include "compiler/vectorizer/widener.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;
namespace {

/// Up to this many elements from lane to lane, whole vectors are loaded and shuffled.
constexpr int64_t longestDenseStride = 4;

/// What loads and stores have in common. Their `Values` are a vector across the lanes for each element of the group.
class Access {
 public:
  Access(Widener& widener, Instruction& access)
      : widener_(widener),
        builder_(widener.builder()),
        access_(access),
        pointer_(getLoadStorePointerOperand(&access)),
        rows_(widener.rowsServedTogether(access)),
        type_(rows_ > 1 ? FixedVectorType::get(getLoadStoreType(&access), rows_) : getLoadStoreType(&access)),
        element_(type_->getScalarType()),
        vector_(widener.wideType(element_)),
        count_(type_->isVectorTy() ? cast<FixedVectorType>(type_)->getNumElements() : 1),
        width_(widener.width()),
        pattern_(AccessPattern::of(access, widener.shapes())),
        bytes_(static_cast<int64_t>(pattern_.bytes * rows_ / count_)),
        mask_(widener.mask()) {}
  virtual ~Access() = default;

  Values emit() {
    if (pattern_.kind == AccessPattern::Likely) return likely();
    if (pattern_.kind == AccessPattern::Scattered) {
      widener_.note(access_,
                    Twine(isa<LoadInst>(access_) ? "gather" : "scatter") + ": the address is not linear in the id");
      return scattered(mask_);
    }
    if (count_ == 1 && pattern_.stride == bytes_) return contiguous(firstAddress(), mask_, false);
    if (count_ == 1 && pattern_.stride == -bytes_)
      return contiguous(advance(firstAddress(), pattern_.stride * (width_ - 1)), mask_, true);
    if (count_ == 1 && !isDense()) widener_.note(access_, "lane by lane: neighbouring work-items are far apart");
    if (!mask_) return strided();
    if (count_ == 1 && !isDense()) return scattered(mask_);
    return emitUsualOrRare(
        builder_, allLanes(builder_, mask_), [&] { return strided(); }, [&] { return scattered(mask_); });
  }

 protected:
  /// `reversed`: the last lane is at `address`.
  virtual Values contiguous(Value* address, Value* mask, bool reversed) = 0;
  virtual Values shared(Value* address) = 0;
  /// For full vectors with a small constant stride. Nothing if it has no way that beats `atAddresses`.
  virtual std::optional<Values> dense(Value* address, unsigned stride) = 0;
  /// Asks for each lane's address once, in order.
  virtual Values atAddresses(function_ref<Value*(unsigned)> addressOf) = 0;
  virtual Values scattered(Value* mask) = 0;

  Value* advance(Value* address, int64_t bytes) { return builder_.CreatePtrAdd(address, builder_.getInt64(bytes)); }
  Value* reversedIf(bool reversed, Value* vector) {
    return reversed && vector ? builder_.CreateVectorReverse(vector) : vector;
  }
  bool isOwned() const { return access_.hasMetadata(ownedMetadata); }

  /// The lanes' addresses: 32-bit offsets from a base, or with no base, pointers.
  struct LaneAddresses {
    Value* base;
    Value* lanes;
  };
  LaneAddresses laneAddresses() {
    Value* base = nullptr;
    Value* offset = nullptr;
    if (match(pointer_, m_PtrAdd(m_Value(base), m_SExt(m_Value(offset)))) && widener_.shapes().isUniform(base) &&
        offset->getType()->isIntegerTy(32))
      return {widener_.firstOf(base), widener_.wideOf(offset)};
    return {nullptr, widener_.wideOf(pointer_)};
  }
  Value* addressIn(LaneAddresses addresses, unsigned lane) {
    Value* own = builder_.CreateExtractElement(addresses.lanes, lane);
    return addresses.base ? builder_.CreatePtrAdd(addresses.base, builder_.CreateSExt(own, builder_.getInt64Ty()))
                          : own;
  }
  /// Offsets go through the stack, since a load is cheaper than taking a lane out of a register.
  Values atEach(LaneAddresses addresses) {
    if (!addresses.base) return atAddresses([&](unsigned lane) { return addressIn(addresses, lane); });
    AllocaInst* offsets = createEntryAlloca(*builder_.GetInsertBlock()->getParent(), addresses.lanes->getType());
    constexpr bool isVolatile = true;  // Or LLVM would take the lanes out of the register after all.
    builder_.CreateStore(addresses.lanes, offsets, isVolatile);
    return atAddresses([&](unsigned lane) {
      Type* type = builder_.getInt32Ty();
      Value* offset = builder_.CreateLoad(type, builder_.CreateConstGEP1_32(type, offsets, lane), isVolatile);
      return builder_.CreatePtrAdd(addresses.base, builder_.CreateSExt(offset, builder_.getInt64Ty()));
    });
  }

  Widener& widener_;
  IRBuilderBase& builder_;
  Instruction& access_;
  Value* pointer_;
  unsigned rows_;  ///< If above 1, the elements of the group are the rows of the grid.
  Type* type_;
  Type* element_;
  Type* vector_;
  unsigned count_;
  unsigned width_;
  AccessPattern pattern_;
  int64_t bytes_;
  Value* mask_;

 private:
  bool isDense() const {
    return pattern_.stride >= count_ * bytes_ && pattern_.stride <= longestDenseStride * bytes_ &&
           pattern_.stride % bytes_ == 0;
  }

  /// If the first lane is inactive, its index may have wrapped around; the low 32 bits are right all the same.
  Value* firstAddress() {
    Value* first = widener_.firstOf(pointer_);
    if (!mask_ || widener_.shapes()(pointer_).isExact()) return first;
    Value* object = widener_.firstOf(smallObjectOf(pointer_));
    Value* offset = builder_.CreateSub(builder_.CreatePtrToInt(first, builder_.getInt32Ty()),
                                       builder_.CreatePtrToInt(object, builder_.getInt32Ty()));
    return builder_.CreatePtrAdd(object, builder_.CreateSExt(offset, builder_.getInt64Ty()));
  }

  Values strided() {
    Value* stride = widener_.strideOf(pointer_);
    if (!widener_.shapes()(pointer_).isExact())
      stride = builder_.CreateSExt(builder_.CreateTrunc(stride, builder_.getInt32Ty()), stride->getType());
    return strided(widener_.firstOf(pointer_), stride);
  }

  Values strided(Value* first, Value* stride) {
    if (isDense())
      if (std::optional<Values> values = dense(first, pattern_.stride / bytes_)) return *values;
    Value* address = first;
    return atAddresses([&](unsigned lane) { return address = lane ? builder_.CreatePtrAdd(address, stride) : first; });
  }

  Values likely() {
    LaneAddresses addresses = laneAddresses();
    addresses.lanes = builder_.CreateFreeze(addresses.lanes);
    Value* numbers = addresses.base
                         ? addresses.lanes
                         : builder_.CreatePtrToInt(addresses.lanes, widener_.wideType(builder_.getInt64Ty()));
    Value* expected = builder_.CreateAdd(builder_.CreateShuffleVector(numbers, SmallVector<int>(width_, 0)),
                                         laneNumbers(numbers->getType()->getScalarType(), width_, pattern_.stride));
    Value* differs = builder_.CreateICmpNE(numbers, expected);
    const bool needsAllLanes = count_ > 1 && pattern_.stride != 0;
    if (mask_)
      differs =
          needsAllLanes ? builder_.CreateOr(differs, builder_.CreateNot(mask_)) : builder_.CreateAnd(differs, mask_);
    const auto usual = [&] {
      Value* first = addressIn(addresses, 0);
      if (pattern_.stride == 0) return shared(first);
      return needsAllLanes ? strided(first, builder_.getInt64(pattern_.stride)) : contiguous(first, mask_, false);
    };
    return emitUsualOrRare(builder_, builder_.CreateNot(anyLane(builder_, differs)), usual,
                           [&] { return scattered(mask_); });
  }
};

class Load final : public Access {
 public:
  using Access::Access;

 private:
  Value* load(Type* type, Value* address) { return builder_.CreateAlignedLoad(type, address, Align(1)); }

  Values contiguous(Value* address, Value* mask, bool reversed) override {
    const auto whole = [&] { return Values{reversedIf(reversed, load(vector_, address))}; };
    if (!mask || isOwned()) return whole();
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

  Values scattered(Value* mask) override {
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
};

class Store final : public Access {
 public:
  Store(Widener& widener, StoreInst& store) : Access(widener, store) {
    Value* value = store.getValueOperand();
    const bool isGroup = value->getType()->isVectorTy();
    for (const unsigned index : seq(count_))
      widener.inRow(rows_ > 1 ? index : widener.row(),
                    [&] { values_.push_back(widener.wideOf(isGroup ? findScalarElement(value, index) : value)); });
  }

  /// The work-items run in the order of their lanes, so the last one's value stays.
  Values shared(Value* address) override {
    Value* lane = mask_ ? lastActiveLane(builder_, mask_) : builder_.getInt64(width_ - 1);
    for (auto [index, value] : enumerate(values_))
      store(builder_.CreateExtractElement(value, lane), advance(address, static_cast<int64_t>(index) * bytes_));
    return {};
  }

 private:
  Values store(Value* value, Value* address) {
    builder_.CreateAlignedStore(value, address, Align(1));
    return {};
  }

  Values contiguous(Value* address, Value* mask, bool reversed) override {
    Value* value = reversedIf(reversed, values_[0]);
    if (!mask) return store(value, address);
    if (isOwned()) {
      Value* old = builder_.CreateAlignedLoad(vector_, address, Align(1));
      return store(builder_.CreateSelect(reversedIf(reversed, mask), value, old), address);
    }
    const auto partial = [&] {
      if (!widener_.machine().canMask(bytes_)) return scattered(mask);
      builder_.CreateMaskedStore(value, address, Align(1), reversedIf(reversed, mask));
      return Values{};
    };
    if (widener_.machine().cheapMaskedStore && widener_.machine().canMask(bytes_)) return partial();
    return emitUsualOrRare(builder_, allLanes(builder_, mask), [&] { return store(value, address); }, partial);
  }

  std::optional<Values> dense(Value* address, unsigned stride) override {
    if (stride != count_ || count_ * bytes_ == groupBytes) return std::nullopt;
    Value* all = concatenateVectors(builder_, values_);
    return store(builder_.CreateShuffleVector(all, createInterleaveMask(width_, count_)), address);
  }

  Values atAddresses(function_ref<Value*(unsigned)> addressOf) override {
    const SmallVector<Value*> rows = count_ > 1 ? columnsToRows(builder_, values_) : SmallVector<Value*>();
    for (const unsigned lane : seq(width_))
      store(count_ > 1 ? rows[lane] : builder_.CreateExtractElement(values_[0], lane), addressOf(lane));
    return {};
  }

  Values scattered(Value* mask) override {
    if (count_ == 1 && bytes_ >= 4 && widener_.machine().scatter) {
      builder_.CreateMaskedScatter(values_[0], widener_.wideOf(pointer_), Align(bytes_), mask);
      return {};
    }
    const LaneAddresses addresses = laneAddresses();
    if (!mask) return atEach(addresses);
    Values wide(values_);
    wide.push_back(addresses.lanes);
    loopOverLanes(widener_, mask, wide, nullptr, [&](ArrayRef<Value*> lane) {
      Value* address = addresses.base ? builder_.CreatePtrAdd(addresses.base, lane.back()) : lane.back();
      for (auto [index, value] : enumerate(lane.drop_back()))
        store(value, advance(address, static_cast<int64_t>(index) * bytes_));
      return nullptr;
    });
    return {};
  }

  Values values_;
};

bool hasVectorForm(const Instruction& access) {
  Type* type = getLoadStoreType(&access);
  const unsigned bits = type->isPointerTy() ? 64 : type->getScalarSizeInBits();
  if (access.isAtomic() || !isPowerOf2_32(bits) || bits < 8 || bits > 64) return false;
  return !type->isVectorTy() || access.hasMetadata(groupMetadata);
}

}  // namespace

bool widenAccess(Widener& widener, Instruction& access) {
  const Shapes& shapes = widener.shapes();
  auto* store = dyn_cast<StoreInst>(&access);
  Value* pointer = getLoadStorePointerOperand(&access);
  if (store && shapes.isUniform(pointer) && shapes.isUniform(store->getValueOperand()))
    return widener.copy(access, {widener.firstOf(store->getValueOperand()), widener.firstOf(pointer)});
  if (!hasVectorForm(access)) return false;
  if (widener.rowsServedTogether(access) > 1 && widener.row() > 0) return true;
  if (store) {
    shapes.isUniform(pointer) ? Store(widener, *store).shared(widener.firstOf(pointer)) : Store(widener, *store).emit();
    return true;
  }
  const Values values = Load(widener, access).emit();
  if (access.getType()->isVectorTy())
    for (User* element : access.users())
      widener.defineWide(*element, values[cast<ConstantInt>(element->getOperand(1))->getZExtValue()]);
  else
    for (const unsigned index : seq(values.size()))
      widener.inRow(widener.row() + index, [&] { widener.defineWide(access, values[index]); });
  return true;
}

}  // namespace weft::compiler
