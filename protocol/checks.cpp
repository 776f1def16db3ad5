#include <llvm/ADT/StringExtras.h>

#include "weft/code_mode.h"

namespace weft {

std::optional<Checks> Checks::parse(std::string_view text) {
  static constexpr std::pair<llvm::StringLiteral, Checks> names[] = {
      {"bounds", {.bounds = true}},
      {"races", {.races = true}},
      {"uninitialized", {.uninitialized = true}},
      {"uninitialised", {.uninitialized = true}},
      {"api", {.api = true}},
      {"all", {true, true, true, true}},
      {"none", {}},
  };
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, ",;:+ \t\r\n");
  Checks all;
  for (const llvm::StringRef word : words) {
    const auto* found = llvm::find_if(names, [&](const auto& each) { return word.equals_insensitive(each.first); });
    if (found == std::end(names)) return std::nullopt;
    for (const auto member : {&Checks::bounds, &Checks::races, &Checks::uninitialized, &Checks::api})
      all.*member |= found->second.*member;
  }
  return all;
}

}  // namespace weft
