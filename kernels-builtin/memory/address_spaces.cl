// Finding the address space of a generic pointer. Pointers are flat, so the worker's address ranges tell.
#include "kernels-builtin/builtin.h"

HELPER bool within(const __generic void* p, const __global char* begin, const __global char* end) {
  return (uintptr_t)p - (uintptr_t)begin < (uintptr_t)end - (uintptr_t)begin;
}

HELPER bool isLocal(const __generic void* p) {
  return within(p, __weft_worker()->localBegin, __weft_worker()->localEnd);
}

HELPER bool isPrivate(const __generic void* p) {
  const __global struct Worker* worker = __weft_worker();
  return within(p, worker->stackBegin, worker->stackEnd) || within(p, worker->scratchBegin, worker->scratchEnd);
}

// Clang calls these for to_global, to_local and to_private.
__global void* __to_global(__generic void* p) { return isLocal(p) || isPrivate(p) ? NULL : (__global void*)p; }
__local void* __to_local(__generic void* p) { return isLocal(p) ? (__local void*)p : NULL; }
__private void* __to_private(__generic void* p) { return isPrivate(p) ? (__private void*)p : NULL; }

BUILTIN cl_mem_fence_flags get_fence(const __generic void* p) {
  return isLocal(p) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}
BUILTIN cl_mem_fence_flags get_fence(__generic void* p) { return get_fence((const __generic void*)p); }
