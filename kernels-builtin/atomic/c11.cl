// The atomics of OpenCL C 2.0, with those of cl_ext_float_atomics.
//
// Every scope is served as the widest. Any order but the relaxed one is served as sequentially consistent, except by a
// store, where that costs more.
#include "kernels-builtin/builtin.h"

#define ORDERED(operation, ...) \
  (order == memory_order_relaxed ? operation(__VA_ARGS__, __ATOMIC_RELAXED) : operation(__VA_ARGS__, __ATOMIC_SEQ_CST))

/// Defines a function with no order, with one, and with a scope too. The body follows, and sees `order`.
#define THREE_FORMS(R, name, parameters, arguments)                                                                    \
  HELPER R name##_ordered(UNWRAP parameters, memory_order order);                                                      \
  BUILTIN R name parameters { return name##_ordered(UNWRAP arguments, memory_order_seq_cst); }                         \
  BUILTIN R name##_explicit(UNWRAP parameters, memory_order order) { return name##_ordered(UNWRAP arguments, order); } \
  BUILTIN R name##_explicit(UNWRAP parameters, memory_order order, memory_scope scope) {                               \
    return name##_ordered(UNWRAP arguments, order);                                                                    \
  }                                                                                                                    \
  HELPER R name##_ordered(UNWRAP parameters, memory_order order)

#define BITS_AT(SPACE, T, p) ((SPACE UNSIGNED(T, )*)p)
#define BITS_OF(T, x) AS(UNSIGNED(T, ), x)

