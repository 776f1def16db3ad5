#include "compiler/checks/sites.h"

#include "compiler/portable/portable_target.h"

namespace weft::compiler::checks {
using namespace llvm;
namespace {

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
    const SourceText& source =
        sources_.try_emplace(location.getFile(), location.getSource().value_or("")).first->second;
    const uint32_t line = location.getLine(), column = location.getColumn();
    table_.frames.push_back({function.str(), location.getFilename().str(), source.quote(line, column), line, column});
  }
  return entry->second;
}

}  // namespace weft::compiler::checks
