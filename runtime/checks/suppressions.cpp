#include "runtime/checks/suppressions.h"

#include <fnmatch.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MemoryBuffer.h>

#include "runtime/base/output.h"
#include "runtime/base/settings.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

bool matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

struct Rule {
  std::string kind, kernel, place;

  bool covers(const Finding& finding) const {
    const auto isAt = [&](const Finding::Party& party) { return place == std::to_string(party.line()); };
    return matches(kind, finding.kindName()) && matches(kernel, finding.kernel) &&
           (matches(place, finding.object) || isAt(finding.party) || (finding.other && isAt(*finding.other)));
  }
};

/// People also write the name that turns the check on.
std::string kindMeantBy(const std::string& word) {
  return llvm::StringSwitch<std::string>(word)
      .Case("races", "race")
      .Case("bounds", "out-of-bounds")
      .Case("api", "misuse")
      .Default(word);
}

std::vector<Rule> readRules(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFileAsStream(path);
  const std::string setting = "WEFT_CHECK_SUPPRESS=" + path;
  if (!file) {
    warn(setting + " is ignored: " + file.getError().message());
    return {};
  }
  llvm::StringRef text = (*file)->getBuffer();
  std::string converted;
  if (const llvm::ArrayRef bytes(text.data(), text.size());
      llvm::hasUTF16ByteOrderMark(bytes) && llvm::convertUTF16ToUTF8String(bytes, converted))
    text = converted;
  text.consume_front("\xef\xbb\xbf");

  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  std::vector<Rule> rules;
  for (const llvm::StringRef line : lines) {
    llvm::SmallVector<llvm::StringRef, 3> words;
    llvm::SplitString(line.split('#').first, words);
    if (words.empty()) continue;
    const bool fits = words.size() <= 3;
    words.resize(3, "*");
    const Rule rule{kindMeantBy(words[0].lower()), words[1].str(), words[2].str()};
    if (fits && llvm::any_of(Finding::kindNames, [&](const char* name) { return matches(rule.kind, name); }))
      rules.push_back(rule);
    else
      warn(setting + ": '" + line + "' is ignored: a line is a kind (" +
           llvm::join(llvm::ArrayRef(Finding::kindNames), ", ") + "), a kernel, and a name or a line number");
  }
  return rules;
}

}  // namespace

bool isSuppressed(const Finding& finding) {
  const std::string& path = settings().checkSuppressions;
  if (path.empty()) return false;
  static PerProcess<std::vector<Rule>> rules;
  return llvm::any_of(rules.get([&] { return new std::vector(readRules(path)); }),
                      [&](const Rule& rule) { return rule.covers(finding); });
}

}  // namespace weft
