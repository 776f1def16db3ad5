// cl_khr_extended_async_copies and cl_khr_async_work_group_copy_fence.
#pragma clang system_header

#define __WEFT_BOX_COPIES(TO, FROM)                                                                                    \
  __attribute__((overloadable)) event_t async_work_group_copy_2D2D(TO void*, size_t, const FROM void*, size_t, size_t, \
                                                                   size_t, size_t, size_t, size_t, event_t);           \
  __attribute__((overloadable)) event_t async_work_group_copy_3D3D(TO void*, size_t, const FROM void*, size_t, size_t, \
                                                                   size_t, size_t, size_t, size_t, size_t, size_t,     \
                                                                   size_t, event_t);
__WEFT_BOX_COPIES(__local, __global)
__WEFT_BOX_COPIES(__global, __local)

__attribute__((overloadable)) void async_work_group_copy_fence(cl_mem_fence_flags);
