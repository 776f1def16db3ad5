// What work-group and sub-group functions share.
#pragma once

#include "kernels-builtin/gentype.h"

HELPER uint groupSize(void) { return __weft_local_size(0) * __weft_local_size(1) * __weft_local_size(2); }
HELPER uint laneId(void) { return (uint)__weft_local_linear_id() % __weft_sub_group_size(); }

#define MIN_OPERATION(T) (IS_SIGNED(T) ? LaneSignedMin : LaneUnsignedMin)
#define MAX_OPERATION(T) (IS_SIGNED(T) ? LaneSignedMax : LaneUnsignedMax)

// M(name, operation, T, ...) for the operations of each kind.
#define EACH_CORE_OPERATION(M, T, ...) \
  M(add, LaneAdd, T, ##__VA_ARGS__)    \
  M(min, MIN_OPERATION(T), T, ##__VA_ARGS__) M(max, MAX_OPERATION(T), T, ##__VA_ARGS__)
#define EACH_ARITHMETIC_OPERATION(M, T) EACH_CORE_OPERATION(M, T) M(mul, LaneMultiply, T)
#define EACH_BITWISE_OPERATION(M, T) M(and, LaneAnd, T) M(or, LaneOr, T) M(xor, LaneXor, T)

/// The lane primitives under one name for all types, and shuffles of vectors.
#define LANE_OVERLOADS(T, Carrier)                                                                  \
  HELPER T shuffleLanes(T x, uint source) { return __weft_sub_group_shuffle_##Carrier(x, source); } \
  HELPER T combineLanes(T x, enum LaneOperation operation, enum LaneFold fold, uint cluster) {      \
    return __weft_sub_group_combine_##Carrier(x, operation, fold, cluster);                         \
  }                                                                                                 \
  EACH_VECTOR_WIDTH(VECTOR_SHUFFLE, T)
#define SHUFFLE_ELEMENT(i, x) shuffleLanes(x[i], source)
#define VECTOR_SHUFFLE(N, T) \
  HELPER T##N shuffleLanes(T##N x, uint source) { return (T##N)(ELEMENTS(N, SHUFFLE_ELEMENT, x)); }
#define SIGNED_LANE_OVERLOADS(T) LANE_OVERLOADS(T, u##T)
#define OWN_LANE_OVERLOADS(T) LANE_OVERLOADS(T, T)
EACH_SIGNED(SIGNED_LANE_OVERLOADS)
EACH_UNSIGNED(OWN_LANE_OVERLOADS)
EACH_FLOAT(OWN_LANE_OVERLOADS)

/// A sub-group's reduction and both its scans.
#define LANE_FOLDS(name, operation, T, prefix)                                                              \
  BUILTIN T prefix##reduce_##name(T x) { return combineLanes(x, operation, LaneReduce, 0); }                \
  BUILTIN T prefix##scan_inclusive_##name(T x) { return combineLanes(x, operation, LaneInclusiveScan, 0); } \
  BUILTIN T prefix##scan_exclusive_##name(T x) { return combineLanes(x, operation, LaneExclusiveScan, 0); }
