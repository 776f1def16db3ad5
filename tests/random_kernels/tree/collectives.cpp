#include "tests/random_kernels/tree/collectives.h"

#include <algorithm>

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
#define LOGICAL_FOLDS(suffix, operation)                                                                         \
  {"(sub_group_non_uniform_reduce_logical_" suffix "($0) != 0)", ActiveLanes, Reduce, operation, true},          \
  {"(sub_group_non_uniform_scan_exclusive_logical_" suffix "($0) != 0)", ActiveLanes, ExclusiveScan, operation, true}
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
    {"sub_group_shuffle_up($0, $1)", SubGroup, ShuffleUp},
    {"sub_group_shuffle_down($0, $1)", SubGroup, ShuffleDown},
    {"sub_group_non_uniform_broadcast($0, $1)", SubGroup, Broadcast},
    {"sub_group_rotate($0, (int)$1)", SubGroup, Rotate},
    {"sub_group_clustered_rotate($0, (int)$1, 4u)", SubGroup, RotateInFours},
    {"intel_sub_group_shuffle($0, $1)", SubGroup, Shuffle},
    {"intel_sub_group_shuffle_xor($0, $1)", SubGroup, ShuffleXor},
    {"intel_sub_group_shuffle_down($0, $0, $1)", SubGroup, Rotate},
    {"intel_sub_group_shuffle_up($0, $0, $1)", SubGroup, RotateBack},
    {"(sub_group_ballot_bit_extract(sub_group_ballot($0), $1) != 0)", SubGroup, Shuffle, {}, true},
    CORE_FUNCTIONS("sub_group_non_uniform", ActiveLanes),
    FOLDS("sub_group_non_uniform", ActiveLanes, "mul", "*"),
    FOLDS("sub_group_non_uniform", ActiveLanes, "and", "&"),
    FOLDS("sub_group_non_uniform", ActiveLanes, "or", "|"),
    LOGICAL_FOLDS("and", "&"),
    LOGICAL_FOLDS("xor", "^"),
    FOLDS("sub_group_non_uniform", ActiveLanes, "xor", "^"),
    {"sub_group_clustered_reduce_add($0, $1)", ActiveLanes, ClusteredReduce, "+"},
    {"sub_group_clustered_reduce_max($0, $1)", ActiveLanes, ClusteredReduce, "max"},
    {"sub_group_clustered_reduce_min($0, $1)", ActiveLanes, ClusteredReduce, "min"},
    {"sub_group_clustered_reduce_or($0, $1)", ActiveLanes, ClusteredReduce, "|"},
    {"sub_group_broadcast_first($0)", ActiveLanes, BroadcastFirst},
    {"(sub_group_elect() != 0)", ActiveLanes, Elect, {}, true},
    {"(sub_group_non_uniform_all_equal($0) != 0)", ActiveLanes, AllEqual, {}, true},
    {"(int)sub_group_ballot($0).x", ActiveLanes, Ballot, {}, true},
    {"(int)sub_group_ballot_bit_count(sub_group_ballot($0))", ActiveLanes, Reduce, "+", true},
    {"(int)sub_group_ballot_inclusive_scan(sub_group_ballot($0))", ActiveLanes, InclusiveScan, "+", true},
    {"(int)sub_group_ballot_exclusive_scan(sub_group_ballot($0))", ActiveLanes, ExclusiveScan, "+", true},
    {"(int)popcount(sub_group_ballot($0).x & get_sub_group_lt_mask().x)", ActiveLanes, ExclusiveScan, "+", true},
};

Word identityOf(const Collective& collective, Scalar scalar) {
  const std::string_view operation = collective.operation;
  if (operation == "min" || operation == "max") {
    requireDefined(!isFloat(scalar), "an infinite identity");
    return operation == "min" ? highest(scalar) : lowest(scalar);
  }
  if (operation == "&") return collective.onTruthValues ? 1 : fromBits(scalar, -1);
  return operation == "*" ? 1 : 0;
}

Word fold(const Collective& collective, Scalar scalar, Lanes lanes) {
  const Operation& operation = operationNamed(collective.operation);
  std::optional<Word> result;
  for (const auto& lane : lanes) {
    if (!lane) continue;
    if (operation.name == "+") requireExactTerm(scalar, lane->value);
    result = result ? operation.compute(scalar, *result, lane->value, 0) : lane->value;
  }
  return result ? *result : identityOf(collective, scalar);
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

Word resultOf(const Collective& collective, Scalar scalar, Lanes lanes, size_t lane, size_t subGroupSize) {
  const Word selector = lanes[lane]->selector;
  requireDefined(!collective.onTruthValues || lanes[lane]->value <= 1, "not a truth value");
  const size_t first = std::ranges::find_if(lanes, [](const auto& each) { return each.has_value(); }) - lanes.begin();
  const auto agreed = [&] {
    requireDefined(selector == lanes[first]->selector, "lanes differ in an operand that must be uniform");
    return selector;
  };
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
      return valueOfLane(lanes, agreed());
    case BroadcastFirst:
      return valueOfLane(lanes, first);
    case Shuffle:
      return valueOfLane(lanes, selector);
    case ShuffleXor:
      return valueOfLane(lanes, selector ^ lane);
    case ShuffleUp:
      return valueOfLane(lanes, lane - selector);
    case ShuffleDown:
      return valueOfLane(lanes, lane + selector);
    case Rotate:
    case RotateBack:
      requireDefined(selector < subGroupSize, "rotation by more than a sub-group");
      return valueOfLane(lanes, (collective.form == Rotate ? lane + agreed() : lane - agreed()) % subGroupSize);
    case RotateInFours:
      return valueOfLane(lanes, lane / 4 * 4 + (lane + agreed()) % 4);
    case Elect:
      return lane == first;
    case AllEqual:
      return std::ranges::all_of(lanes, [&](const auto& each) { return !each || each->value == lanes[first]->value; });
    case Ballot:
      return ballot(lanes);
  }
  return 0;
}

}  // namespace weft::fuzz
