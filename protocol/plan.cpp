// The words of a plan. A new choice is a member of Plan with a word here. The stage that makes the choice follows the
// plan if that says anything, and calls Compilation::offer with the other answer, so that the driver can time it.

#include "weft/plan.h"

#include <bit>

#include <llvm/ADT/StringExtras.h>

#include "weft/launch_facts.h"

namespace weft {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral axes = "xyz";
constexpr llvm::StringLiteral modelsChoice = "model";

constexpr std::pair<llvm::StringLiteral, std::optional<bool> Plan::*> switches[] = {
    {"split", &Plan::splitsVectors}, {"gathers", &Plan::gathers},   {"streaming", &Plan::streamsStores},
    {"prefetch", &Plan::prefetches}, {"planes", &Plan::dealsTiles}, {"fuse", &Plan::fusesGroups}};

bool consumeSide(StringRef& text, uint32_t& dimension, uint32_t& length, uint32_t longest) {
  if (text.empty() || !axes.contains(text.front())) return false;
  dimension = axes.find(text.front());
  text = text.drop_front();
  return !text.consumeInteger(10, length) && std::has_single_bit(length) && length <= longest;
}

std::optional<Grid> parseGrid(StringRef text) {
  Grid grid;
  if (!consumeSide(text, grid.dimension, grid.width, maxVectorWidth)) return std::nullopt;
  grid.rowDimension = grid.dimension == 0;
  if (!text.empty() && !consumeSide(text, grid.rowDimension, grid.rows, maxRows)) return std::nullopt;
  return text.empty() && grid.rowDimension != grid.dimension ? std::optional(grid) : std::nullopt;
}

std::string textOf(const Grid& grid) {
  const std::string lanes = axes[grid.dimension] + std::to_string(grid.width);
  return grid.rows == 1 ? lanes : lanes + axes[grid.rowDimension] + std::to_string(grid.rows);
}

bool addWord(StringRef word, Plan& plan) {
  for (const auto& [name, member] : switches)
    if (word == name || word == ("no-" + name).str()) return (plan.*member = word == name).has_value();
  if (!word.contains(':')) return (plan.otherGrids = parseGrid(word)).has_value();
  const auto [number, gridText] = word.split(':');
  const std::optional<Grid> grid = parseGrid(gridText);
  uint32_t region = 0;
  return grid && llvm::to_integer(number, region, 10) && plan.grids.emplace(region, *grid).second;
}

}  // namespace

std::optional<Plan> Plan::parse(std::string_view text) {
  Plan plan;
  if (text.empty() || modelsChoice == StringRef(text)) return plan;
  const bool isValid = llvm::all_of(llvm::split(text, ','), [&](StringRef word) { return addWord(word.trim(), plan); });
  return isValid ? std::optional(plan) : std::nullopt;
}

std::string Plan::text() const {
  std::vector<std::string> words;
  words.reserve(grids.size());
  for (const auto& [region, grid] : grids) words.push_back(std::to_string(region) + ":" + textOf(grid));
  if (otherGrids) words.push_back(textOf(*otherGrids));
  for (const auto& [name, member] : switches)
    if (const std::optional<bool> isOn = this->*member) words.push_back(((*isOn ? "" : "no-") + name).str());
  return words.empty() ? modelsChoice.str() : llvm::join(words, ",");
}

std::optional<Grid> Plan::gridOf(uint32_t region) const {
  const auto found = grids.find(region);
  return found == grids.end() ? otherGrids : found->second;
}

}  // namespace weft
