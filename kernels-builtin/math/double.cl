// The math, common and geometric functions of double.
#define REAL double

#include "kernels-builtin/math/functions.h"
