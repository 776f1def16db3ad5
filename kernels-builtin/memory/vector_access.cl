// vload and vstore, with their half forms. Offsets count as signed, since programs pass negative ones.
#include "kernels-builtin/gentype.h"

// A vector that is aligned only as its elements are moves in one access. Three elements move one by one, since Clang
// would touch a fourth.
#define WHOLE_LOAD(N, SPACE, T) \
  HELPER T##N load##N(const SPACE T* p) { return *(const SPACE Loose_##T##N*)p; }
#define WHOLE_STORE(N, SPACE, T) \
  HELPER void store(T##N x, SPACE T* p) { *(SPACE Loose_##T##N*)p = x; }
#define EACH_WHOLE_WIDTH(M, ...) \
  M(, __VA_ARGS__) M(2, __VA_ARGS__) M(4, __VA_ARGS__) M(8, __VA_ARGS__) M(16, __VA_ARGS__)
#define LOOSE_TYPE(N, T) typedef T##N __attribute__((aligned(sizeof(T)))) Loose_##T##N;

#define VLOAD(N, SPACE, T) \
  BUILTIN T##N vload##N(size_t offset, const SPACE T* p) { return load##N(p + (long)(offset * N)); }
#define LOADS(SPACE, T)                                                    \
  EACH_WHOLE_WIDTH(WHOLE_LOAD, SPACE, T)                                   \
  HELPER T##3 load3(const SPACE T* p) { return (T##3)(p[0], p[1], p[2]); } \
  EACH_VECTOR_WIDTH(VLOAD, SPACE, T)

#define VSTORE(N, SPACE, T) \
  BUILTIN void vstore##N(T##N x, size_t offset, SPACE T* p) { store(x, p + (long)(offset * N)); }
#define STORES(SPACE, T)                                                        \
  EACH_WHOLE_WIDTH(WHOLE_STORE, SPACE, T)                                       \
  HELPER void store(T##3 x, SPACE T* p) { p[0] = x.x, p[1] = x.y, p[2] = x.z; } \
  EACH_VECTOR_WIDTH(VSTORE, SPACE, T)

#define ACCESSES(T) EACH_WHOLE_WIDTH(LOOSE_TYPE, T) EACH_SPACE(LOADS, T) EACH_WRITABLE_SPACE(STORES, T)
EACH_TYPE(ACCESSES)

#define PACKED_LENGTH(N) BY_WIDTH(N, 1, N)
#define ALIGNED_LENGTH(N) (sizeof(half##N) / sizeof(half))

#define HALF_LOAD(SPACE, N)                                                 \
  BUILTIN float##N vload_half##N(size_t offset, const SPACE half* p) {      \
    return CAST(float, N, load##N(p + (long)(offset * PACKED_LENGTH(N))));  \
  }                                                                         \
  BUILTIN float##N vloada_half##N(size_t offset, const SPACE half* p) {     \
    return CAST(float, N, load##N(p + (long)(offset * ALIGNED_LENGTH(N)))); \
  }

#define HALF_STORE(mode, SPACE, N, F)                                        \
  BUILTIN void vstore_half##N##mode(F##N x, size_t offset, SPACE half* p) {  \
    store(convert_half##N##mode(x), p + (long)(offset * PACKED_LENGTH(N)));  \
  }                                                                          \
  BUILTIN void vstorea_half##N##mode(F##N x, size_t offset, SPACE half* p) { \
    store(convert_half##N##mode(x), p + (long)(offset * ALIGNED_LENGTH(N))); \
  }
#define HALF_STORES(SPACE, N, F) EACH_ROUNDING(HALF_STORE, SPACE, N, F)

#define HALF_ACCESSES(N, ...)                \
  EACH_SPACE(HALF_LOAD, N)                   \
  EACH_WRITABLE_SPACE(HALF_STORES, N, float) \
  EACH_WRITABLE_SPACE(HALF_STORES, N, double)
EACH_WIDTH(HALF_ACCESSES, )
