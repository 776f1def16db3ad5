// Permuting the elements of vectors.
#include "kernels-builtin/builtin.h"

#define PICK(i, M) x[mask[i] % M]

#define SHUFFLE(N, M, T)                                                                     \
  BUILTIN T##N shuffle(T##M x, UNSIGNED(T, N) mask) { return (T##N)(ELEMENTS(N, PICK, M)); } \
  BUILTIN T##N shuffle2(T##M x, T##M y, UNSIGNED(T, N) mask) {                               \
    T##N first = shuffle(x, mask), second = shuffle(y, mask);                                \
    return (mask & (UNSIGNED(T, ))M) != (UNSIGNED(T, ))0 ? second : first;                   \
  }
#define SHUFFLES_FROM(M, T) SHUFFLE(2, M, T) SHUFFLE(4, M, T) SHUFFLE(8, M, T) SHUFFLE(16, M, T)
#define SHUFFLES(T) SHUFFLES_FROM(2, T) SHUFFLES_FROM(4, T) SHUFFLES_FROM(8, T) SHUFFLES_FROM(16, T)
EACH_TYPE(SHUFFLES)
