#include "weft/target.h"

#include <sys/auxv.h>

#include <algorithm>
#include <vector>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/AArch64TargetParser.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace weft {
namespace {

struct ArmExtension {
  llvm::AArch64::ArchExtKind kind;
  const char* feature;
  ArmCapabilities needs;
};

// The bits are Linux's HWCAP_ASIMDDP, HWCAP_FPHP with HWCAP_ASIMDHP, HWCAP2_I8MM, HWCAP_ATOMICS, HWCAP_LRCPC and
// HWCAP_SHA3, which only AArch64's headers define.
constexpr ArmExtension armExtensions[] = {
    {llvm::AArch64::AEK_DOTPROD, "dotprod", {1 << 20, 0}}, {llvm::AArch64::AEK_FP16, "fullfp16", {3 << 9, 0}},
    {llvm::AArch64::AEK_I8MM, "i8mm", {0, 1 << 13}},       {llvm::AArch64::AEK_LSE, "lse", {1 << 8, 0}},
    {llvm::AArch64::AEK_RCPC, "rcpc", {1 << 15, 0}},       {llvm::AArch64::AEK_SHA3, "sha3", {1 << 17, 0}},
};

std::string x86Features(std::string_view cpu, bool named) {
  // A level's features are fixed. Naming no others lets machines that differ in those share cached code.
  llvm::SmallVector<llvm::StringRef, 32> ofLevel;
  if (named && cpu.starts_with("x86-64")) llvm::X86::getFeaturesForCPU(cpu, ofLevel);

  // A model's name is no proof of its features: a hypervisor or the operating system may have turned some off.
  std::vector<std::string> features;
  for (const auto& [name, present] : llvm::sys::getHostCPUFeatures())
    if ((!present || !named) && (ofLevel.empty() || llvm::is_contained(ofLevel, name)))
      features.push_back((present ? "+" : "-") + name.str());
  std::ranges::sort(features);
  return llvm::join(features, ",");
}

}  // namespace

std::string armFeatures(std::string_view cpu, const ArmCapabilities& host) {
  const std::optional<llvm::AArch64::CpuInfo> model = llvm::AArch64::parseCpu(cpu);
  std::vector<std::string> features;
  for (const auto& [kind, feature, needs] : armExtensions) {
    const bool inModel = !model || model->DefaultExtensions.test(kind) || model->Arch.DefaultExts.test(kind);
    const bool inHost = (host[0] & needs[0]) == needs[0] && (host[1] & needs[1]) == needs[1];
    features.push_back((inModel && inHost ? "+" : "-") + std::string(feature));
  }
  return llvm::join(features, ",");
}

Target chooseTarget(std::string_view cpu, uint32_t vectorWidth) {
  const std::string triple = llvm::sys::getProcessTriple();
  const bool isArm = llvm::Triple(triple).isAArch64();
  const bool named = isArm ? llvm::AArch64::parseCpu(cpu).has_value()
                           : llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) != llvm::X86::CK_None;
  // LLVM would read Arm's features in /proc/cpuinfo, which under an emulator describes another processor.
  return {.triple = triple,
          .cpu = named ? std::string(cpu) : llvm::sys::getHostCPUName().str(),
          .features = isArm ? armFeatures(cpu, {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)}) : x86Features(cpu, named),
          .vectorWidth = vectorWidth};
}

}  // namespace weft
