#include "weft/target.h"

#include <algorithm>
#include <vector>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace weft {

Target chooseTarget(std::string_view cpu, uint32_t vectorWidth) {
  // Only on x86-64 does LLVM report every feature that the host lacks.
  const bool named = llvm::Triple(llvm::sys::getProcessTriple()).isX86() &&
                     llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) != llvm::X86::CK_None;

  // A level's features are fixed. Naming no others lets machines that differ in those share cached code.
  llvm::SmallVector<llvm::StringRef, 32> ofLevel;
  if (named && cpu.starts_with("x86-64")) llvm::X86::getFeaturesForCPU(cpu, ofLevel);

  // A model's name is no proof of its features: a hypervisor or the operating system may have turned some off.
  std::vector<std::string> features;
  for (const auto& [name, present] : llvm::sys::getHostCPUFeatures())
    if ((!present || !named) && (ofLevel.empty() || llvm::is_contained(ofLevel, name)))
      features.push_back((present ? "+" : "-") + name.str());
  std::ranges::sort(features);

  return {.triple = llvm::sys::getProcessTriple(),
          .cpu = named ? std::string(cpu) : llvm::sys::getHostCPUName().str(),
          .features = llvm::join(features, ","),
          .vectorWidth = vectorWidth};
}

}  // namespace weft
