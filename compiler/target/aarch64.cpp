// The costs are the throughputs in LLVM's models of Neoverse N1 and V2, as llvm-mca gives them, over that of a vector
// addition. What those models leave out, such as caches and atomics, keeps its default.

#include <llvm-c/Target.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/MC/MCSubtargetInfo.h>

#include "compiler/target/target_info.h"

namespace weft::compiler {
namespace {

constexpr Costs withTwoVectorUnits{.scalarInteger = 0.67,
                                   .integerProduct = 4,
                                   .integerDivision = 10,
                                   .floatDivision = 14,
                                   .test = 2,
                                   .reload = 1.3,
                                   .constant = 1.3,
                                   .spill = 5,
                                   .shuffle = 1,
                                   .lookUp = 1.25,
                                   .stridedLane = 2,
                                   .scalarLane = 2.7,
                                   .scalarStoreLane = 2.7};
constexpr Costs withFourVectorUnits{.scalarInteger = 0.67,
                                    .integerProduct = 2,
                                    .integerDivision = 48,
                                    .floatDivision = 20,
                                    .test = 4,
                                    .reload = 1.3,
                                    .constant = 1.3,
                                    .spill = 2.7,
                                    .shuffle = 1,
                                    .lookUp = 1.5,
                                    .stridedLane = 2,
                                    .scalarLane = 2.7,
                                    .scalarStoreLane = 4};

bool hasFourVectorUnits(llvm::StringRef cpu) {
  constexpr llvm::StringRef families[] = {"neoverse-v", "cortex-x", "apple-m", "grace", "oryon", "olympus"};
  return llvm::any_of(families, [&](llvm::StringRef family) { return cpu.starts_with(family); });
}

void registerBackEnd() {
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
}

/// NEON has no masked access, gather or scatter.
TargetInfo describe(const llvm::MCSubtargetInfo& cpu) {
  const bool isWide = hasFourVectorUnits(cpu.getCPU());
  return {.vectorBits = 128,
          .vectorRegisters = 32,
          .addressRegisters = 16,
          .cacheWays = 4,
          .fma = true,
          .wholeMasks = true,
          .byteDots = cpu.checkFeatures("+dotprod"),
          .mixedByteDots = cpu.checkFeatures("+i8mm"),
          .minimumHeedsSignallingNans = true,
          .weaklyOrdered = true,
          .costs = isWide ? withFourVectorUnits : withTwoVectorUnits,
          .latencies = {.integer = 2,
                        .product = isWide ? 4.0 : 5.0,
                        .real = 2.5,
                        .division = 10,
                        .comparison = 2,
                        .instructionsPerCycle = isWide ? 4.0 : 2.0}};
}

}  // namespace

// A model's name would bring in extensions that the host may have turned off, SVE above all.
const Architecture aarch64Architecture{registerBackEnd, describe, "generic"};

}  // namespace weft::compiler
