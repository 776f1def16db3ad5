// The math, common and geometric functions of float.
#define REAL float

#include "kernels-builtin/math/approximate.h"
#include "kernels-builtin/math/functions.h"
