#include "tests/random_kernels/generator/arrays.h"
#include "tests/random_kernels/generator/indices.h"
#include "tests/random_kernels/generator/statements.h"
#include "tests/random_kernels/generator/values.h"

namespace weft::fuzz {
namespace {

using Use = Array::Use;

bool isWritable(const Array& array) { return array.use == Use::Own || array.use == Use::Free; }

Expr someValue(const Scope& scope, const Type& type) {
  return value(scope, type, scope.someSpread(10), scope.random.below(3));
}

Expr someElement(const Scope& scope, const Array& array) {
  return element(array.base, indexInto(scope, array, Spread::Any));
}

Expr pointerInto(const Scope& scope, const Array& array) {
  return offset(array.base, indexInto(scope, array, Spread::Any));
}

bool addRecordCopy(Scope& scope, Block& block, const Array& target) {
  const Array* source =
      scope.find(scope.arrays, [&](const Array& each) { return each.elementType() == target.elementType(); });
  block.push_back(assign(someElement(scope, target), someElement(scope, *source)));
  return true;
}

/// A pointer to one writable element, chosen from two arrays.
bool addChosenPointer(Scope& scope, Block& block, bool isGeneric) {
  const Array* a = scope.find(scope.arrays, isWritable);
  const Type type = isGeneric ? a->elementType().pointerInto(Space::Generic) : a->base.type;
  const Array* b = scope.find(scope.arrays, [&](const Array& each) {
    return isWritable(each) && (isGeneric ? each.elementType() == a->elementType() : each.base.type == type);
  });
  const Expr pointer = scope.define(block, choose(condition(scope, scope.someSpread(30), 0),
                                                  convert(type, pointerInto(scope, *a)), pointerInto(scope, *b)));
  scope.arrays.push_back({.base = pointer, .use = Use::Free, .count = 1});
  return addStore(scope, block);
}

}  // namespace

bool addStore(Scope& scope, Block& block) {
  const Array& array = *scope.find(scope.arrays, isWritable);
  if (array.base.type.record && scope.random.percent(45)) return addRecordCopy(scope, block, array);
  Expr place = numberIn(scope, someElement(scope, array), Spread::Any);
  if (place.type.isVector() && scope.random.percent(25)) place = swizzle(place, {scope.random.below(place.type.lanes)});
  Expr stored = someValue(scope, place.type);
  if (scope.random.percent(scope.mayRepeat ? 60 : 30)) stored = wrapping("+", {place, stored});
  block.push_back(assign(place, stored));
  return true;
}

/// Interleaved stores, with or without gaps.
bool addStoreOfAllSlots(Scope& scope, Block& block) {
  const Array* array = scope.find(scope.arrays, [](const Array& each) {
    return each.use == Use::Own && each.slots.count > 1 && each.elementType().isNumber();
  });
  if (!array) return false;
  const Type type = array->elementType();
  const auto& [owner, count, pitch] = array->slots;
  if (scope.has(Feature::Vectors) && !type.isVector() && !pitch) {
    const Expr vector = someValue(scope, {type.scalar, count}), zero = literal(Scalar::ULong, 0);
    block.push_back(isSigned(owner.type.scalar)
                        ? Stmt{Stmt::Kind::VectorStore, {offset(array->base, owner * count), zero, vector}}
                        : Stmt{Stmt::Kind::VectorStore, {array->base, owner, vector}});
    return true;
  }
  for (int slot = 0; slot < count; slot++)
    if (scope.random.percent(88))
      block.push_back(
          assign(element(array->base, slotAt(*array, literal(Scalar::Int, slot))), value(scope, type, Spread::Any, 0)));
  return true;
}

/// Rounds floats to the halves of one slot, or of all.
bool addHalfStore(Scope& scope, Block& block) {
  Random& random = scope.random;
  const Array array = newOutput(scope, block, Scalar::Half);
  const Type type(random.oneOf({Scalar::Float, Scalar::Float, Scalar::Double}),
                  scope.has(Feature::Vectors) && !array.slots.pitch ? array.slots.count : 1);
  const Expr first = offset(array.base, slotAt(array, literal(Scalar::Int, 0)));
  const Expr stored = apply("nextafter", someValue(scope, type), value(scope, type, Spread::Any, 0));
  block.push_back({.kind = Stmt::Kind::VectorStore,
                   .operands = {first, literal(Scalar::ULong, 0), stored},
                   .rounding = scope.someRounding()});
  return true;
}

/// All who get here store the same value, or just one stores.
bool addStoreToOneAddress(Scope& scope, Block& block) {
  const Type type = scope.numberType();
  const Expr buffer = scope.newBuffer(type);
  if (scope.random.percent(55)) {
    const Expr flag = convert(type, scope.known(type.scalar, scope.random.between(1, 99)));
    block.push_back(assign(element(buffer, uniformIndex(scope, indexType(scope)).expr), flag));
    return true;
  }
  const bool perGroup = scope.has(Feature::Groups) && scope.launch().dimensions == 1;
  const Index number = perGroup ? localNumber(scope, indexType(scope)) : globalNumber(scope, indexType(scope));
  const int64_t chosen = scope.random.oneOf({0L, number.high, scope.random.between(0, number.high)});
  const Expr place = element(buffer, perGroup ? query(Query::GroupId) : literal(Scalar::Int, 0));
  block.push_back(branch(apply("==", number.expr, scope.known(number.expr.type.scalar, chosen)),
                         {assign(place, someValue(scope, type))}));
  return true;
}

bool addAtomic(Scope& scope, Block& block) {
  Random& random = scope.random;
  const Array* array = scope.find(scope.arrays, [](const Array& each) { return each.use == Use::Atomic; });
  if (!array) return false;
  const Type type = array->elementType();
  Stmt atomic{.kind = Stmt::Kind::Atomic, .number = random.percent(15), .operation = array->update};
  Expr cell = offset(array->base, indexInto(scope, *array, scope.someSpread(50)));
  if (isFloat(type.scalar) || (scope.draft.program.usesOpenCl3 && random.percent(70))) {
    atomic.memoryOrder = random.oneOf({"relaxed", "relaxed", "acquire", "release", "acq_rel", "seq_cst"});
    if (scope.has(Feature::GenericPointers)) cell = convert(type.pointerInto(Space::Generic), cell);
  }
  const Spread spread = scope.someSpread(25);
  atomic.operands = {cell, random.percent(25)     ? literal(type, 1)
                           : isFloat(type.scalar) ? exactTerm(scope, type.scalar, spread)
                                                  : value(scope, type, spread, 1)};
  if (array->tally) atomic.operands.push_back(*array->tally);
  block.push_back(std::move(atomic));
  return true;
}

bool addPointer(Scope& scope, Block& block) {
  if (scope.random.percent(30)) return addChosenPointer(scope, block, false);
  const Array* a = scope.find(scope.arrays, [](const Array& each) { return each.use == Use::Read && each.count == 0; });
  if (!a) return false;
  if (a->isMovable) {
    block.push_back(assign(a->base, offset(a->base, anyIndex(scope, scope.someSpread(80)).expr)));
    observe(scope, block, numberIn(scope, element(a->base, literal(Scalar::Int, 0)), Spread::Any));
    return true;
  }
  const Array* b = scope.find(scope.arrays, [&](const Array& each) {
    return each.use == Use::Read && each.count == 0 && each.base.type == a->base.type;
  });
  Expr pointer = pointerInto(scope, *a);
  if (scope.random.percent(40)) pointer = choose(condition(scope, scope.someSpread(40), 0), pointer, b->base);
  scope.arrays.push_back({.base = scope.define(block, pointer), .use = Use::Read, .isMovable = true});
  return true;
}

bool addGenericPointer(Scope& scope, Block& block) {
  addChosenPointer(scope, block, true);
  const auto space = static_cast<int>(scope.random.oneOf({Space::Private, Space::Local, Space::Global}));
  if (scope.random.percent(50))
    observe(scope, block, {.kind = Expr::Kind::IsInSpace, .operands = {scope.arrays.back().base}, .number = space});
  return true;
}

}  // namespace weft::fuzz
