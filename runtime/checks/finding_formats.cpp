#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "runtime/checks/finding.h"

namespace weft {
namespace {

using Party = Finding::Party;

/// Source and names come from users, and a terminal would obey the control characters in them.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char each) { return each < ' ' || each == 0x7f; }, ' ');
  return text;
}

std::string textOf(const Size3& id) {
  return "(" + llvm::join(llvm::map_range(id, [](size_t each) { return std::to_string(each); }), ", ") + ")";
}

std::string placeOf(const SourceFrame& frame) {
  if (frame.line == 0) return "in " + frame.function;
  return "at " + frame.file + ":" + std::to_string(frame.line) + ":" + std::to_string(frame.column) + " in " +
         frame.function;
}

void addLines(const Party& party, std::vector<std::string>& lines) {
  if (party.action.empty()) return;
  std::string who = "  " + party.action;
  if (party.globalId) who += " by work-item " + textOf(*party.globalId);
  if (party.localId) who += ", local id " + textOf(*party.localId);
  if (party.groupId) who += " in group " + textOf(*party.groupId);
  lines.push_back(who);
  for (const SourceFrame& frame : party.frames) {
    lines.push_back((&frame == party.frames.data() ? "    " : "    called ") + placeOf(frame));
    if (!frame.text.empty()) lines.push_back("      " + frame.text);
  }
}

class JsonWriter {
 public:
  explicit JsonWriter(llvm::raw_ostream& stream) : json_(stream) {}

  void write(const Finding& finding) {
    json_.object([&] {
      text("kind", finding.kindName());
      text("kernel", finding.kernel);
      text("message", finding.message);
      json_.attribute("count", finding.count);
      if (!finding.object.empty()) text("object", finding.object);
      if (finding.index) json_.attribute("index", *finding.index);
      if (finding.size) json_.attribute("size", *finding.size);
      write(finding.party, "");
      if (finding.other) write(*finding.other, "other_");
    });
  }

 private:
  void text(const std::string& name, llvm::StringRef value) {
    json_.attribute(name, llvm::json::isUTF8(value) ? value.str() : llvm::json::fixUTF8(value));
  }

  void write(const SourceFrame& frame, const std::string& prefix) {
    json_.attribute(prefix + "line", frame.line);
    json_.attribute(prefix + "column", frame.column);
    text(prefix + "file", frame.file);
    text(prefix + "function", frame.function);
    text(prefix + "text", frame.text);
  }

  void write(const Party& party, const std::string& prefix) {
    write(party.frames.empty() ? SourceFrame() : party.frames.front(), prefix);
    json_.attributeArray(prefix + "callers", [&] {
      for (size_t index = 1; index < party.frames.size(); ++index)
        json_.object([&] { write(party.frames[index], ""); });
    });
    if (!party.action.empty()) text(prefix + "action", party.action);
    for (const auto& [name, id] :
         {std::pair("global_id", party.globalId), {"local_id", party.localId}, {"group_id", party.groupId}})
      if (id) json_.attribute(prefix + name, llvm::json::Array(*id));
  }

  llvm::json::OStream json_;
};

}  // namespace

std::string textOf(const Finding& finding) {
  std::vector<std::string> lines{
      std::string("weft: ") + finding.kindName() + (finding.kernel.empty() ? "" : " in kernel " + finding.kernel) +
      ": " + finding.message + (finding.count == 1 ? "" : " (" + std::to_string(finding.count) + " times)")};
  addLines(finding.party, lines);
  if (finding.other) addLines(*finding.other, lines);
  return llvm::join(llvm::map_range(lines, printable), "\n") + "\n";
}

std::string jsonOf(const Finding& finding) {
  std::string line;
  llvm::raw_string_ostream stream(line);
  JsonWriter(stream).write(finding);
  return line + "\n";
}

}  // namespace weft
