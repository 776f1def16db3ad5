// cl_img_swap_ops. A block of four work-items never spans two sub-groups.
#include "kernels-builtin/group/group.h"

#define SWAPS(N, T)                                                         \
  BUILTIN T##N img_swap_x(T##N x) { return shuffleLanes(x, laneId() ^ 1); } \
  BUILTIN T##N img_swap_y(T##N x) { return shuffleLanes(x, laneId() ^ 2); }
EACH_GENTYPE(EACH_TYPE, SWAPS)
