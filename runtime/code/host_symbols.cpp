#include "runtime/code/host_symbols.h"

#include <cmath>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "runtime/process/fork.h"
#include "runtime/services/services.h"

// The compiler's support library has these, and no header declares them.
// NOLINTBEGIN(custom-naming)
extern "C" {
void __extendhfsf2();
void __extendhfdf2();
void __truncsfhf2();
void __truncdfhf2();
void __divti3();
void __modti3();
void __udivti3();
void __umodti3();
}
// NOLINTEND(custom-naming)

namespace weft {
namespace {

#define WEFT_SYMBOL(name) {#name, reinterpret_cast<const void*>(&(name))}
#define WEFT_MATH_SYMBOLS(name, ...) \
  {#name, reinterpret_cast<const void*>(static_cast<double (*)(__VA_ARGS__)>(&(name)))}, WEFT_SYMBOL(name##f)

using SymbolTable = std::unordered_map<std::string_view, const void*>;

/// What the code generator calls where the target has no instruction. Each has only one right answer, so a result does
/// not depend on whose C library is loaded.
SymbolTable codeGeneratorSymbols() {
  return {
      WEFT_SYMBOL(memcpy),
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
      WEFT_MATH_SYMBOLS(fma, double, double, double),
      WEFT_MATH_SYMBOLS(fmax, double, double),
      WEFT_MATH_SYMBOLS(fmin, double, double),
      WEFT_MATH_SYMBOLS(fmod, double, double),
      WEFT_MATH_SYMBOLS(frexp, double, int*),
      WEFT_MATH_SYMBOLS(ldexp, double, int),
#ifdef __x86_64__
      WEFT_SYMBOL(__extendhfsf2),
      WEFT_SYMBOL(__extendhfdf2),
      WEFT_SYMBOL(__truncsfhf2),
      WEFT_SYMBOL(__truncdfhf2),
#endif
      WEFT_SYMBOL(__divti3),
      WEFT_SYMBOL(__modti3),
      WEFT_SYMBOL(__udivti3),
      WEFT_SYMBOL(__umodti3),
  };
}

SymbolTable allSymbols() {
  SymbolTable table = codeGeneratorSymbols();
  for (const HostSymbol& symbol : serviceSymbols()) table.emplace(symbol.name, symbol.address);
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
