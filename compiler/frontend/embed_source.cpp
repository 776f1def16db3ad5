// Clang's -gembed-source would give a name from `#line` the whole text around it, in which the numbers do not fit.
#include "compiler/frontend/embed_source.h"

#include <llvm/ADT/StringExtras.h>

#include "compiler/ir/source_lines.h"

namespace weft::compiler {
namespace {

using Lines = std::vector<llvm::StringRef>;

/// A `#line` may skip any number of lines, and each costs memory here.
constexpr unsigned maxSkippedLines = 1 << 20;

/// Where two lines have one name and number, the later wins: it is usually the user's, after a wrapper's preamble.
llvm::StringMap<Lines> linesByName(const clang::SourceManager& sources) {
  llvm::StringMap<Lines> named;
  llvm::DenseSet<const char*> seen;
  size_t skipped = 0;
  for (unsigned index = 1; index < sources.local_sloc_entry_size(); ++index) {
    const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
    if (!entry.isFile() || clang::SrcMgr::isSystem(entry.getFile().getFileCharacteristic())) continue;
    const auto start = clang::SourceLocation::getFromRawEncoding(entry.getOffset());
    const llvm::StringRef text = sources.getBufferData(sources.getFileID(start));
    if (!seen.insert(text.data()).second) continue;
    for (llvm::StringRef rest = text; !rest.empty();) {
      const clang::PresumedLoc place = sources.getPresumedLoc(start.getLocWithOffset(rest.data() - text.data()));
      const llvm::StringRef line = rest.substr(0, rest.find_first_of("\r\n"));
      rest = rest.drop_front(line.size());
      if (!rest.consume_front("\r\n")) rest = rest.substr(1);
      if (place.isInvalid() || place.getLine() == 0) continue;
      Lines& lines = named[place.getFilename()];
      if (place.getLine() > lines.size()) {
        const size_t gap = place.getLine() - lines.size() - 1;
        if (skipped + gap > maxSkippedLines) continue;
        skipped += gap;
        lines.resize(place.getLine());
      }
      lines[place.getLine() - 1] = line;
    }
  }
  return named;
}

}  // namespace

void embedSource(llvm::Module& module, const clang::SourceManager& sources) {
  if (module.debug_compile_units().empty()) return;
  const llvm::StringMap<Lines> named = linesByName(sources);
  replaceSourceFiles(module, [&](llvm::DIFile& file) {
    const auto found = named.find(file.getFilename());
    if (found == named.end()) return &file;
    return llvm::DIFile::get(module.getContext(), file.getFilename(), file.getDirectory(), std::nullopt,
                             llvm::join(found->second, "\n") + "\n");
  });
}

}  // namespace weft::compiler
