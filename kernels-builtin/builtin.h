// What every file of the library starts from: how to define a builtin, and how to repeat it for every type and width.
//
// A file may call the builtins of other files. Once it defines one overload of a name, however, Clang hides the
// overloads that the file has not declared, and converts arguments to fit the rest. So bodies share static functions.
#pragma once

#include "kernels-builtin/primitives.h"

/// Weak linkage keeps a scalar body from being copied into each of its vector forms. Packing removes it.
#define BUILTIN __attribute__((overloadable, weak))
/// A function that builtins share. It is inlined when the library is built.
#define HELPER static inline __attribute__((overloadable, always_inline, unused))
/// A large function for rare inputs. It stays a call, which kernels make for each active work-item.
#define RARE static __attribute__((overloadable, noinline, cold))

#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

// Each list applies M to its entries: M(entry, extra arguments...).
// clang-format off
#define EACH_SIGNED(M, ...) \
  M(char, ##__VA_ARGS__) M(short, ##__VA_ARGS__) M(int, ##__VA_ARGS__) M(long, ##__VA_ARGS__)
#define EACH_UNSIGNED(M, ...) \
  M(uchar, ##__VA_ARGS__) M(ushort, ##__VA_ARGS__) M(uint, ##__VA_ARGS__) M(ulong, ##__VA_ARGS__)
#define EACH_INTEGER(M, ...) EACH_SIGNED(M, ##__VA_ARGS__) EACH_UNSIGNED(M, ##__VA_ARGS__)
#define EACH_FLOAT(M, ...) M(half, ##__VA_ARGS__) M(float, ##__VA_ARGS__) M(double, ##__VA_ARGS__)
#define EACH_TYPE(M, ...) EACH_INTEGER(M, ##__VA_ARGS__) EACH_FLOAT(M, ##__VA_ARGS__)

#define EACH_VECTOR_WIDTH(M, ...) \
  M(2, ##__VA_ARGS__) M(3, ##__VA_ARGS__) M(4, ##__VA_ARGS__) M(8, ##__VA_ARGS__) M(16, ##__VA_ARGS__)
/// A scalar's width is empty, so T##N names the type of any width.
#define EACH_WIDTH(M, ...) M(, ##__VA_ARGS__) EACH_VECTOR_WIDTH(M, ##__VA_ARGS__)
/// M(N, T) for every width N of every type T in the list TYPES.
#define EACH_GENTYPE(TYPES, M) TYPES(WIDTHS_OF, M)
#define WIDTHS_OF(T, M) EACH_WIDTH(M, T)

#define EACH_WRITABLE_SPACE(M, ...) \
  M(__private, ##__VA_ARGS__) M(__global, ##__VA_ARGS__) M(__local, ##__VA_ARGS__) M(__generic, ##__VA_ARGS__)
#define EACH_SPACE(M, ...) EACH_WRITABLE_SPACE(M, ##__VA_ARGS__) M(__constant, ##__VA_ARGS__)

/// M(index, ...) for each element of a vector, separated by commas.
#define ELEMENTS(N, M, ...) ELEMENTS_##N(M, __VA_ARGS__)
#define ELEMENTS_2(M, ...) M(0, __VA_ARGS__), M(1, __VA_ARGS__)
#define ELEMENTS_3(M, ...) ELEMENTS_2(M, __VA_ARGS__), M(2, __VA_ARGS__)
#define ELEMENTS_4(M, ...) ELEMENTS_3(M, __VA_ARGS__), M(3, __VA_ARGS__)
#define ELEMENTS_8(M, ...) \
  ELEMENTS_4(M, __VA_ARGS__), M(4, __VA_ARGS__), M(5, __VA_ARGS__), M(6, __VA_ARGS__), M(7, __VA_ARGS__)
#define ELEMENTS_16(M, ...) \
  ELEMENTS_8(M, __VA_ARGS__), M(8, __VA_ARGS__), M(9, __VA_ARGS__), M(10, __VA_ARGS__), M(11, __VA_ARGS__), \
  M(12, __VA_ARGS__), M(13, __VA_ARGS__), M(14, __VA_ARGS__), M(15, __VA_ARGS__)

//                    signed  unsigned  bits
#define TRAITS_char   char,   uchar,    8
#define TRAITS_uchar  char,   uchar,    8
#define TRAITS_short  short,  ushort,   16
#define TRAITS_ushort short,  ushort,   16
#define TRAITS_half   short,  ushort,   16
#define TRAITS_int    int,    uint,     32
#define TRAITS_uint   int,    uint,     32
#define TRAITS_float  int,    uint,     32
#define TRAITS_long   long,   ulong,    64
#define TRAITS_ulong  long,   ulong,    64
#define TRAITS_double long,   ulong,    64
// clang-format on

#define TRAIT(COLUMN, row) COLUMN(row)
#define SIGNED_COLUMN(S, U, bits) S
#define UNSIGNED_COLUMN(S, U, bits) U
#define BITS_COLUMN(S, U, bits) bits

/// The integer types with the element size of T and the width N.
#define SIGNED(T, N) JOIN(TRAIT(SIGNED_COLUMN, TRAITS_##T), N)
#define UNSIGNED(T, N) JOIN(TRAIT(UNSIGNED_COLUMN, TRAITS_##T), N)
#define BITS(T) TRAIT(BITS_COLUMN, TRAITS_##T)
#define AS(T, x) __builtin_astype(x, T)

/// Define every vector form of the scalar builtin `R f(A, ...)`, element by element.
#define VECTOR_FORMS_1(R, f, A) EACH_VECTOR_WIDTH(VECTOR_FORM_1, R, f, A)
#define VECTOR_FORMS_2(R, f, A, B) EACH_VECTOR_WIDTH(VECTOR_FORM_2, R, f, A, B)
#define VECTOR_FORMS_3(R, f, A, B, C) EACH_VECTOR_WIDTH(VECTOR_FORM_3, R, f, A, B, C)

#define CALL_1(i, f) f(a[i])
#define CALL_2(i, f) f(a[i], b[i])
#define CALL_3(i, f) f(a[i], b[i], c[i])
#define VECTOR_FORM_1(N, R, f, A) \
  BUILTIN R##N f(A##N a) { return (R##N)(ELEMENTS(N, CALL_1, f)); }
#define VECTOR_FORM_2(N, R, f, A, B) \
  BUILTIN R##N f(A##N a, B##N b) { return (R##N)(ELEMENTS(N, CALL_2, f)); }
#define VECTOR_FORM_3(N, R, f, A, B, C) \
  BUILTIN R##N f(A##N a, B##N b, C##N c) { return (R##N)(ELEMENTS(N, CALL_3, f)); }

/// Define every other width and address space of the builtin `R f(A, __private P*)`, or `R f(A, B, __private P*)`,
/// which stores a second result.
#define POINTER_FORMS_1(R, f, A, P)             \
  EACH_VECTOR_WIDTH(POINTER_FORM_1, R, f, A, P) \
  EACH_WIDTH(SPACE_FORMS_1, R, f, A, P)
#define POINTER_FORMS_2(R, f, A, B, P)             \
  EACH_VECTOR_WIDTH(POINTER_FORM_2, R, f, A, B, P) \
  EACH_WIDTH(SPACE_FORMS_2, R, f, A, B, P)

#define STORING_CALL_1(i, f) f(a[i], &second[i])
#define STORING_CALL_2(i, f) f(a[i], b[i], &second[i])
#define ELEMENT_OF(i, array) array[i]
#define POINTER_BODY(N, R, f, P, CALL)            \
  P second[N];                                    \
  R##N first = (R##N)(ELEMENTS(N, CALL, f));      \
  *out = (P##N)(ELEMENTS(N, ELEMENT_OF, second)); \
  return first;
#define POINTER_FORM_1(N, R, f, A, P) \
  BUILTIN R##N f(A##N a, __private P##N* out) { POINTER_BODY(N, R, f, P, STORING_CALL_1) }
#define POINTER_FORM_2(N, R, f, A, B, P) \
  BUILTIN R##N f(A##N a, B##N b, __private P##N* out) { POINTER_BODY(N, R, f, P, STORING_CALL_2) }

#define EACH_SHARED_SPACE(M, ...) M(__global, ##__VA_ARGS__) M(__local, ##__VA_ARGS__) M(__generic, ##__VA_ARGS__)
#define SPACE_FORMS_1(N, R, f, A, P) EACH_SHARED_SPACE(SPACE_FORM, R##N, f, P##N, (A##N a), (a))
#define SPACE_FORMS_2(N, R, f, A, B, P) EACH_SHARED_SPACE(SPACE_FORM, R##N, f, P##N, (A##N a, B##N b), (a, b))
#define UNWRAP(...) __VA_ARGS__
#define SPACE_FORM(SPACE, R, f, P, parameters, arguments) \
  BUILTIN R f(UNWRAP parameters, SPACE P* out) {          \
    P second;                                             \
    R first = f(UNWRAP arguments, &second);               \
    *out = second;                                        \
    return first;                                         \
  }
