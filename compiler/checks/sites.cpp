#include "compiler/checks/sites.h"

#include "compiler/portable/portable_target.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

/// Generated source may have a whole kernel on one line.
constexpr size_t mostTextBytes = 240;

bool isKernelBody(const DISubprogram& function) {
  return function.getName().contains(kernelBodyPrefix) || function.getLinkageName().contains(kernelBodyPrefix);
}

}  // namespace

uint32_t Sites::add(const Instruction& place, CheckSite site) {
  for (const DILocation* location = place.getDebugLoc(); location; location = location->getInlinedAt()) {
    const DILocation* caller = location->getInlinedAt();
    const DISubprogram& function = *location->getScope()->getSubprogram();
    if (!function.getName().empty() || location->getLine() != 0) site.frames.push_back(frameOf(*location));
    if (caller && (isKernelBody(function) || (caller->getScope()->getSubprogram()->getName() == function.getName() &&
                                              caller->getScope()->getSubprogram()->getLine() == function.getLine())))
      location = caller;
  }
  table_.sites.push_back(std::move(site));
  return table_.sites.size() - 1;
}

uint32_t Sites::frameOf(const DILocation& location) {
  const auto [entry, isNew] =
      frames_.try_emplace({location.getScope(), location.getLine(), location.getColumn()}, table_.frames.size());
  if (isNew) {
    StringRef function = location.getScope()->getSubprogram()->getName();
    function.consume_front(kernelBodyPrefix);
    table_.frames.push_back({function.str(), location.getFilename().str(), textOf(location).str(), location.getLine(),
                             location.getColumn()});
  }
  return entry->second;
}

StringRef Sites::textOf(const DILocation& location) {
  const auto [entry, isNew] = lines_.try_emplace(location.getFile());
  if (isNew) location.getSource().value_or("").split(entry->second, '\n');
  if (location.getLine() - 1 >= entry->second.size()) return {};
  StringRef text = entry->second[location.getLine() - 1];
  if (text.size() > mostTextBytes && location.getColumn() > mostTextBytes / 2)
    text = text.substr(location.getColumn() - mostTextBytes / 2);
  return text.trim().take_front(mostTextBytes);
}

}  // namespace weft::compiler::checks
