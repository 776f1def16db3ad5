#include "runtime/services/printf_format.h"

#include <clocale>
#include <cstdio>
#include <cstring>
#include <optional>

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace weft {
namespace {

using Kind = PrintfArgument::Kind;

/// %[flags][width][.precision][vN][length]specifier
struct Conversion {
  llvm::StringRef flags;
  int width = 0;
  int precision = -1;
  unsigned elements = 1;
  unsigned bits = 0;  ///< What the length modifier names, if there is one.
  char specifier = 0;
};

bool consumeField(llvm::StringRef& rest, int& field) {
  const llvm::StringRef digits = rest.take_while(llvm::isDigit);
  rest = rest.drop_front(digits.size());
  field = 0;
  return digits.empty() || (llvm::to_integer(digits, field, 10) && std::cmp_less_equal(field, maxPrintfField));
}

unsigned consumeLength(llvm::StringRef& rest) {
  // "ll" is not OpenCL C, but code that came from C has it.
  constexpr std::pair<llvm::StringLiteral, unsigned> lengths[] = {{"hh", 8}, {"hl", 32}, {"h", 16}, {"ll", 64},
                                                                  {"l", 64}, {"z", 64},  {"t", 64}};
  for (const auto& [modifier, bits] : lengths)
    if (rest.consume_front(modifier)) return bits;
  return 0;
}

std::optional<Conversion> consumeConversion(llvm::StringRef& rest) {
  Conversion conversion{.flags = rest.take_front(rest.find_first_not_of("-+ #0"))};
  rest = rest.drop_front(conversion.flags.size());
  if (!consumeField(rest, conversion.width)) return std::nullopt;
  if (rest.consume_front(".") && !consumeField(rest, conversion.precision)) return std::nullopt;
  if (rest.consume_front("v") && rest.consumeInteger(10, conversion.elements)) return std::nullopt;
  conversion.bits = consumeLength(rest);
  if (rest.empty()) return std::nullopt;
  conversion.specifier = rest.front();
  rest = rest.drop_front();
  return conversion;
}

const locale_t cLocale = newlocale(LC_ALL_MASK, "C", nullptr);

/// Has the C library print one value.
void appendValue(llvm::SmallVectorImpl<char>& text, const Conversion& conversion, const char* length, auto value) {
  llvm::SmallString<32> format{"%", conversion.flags, "*.*", length, llvm::StringRef(&conversion.specifier, 1)};
  const locale_t original = uselocale(cLocale);
  llvm::raw_svector_ostream(text) << llvm::format(format.c_str(), conversion.width, conversion.precision, value);
  uselocale(original);
}

double floatFrom(uint64_t bits, unsigned bytes) {
  const llvm::fltSemantics& semantics = bytes == 2   ? llvm::APFloat::IEEEhalf()
                                        : bytes == 4 ? llvm::APFloat::IEEEsingle()
                                                     : llvm::APFloat::IEEEdouble();
  return llvm::APFloat(semantics, llvm::APInt(8 * bytes, bits)).convertToDouble();
}

void appendString(llvm::SmallVectorImpl<char>& text, Conversion conversion, const char* string) {
  if (!string) string = "(null)";
  // A wild pointer faults here, and not inside the C library's printf.
  conversion.precision = static_cast<int>(strnlen(string, conversion.precision < 0 ? INT_MAX : conversion.precision));
  appendValue(text, conversion, "", string);
}

bool appendElement(llvm::SmallVectorImpl<char>& text, const Conversion& conversion, PrintfArgument type,
                   uint64_t bits) {
  const auto isOneOf = [&](llvm::StringRef specifiers) { return specifiers.contains(conversion.specifier); };
  const unsigned givenBits = 8 * type.elementBytes;
  const unsigned integerBits = std::min(givenBits, conversion.bits != 0 ? conversion.bits
                                                   : type.elements > 1  ? 64
                                                                        : 32);
  if (type.kind == Kind::Float) {
    if (!isOneOf("aAeEfFgG")) return false;
    appendValue(text, conversion, "", floatFrom(bits, type.elementBytes));
  } else if (isOneOf("di")) {
    appendValue(text, conversion, "l", llvm::SignExtend64(bits, integerBits));
  } else if (isOneOf("ouxX")) {
    appendValue(text, conversion, "l", bits & llvm::maskTrailingOnes<uint64_t>(integerBits));
  } else if (isOneOf("c")) {
    appendValue(text, conversion, "", static_cast<int>(bits & 0xff));
  } else if (isOneOf("p")) {
    appendValue(text, conversion, "", reinterpret_cast<const void*>(bits));
  } else if (isOneOf("s") && type.kind == Kind::Pointer) {
    appendString(text, conversion, reinterpret_cast<const char*>(bits));
  } else {
    return false;
  }
  return true;
}

bool appendArgument(llvm::SmallVectorImpl<char>& text, const Conversion& conversion, PrintfArgument type,
                    const std::byte*& values) {
  if (type.kind == Kind::End || type.kind == Kind::Other || type.elements != conversion.elements) return false;
  for (unsigned element = 0; element < type.elements; ++element, values += type.elementBytes) {
    if (element != 0) text.push_back(',');
    uint64_t bits = 0;
    std::memcpy(&bits, values, type.elementBytes);
    if (!appendElement(text, conversion, type, bits)) return false;
  }
  return true;
}

}  // namespace

bool formatPrintf(llvm::SmallVectorImpl<char>& text, const char* format, const PrintfArgument* types,
                  const std::byte* values) {
  for (llvm::StringRef rest = format;;) {
    const llvm::StringRef literal = rest.take_front(rest.find('%'));
    text.append(literal.begin(), literal.end());
    if (literal.size() == rest.size()) return true;
    rest = rest.drop_front(literal.size() + 1);

    const std::optional<Conversion> conversion = consumeConversion(rest);
    if (!conversion) return false;
    if (conversion->specifier == '%') {
      text.push_back('%');
    } else if (!appendArgument(text, *conversion, *types++, values)) {
      return false;
    }
  }
}

}  // namespace weft
