#include "tests/random_kernels/runner/shrinker.h"

#include <algorithm>
#include <ranges>

#include "tests/random_kernels/tree/builder.h"

namespace weft::fuzz {
namespace {

/// A change to the program that it was listed for.
using Change = std::function<void()>;
using Changes = std::vector<Change>;

void forEachBlock(Block& block, const auto& visit) {
  visit(block);
  for (Stmt& stmt : block)
    for (Block& inner : stmt.blocks) forEachBlock(inner, visit);
}

void forEachBlock(Program& program, const auto& visit) {
  for (const int function : functionsReached(program, 0)) forEachBlock(program.functions[function].body, visit);
}

/// Later statements go first, since they use what earlier ones define.
Changes deletions(Program& program) {
  Changes changes;
  forEachBlock(program, [&](Block& block) {
    for (const int64_t length : {8, 1})
      for (int64_t end = std::ssize(block); end >= length; end -= length)
        changes.emplace_back([&block, end, length] { block.erase(block.begin() + end - length, block.begin() + end); });
  });
  return changes;
}

/// Replaces a statement by one of its blocks, or a call by the function's body.
Changes unwrappings(Program& program) {
  Changes changes;
  forEachBlock(program, [&](Block& block) {
    for (size_t at = 0; at < block.size(); at++) {
      const auto replaceBy = [&block, at](Block inner) {
        block.insert(block.erase(block.begin() + at), std::move_iterator(inner.begin()),
                     std::move_iterator(inner.end()));
      };
      for (const Block& inner : block[at].blocks) changes.emplace_back([replaceBy, &inner] { replaceBy(inner); });
      if (block[at].kind != Stmt::Kind::Call) continue;
      changes.emplace_back([replaceBy, &program, callee = block[at].number] {
        for (Variable& variable : program.variables)
          if (variable.function == callee) variable.function = 0;
        replaceBy(program.functions[callee].body);
      });
    }
  });
  return changes;
}

void addSimplifications(const Program& program, Expr& expr, bool isPlace, Changes& changes) {
  if (!isPlace && expr.type.isNumber() && expr.kind != Expr::Kind::Literal) {
    changes.emplace_back([&expr] { expr = literal(expr.type, 0); });
    changes.emplace_back([&expr] { expr = literal(expr.type, 1); });
    if (expr.kind == Expr::Kind::Variable && program.variables[expr.number].value)
      changes.emplace_back([&] { expr = {.type = expr.type, .word = *program.variables[expr.number].value}; });
  }
  for (const Expr& operand : expr.operands)
    if (!isPlace && operand.type == expr.type) changes.emplace_back([&] { expr = Expr(operand); });
  for (Expr& operand : expr.operands)
    addSimplifications(program, operand, isPlace && expr.kind != Expr::Kind::Element, changes);
}

/// Replaces an expression by a constant or by one of its operands.
Changes simplifications(Program& program) {
  Changes changes;
  forEachBlock(program, [&](Block& block) {
    for (Stmt& stmt : block) {
      const bool assigns = stmt.kind == Stmt::Kind::Assign || stmt.kind == Stmt::Kind::Collective;
      for (Expr& operand : stmt.operands)
        addSimplifications(program, operand, assigns && &operand == stmt.operands.data(), changes);
    }
  });
  return changes;
}

Changes plainerLaunches(Program& program) {
  Changes changes;
  Launch& launch = program.launch;
  for (int d = 0; d < launch.dimensions; d++) {
    if (launch.offset[d] != 0) changes.emplace_back([&launch, d] { launch.offset[d] = 0; });
    if (launch.global[d] != launch.local[d]) changes.emplace_back([&launch, d] { launch.global[d] = launch.local[d]; });
    if (launch.local[d] > 1) changes.emplace_back([&launch, d] { launch.global[d] = launch.local[d] /= 2; });
  }
  for (bool* flag : {&program.hasHugeBuffer, &program.requiresLocalSize, &launch.driverChoosesLocalSize})
    if (*flag) changes.emplace_back([flag] { *flag = false; });
  return changes;
}

/// Tries each change of one kind in turn. Returns whether any was kept.
bool sweep(Case& failing, Changes (*list)(Program&), const std::function<bool(const Case&)>& stillFails) {
  bool changed = false;
  for (size_t next = 0;;) {
    Program candidate = failing.program;
    const Changes changes = list(candidate);
    if (next >= changes.size()) return changed;
    changes[next]();
    const bool isValid = failing.faults.empty();
    std::optional<Case> smaller =
        isValid ? caseOf(std::move(candidate)) : caseOfMutant(std::move(candidate), failing.expected.buffers);
    if (smaller && smaller->faults.empty() == isValid && stillFails(*smaller)) {
      failing = std::move(*smaller);
      changed = true;
    } else {
      next++;
    }
  }
}

}  // namespace

Case shrink(Case failing, const std::function<bool(const Case&)>& stillFails) {
  // Deleting gains the most for each run, so whatever else helps is followed by that again.
  constexpr std::array kinds{deletions, unwrappings, simplifications, plainerLaunches};
  const auto helps = [&](auto* list) { return sweep(failing, list, stillFails); };
  while (std::ranges::any_of(kinds, helps)) {
  }
  return failing;
}

}  // namespace weft::fuzz
