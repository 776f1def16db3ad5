// Work-item functions.
#include "kernels-builtin/builtin.h"

// A primitive takes a literal dimension. All three are read first, so that a variable one costs selects, not branches.
#define PER_DIMENSION(name, primitive, beyond)                                    \
  BUILTIN size_t name(uint dimension) {                                           \
    size_t x = primitive(0), y = primitive(1), z = primitive(2);                  \
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : beyond; \
  }

PER_DIMENSION(get_global_id, __weft_global_id, 0)
PER_DIMENSION(get_local_id, __weft_local_id, 0)
PER_DIMENSION(get_group_id, __weft_group_id, 0)
PER_DIMENSION(get_global_offset, __weft_global_offset, 0)
PER_DIMENSION(get_global_size, __weft_global_size, 1)
PER_DIMENSION(get_local_size, __weft_local_size, 1)
PER_DIMENSION(get_enqueued_local_size, __weft_enqueued_local_size, 1)
PER_DIMENSION(get_num_groups, __weft_group_count, 1)

BUILTIN uint get_work_dim(void) { return __weft_launch()->workDim; }
BUILTIN size_t get_local_linear_id(void) { return __weft_local_linear_id(); }

BUILTIN size_t get_global_linear_id(void) {
  size_t x = __weft_global_id(0) - __weft_global_offset(0);
  size_t y = __weft_global_id(1) - __weft_global_offset(1);
  size_t z = __weft_global_id(2) - __weft_global_offset(2);
  return (z * __weft_global_size(1) + y) * __weft_global_size(0) + x;
}
