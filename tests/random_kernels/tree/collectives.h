// The work-group and sub-group functions of random kernels: how each is written, and what it means.
#pragma once

#include <span>
#include <string_view>

#include "tests/random_kernels/tree/type.h"

namespace weft::fuzz {

struct Collective {
  /// Who takes part: all of the work-group, all of the sub-group, or those of the sub-group that get there.
  enum class Party { WorkGroup, SubGroup, ActiveLanes };
  enum class Form {
    Reduce,
    InclusiveScan,
    ExclusiveScan,
    ClusteredReduce,
    Broadcast,
    BroadcastFirst,
    Shuffle,
    ShuffleXor,
    ShuffleUp,
    ShuffleDown,
    Rotate,
    RotateBack,
    RotateInFours,
    Ballot,
    Elect,
    AllEqual
  };

  std::string_view
      pattern;  ///< The source text, with $0 for the value and $1 for a lane, a distance or a cluster's size.
  Party party;
  Form form;
  std::string_view operation = {};  ///< What a reduction or a scan combines with.
  bool onTruthValues = false;       ///< It takes and gives an int that is 0 or 1.
};

/// What one work-item passes.
struct Contribution {
  Word value;
  Word selector;
};

std::span<const Collective> collectives();

/// The result for one lane, given the contribution of each lane that takes part. The last sub-group may have
/// fewer lanes than `subGroupSize`.
Word resultOf(const Collective& collective, Scalar scalar, std::span<const std::optional<Contribution>> lanes,
              size_t lane, size_t subGroupSize);

}  // namespace weft::fuzz
