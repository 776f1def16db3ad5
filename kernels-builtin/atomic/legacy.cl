// The atomics of OpenCL C 1, under both their names.
//
// They promise no order, but programs build locks from the two exchanges, so those keep other accesses in place.
#include "kernels-builtin/builtin.h"

#define UPDATE(prefix, name, SPACE, T)                                  \
  BUILTIN T prefix##name(volatile SPACE T* p, T value) {                \
    return __atomic_fetch_##name((SPACE T*)p, value, __ATOMIC_RELAXED); \
  }

#define ATOMICS(SPACE, prefix, T)                                                                             \
  UPDATE(prefix, add, SPACE, T)                                                                               \
  UPDATE(prefix, sub, SPACE, T)                                                                               \
  UPDATE(prefix, min, SPACE, T)                                                                               \
  UPDATE(prefix, max, SPACE, T)                                                                               \
  UPDATE(prefix, and, SPACE, T)                                                                               \
  UPDATE(prefix, or, SPACE, T)                                                                                \
  UPDATE(prefix, xor, SPACE, T)                                                                               \
  BUILTIN T prefix##inc(volatile SPACE T* p) { return __atomic_fetch_add((SPACE T*)p, 1, __ATOMIC_RELAXED); } \
  BUILTIN T prefix##dec(volatile SPACE T* p) { return __atomic_fetch_sub((SPACE T*)p, 1, __ATOMIC_RELAXED); } \
  BUILTIN T prefix##xchg(volatile SPACE T* p, T value) {                                                      \
    return __atomic_exchange_n((SPACE T*)p, value, __ATOMIC_ACQ_REL);                                         \
  }                                                                                                           \
  BUILTIN T prefix##cmpxchg(volatile SPACE T* p, T expected, T value) {                                       \
    return __sync_val_compare_and_swap((SPACE T*)p, expected, value);                                         \
  }
EACH_SHARED_SPACE(ATOMICS, atomic_, int)
EACH_SHARED_SPACE(ATOMICS, atomic_, uint)
EACH_SHARED_SPACE(ATOMICS, atom_, int)
EACH_SHARED_SPACE(ATOMICS, atom_, uint)
EACH_SHARED_SPACE(ATOMICS, atom_, long)
EACH_SHARED_SPACE(ATOMICS, atom_, ulong)

#define FLOAT_EXCHANGE(SPACE, prefix)                                       \
  BUILTIN float prefix##xchg(volatile SPACE float* p, float value) {        \
    return as_float(prefix##xchg((volatile SPACE uint*)p, as_uint(value))); \
  }
EACH_SHARED_SPACE(FLOAT_EXCHANGE, atomic_)
EACH_SHARED_SPACE(FLOAT_EXCHANGE, atom_)
