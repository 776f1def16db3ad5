// Clang 22 accepts some programs that its code generator then crashes or hangs on, or leaves parts out of.
#pragma once

namespace clang {
class Decl;
}  // namespace clang

namespace weft::compiler {

/// Rewrites those forms, in the declaration and all that it holds, into others that mean the same.
void repairForCodeGenerator(clang::Decl& declaration);

}  // namespace weft::compiler
