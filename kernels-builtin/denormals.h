// Under -cl-denorms-are-zero, arithmetic and comparisons take a denormal for zero, while a copy keeps its bits and a
// choice may. A builtin that mixes the two calls `flushed`, which makes the bits agree.
#pragma once

#include "kernels-builtin/builtin.h"

HELPER half flushed(half x) { return x; }
HELPER float flushed(float x) { return __weft_flushes_denormals() ? __builtin_elementwise_canonicalize(x) : x; }
HELPER double flushed(double x) { return __weft_flushes_denormals() ? __builtin_elementwise_canonicalize(x) : x; }
