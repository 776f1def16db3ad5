// cl_ext_atomic_counters_64. A counter is a pointer, so the core has the functions for one of 32 bits.
#include "kernels-builtin/builtin.h"

BUILTIN ulong atomic_inc(volatile __global ulong* counter) { return atom_inc(counter); }
BUILTIN ulong atomic_dec(volatile __global ulong* counter) { return atom_dec(counter); }
