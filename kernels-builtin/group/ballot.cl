// Votes and ballots of a sub-group. It has at most 32 work-items, so only a ballot's first word is used.
#include "kernels-builtin/group/group.h"

HELPER uint4 asBallot(uint bits) { return (uint4)(bits, 0, 0, 0); }
HELPER uint firstActiveLane(void) { return ctz(__weft_sub_group_ballot(true)); }
HELPER uint lanesBelow(void) { return (1u << laneId()) - 1; }
HELPER uint lanesUpTo(void) { return (2u << laneId()) - 1; }
HELPER uint allLanes(void) { return UINT_MAX >> (32 - __weft_sub_group_size()); }

BUILTIN int sub_group_all(int predicate) { return __weft_sub_group_ballot(!predicate) == 0; }
BUILTIN int sub_group_any(int predicate) { return __weft_sub_group_ballot(predicate) != 0; }
BUILTIN int sub_group_non_uniform_all(int predicate) { return sub_group_all(predicate); }
BUILTIN int sub_group_non_uniform_any(int predicate) { return sub_group_any(predicate); }
BUILTIN int sub_group_elect(void) { return laneId() == firstActiveLane(); }

#define FROM_FIRST_LANE(T)                                                                \
  BUILTIN T sub_group_broadcast_first(T x) { return shuffleLanes(x, firstActiveLane()); } \
  BUILTIN int sub_group_non_uniform_all_equal(T x) { return sub_group_all(x == sub_group_broadcast_first(x)); }
EACH_TYPE(FROM_FIRST_LANE)

BUILTIN uint4 sub_group_ballot(int predicate) { return asBallot(__weft_sub_group_ballot(predicate)); }
BUILTIN int sub_group_inverse_ballot(uint4 ballot) { return ballot.x >> laneId() & 1; }
BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint index) { return ballot.x >> index & 1; }
BUILTIN uint sub_group_ballot_bit_count(uint4 ballot) { return popcount(ballot.x & allLanes()); }
BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot) { return popcount(ballot.x & lanesUpTo()); }
BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot) { return popcount(ballot.x & lanesBelow()); }
BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot) { return ctz(ballot.x & allLanes()); }
BUILTIN uint sub_group_ballot_find_msb(uint4 ballot) { return 31 - clz(ballot.x & allLanes()); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return asBallot(1u << laneId()); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return asBallot(lanesBelow()); }
BUILTIN uint4 get_sub_group_le_mask(void) { return asBallot(lanesUpTo()); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return asBallot(allLanes() & ~lanesUpTo()); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return asBallot(allLanes() & ~lanesBelow()); }
