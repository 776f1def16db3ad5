// Sub-group queries, folds and shuffles: the core ones, and the Khronos extensions that add to them.
#include "kernels-builtin/group/group.h"

HELPER uint subGroupsIn(uint size) { return (size + __weft_sub_group_size() - 1) / __weft_sub_group_size(); }

BUILTIN uint get_max_sub_group_size(void) { return __weft_sub_group_size(); }
BUILTIN uint get_sub_group_local_id(void) { return laneId(); }
BUILTIN uint get_sub_group_id(void) { return (uint)__weft_local_linear_id() / __weft_sub_group_size(); }
BUILTIN uint get_num_sub_groups(void) { return subGroupsIn(groupSize()); }

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return subGroupsIn(__weft_enqueued_local_size(0) * __weft_enqueued_local_size(1) * __weft_enqueued_local_size(2));
}

BUILTIN uint get_sub_group_size(void) {
  // The first test makes the size a constant where the group's size is known.
  uint size = __weft_sub_group_size(), remainder = groupSize() % size;
  return remainder != 0 && get_sub_group_id() == groupSize() / size ? remainder : size;
}

#define NON_UNIFORM_FOLDS(name, operation, T)                      \
  LANE_FOLDS(name, operation, T, sub_group_non_uniform_)           \
  BUILTIN T sub_group_clustered_reduce_##name(T x, uint cluster) { \
    return combineLanes(x, operation, LaneReduce, cluster);        \
  }
#define ARITHMETIC(T) EACH_CORE_OPERATION(LANE_FOLDS, T, sub_group_) EACH_ARITHMETIC_OPERATION(NON_UNIFORM_FOLDS, T)
#define BITWISE(T) EACH_BITWISE_OPERATION(NON_UNIFORM_FOLDS, T)
EACH_TYPE(ARITHMETIC)
EACH_INTEGER(BITWISE)

#define LOGICAL_FOLD(fold, name)                                     \
  BUILTIN int sub_group_non_uniform_##fold##_logical_##name(int x) { \
    return sub_group_non_uniform_##fold##_##name(x != 0) & 1;        \
  }
#define LOGICAL(name, operation, T)                                        \
  LOGICAL_FOLD(reduce, name)                                               \
  LOGICAL_FOLD(scan_inclusive, name)                                       \
  LOGICAL_FOLD(scan_exclusive, name)                                       \
  BUILTIN T sub_group_clustered_reduce_logical_##name(T x, uint cluster) { \
    return sub_group_clustered_reduce_##name(x != 0, cluster);             \
  }
EACH_BITWISE_OPERATION(LOGICAL, int)

#define BROADCASTS(N, T)                                                                    \
  BUILTIN T##N sub_group_broadcast(T##N x, uint source) { return shuffleLanes(x, source); } \
  BUILTIN T##N sub_group_non_uniform_broadcast(T##N x, uint source) { return shuffleLanes(x, source); }
EACH_GENTYPE(EACH_TYPE, BROADCASTS)

#define SHUFFLES(T)                                                                               \
  BUILTIN T sub_group_shuffle(T x, uint source) { return shuffleLanes(x, source); }               \
  BUILTIN T sub_group_shuffle_xor(T x, uint mask) { return shuffleLanes(x, laneId() ^ mask); }    \
  BUILTIN T sub_group_shuffle_up(T x, uint delta) { return shuffleLanes(x, laneId() - delta); }   \
  BUILTIN T sub_group_shuffle_down(T x, uint delta) { return shuffleLanes(x, laneId() + delta); } \
  BUILTIN T sub_group_rotate(T x, int delta) { return shuffleLanes(x, laneId() + delta); }        \
  BUILTIN T sub_group_clustered_rotate(T x, int delta, uint cluster) {                            \
    return shuffleLanes(x, (laneId() & -cluster) | ((laneId() + delta) & (cluster - 1)));         \
  }
EACH_TYPE(SHUFFLES)
