#include "compiler/debugging/describe_code.h"

#include <map>

#include <llvm/ADT/StringSet.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Path.h>

#include "compiler/debugging/debugging.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// For the driver's services such as printf, for signal handlers, and for the functions that a debugger calls.
constexpr uint64_t spareFiberBytes = 64 << 10;

std::string pathOf(const DIFile& file) {
  SmallString<128> path(file.getFilename());
  if (sys::path::is_absolute(file.getDirectory())) sys::path::make_absolute(file.getDirectory(), path);
  sys::path::remove_dots(path);
  return std::string(path);
}

/// Source that came as a string has no name, so it takes the kernel's. Where several strings were linked, or a file has
/// that name already, the others get a number too.
std::vector<SourceFile> nameFiles(Module& module, StringRef kernel) {
  StringSet<> taken;
  replaceSourceFiles(module, [&](DIFile& file) {
    taken.insert(sys::path::filename(file.getFilename()));
    return &file;
  });
  DenseMap<const DIFile*, std::string> names;
  const auto nameOf = [&](const DIFile* file) {
    if (file->getFilename() != unnamedSource) return pathOf(*file);
    std::string& name = names[file];
    for (unsigned number = 1; name.empty(); ++number)
      if (const std::string next = (kernel + (number == 1 ? "" : "-" + Twine(number)) + ".cl").str();
          taken.insert(next).second)
        name = next;
    return name;
  };
  DebugInfoFinder finder;
  finder.processModule(module);
  for (const DISubprogram* function : finder.subprograms())
    if (function->getName() == kernel && function->getUnit()) nameOf(function->getUnit()->getFile());

  std::vector<SourceFile> files;
  replaceSourceFiles(module, [&](DIFile& file) {
    const std::string name = nameOf(&file);
    if (file.getSource()) files.push_back({name, file.getSource()->str()});
    return DIFile::get(module.getContext(), name, "");
  });
  for (DICompileUnit* unit : module.debug_compile_units())
    unit->replaceOperandWith(0, DIFile::get(module.getContext(), unit->getFilename(), sourceFolderPlaceholder()));
  return files;
}

/// An access without a location, such as one that was hoisted, would be put down to the line before it.
void markUnplacedAccesses(Function& function) {
  for (Instruction& each : instructions(function))
    if (each.mayReadOrWriteMemory() && !each.getDebugLoc())
      each.setDebugLoc(DILocation::get(function.getContext(), 0, 0, function.getSubprogram()));
}

/// Of the rows at one address, the last counts. The end of a function yields to the start of the next.
void addRows(const DWARFDebugLine::LineTable& table, DebugInfo& debug, std::map<uint32_t, LineRow>& rows) {
  DenseMap<unsigned, uint32_t> indices;
  for (const DWARFDebugLine::Row& row : table.Rows) {
    const auto [index, isNew] = indices.try_emplace(row.File);
    if (isNew) {
      std::string name;
      table.getFileNameByIndex(row.File, "", DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath, name);
      index->second = std::ranges::find(debug.files, name, &SourceFile::name) - debug.files.begin();
      if (index->second == debug.files.size()) debug.files.push_back({name});
    }
    const LineRow next{static_cast<uint32_t>(row.Address.Address), index->second, row.EndSequence ? 0 : row.Line};
    if (!row.EndSequence || !rows.contains(next.offset)) rows[next.offset] = next;
  }
}

}  // namespace

DebugInfo prepareDebugInfo(Module& module, StringRef kernel) {
  DebugInfo debug{.files = nameFiles(module, kernel), .isForDebugger = isForDebugger(module)};
  if (const auto* size = mdconst::dyn_extract_or_null<ConstantInt>(module.getModuleFlag(fiberCodeFlag))) {
    debug.fiberBytes = spareFiberBytes;
    debug.lockStepSize = size->getZExtValue();
  }
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setSection(".text");  // Rare paths too, so that one range of addresses holds all the code.
    if (function.getSubprogram() && debug.fiberBytes == 0) markUnplacedAccesses(function);
  }
  return debug;
}

Error completeDebugInfo(StringRef object, DebugInfo& debug, CodeInfo& info) {
  if (debug.fiberBytes != 0) {
    debug.fiberBytes = alignTo(debug.fiberBytes + info.stackBytes, 64);
    (debug.lockStepSize == 0 ? info.scratchBytes : info.scratchBytesPerItem) += debug.fiberBytes;
  }
  auto file = object::ELF64LEObjectFile::create(MemoryBufferRef(object, "kernel"));
  if (!file) return file.takeError();
  const auto dwarf = DWARFContext::create(*file);
  std::map<uint32_t, LineRow> rows;
  for (const auto& unit : dwarf->compile_units())
    if (const DWARFDebugLine::LineTable* table = dwarf->getLineTableForUnit(unit.get())) addRows(*table, debug, rows);
  for (const LineRow& row : make_second_range(rows))
    if (debug.rows.empty() || debug.rows.back().line != row.line || debug.rows.back().file != row.file)
      debug.rows.push_back(row);
  return Error::success();
}

}  // namespace weft::compiler
