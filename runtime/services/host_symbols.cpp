#include "runtime/services/host_symbols.h"

#include <cmath>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "runtime/code/fibers.h"
#include "runtime/kernel_checks/check_symbols.h"
#include "runtime/process/fork.h"
#include "runtime/process/processor.h"
#include "runtime/services/services.h"

// The routines of the compiler's support library: for half, where the processor cannot convert it, for `long long`,
// which has 128 bits, and for `long double`, which is IEEE's type of 128 bits.
#ifdef __x86_64__
#define WEFT_EACH_HALF_ROUTINE(M) M(__extendhfsf2) M(__extendhfdf2) M(__truncsfhf2) M(__truncdfhf2)
#else
#define WEFT_EACH_HALF_ROUTINE(M)
#endif
// clang-format off
#define WEFT_EACH_ROUTINE(M)                                                                       \
  WEFT_EACH_HALF_ROUTINE(M)                                                                        \
  M(__ashlti3) M(__ashrti3) M(__lshrti3) M(__multi3)                                               \
  M(__divti3) M(__modti3) M(__udivti3) M(__umodti3)                                                \
  M(__fixhfti) M(__fixsfti) M(__fixdfti) M(__fixunshfti) M(__fixunssfti) M(__fixunsdfti)           \
  M(__floattihf) M(__floattisf) M(__floattidf) M(__floatuntihf) M(__floatuntisf) M(__floatuntidf)  \
  M(__addtf3) M(__subtf3) M(__multf3) M(__divtf3)                                                  \
  M(__eqtf2) M(__netf2) M(__lttf2) M(__letf2) M(__gttf2) M(__getf2) M(__unordtf2)                  \
  M(__extendhftf2) M(__extendsftf2) M(__extenddftf2) M(__trunctfhf2) M(__trunctfsf2) M(__trunctfdf2) \
  M(__fixtfsi) M(__fixtfdi) M(__fixtfti) M(__fixunstfsi) M(__fixunstfdi) M(__fixunstfti)           \
  M(__floatsitf) M(__floatditf) M(__floattitf) M(__floatunsitf) M(__floatunditf) M(__floatuntitf)
// clang-format on

// No header declares them.
#define WEFT_DECLARE(name) extern "C" void name();
WEFT_EACH_ROUTINE(WEFT_DECLARE)  // NOLINT(custom-naming)

namespace weft {
namespace {

#define WEFT_SYMBOL(name) {#name, reinterpret_cast<const void*>(&(name))}
#define WEFT_ROUTINE_SYMBOL(name) WEFT_SYMBOL(name),
#define WEFT_MATH_SYMBOLS(name, ...) \
  {#name, reinterpret_cast<const void*>(static_cast<double (*)(__VA_ARGS__)>(&(name)))}, WEFT_SYMBOL(name##f)

/// Without the instruction, the C library's fma has steps that make denormals, which a kernel may have flushed.
template <class Real>
Real fmaKeepingDenormals(Real a, Real b, Real c) {
  Real (*const volatile opaque)(Real, Real, Real) = std::fma;  // The call must stay between the changes of mode.
  const KernelFloatControls controls(/*flushesDenormals=*/false);
  return opaque(a, b, c);
}

using SymbolTable = std::unordered_map<std::string_view, const void*>;

/// What the code generator calls where the target has no instruction. Each has only one right answer, so a result does
/// not depend on whose C library is loaded.
SymbolTable codeGeneratorSymbols() {
  return {WEFT_SYMBOL(memcpy),
          WEFT_SYMBOL(memmove),
          WEFT_SYMBOL(memset),
          WEFT_SYMBOL(memcmp),
          WEFT_MATH_SYMBOLS(ceil, double),
          WEFT_MATH_SYMBOLS(floor, double),
          WEFT_MATH_SYMBOLS(nearbyint, double),
          WEFT_MATH_SYMBOLS(rint, double),
          WEFT_MATH_SYMBOLS(round, double),
          WEFT_MATH_SYMBOLS(roundeven, double),
          WEFT_MATH_SYMBOLS(trunc, double),
          {"fma", reinterpret_cast<const void*>(fmaKeepingDenormals<double>)},
          {"fmaf", reinterpret_cast<const void*>(fmaKeepingDenormals<float>)},
          WEFT_MATH_SYMBOLS(fmax, double, double),
          WEFT_MATH_SYMBOLS(fmin, double, double),
          WEFT_MATH_SYMBOLS(fmod, double, double),
          WEFT_MATH_SYMBOLS(frexp, double, int*),
          WEFT_MATH_SYMBOLS(ldexp, double, int),
          WEFT_EACH_ROUTINE(WEFT_ROUTINE_SYMBOL)};
}

SymbolTable allSymbols() {
  SymbolTable table = codeGeneratorSymbols();
  for (const HostSymbol& symbol : serviceSymbols()) table.emplace(symbol.name, symbol.address);
  for (const HostSymbol& symbol : vendorSymbols()) table.emplace(symbol.name, symbol.address);
  table.insert({{"__weft_host_work_item", reinterpret_cast<const void*>(Fibers::workItem)},
                {"__weft_host_barrier", reinterpret_cast<const void*>(Fibers::barrier)},
                {"__weft_host_meet", reinterpret_cast<const void*>(Fibers::meet)},
                {"__weft_host_stop_if", reinterpret_cast<const void*>(Fibers::stopIf)}});
  for (const auto& symbol : checkSymbols()) table.insert(symbol);
  return table;
}

}  // namespace

const void* findHostSymbol(std::string_view name) {
  static PerProcess<SymbolTable> instance;  // A fork may come while another thread is making it.
  const SymbolTable& table = instance.get([] { return new SymbolTable(allSymbols()); });
  const auto found = table.find(name);
  return found == table.end() ? nullptr : found->second;
}

}  // namespace weft
