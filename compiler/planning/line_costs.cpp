#include "compiler/planning/line_costs.h"

#include <cmath>

#include <llvm/Support/FormatVariadic.h>

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr size_t mostLines = 10;
constexpr double leastShare = 0.02;

}  // namespace

void LineCosts::add(const SourcePlace& place, double cost) {
  lines_.try_emplace({place.file, place.line}, Line{place}).first->second.cost += cost;
}

void LineCosts::add(const Instruction& instruction, double cost) {
  if (const std::optional<SourcePlace> place = SourcePlace::of(instruction)) latest_ = place;
  if (latest_ && cost > 0 && std::isfinite(cost)) add(*latest_, cost);
}

void LineCosts::add(const LineCosts& part, double total) {
  if (!(total > 0 && std::isfinite(total))) return;
  const double sum = part.sum();
  for (const Line& line : make_second_range(part.lines_)) add(line.place, line.cost / sum * total);
}

double LineCosts::sum() const {
  double total = 0;
  for (const Line& line : make_second_range(lines_)) total += line.cost;
  return total;
}

void LineCosts::print(raw_ostream& report) const {
  if (lines_.empty()) return;
  std::vector<Line> ranked;
  append_range(ranked, make_second_range(lines_));
  std::ranges::sort(ranked, {}, [](const Line& line) { return std::pair(-line.cost, line.place.line); });
  const double total = sum();
  report << "estimated cost\n";
  for (const Line& line : ArrayRef(ranked).take_front(mostLines)) {
    if (line.cost < leastShare * std::min(total, ranked.front().cost * mostLines)) break;
    const std::string text = line.place.text();
    report << formatv("  {0,3}% {1}{2}{3}\n", std::lround(100 * line.cost / total), line.place.name(),
                      text.empty() ? "" : " | ", text);
  }
}

}  // namespace weft::compiler
