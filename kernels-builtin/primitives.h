// The operations that the builtin library is built on, and that the kernel compiler implements.
#pragma once

#include "weft/kernel_abi.h"
#include "weft/lane_operations.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// A dimension is a literal: 0, 1 or 2.
ulong __weft_local_id(uint dimension);
ulong __weft_global_id(uint dimension);
ulong __weft_group_id(uint dimension);
ulong __weft_local_size(uint dimension);
ulong __weft_enqueued_local_size(uint dimension);
ulong __weft_global_offset(uint dimension);
ulong __weft_global_size(uint dimension);
ulong __weft_group_count(uint dimension);
ulong __weft_local_linear_id(void);

const __global struct Launch* __weft_launch(void);
const __global struct Worker* __weft_worker(void);

void __weft_barrier(void);
/// Local memory for group functions: eight bytes for each work-item and for 80 more.
__local void* __weft_group_scratch(void);

/// The first eight bytes of an image's or sampler's descriptor: a constant when a launch fact gives them.
ulong __weft_descriptor_key(const __global void* descriptor);
/// A constant: whether the processor takes denormal floats and doubles for zero while this kernel runs.
bool __weft_flushes_denormals(void);
/// A constant: whether the target fuses a multiplication and an addition in one instruction.
bool __weft_has_fma(void);
/// A constant: whether the target has the estimate below, which is good to 14 bits and right for special values.
bool __weft_has_rsqrt_estimate(void);
float __weft_rsqrt_estimate(float x);
/// A constant: whether the target has the sums below, of the products of four bytes that are signed or unsigned.
bool __weft_has_byte_dot(void);
uint __weft_byte_dot_ss(uint a, uint b);
uint __weft_byte_dot_uu(uint a, uint b);
uint __weft_byte_dot_us(uint a, uint b);

// A sub-group is a run of work-items, in the order of their linear ids, that execute in lock step.
/// A constant: 8, 16 or 32.
uint __weft_sub_group_size(void);
void __weft_sub_group_barrier(void);
/// Bit i is set if work-item i of the sub-group is active and votes true.
uint __weft_sub_group_ballot(bool vote);

// shuffle gives the value of the work-item `source` modulo the sub-group size, and any value if that one is inactive.
// combine folds the active work-items of each cluster. Its last three arguments must be constants once inlined, and
// the cluster is a power of two, or 0 for the whole sub-group. Signedness is in the operation, not in the type.
#define WEFT_LANE_PRIMITIVES(T)                         \
  T __weft_sub_group_shuffle_##T(T value, uint source); \
  T __weft_sub_group_combine_##T(T value, enum LaneOperation operation, enum LaneFold fold, uint cluster);
WEFT_LANE_PRIMITIVES(uchar)
WEFT_LANE_PRIMITIVES(ushort)
WEFT_LANE_PRIMITIVES(uint)
WEFT_LANE_PRIMITIVES(ulong)
WEFT_LANE_PRIMITIVES(half)
WEFT_LANE_PRIMITIVES(float)
WEFT_LANE_PRIMITIVES(double)

// __weft_host_NAME is a function of the driver, called once for each active work-item, in the order of their ids.
