#include "compiler/ir/source_place.h"

#include <set>

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include "weft/source_text.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Line 0 marks code that was merged from several lines.
bool isInProgram(const DILocation& location) {
  return location.getLine() != 0 && !location.getScope()->getSubprogram()->isArtificial();
}

/// The line in the kernel's own body, or 0.
unsigned outermostLine(const DILocation* location) {
  unsigned line = 0;
  for (const DISubprogram* callee = nullptr; location; location = location->getInlinedAt()) {
    const DISubprogram* function = location->getScope()->getSubprogram();
    // Clang makes a kernel a stub that calls its body, and declares both on the same line.
    const bool isStub = callee && callee->getLine() != 0 && callee->getLine() == function->getLine() &&
                        callee->getFile() == function->getFile();
    if (isInProgram(*location) && !isStub) line = location->getLine();
    callee = function;
  }
  return line;
}

}  // namespace

std::optional<SourcePlace> SourcePlace::of(const Instruction& instruction) {
  for (const DILocation* location = instruction.getDebugLoc(); location; location = location->getInlinedAt()) {
    if (!isInProgram(*location)) continue;
    const DICompileUnit* unit = location->getScope()->getSubprogram()->getUnit();
    return SourcePlace{location->getFile(), location->getLine(),
                       !unit || unit->getFilename() == location->getFilename()};
  }
  return std::nullopt;
}

std::string SourcePlace::name() const {
  return (isInMainSource || !file ? "line " : file->getFilename().str() + ":") + std::to_string(line);
}

std::string SourcePlace::text() const { return SourceText(file ? file->getSource().value_or("") : "").quote(line); }

std::string describeLines(const Function& function) {
  std::set<unsigned> lines;
  for (const Instruction& instruction : instructions(function))
    if (const unsigned line = outermostLine(instruction.getDebugLoc())) lines.insert(line);
  if (lines.empty()) return {};

  // Braces, comments and folded code leave short gaps.
  constexpr unsigned longestGap = 2;
  SmallVector<std::pair<unsigned, unsigned>> runs;
  for (const unsigned line : lines)
    if (runs.empty() || line - runs.back().second > longestGap + 1)
      runs.emplace_back(line, line);
    else
      runs.back().second = line;
  std::string text = lines.size() == 1 ? "line " : "lines ";
  ListSeparator comma;
  for (const auto& [first, last] : runs)
    text += StringRef(comma).str() + std::to_string(first) + (last == first ? "" : "-" + std::to_string(last));
  return text;
}

}  // namespace weft::compiler