#define ACCESSES(SPACE, T)                                                                      \
  BUILTIN void atomic_init(volatile SPACE atomic_##T* p, T value) { *(SPACE T*)p = value; }     \
  THREE_FORMS(T, atomic_load, (volatile SPACE atomic_##T * p), (p)) {                           \
    UNSIGNED(T, ) bits = ORDERED(__atomic_load_n, BITS_AT(SPACE, T, p));                        \
    return AS(T, bits);                                                                         \
  }                                                                                             \
  THREE_FORMS(void, atomic_store, (volatile SPACE atomic_##T * p, T value), (p, value)) {       \
    if (order == memory_order_release)                                                          \
      __atomic_store_n(BITS_AT(SPACE, T, p), BITS_OF(T, value), __ATOMIC_RELEASE);              \
    else                                                                                        \
      ORDERED(__atomic_store_n, BITS_AT(SPACE, T, p), BITS_OF(T, value));                       \
  }                                                                                             \
  THREE_FORMS(T, atomic_exchange, (volatile SPACE atomic_##T * p, T value), (p, value)) {       \
    UNSIGNED(T, ) bits = ORDERED(__atomic_exchange_n, BITS_AT(SPACE, T, p), BITS_OF(T, value)); \
    return AS(T, bits);                                                                         \
  }

#define COMPARE_EXCHANGE(name, SPACE, EXPECTED, T)                                                                \
  BUILTIN bool name(volatile SPACE atomic_##T* p, EXPECTED T* expected, T value) {                                \
    return compareExchange(p, expected, value);                                                                   \
  }                                                                                                               \
  BUILTIN bool name##_explicit(volatile SPACE atomic_##T* p, EXPECTED T* expected, T value, memory_order success, \
                               memory_order failure) {                                                            \
    return compareExchange(p, expected, value);                                                                   \
  }                                                                                                               \
  BUILTIN bool name##_explicit(volatile SPACE atomic_##T* p, EXPECTED T* expected, T value, memory_order success, \
                               memory_order failure, memory_scope scope) {                                        \
    return compareExchange(p, expected, value);                                                                   \
  }
#define COMPARE_EXCHANGES(EXPECTED, SPACE, T)                                                           \
  HELPER bool compareExchange(volatile SPACE atomic_##T* p, EXPECTED T* expected, T value) {            \
    UNSIGNED(T, ) wanted = BITS_OF(T, *expected);                                                       \
    UNSIGNED(T, ) found = __sync_val_compare_and_swap(BITS_AT(SPACE, T, p), wanted, BITS_OF(T, value)); \
    if (found != wanted) *expected = AS(T, found);                                                      \
    return found == wanted;                                                                             \
  }                                                                                                     \
  COMPARE_EXCHANGE(atomic_compare_exchange_strong, SPACE, EXPECTED, T)                                  \
  COMPARE_EXCHANGE(atomic_compare_exchange_weak, SPACE, EXPECTED, T)

#define FETCH(name, SPACE, T, Operand)                                                              \
  THREE_FORMS(T, atomic_fetch_##name, (volatile SPACE atomic_##T * p, Operand value), (p, value)) { \
    return ORDERED(__atomic_fetch_##name, (SPACE T*)p, (T)value);                                   \
  }
#define ARITHMETIC(SPACE, T, Operand) \
  FETCH(add, SPACE, T, Operand)       \
  FETCH(sub, SPACE, T, Operand) FETCH(min, SPACE, T, Operand) FETCH(max, SPACE, T, Operand)
#define BITWISE(SPACE, T, Operand) \
  FETCH(and, SPACE, T, Operand) FETCH(or, SPACE, T, Operand) FETCH(xor, SPACE, T, Operand)

#define ATOMICS(T)                                    \
  EACH_SHARED_SPACE(ACCESSES, T)                      \
  EACH_SHARED_SPACE(ARITHMETIC, T, T)                 \
  EACH_WRITABLE_SPACE(COMPARE_EXCHANGES, __global, T) \
  EACH_WRITABLE_SPACE(COMPARE_EXCHANGES, __local, T)  \
  COMPARE_EXCHANGES(__generic, __generic, T)
#define INTEGER_ATOMICS(T) ATOMICS(T) EACH_SHARED_SPACE(BITWISE, T, T)
EACH_FLOAT(ATOMICS)
INTEGER_ATOMICS(int)
INTEGER_ATOMICS(uint)
INTEGER_ATOMICS(long)
INTEGER_ATOMICS(ulong)

// An atomic_uintptr_t takes a ptrdiff_t or an intptr_t, and an atomic_intptr_t takes a uintptr_t.
EACH_SHARED_SPACE(ARITHMETIC, ulong, long)
EACH_SHARED_SPACE(BITWISE, ulong, long)
EACH_SHARED_SPACE(ARITHMETIC, long, ulong)
EACH_SHARED_SPACE(BITWISE, long, ulong)

#define FLAGS(SPACE, ...)                                                              \
  THREE_FORMS(bool, atomic_flag_test_and_set, (volatile SPACE atomic_flag * p), (p)) { \
    return atomic_exchange_ordered(p, 1, order);                                       \
  }                                                                                    \
  THREE_FORMS(void, atomic_flag_clear, (volatile SPACE atomic_flag * p), (p)) { atomic_store_ordered(p, 0, order); }
EACH_SHARED_SPACE(FLAGS, )

// Clang declares the value that these store as atomic too.
#define HALF_STORES(SPACE, ...)                                                                              \
  BUILTIN void atomic_store(volatile SPACE atomic_half* p, atomic_half value) {                              \
    atomic_store_ordered(p, PLAIN(value), memory_order_seq_cst);                                             \
  }                                                                                                          \
  BUILTIN void atomic_store_explicit(volatile SPACE atomic_half* p, atomic_half value, memory_order order) { \
    atomic_store_ordered(p, PLAIN(value), order);                                                            \
  }                                                                                                          \
  BUILTIN void atomic_store_explicit(volatile SPACE atomic_half* p, atomic_half value, memory_order order,   \
                                     memory_scope scope) {                                                   \
    atomic_store_ordered(p, PLAIN(value), order);                                                            \
  }
#define PLAIN(value) *(__private half*)&value
EACH_SHARED_SPACE(HALF_STORES, )
