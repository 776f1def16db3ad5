// What every program begins with. Clang declares the standard builtins itself, as they are used.
#pragma clang system_header

#include "opencl-c-base.h"
