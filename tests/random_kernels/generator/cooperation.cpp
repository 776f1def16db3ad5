#include <algorithm>

#include "tests/random_kernels/generator/arrays.h"
#include "tests/random_kernels/generator/indices.h"
#include "tests/random_kernels/generator/statements.h"
#include "tests/random_kernels/generator/values.h"

namespace weft::fuzz {
namespace {

using Use = Array::Use;
using Party = Collective::Party;

/// The lane that a broadcast or a shuffle reads, the distance to it, or the size of a cluster.
Expr selectorFor(const Scope& scope, const Collective& collective) {
  using enum Collective::Form;
  const Expr size =
      collective.party == Party::WorkGroup ? itemsInGroup(scope, Scalar::UInt) : query(Query::SubGroupSize);
  switch (collective.form) {
    case ClusteredReduce:
      return literal(Scalar::UInt, scope.random.oneOf({1, 2, 4, 8}));
    case ShuffleXor:
      return choose(apply("==", size & 7, 0), scope.known(Scalar::UInt, scope.random.below(8)),
                    literal(Scalar::UInt, 0));
    case Rotate:
    case RotateBack:
    case RotateInFours:
      return choose(apply("==", size, scope.draft.program.subGroupSize),
                    scope.known(Scalar::UInt, scope.random.below(8)), literal(Scalar::UInt, 0));
    case ShuffleUp:
    case ShuffleDown: {
      const Expr lane = query(Query::SubGroupLocalId);
      return apply("min", scope.known(Scalar::UInt, scope.random.oneOf({1, 1, 2, 4, 7})),
                   collective.form == ShuffleUp ? lane : size - 1 - lane);
    }
    case Broadcast:
    case Shuffle:
      return convert(Scalar::UInt, anyIndex(scope, collective.form == Shuffle ? Spread::Any : Spread::Uniform).expr) %
             size;
    default:
      return literal(Scalar::UInt, 0);
  }
}

/// A value of a type for which the result does not depend on the order in which lanes are combined.
Expr contributionTo(const Scope& scope, const Collective& collective, Spread spread) {
  if (collective.onTruthValues) return condition(scope, spread, 1);
  const std::string_view operation = collective.operation;
  Type type = scope.numberType().scalar;
  const bool takesNarrowTypes = collective.pattern.starts_with("sub_group");
  const bool takesFloats =
      operation.empty() || operation == "+" ||
      ((operation == "min" || operation == "max") && collective.form != Collective::Form::ExclusiveScan);
  if ((sizeOf(type.scalar) < 4 && !takesNarrowTypes) || (isFloat(type.scalar) && !takesFloats) ||
      scope.random.percent(30))
    type = scope.random.oneOf({Scalar::UInt, Scalar::UInt, Scalar::Int, Scalar::ULong, Scalar::Long});
  if (operation != "+" && operation != "*") return value(scope, type, spread, 1);
  if (isFloat(type.scalar)) return exactTerm(scope, type.scalar, spread);
  const Expr term = value(scope, type.asUnsigned(), spread, 1);
  return operation == "*" ? apply("|", term, 1) : term;  // Even factors would soon make the product zero.
}

void addCollective(Scope& scope, Block& block, Party party) {
  const auto all = collectives();
  const Collective* collective = &scope.random.pick(all);
  while (collective->party != party) collective = &scope.random.pick(all);

  const Expr operand = contributionTo(scope, *collective, scope.someSpread(15));
  const Expr result = scope.declare({operand.type});
  block.push_back({.kind = Stmt::Kind::Collective,
                   .operands = {result, operand, selectorFor(scope, *collective)},
                   .collective = collective});
  const bool isSameForAll = party == Party::WorkGroup && (collective->form == Collective::Form::Reduce ||
                                                          collective->form == Collective::Form::Broadcast);
  scope.symbols.push_back({result, isSameForAll ? Spread::Uniform : Spread::Any});
}

}  // namespace

Stmt barrierFor(const Scope& scope) {
  const bool sharesGlobalMemory = std::ranges::any_of(
      scope.arrays, [](const Array& each) { return each.isTile && each.base.type.pointsInto == Space::Global; });
  return {.kind = Stmt::Kind::Barrier, .number = sharesGlobalMemory};
}

/// Usually the barrier carries something: a tile is written before it, and read by other work-items after it.
bool addBarrier(Scope& scope, Block& block) {
  if (!scope.isConvergent) return false;
  Array& tile = *scope.find(scope.arrays, [](const Array& each) { return each.isTile; });
  if (tile.use == Use::Own && scope.random.percent(75)) {
    const Expr place = numberIn(scope, element(tile.base, indexInto(scope, tile, Spread::Any)), Spread::Any);
    block.push_back(assign(place, value(scope, place.type, Spread::Any, 1)));
  }
  block.push_back(barrierFor(scope));
  tile.use = tile.use != Use::Read ? Use::Read : tile.update ? Use::Atomic : Use::Own;
  if (tile.use == Use::Read && scope.random.percent(75)) {
    const Spread spread = scope.someSpread(25);
    const Expr loaded = numberIn(scope, element(tile.base, indexInto(scope, tile, spread)), spread);
    scope.symbols.push_back({scope.define(block, loaded), spread});
  }
  return true;
}

/// Halves or doubles the distance between partners in each round, as reductions and scans do.
bool addTreeReduction(Scope& scope, Block& block) {
  const Array* tile =
      scope.find(scope.arrays, [](const Array& each) { return each.isTile && each.elementType().isNumber(); });
  if (!tile || !scope.isConvergent || scope.repeats > 4) return false;
  const Scalar type = indexType(scope);
  const Stmt barrier = barrierFor(scope);
  const Expr me = scope.define(block, localNumber(scope, type).expr), size = itemsInGroup(scope, type);
  const Expr mine = element(tile->base, me);
  block.push_back(barrier);

  if (scope.random.percent(60)) {
    const Expr half = scope.define(block, size / 2);
    const Stmt add = assign(mine, wrapping("+", {mine, element(tile->base, me + half)}));
    block.push_back(loop(apply(">", half, 0), {branch(apply("<", me, half), {add}), barrier},
                         {assign(half, apply(">>", half, 1))}));
  } else {
    const Expr distance = scope.define(block, literal(type, 1)), earlier = scope.declare({mine.type});
    const Expr hasPartner = apply(">=", me, distance);
    block.push_back(loop(apply("<", distance, size),
                         {branch(hasPartner, {assign(earlier, element(tile->base, me - distance))}), barrier,
                          branch(hasPartner, {assign(mine, wrapping("+", {mine, earlier}))}), barrier},
                         {assign(distance, distance * 2)}));
  }
  const Spread spread = scope.someSpread(50);
  const Expr result = scope.define(block, spread == Spread::Any ? mine : element(tile->base, literal(type, 0)));
  block.push_back(barrier);
  scope.symbols.push_back({result, spread});
  return true;
}

bool addWorkGroupFunction(Scope& scope, Block& block) {
  if (scope.isConvergent) addCollective(scope, block, Party::WorkGroup);
  return scope.isConvergent;
}

/// Which lanes are active together after a divergent loop or a goto is not specified, so those have none.
bool addSubGroupFunction(Scope& scope, Block& block) {
  if (!scope.isConvergent && scope.mayRepeat) return false;
  addCollective(scope, block, scope.isConvergent && scope.random.percent(70) ? Party::SubGroup : Party::ActiveLanes);
  return true;
}

/// Lanes trade values through local memory, with only the sub-group's barrier between them.
bool addSubGroupExchange(Scope& scope, Block& block) {
  if (!scope.isConvergent) return false;
  const Type type = scope.numberType();
  const Expr cells =
      scope.declare({.type = type, .space = Space::Local, .count = static_cast<int>(scope.launch().groupSize())});
  const Expr first = query(Query::SubGroupId) * scope.draft.program.subGroupSize;
  const Expr partner = convert(Scalar::UInt, anyIndex(scope, scope.someSpread(25)).expr) % query(Query::SubGroupSize);
  block.push_back(assign(element(cells, first + query(Query::SubGroupLocalId)), value(scope, type, Spread::Any, 1)));
  block.push_back({Stmt::Kind::SubGroupBarrier});
  const Expr received = scope.define(block, element(cells, first + partner));
  block.push_back({Stmt::Kind::SubGroupBarrier});
  scope.symbols.push_back({received});
  return true;
}

/// Fills a part of a tile from a buffer, or saves it to one.
bool addGroupCopy(Scope& scope, Block& block) {
  Random& random = scope.random;
  const Array* tile = scope.find(scope.arrays, [](const Array& each) {
    return each.isTile && each.base.type.pointsInto == Space::Local && each.elementType().isNumber();
  });
  if (!tile || !scope.isConvergent) return false;
  const int64_t count = random.percent(50) ? tile->count : random.between(1, tile->count);
  const int stride = random.oneOf({1, 1, 1, 2, 3});
  Expr from = offset(scope.newBuffer(tile->elementType()), groupNumber(scope, indexType(scope)) * (count * stride));
  Expr to = offset(tile->base, scope.known(Scalar::Int, random.between(0, tile->count - count)));
  if (random.percent(40)) std::swap(from, to);
  block.push_back(barrierFor(scope));
  block.push_back(
      {Stmt::Kind::GroupCopy, {to, from, scope.known(Scalar::UInt, count), scope.known(Scalar::UInt, stride)}});
  return true;
}

}  // namespace weft::fuzz
