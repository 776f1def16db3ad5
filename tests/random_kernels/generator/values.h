// Numbers and conditions.
#pragma once

#include "tests/random_kernels/generator/scope.h"

namespace weft::fuzz {

/// An expression of a number type, nested about `depth` deep.
Expr value(const Scope& scope, const Type& type, Spread spread, int depth);
/// A value of some scalar integer type.
Expr integerValue(const Scope& scope, Spread spread, int depth);
/// An int that is 0 or 1.
Expr condition(const Scope& scope, Spread spread, int depth);

/// A float of which any number can be added in any order without rounding.
Expr exactTerm(const Scope& scope, Scalar type, Spread spread);

/// Turns a number of any type into one of this type.
Expr adapted(const Scope& scope, const Type& type, Expr number);
/// A uint that depends on every component of a number.
Expr digest(const Expr& number);

}  // namespace weft::fuzz
