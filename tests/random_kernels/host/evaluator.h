#pragma once

#include "tests/random_kernels/host/memory.h"

namespace weft::fuzz {

/// Where a work-item is in the launch.
struct Position {
  std::array<int64_t, 3> group, localId, localSize;
  int64_t localLinearId() const { return localId[0] + localSize[0] * (localId[1] + localSize[1] * localId[2]); }
};

/// Why a program is not valid, and the innermost number, or else the statement, that makes it so.
struct Invalid {
  const char* reason;
  const Expr* expr = nullptr;
  const Stmt* stmt = nullptr;
};

/// Does what one work-item does without the others: evaluates expressions and updates memory.
class Evaluator {
 public:
  Evaluator(const Program& program, Memory& memory, const Position& position);

  Value value(const Expr& expr);
  Word scalar(const Expr& expr) { return value(expr)[0]; }
  void assign(const Expr& place, const Value& value);
  /// Runs an assignment, a vector store, an image write or an atomic update.
  void execute(const Stmt& stmt);

 private:
  Value compute(const Expr& expr);
  Value pickComponents(const Expr& expr);
  Address addressOf(const Expr& place);
  Address indexed(const Expr& pointer, const Expr& index, int elementsPerIndex);
  Value load(Address address, const Type& type);
  void store(Address address, const Type& type, const Value& value);
  void copyRecord(const Expr& to, const Expr& from);
  void updateAtomically(const Stmt& stmt);
  Value apply(const Expr& expr);
  Value convert(const Expr& expr);
  Value mix(const Expr& expr);
  Value choose(const Expr& expr);
  Value compose(const Expr& expr);
  Word answer(Query query, int dimension) const;

  const Program& program_;
  Memory& memory_;
  const Position& position_;
};

}  // namespace weft::fuzz
