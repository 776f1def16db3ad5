#include "compiler/pipeline/stages.h"

#include "compiler/abi/abi.h"
#include "compiler/builtins/library.h"
#include "compiler/checks/checks.h"
#include "compiler/debugging/debugging.h"
#include "compiler/loops/group_function.h"
#include "compiler/lowering/lowering.h"
#include "compiler/peepholes/peepholes.h"
#include "compiler/planning/planning.h"
#include "compiler/regions/regions.h"
#include "compiler/rewrites/rewrites.h"
#include "compiler/services/services.h"
#include "compiler/widening/widen.h"

namespace weft::compiler {
namespace {

template <void (*Run)(Compilation&)>
llvm::Error infallible(Compilation& compilation) {
  Run(compilation);
  return llvm::Error::success();
}

void lowerServices(Compilation& compilation) { lowerProgramServices(compilation.module); }

Stage onEachVersion(const Rewrite& rewrite) {
  const auto run = [&rewrite](Compilation& compilation) {
    for (llvm::Function* function : functionsWith(compilation.module, versionAttribute))
      rewrite.run(compilation, Version::of(*function));
    return llvm::Error::success();
  };
  return {rewrite.name, Form::Versions, run, rewrite.leastEffort};
}

std::vector<Stage> listStages() {
  using enum Form;
  using enum Effort;
  std::vector<Stage> all{
      {"extract", Program, extractKernel},
      {"zero-private", Kernel, infallible<zeroPrivateMemory>},
      {"mark-source", Kernel, infallible<markSource>},
      {"declare-variables", Kernel, infallible<declareVariables>},
      {"services", Kernel, infallible<lowerServices>},
      {"builtins", Kernel, [](Compilation& compilation) { return linkBuiltins(compilation.module); }},
      {"semantics", Kernel, infallible<imposeOpenClSemantics>},
      {"add-checks", Kernel, infallible<addChecks>},
      {"keep-frames", Kernel, infallible<keepFrames>},
      {"meetings", Kernel, infallible<lowerMeetings>},
      {"fiber-entry", Kernel, addFiberEntry},
      {"inline", Kernel, infallible<inlineCalls>},
      {"lock-step", Inlined, infallible<keepLockStep>},
      {"bind-launch", Inlined, bindLaunch},
      {"inline-images", Item, infallible<inlineImageRoutines>},
      {"scalarize", Item, infallible<scalarize>},
      {"peel-grid-strides", Item, infallible<peelGridStrides>, Full},
      {"simplify", Item, infallible<simplify>},
      {"carry-loads", CanonicalItem, infallible<carryLoads>, Full},
      {"survey", CanonicalItem, infallible<surveyKernel>},
      {"tallies", CanonicalItem, infallible<findTallies>, Full},
      {"lay-out-tiles", CanonicalItem, infallible<layOutTiles>, Full},
      {"contended-loads", CanonicalItem, infallible<markContendedLoads>},
      {"breadth-first", CanonicalItem, infallible<runGridStridesBreadthFirst>, Full},
      {"split-inductions", CanonicalItem, infallible<splitInductions>},
      {"scheduling-barriers", CanonicalItem, infallible<addSchedulingBarriers>},
      {"prefetch-tiles", CanonicalItem, infallible<prefetchTiles>, Full},
      {"cut", CanonicalItem, infallible<cutAtBarriers>},
      {"hoist-invariants", Regions, infallible<hoistInvariants>, Full},
      {"plan", Regions, infallible<planRegions>},
      {"versions", Planned, infallible<makeVersions>},
  };
  llvm::append_range(all, llvm::map_range(rewrites(), onEachVersion));
  all.insert(all.end(), {
                            {"specialize-calls", Linear, infallible<specializeCalls>},
                            {"item-loops", Specialized, infallible<buildGroupFunction>},
                            {"note-items", InLoops, infallible<addItemNotes>},
                            {"order-accesses", InLoops, infallible<orderAccesses>},
                            {"widen", InLoops, infallible<widenVersions>},
                            {"unlock-local-atomics", Wide, infallible<unlockLocalAtomics>},
                            {"place-on-stack", Wide, infallible<placeOnStack>},
                            {"compare-vectors", Wide, infallible<compareVectors>, Full},
                            {"clean-up", Wide, infallible<cleanUp>},
                            {"shorten-chains", Wide, infallible<shortenChains>, Full},
                            {"test-flags", Wide, infallible<testFlags>, Full},
                            {"lower-estimates", Wide, infallible<lowerEstimates>},
                            {"lower-byte-dots", Wide, infallible<lowerByteDots>},
                            {"lower-minima", Wide, infallible<lowerMinima>},
                            {"pad-flushes", Wide, infallible<padFlushes>},
                            {"lower-conversions", Wide, infallible<lowerConversions>},
                            {"lower-selects", Wide, infallible<lowerSelects>},
                            {"widen-masks", Wide, infallible<widenMasks>},
                            {"whole-masks", Wide, infallible<useWholeMasks>},
                            {"promote-halves", Wide, infallible<promoteHalves>},
                            {"stream-stores", Wide, infallible<streamStores>},
                            {"store-notes", Wide, infallible<storeItemNotes>},
                            {"place-in-arenas", Wide, placeInArenas},
                            {"stop-checks", Wide, infallible<addStopChecks>},
                            {"entry-point", Wide, infallible<addEntryPoint>},
                        });
  return all;
}

}  // namespace

llvm::ArrayRef<Stage> stages() {
  static const std::vector<Stage> all = listStages();
  return all;
}

}  // namespace weft::compiler
