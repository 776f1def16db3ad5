// Asynchronous copies, with those of cl_khr_extended_async_copies.
//
// A work-group runs on one thread, so its first work-item makes the whole copy at once, and waiting is a barrier.
#include "kernels-builtin/builtin.h"

HELPER bool copiesForGroup(void) { return __weft_local_linear_id() == 0; }

BUILTIN void wait_group_events(int count, __private event_t* events) { __weft_barrier(); }
BUILTIN void wait_group_events(int count, __generic event_t* events) { __weft_barrier(); }
/// Copies already finish in the order in which they start.
BUILTIN void async_work_group_copy_fence(cl_mem_fence_flags flags) {}

#define COPIES(G, TO, FROM, toStride, fromStride)                                                              \
  BUILTIN event_t async_work_group_copy(TO G* to, const FROM G* from, size_t count, event_t event) {           \
    if (copiesForGroup()) __builtin_memcpy((TO char*)to, (const FROM char*)from, count * sizeof(G));           \
    return event;                                                                                              \
  }                                                                                                            \
  BUILTIN event_t async_work_group_strided_copy(TO G* to, const FROM G* from, size_t count, size_t stride,     \
                                                event_t event) {                                               \
    if (copiesForGroup())                                                                                      \
      for (size_t i = 0; i < count; i++)                                                                       \
        __builtin_memcpy((TO char*)(to + i * toStride), (const FROM char*)(from + i * fromStride), sizeof(G)); \
    return event;                                                                                              \
  }

// The processor's own prefetcher does better than a hint from each work-item.
#define FOR_GENTYPE(N, T)                    \
  COPIES(T##N, __local, __global, 1, stride) \
  COPIES(T##N, __global, __local, stride, 1) \
  BUILTIN void prefetch(const __global T##N* p, size_t count) {}
EACH_GENTYPE(EACH_TYPE, FOR_GENTYPE)

#define BOX_COPIES(TO, FROM)                                                                                          \
  BUILTIN event_t async_work_group_copy_3D3D(                                                                         \
      TO void* to, size_t toOffset, const FROM void* from, size_t fromOffset, size_t elementSize, size_t width,       \
      size_t height, size_t depth, size_t fromLine, size_t fromPlane, size_t toLine, size_t toPlane, event_t event) { \
    if (!copiesForGroup()) return event;                                                                              \
    for (size_t z = 0; z < depth; z++)                                                                                \
      for (size_t y = 0; y < height; y++)                                                                             \
        __builtin_memcpy((TO char*)to + (toOffset + z * toPlane + y * toLine) * elementSize,                          \
                         (const FROM char*)from + (fromOffset + z * fromPlane + y * fromLine) * elementSize,          \
                         width * elementSize);                                                                        \
    return event;                                                                                                     \
  }                                                                                                                   \
  BUILTIN event_t async_work_group_copy_2D2D(TO void* to, size_t toOffset, const FROM void* from, size_t fromOffset,  \
                                             size_t elementSize, size_t width, size_t height, size_t fromLine,        \
                                             size_t toLine, event_t event) {                                          \
    return async_work_group_copy_3D3D(to, toOffset, from, fromOffset, elementSize, width, height, 1, fromLine, 0,     \
                                      toLine, 0, event);                                                              \
  }
BOX_COPIES(__local, __global)
BOX_COPIES(__global, __local)
