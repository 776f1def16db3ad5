#include "tests/random_kernels/host/diagnosis.h"

#include <algorithm>

namespace weft::fuzz {
namespace {

bool dependsOnFiller(const Program& program, const BufferImages& buffers, const Expectation& withZeros) {
  Leniency leniency{.buffers = buffers, .filler = 0x40};
  const auto outcome = interpret(program, &leniency);
  const auto* other = std::get_if<Expectation>(&outcome);
  const auto afterwards = [](const auto& buffer) -> const auto& { return buffer.second.after; };
  return other && !std::ranges::equal(withZeros.buffers, other->buffers, {}, afterwards, afterwards);
}

/// To the checker, the compare-exchange of OpenCL 1.x releases and acquires too.
bool hasOrderingAtomics(const Program& program) {
  bool found = false;
  for (const int function : functionsReached(program, 0))
    forEachStmt(program.functions[function].body, [&](const Stmt& stmt) {
      found |= stmt.kind == Stmt::Kind::Atomic &&
               (stmt.memoryOrder.empty() ? stmt.number == 1 : stmt.memoryOrder != "relaxed");
    });
  return found;
}

/// After the first fault, the device may take another way than the interpreter. So only that one is certain.
std::optional<std::set<Fault>> firstFaults(const Program& program, const BufferImages& buffers) {
  using enum Fault;
  Leniency leniency{.buffers = buffers};
  const auto outcome = interpret(program, &leniency);
  const std::vector<Fault>& faults = leniency.faults;
  const auto* ended = std::get_if<Expectation>(&outcome);
  if (!ended && (faults.empty() || faults.back() != MissedBarrier)) return std::nullopt;
  if (faults.empty()) return std::set<Fault>();
  // A barrier that only some reach may count as ordering the others too.
  if (!ended && std::ranges::find(faults, Race) != faults.end()) return std::set{MissedBarrier, Race};
  if (faults[0] != UnwrittenRead) return std::set{faults[0]};

  // Only the use of an unwritten value is a finding. And if another work-item writes it later, that is a race.
  if (faults.size() > 1) return faults[1] == Race ? std::set{Race} : std::set{UnwrittenRead, faults[1]};
  if (ended && dependsOnFiller(program, buffers, *ended)) return std::set{UnwrittenRead};
  return std::nullopt;
}

}  // namespace

std::optional<std::set<Fault>> diagnose(const Program& program, const BufferImages& buffers) {
  std::optional<std::set<Fault>> faults = firstFaults(program, buffers);
  // On the device, a release and an acquire may happen to come between the two sides.
  if (faults == std::set{Fault::Race} && hasOrderingAtomics(program)) return std::nullopt;
  return faults;
}

}  // namespace weft::fuzz
