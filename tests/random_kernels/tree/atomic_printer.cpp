// What an atomic returns depends on the order of the updates. To check it all the same, a kernel adds new * new - old *
// old for each update to a tally. The terms cancel in any order, but only if every returned value is right.

#include "tests/random_kernels/tree/atomic_printer.h"

#include <map>

#include "tests/random_kernels/tree/expression_printer.h"

namespace weft::fuzz {
namespace {

std::string nameOf(const Operation& operation) {
  static const std::map<std::string_view, std::string> names{{"+", "add"}, {"-", "sub"},   {"&", "and"},  {"|", "or"},
                                                             {"^", "xor"}, {"min", "min"}, {"max", "max"}};
  return names.at(operation.name);
}

/// Each of these two applies `operand` to `cell`, and leaves the value that it replaced in `old`.
std::string legacyUpdate(const Stmt& stmt, const std::string& updated) {
  const Expr& operand = stmt.operands[1];
  const std::string prefix = sizeOf(operand.type.scalar) == 8 ? "atom_" : "atomic_", name = nameOf(*stmt.operation);
  if (stmt.number == 1) return "do old = *cell; while (" + prefix + "cmpxchg(cell, old, " + updated + ") != old);";
  if (operand.kind == Expr::Kind::Literal && operand.word == 1 && (name == "add" || name == "sub"))
    return "old = " + prefix + (name == "add" ? "inc" : "dec") + "(cell);";
  return "old = " + prefix + name + "(cell, operand);";
}

std::string c11Update(const Stmt& stmt, const std::string& updated) {
  const bool isLocal = stmt.operands[0].type.pointsInto == Space::Local;
  return substitute(stmt.number == 1 ? "old = atomic_load_explicit(cell, memory_order_relaxed, $2); "
                                       "while (!atomic_compare_exchange_weak_explicit(cell, &old, $3, memory_order_$1, "
                                       "memory_order_relaxed, $2));"
                                     : "old = atomic_fetch_$0_explicit(cell, operand, memory_order_$1, $2);",
                    {nameOf(*stmt.operation), std::string(stmt.memoryOrder),
                     isLocal ? "memory_scope_work_group" : "memory_scope_device", updated});
}

}  // namespace

std::vector<std::string> linesOfAtomic(const Stmt& stmt, const std::vector<std::string>& operands) {
  const bool isC11 = !stmt.memoryOrder.empty();
  const std::string type = stmt.operands[1].type.name();
  const std::string pointer =
      "volatile " + qualifier(*stmt.operands[0].type.pointsInto) + (isC11 ? "atomic_" : "") + type + "*";
  const std::string updated = substitute(stmt.operation->pattern, {"old", "operand"});
  std::vector lines{
      substitute("{ $0 cell = ($0)($1); $2 operand = $3, old;", {pointer, operands[0], type, operands[1]}),
      "  " + (isC11 ? c11Update : legacyUpdate)(stmt, updated)};
  if (operands.size() == 3)
    lines.push_back(
        substitute("  atomic_add($0, (uint)$1 * (uint)$1 - (uint)old * (uint)old);", {operands[2], updated}));
  lines.back() += " }";
  return lines;
}

}  // namespace weft::fuzz
