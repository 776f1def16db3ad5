// The four extensions named cl_arm_integer_dot_product_*. Sums wrap around, which only unsigned types promise.
#include "kernels-builtin/builtin.h"

#define DOTS(R, Byte, Half)                                                                              \
  BUILTIN R arm_dot(Byte##4 a, Byte##4 b) { return dot(a, b); }                                          \
  BUILTIN R arm_dot_acc(Byte##4 a, Byte##4 b, R sum) { return (uint)sum + dot(a, b); }                   \
  BUILTIN R arm_dot_acc(Half##2 a, Half##2 b, R sum) { return (uint)a.x * b.x + (uint)a.y * b.y + sum; } \
  BUILTIN R arm_dot_acc_sat(Byte##4 a, Byte##4 b, R sum) { return dot_acc_sat(a, b, sum); }
DOTS(int, char, short)
DOTS(uint, uchar, ushort)
