// Picks the target by its triple. A new target is a file like aarch64.cpp, declared in target_info.h, that registers
// LLVM's back end and fills in a TargetInfo. Its libraries go into pipeline/CMakeLists.txt, and its CPUs' names into
// main/command_line.cpp. A new family of x86 processors is only a row in x86.cpp. No stage asks which processor it is.

#include "compiler/target/code_generator.h"

#include <mutex>

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/target/budgets.h"

namespace weft::compiler {
using namespace llvm;
namespace {

void setBackEndOptions() {
  const char* const options[] = {
      "weftc",
      // On x86, LLVM 22 would move a large frame's probes to where r11 is live, and they overwrite it.
      "-enable-shrink-wrap=false",
      // At LLVM's own limits, these take time that grows at least with the square of a function's size.
      "-dag-maps-huge-region=200",            // The accesses that the instruction scheduler may reorder.
      "-cgpp-huge-func=200",                  // The blocks past which CodeGenPrepare no longer starts over.
      "-grow-region-complexity-budget=1000",  // The blocks over which the register allocator splits a live range.
  };
  cl::ParseCommandLineOptions(std::size(options), options);
}

/// Selecting and scheduling instructions takes time that grows with the square of a block's size. A block whose address
/// is taken is not merged into the one before it again.
void splitLargeBlocks(Function& function) {
  for (BasicBlock* block : to_vector(make_pointer_range(function))) {
    // From the end, so that each instruction moves once.
    const auto instructions =
        to_vector(make_pointer_range(make_range(block->getFirstNonPHIOrDbgOrAlloca(), block->end())));
    for (size_t end = instructions.size(); end >= 2 * budget::machineBlock;) {
      end -= budget::machineBlock;
      BlockAddress::get(block->splitBasicBlock(instructions[end]));
    }
  }
}

/// Bends the costs, so that every stage comes to the plan's choice.
void follow(const Plan& plan, TargetInfo& target) {
  Costs& costs = target.costs;
  if (plan.gathers && costs.gatherLane != unavailable)
    costs.gatherLane = *plan.gathers ? costs.scalarLane : unavailable;
  target.streamingStores = target.hasStreamingStores && plan.streamsStores.value_or(target.streamingStores);
}

}  // namespace

CodeGenerator::CodeGenerator() = default;
CodeGenerator::~CodeGenerator() = default;

Expected<std::unique_ptr<CodeGenerator>> CodeGenerator::create(const weft::Target& target, const Plan& plan,
                                                               bool optimize) {
  const Triple triple(target.triple);
  const Architecture& architecture = triple.isAArch64() ? aarch64Architecture : x86Architecture;
  architecture.registerBackEnd();
  static std::once_flag configured;
  std::call_once(configured, setBackEndOptions);
  std::string problem;
  const llvm::Target* backEnd = TargetRegistry::lookupTarget(triple, problem);
  if (!backEnd) return createStringError(problem);

  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;  // Contraction was decided before the variants parted.
  // A call then saves only the registers that its callee uses, so a rare one leaves a hot loop's vectors where they
  // are.
  options.EnableIPRA = true;
  std::unique_ptr<CodeGenerator> generator(new CodeGenerator);
  const StringRef cpu = architecture.baseCpu ? architecture.baseCpu : StringRef(target.cpu);
  if (architecture.baseCpu) generator->tuning_ = target.cpu;
  generator->backEnd_.reset(backEnd->createTargetMachine(triple, cpu, target.features, options, Reloc::PIC_,
                                                         CodeModel::Small,
                                                         optimize ? CodeGenOptLevel::Default : CodeGenOptLevel::Less));
  const std::unique_ptr<MCSubtargetInfo> model(backEnd->createMCSubtargetInfo(triple, target.cpu, target.features));
  generator->target_ = architecture.describe(*model);
  follow(plan, generator->target_);
  generator->features_ = target.features;
  // Without this feature, LLVM takes the gathers of AVX2 apart again.
  if (const Costs& costs = generator->target_.costs; costs.gatherLane < 2 * costs.scalarLane)
    generator->features_ += target.features.empty() ? "+fast-gather" : ",+fast-gather";
  return generator;
}

void CodeGenerator::retarget(Module& module) const {
  module.setTargetTriple(backEnd_->getTargetTriple());
  module.setDataLayout(backEnd_->createDataLayout());
  // The C ABI aligns the stack to 16 bytes, so spilled vectors would straddle cache lines. The entry point aligns it
  // for all the functions below, which then need no frame pointer to do so.
  module.setOverrideStackAlignment(target_.vectorBits / 8);
}

void CodeGenerator::retarget(Function& function) const {
  const std::string bits = std::to_string(target_.vectorBits);
  function.addFnAttr("target-features", features_);
  if (!tuning_.empty()) function.addFnAttr("tune-cpu", tuning_);
  function.addFnAttr("prefer-vector-width", bits);
  function.addFnAttr("min-legal-vector-width", bits);
  function.addFnAttr("probe-stack", "inline-asm");  // A large frame must not step over the guard page.
  function.setDoesNotThrow();
}

Expected<std::string> CodeGenerator::emit(Module& module, Output output) const {
  for_each(module, splitLargeBlocks);
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager passes;
  TargetLibraryInfoImpl library(backEnd_->getTargetTriple());
  library.disableAllFunctions();
  passes.add(new TargetLibraryInfoWrapperPass(library));
  const auto type = output == Output::Object ? CodeGenFileType::ObjectFile : CodeGenFileType::AssemblyFile;
  if (backEnd_->addPassesToEmitFile(passes, stream, nullptr, type))
    return createStringError("the back end cannot write this kind of file");
  passes.run(module);
  return std::string(bytes);
}

}  // namespace weft::compiler
