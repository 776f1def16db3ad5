// Makes well-typed expressions and statements. Where operands must agree, the later ones take the type of the first.
#pragma once

#include "tests/random_kernels/tree/program.h"

namespace weft::fuzz {

Expr literal(const Type& type, int64_t value);
Expr query(Query query, int dimension = 0);
/// Between numbers with as many components, from a scalar to a vector, or from a pointer to a generic one.
Expr convert(const Type& type, Expr value);
Expr reinterpret(const Type& type, Expr value);
Expr element(Expr pointer, Expr index);
Expr offset(Expr pointer, Expr index);
Expr field(Expr record, int index);
Expr swizzle(Expr vector, std::vector<int> components);
Expr choose(Expr condition, Expr a, Expr b);
Expr both(Expr a, Expr b);
Expr either(Expr a, Expr b);

Expr apply(std::string_view operation, std::vector<Expr> operands);
Expr apply(std::string_view operation, Expr a, Expr b);
Expr apply(std::string_view operation, Expr a, int64_t b);

inline Expr operator+(Expr a, auto b) { return apply("+", std::move(a), std::move(b)); }
inline Expr operator-(Expr a, auto b) { return apply("-", std::move(a), std::move(b)); }
inline Expr operator*(Expr a, auto b) { return apply("*", std::move(a), std::move(b)); }
inline Expr operator/(Expr a, auto b) { return apply("/", std::move(a), std::move(b)); }
inline Expr operator%(Expr a, auto b) { return apply("%", std::move(a), std::move(b)); }
inline Expr operator&(Expr a, auto b) { return apply("&", std::move(a), std::move(b)); }

/// Like `apply`, but signed integers wrap around rather than overflow.
Expr wrapping(std::string_view operation, std::vector<Expr> operands);

Stmt assign(Expr place, Expr value);
Stmt branch(Expr condition, Block taken, Block otherwise = {});
Stmt loop(Expr condition, Block body, Block steps);

}  // namespace weft::fuzz
