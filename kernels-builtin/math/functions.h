// Every function that float and double share.
#pragma once

#include "kernels-builtin/math/common.h"
#include "kernels-builtin/math/exact.h"
#include "kernels-builtin/math/exponential.h"
#include "kernels-builtin/math/geometric.h"
#include "kernels-builtin/math/hyperbolic.h"
#include "kernels-builtin/math/inverse_trigonometric.h"
#include "kernels-builtin/math/logarithm.h"
#include "kernels-builtin/math/power.h"
#include "kernels-builtin/math/remainder.h"
#include "kernels-builtin/math/representation.h"
#include "kernels-builtin/math/special.h"
#include "kernels-builtin/math/trigonometric.h"
#include "kernels-builtin/math/vector_forms.h"
