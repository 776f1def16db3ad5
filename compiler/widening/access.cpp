#include "compiler/widening/access.h"

#include "compiler/analysis/packs.h"
#include "compiler/ir/annotations.h"
#include "compiler/widening/lanes.h"

namespace weft::compiler {
using namespace llvm;
namespace {

std::optional<LinearAddress> writtenAsOffsets(Value* pointer, const Shapes& shapes) {
  Value* offset = narrowOffsetOf(pointer, shapes);
  if (!offset) return std::nullopt;
  LinearAddress address = LinearAddress::of(offset, [&](const Value* value) { return shapes.isUniform(value); });
  address.base = cast<User>(pointer)->getOperand(0);
  return address;
}

}  // namespace

Access::Access(Widener& widener, Instruction& access, const AccessSite& site)
    : widener_(widener),
      builder_(widener.builder()),
      access_(access),
      pointer_(getLoadStorePointerOperand(&access)),
      site_(site),
      element_(getLoadStoreType(&access)->getScalarType()),
      vector_(widener.wideType(element_)) {}

Values Access::emit() {
  const AccessStrategy strategy = chooseStrategy(site_, widener_.compilation());
  noteIfSlow(strategy);
  return emitStrategy(strategy, {widener_.mask()});
}

void Access::noteIfSlow(const AccessStrategy& strategy) {
  if (site_.count == 1 && site_.isFarApart())
    widener_.note(access_, "lane by lane: neighbouring work-items are far apart");
  if (site_.pattern != AccessPattern::Scattered) return;
  using enum AccessMethod;
  const bool permutes = is_contained({Table, TableInPage, Window}, strategy.method);
  widener_.note(access_, Twine(permutes       ? "permutation"
                               : site_.stores ? "scatter"
                                              : "gather") +
                             ": the address is not linear in the id");
}

Values Access::emitStrategy(const AccessStrategy& strategy, Lanes lanes) {
  if (strategy.method == AccessMethod::IfStrideHolds) return testStride(strategy, lanes);
  if (strategy.method != AccessMethod::IfAllActive) return carryOut(strategy, lanes);
  return emitIf(
      allLanes(builder_, lanes.mask), [&] { return emitStrategy(*strategy.usual, {nullptr, lanes.firstAddress}); },
      strategy, lanes);
}

Values Access::emitIf(Value* condition, function_ref<Values()> usual, const AccessStrategy& strategy, Lanes lanes) {
  return emitUsualOrRare(builder_, condition, usual, [&] { return emitStrategy(*strategy.otherwise, lanes); });
}

Values Access::testStride(const AccessStrategy& strategy, Lanes lanes) {
  LaneAddresses addresses = laneAddresses();
  addresses.lanes = builder_.CreateFreeze(addresses.lanes);
  Value* numbers = addresses.base ? addresses.lanes
                                  : builder_.CreatePtrToInt(addresses.lanes, widener_.wideType(builder_.getInt64Ty()));
  Value* expected = builder_.CreateAdd(builder_.CreateShuffleVector(numbers, SmallVector<int>(site_.width, 0)),
                                       laneNumbers(numbers->getType()->getScalarType(), site_.width, site_.stride));
  Value* differs = builder_.CreateICmpNE(numbers, expected);
  if (lanes.mask) differs = builder_.CreateAnd(differs, lanes.mask);
  return emitIf(
      builder_.CreateNot(anyLane(builder_, differs)),
      [&] { return emitStrategy(*strategy.usual, {lanes.mask, addressIn(addresses, 0)}); }, strategy, lanes);
}

Value* Access::advance(Value* address, int64_t bytes) {
  return builder_.CreatePtrAdd(address, builder_.getInt64(bytes));
}

Value* Access::advance(Value* address, Value* offset) {
  return builder_.CreatePtrAdd(address, builder_.CreateSExt(offset, builder_.getInt64Ty()));
}

Access::LaneAddresses Access::laneAddresses() {
  if (Value* offset = narrowOffsetOf(pointer_, widener_.shapes()))
    return {widener_.firstOf(cast<User>(pointer_)->getOperand(0)), widener_.wideOf(offset)};
  return {nullptr, widener_.wideOf(pointer_)};
}

Value* Access::addressIn(LaneAddresses addresses, unsigned lane) {
  Value* own = builder_.CreateExtractElement(addresses.lanes, lane);
  return addresses.base ? advance(addresses.base, own) : own;
}

/// If the first lane is inactive, its index may have wrapped around; the low 32 bits are right all the same.
Value* Access::firstAddress(Lanes lanes) {
  if (lanes.firstAddress) return lanes.firstAddress;
  Value* first = widener_.firstOf(pointer_);
  if (!lanes.mask || widener_.shapes()(pointer_).isExact()) return first;
  Value* object = widener_.firstOf(smallObjectOf(pointer_));
  return advance(object, builder_.CreateSub(builder_.CreatePtrToInt(first, builder_.getInt32Ty()),
                                            builder_.CreatePtrToInt(object, builder_.getInt32Ty())));
}

Value* Access::lowestAddress(Lanes lanes) {
  return site_.stride < 0 ? advance(firstAddress(lanes), site_.stride * (site_.width - 1)) : firstAddress(lanes);
}

Value* Access::inMemoryOrder(Value* vector) { return site_.stride < 0 ? builder_.CreateVectorReverse(vector) : vector; }

Values Access::atStrides(Lanes lanes) {
  Value* stride =
      site_.pattern == AccessPattern::Affine ? widener_.strideOf(pointer_) : builder_.getInt64(site_.stride);
  if (!widener_.shapes()(pointer_).isExact())
    stride = builder_.CreateSExt(builder_.CreateTrunc(stride, builder_.getInt32Ty()), stride->getType());
  Value* address = firstAddress(lanes);
  return atAddresses([&](unsigned lane) { return address = lane ? builder_.CreatePtrAdd(address, stride) : address; });
}

/// Offsets go through the stack, since a load is cheaper than taking a lane out of a register.
Values Access::atEach(LaneAddresses addresses) {
  if (!addresses.base) return atAddresses([&](unsigned lane) { return addressIn(addresses, lane); });
  AllocaInst* offsets = createTemporary(builder_, addresses.lanes->getType());
  constexpr bool isVolatile = true;  // Or LLVM would take the lanes out of the register after all.
  builder_.CreateStore(addresses.lanes, offsets, isVolatile);
  return atAddresses([&](unsigned lane) {
    Type* type = builder_.getInt32Ty();
    return advance(addresses.base,
                   builder_.CreateLoad(type, builder_.CreateConstGEP1_32(type, offsets, lane), isVolatile));
  });
}

bool widenAccess(Widener& widener, Instruction& access) {
  const Shapes& shapes = widener.shapes();
  auto* store = dyn_cast<StoreInst>(&access);
  Value* pointer = getLoadStorePointerOperand(&access);
  if (store && shapes.isUniform(pointer) && shapes.isUniform(store->getValueOperand()))
    return widener.copy(access, {widener.firstOf(store->getValueOperand()), widener.firstOf(pointer)});
  if (!hasVectorForm(access)) return false;
  AccessSite site = AccessSite::of(access, shapes, writtenAsOffsets(pointer, shapes));
  site.masked = widener.mask() != nullptr;
  if (widener.rowShapes() && packsRows(site, access, *widener.rowShapes())) {
    if (widener.row() % packElements != 0) return true;
    site.count = std::min(widener.rows(), packElements);
  }
  // Masked accesses and gathers cannot be volatile. Fences, which cost no instruction, hold any form in its place.
  const auto holdInPlace = [&] {
    if (site.isWatched) widener.builder().CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  };
  holdInPlace();
  store ? widenStore(widener, *store, site) : widenLoad(widener, cast<LoadInst>(access), site);
  holdInPlace();
  return true;
}

}  // namespace weft::compiler
