// What compiled kernels and the runtime agree on. This file is both C++ and OpenCL C.
#pragma once

#ifdef __OPENCL_C_VERSION__
#define WEFT_GLOBAL __global
typedef uint uint32_t;
typedef ulong uint64_t;
#else
#include <cstdint>
#define WEFT_GLOBAL
namespace weft {
#endif

/// One box of equally sized work-groups. A uniform range is one box; the edges of any other are further boxes.
/// Unused dimensions have size 1 and offset 0.
struct Launch {
  uint64_t globalSize[3];
  uint64_t globalOffset[3];
  uint64_t enqueuedLocalSize[3];
  uint64_t groupCount[3];  ///< Of the whole range.
  uint64_t localSize[3];   ///< Of each group in this box.
  uint64_t boxOrigin[3];   ///< The id of the box's first group.
  uint64_t boxGroups[3];   ///< The box's extent in groups. They are numbered from 0, with x running fastest.
  uint64_t workDim;
  /// Bit i is set if each thread is given its own copy of the buffer that is entry i of CodeInfo::tallies.
  uint64_t ownTallies;
  /// Where groups of one work-item are fused: the distance between the local memory of one lane and that of the next.
  uint64_t localStride;
  WEFT_GLOBAL void* variables;  ///< The program's own variables.
  WEFT_GLOBAL void* services;   ///< The state of this launch's services, such as its printf buffer.
  WEFT_GLOBAL void* checks;     ///< For checked code: the CheckState of the thread.
};

/// The memory of the thread that runs a range of groups. Both arenas are aligned to WEFT_ARENA_ALIGNMENT.
struct Worker {
  WEFT_GLOBAL char* localBegin;  ///< The kernel's own local variables, and then its local arguments.
  WEFT_GLOBAL char* localEnd;
  WEFT_GLOBAL char* scratchBegin;  ///< Barrier state and large private arrays.
  WEFT_GLOBAL char* scratchEnd;
  WEFT_GLOBAL char* stackBegin;
  WEFT_GLOBAL char* stackEnd;
};

#define WEFT_ARENA_ALIGNMENT 4096
#define WEFT_MAX_WORK_GROUP_SIZE 8192
#define WEFT_DEFAULT_SUB_GROUP_SIZE 16

#ifndef __OPENCL_C_VERSION__
enum class KernelStatus : uint32_t { Success, DivergentBarrier, Stopped };

/// Runs the groups [firstGroup, endGroup) of a box. `arguments` is laid out as the kernel's manifest says, at any
/// alignment, and is never written.
using KernelEntry = KernelStatus (*)(const void* arguments, const Launch* launch, const Worker* worker,
                                     uint64_t firstGroup, uint64_t endGroup);

/// The one symbol that a kernel's object file defines.
inline constexpr char kernelEntrySymbol[] = "weft_kernel";

/// The bytes before and after each arena that code may read.
inline constexpr uint64_t arenaMargin = WEFT_ARENA_ALIGNMENT;
/// Of Launch::localStride.
inline constexpr uint64_t localStrideMultiple = 128;
inline constexpr uint32_t maxWorkGroupSize = WEFT_MAX_WORK_GROUP_SIZE;
inline constexpr uint32_t defaultSubGroupSize = WEFT_DEFAULT_SUB_GROUP_SIZE;
inline constexpr uint32_t warpSize = 32;

}  // namespace weft
#endif
