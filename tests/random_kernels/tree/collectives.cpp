#include "tests/random_kernels/tree/collectives.h"

#include "tests/random_kernels/tree/operations.h"

namespace weft::fuzz {
namespace {

using enum Collective::Party;
using enum Collective::Form;
using Lanes = std::span<const std::optional<Contribution>>;

// clang-format off
#define FOLDS(prefix, party, suffix, operation)                               \
  {prefix "_reduce_" suffix "($0)", party, Reduce, operation},                \
  {prefix "_scan_inclusive_" suffix "($0)", party, InclusiveScan, operation}, \
  {prefix "_scan_exclusive_" suffix "($0)", party, ExclusiveScan, operation}
#define CORE_FUNCTIONS(prefix, party)                     \
  FOLDS(prefix, party, "add", "+"),                       \
  FOLDS(prefix, party, "min", "min"),                     \
  FOLDS(prefix, party, "max", "max"),                     \
  {"(" prefix "_any($0) != 0)", party, Reduce, "|", true}, \
  {"(" prefix "_all($0) != 0)", party, Reduce, "&", true}
// clang-format on

constexpr Collective table[] = {
    CORE_FUNCTIONS("work_group", WorkGroup),
    {"work_group_broadcast($0, $1 % get_local_size(0), $1 / get_local_size(0) % get_local_size(1), "
     "$1 / get_local_size(0) / get_local_size(1))",
     WorkGroup, Broadcast},
    CORE_FUNCTIONS("sub_group", SubGroup),
    {"sub_group_broadcast($0, $1)", SubGroup, Broadcast},
    {"sub_group_shuffle($0, $1)", SubGroup, Shuffle},
    {"sub_group_shuffle_xor($0, $1)", SubGroup, ShuffleXor},
    CORE_FUNCTIONS("sub_group_non_uniform", ActiveLanes),
    FOLDS("sub_group_non_uniform", ActiveLanes, "xor", "^"),
    {"sub_group_clustered_reduce_add($0, $1)", ActiveLanes, ClusteredReduce, "+"},
    {"sub_group_clustered_reduce_max($0, $1)", ActiveLanes, ClusteredReduce, "max"},
    {"(int)sub_group_ballot($0).x", ActiveLanes, Ballot, {}, true},
};

Word identityOf(std::string_view operation, Scalar scalar) {
  if (operation == "min") return highest(scalar);
  if (operation == "max") return lowest(scalar);
  return operation == "&" ? fromBits(scalar, -1) : 0;
}

Word fold(const Collective& collective, Scalar scalar, Lanes lanes) {
  const Operation& operation = operationNamed(collective.operation);
  Word result = identityOf(collective.operation, scalar);
  for (const auto& lane : lanes)
    if (lane) result = operation.compute(scalar, result, lane->value, 0);
  return result;
}

Word valueOfLane(Lanes lanes, Word lane) {
  requireDefined(lane < lanes.size() && lanes[lane], "no such lane");
  return lanes[lane]->value;
}

Word ballot(Lanes lanes) {
  Word votes = 0;
  for (size_t lane = 0; lane < lanes.size(); lane++)
    if (lanes[lane] && lanes[lane]->value) votes |= Word{1} << lane;
  return fromBits(Scalar::Int, votes);
}

}  // namespace

std::span<const Collective> collectives() { return table; }

Word resultOf(const Collective& collective, Scalar scalar, Lanes lanes, size_t lane) {
  const Word selector = lanes[lane]->selector;
  requireDefined(!collective.onTruthValues || lanes[lane]->value <= 1, "not a truth value");
  switch (collective.form) {
    case Reduce:
      return fold(collective, scalar, lanes);
    case InclusiveScan:
      return fold(collective, scalar, lanes.first(lane + 1));
    case ExclusiveScan:
      return fold(collective, scalar, lanes.first(lane));
    case ClusteredReduce: {
      requireDefined(std::has_single_bit(selector), "not a cluster size");
      const Lanes rest = lanes.subspan(lane / selector * selector);
      return fold(collective, scalar, rest.first(std::min(rest.size(), selector)));
    }
    case Broadcast:
      requireDefined(selector == lanes.front()->selector, "broadcast from several lanes");
      return valueOfLane(lanes, selector);
    case Shuffle:
      return valueOfLane(lanes, selector);
    case ShuffleXor:
      return valueOfLane(lanes, selector ^ lane);
    case Ballot:
      return ballot(lanes);
  }
  return 0;
}

}  // namespace weft::fuzz
