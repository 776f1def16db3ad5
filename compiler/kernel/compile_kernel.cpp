#include "compiler/kernel/compile_kernel.h"
