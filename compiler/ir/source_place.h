// Source lines as reports name them.
#pragma once

#include <optional>
#include <string>

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

namespace weft::compiler {

struct SourcePlace {
  /// The innermost line of the program. Builtins have no lines, so their code is at the line that calls them.
  static std::optional<SourcePlace> of(const llvm::Instruction& instruction);

  /// "line 4" in the program's main source, and else such as "common.h:4".
  std::string name() const;
  /// As messages quote it. Empty if the module does not hold it.
  std::string text() const;

  bool operator==(const SourcePlace&) const = default;

  const llvm::DIFile* file;
  unsigned line;
  bool isInMainSource;
};

/// The lines that the function has code of, such as "lines 2, 5-7". Inlined functions count as their calls. Empty if
/// none is known.
std::string describeLines(const llvm::Function& function);

}  // namespace weft::compiler
