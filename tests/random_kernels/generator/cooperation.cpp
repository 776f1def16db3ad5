#include <algorithm>

#include "tests/random_kernels/generator/arrays.h"
#include "tests/random_kernels/generator/indices.h"
#include "tests/random_kernels/generator/statements.h"
#include "tests/random_kernels/generator/values.h"

namespace weft::fuzz {
namespace {

using Use = Array::Use;
using Party = Collective::Party;

/// The lane that a broadcast or a shuffle reads, or the size of a cluster.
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
    case Broadcast:
    case Shuffle:
      return convert(Scalar::UInt, anyIndex(scope, collective.form == Shuffle ? Spread::Any : Spread::Uniform).expr) %
             size;
    default:
      return literal(Scalar::UInt, 0);
  }
}

void addCollective(Scope& scope, Block& block, Party party) {
  const auto all = collectives();
  const Collective* collective = &scope.random.pick(all);
  while (collective->party != party) collective = &scope.random.pick(all);

  Type type = scope.random.oneOf({Scalar::UInt, Scalar::UInt, Scalar::Int, Scalar::ULong, Scalar::Long});
  if (collective->operation == "+") type = type.asUnsigned();
  const Spread spread = scope.someSpread(15);
  const Expr operand = collective->onTruthValues ? condition(scope, spread, 1) : value(scope, type, spread, 1);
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

}  // namespace weft::fuzz
