#include "tests/random_kernels/generator/mutations.h"

#include "tests/random_kernels/tree/builder.h"

namespace weft::fuzz {
namespace {

struct Targets {
  void add(Stmt& stmt) {
    if (stmt.kind == Stmt::Kind::Barrier || stmt.kind == Stmt::Kind::SubGroupBarrier) barriers.push_back(&stmt);
    if (stmt.kind == Stmt::Kind::VectorStore) addIndex(stmt.operands);
    for (Expr& operand : stmt.operands) add(operand);
  }

  void add(Expr& expr) {
    using enum Expr::Kind;
    if (expr.kind == Element || expr.kind == Offset || expr.kind == VectorLoad) addIndex(expr.operands);
    for (Expr& operand : expr.operands) add(operand);
  }

  void addIndex(std::vector<Expr>& operands) {
    const std::optional<Space> space = operands[0].type.pointsInto;
    (space == Space::Global || space == Space::Constant ? intoBuffers : intoArrays).push_back(&operands[1]);
  }

  std::vector<Stmt*> barriers;
  std::vector<Expr*> intoBuffers, intoArrays;
};

}  // namespace

bool mutate(Program& program, Random& random) {
  Targets targets;
  for (const int function : functionsReached(program, 0))
    forEachStmt(program.functions[function].body, [&](Stmt& stmt) { targets.add(stmt); });

  if (!targets.barriers.empty() && random.percent(50)) {
    Stmt& barrier = *random.pick(targets.barriers);
    barrier = branch(random.percent(20) ? apply("!=", query(Query::LocalId), 1) : literal(Scalar::Int, 0), {barrier});
    return true;
  }
  // Most indices are into buffers, which are never unwritten.
  const bool takesArray = !targets.intoArrays.empty() && random.percent(60);
  const std::vector<Expr*>& indices = takesArray ? targets.intoArrays : targets.intoBuffers;
  if (indices.empty()) return false;
  Expr& index = *random.pick(indices);
  index = wrapping("+", {index, literal(Scalar::Int, random.oneOf({1, 1, 1, -1, -1, 2, 16}))});
  return true;
}

}  // namespace weft::fuzz
