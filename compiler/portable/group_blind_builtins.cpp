#include "compiler/portable/group_blind_builtins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "compiler/portable/mangled_name.h"

namespace weft::compiler {
namespace {

constexpr llvm::StringRef families[] = {
    "__weft_relaxed_",
    "atom_",
    "atomic_",
    "bitfield_",
    "convert_",
    "dot",
    "fast_",
    "get_global_",
    "get_image_",
    "half_",
    "llvm.",
    "native_",
    "vload",
    "vstore",
    "read_image",
    "write_image",
    // Other vendors'.
    "amd_",
    "arm_dot",
    "img_bit_",
    "intel_convert_",
    "popcnt",
};

/// Locks are built from these. A work-item may spin on one that another group holds, so the two must not share a
/// vector.
constexpr llvm::StringRef lockingAtomics[] = {"xchg", "exchange", "test_and_set", "atomic_load"};

constexpr llvm::StringRef names =
    // Math.
    "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi erf erfc "
    "exp "
    "exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r log log2 log10 "
    "log1p logb mad maxmag minmag modf nan nextafter pow pown powr remainder remquo rint rootn round rsqrt sin sincos "
    "sinh sinpi sqrt tan tanh tanpi tgamma trunc "
    // Integer.
    "abs abs_diff add_sat bit_reverse clamp clz ctz hadd mad24 mad_hi mad_sat max min mul24 mul_hi popcount rhadd "
    "rotate sub_sat upsample "
    // Common and geometric.
    "cross degrees distance length mix normalize radians sign smoothstep step "
    // Relational.
    "all any bitselect isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan isnormal "
    "isnotequal isordered isunordered select signbit "
    // The rest.
    "__devicelib_assert_fail __translate_sampler_initializer arm_terminate_kernel get_work_dim mem_fence prefetch "
    "printf read_mem_fence shuffle shuffle2 "
    "write_mem_fence";

}  // namespace

bool isBlindToGroups(llvm::StringRef symbol) {
  const llvm::StringRef name = MangledName::split(symbol).name;
  if (llvm::any_of(lockingAtomics, [&](llvm::StringRef part) { return name.contains(part); })) return false;
  return llvm::any_of(families, [&](llvm::StringRef family) { return name.starts_with(family); }) ||
         llvm::is_contained(llvm::split(names, ' '), name);
}

}  // namespace weft::compiler
