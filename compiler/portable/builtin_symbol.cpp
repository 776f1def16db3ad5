#include "compiler/portable/builtin_symbol.h"

#include <vector>

#include <llvm/IR/DerivedTypes.h>

namespace weft::compiler {
namespace {

/// The ABI writes a compound type once, and after that its number among the compound types of the symbol.
class Abbreviations {
 public:
  std::string spell(const MangledType& type) {
    const std::string qualifiers = (type.space == 0 ? "" : "U3AS" + std::to_string(type.space)) + type.qualifiers;
    if (!type.isPointer) return spell({}, type.base);
    return qualifiers.empty() ? spell({"P"}, type.base) : spell({"P", qualifiers}, type.base);
  }

 private:
  std::string spell(llvm::ArrayRef<std::string> prefixes, const std::string& base) {
    if (prefixes.empty() && base.size() <= 2) return base;
    std::string whole;
    for (const std::string& prefix : prefixes) whole += prefix;
    whole += base;
    if (const size_t number = llvm::find(seen, whole) - seen.begin(); number < seen.size())
      return number == 0 ? "S_" : "S" + std::to_string(number - 1) + "_";
    std::string text = prefixes.empty() ? base : prefixes.front() + spell(prefixes.drop_front(), base);
    seen.push_back(whole);
    return text;
  }

  std::vector<std::string> seen;
};

}  // namespace

MangledType MangledType::of(const llvm::Type& type, bool isSigned) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type))
    return {"Dv" + std::to_string(vector->getNumElements()) + "_" + of(*vector->getElementType(), isSigned).base};
  const unsigned bits = type.getScalarSizeInBits();
  if (type.isFloatingPointTy()) return {bits == 16 ? "Dh" : bits == 32 ? "f" : "d"};
  if (!type.isIntegerTy()) return {"v"};
  const char* unsignedAndSigned = bits == 8 ? "hc" : bits == 16 ? "ts" : bits == 32 ? "ji" : "ml";
  return {std::string(1, unsignedAndSigned[isSigned])};
}

MangledType MangledType::named(llvm::StringRef name) { return {std::to_string(name.size()) + name.str()}; }

std::string builtinSymbol(llvm::StringRef name, llvm::ArrayRef<MangledType> parameters) {
  std::string symbol = "_Z" + MangledType::named(name).base;
  Abbreviations abbreviations;
  for (const MangledType& parameter : parameters) symbol += abbreviations.spell(parameter);
  return parameters.empty() ? symbol + "v" : symbol;
}

}  // namespace weft::compiler
