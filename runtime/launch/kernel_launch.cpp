// Works out a launch's facts, and runs the variant that fits them. A new fact is a member of LaunchFacts that `keyFor`
// sets and weft/fields.h lists.

#include "runtime/launch/kernel_launch.h"

#include <llvm/Support/MathExtras.h>

#include "runtime/base/clock.h"
#include "runtime/base/limits.h"
#include "runtime/base/settings.h"
#include "runtime/code/kernel_call.h"
#include "runtime/commands/queue.h"
#include "runtime/kernel_checks/checked_launch.h"
#include "runtime/launch/fault_report.h"
#include "runtime/launch/group_runner.h"
#include "runtime/launch/group_size.h"
#include "runtime/process/topology.h"
#include "runtime/services/services.h"
#include "runtime/trace/span.h"
#include "weft/service_abi.h"
#include "weft/trace_format.h"

namespace weft {
namespace {

/// A kernel with loops may update a tally about this often.
constexpr uint64_t nanosecondsPerUpdate = 8;

/// Few work-items probably touch only a part of large buffers. Small launches never ask the system about its caches.
bool outgrowsCaches(const ArgumentSnapshot& arguments, uint64_t items) {
  constexpr uint64_t mostBytesPerItem = 256;
  constexpr uint64_t fewestBytes = 16 * limits::mib;
  const uint64_t bytes = std::min(arguments.memoryBytes / mostBytesPerItem, items) * mostBytesPerItem;
  return bytes >= fewestBytes && bytes >= lastLevelCacheBytes() / 2 * 3;
}

void describe(TraceSpan& span, const Range& range, const Variant& variant) {
  const CodeInfo& info = variant.info();
  span.note("global size", range.global);
  if (range.hasLocalSize()) span.note("local size", range.local);
  span.note("width", info.width);
  span.note("code", info.isDraft ? "draft" : "final");
  if (const std::string& plan = variant.specialization().plan; !plan.empty()) span.note("plan", plan);
}

}  // namespace

KernelLaunch::KernelLaunch(KernelCode& kernel, const Arguments& arguments, const Range& range, const Device& device)
    : executable_(kernel.executable()),
      kernel_(&kernel),
      arguments_(kernel.manifest(), arguments),
      range_(range),
      batching_(arguments.batching) {
  if (volume(range_.global) == 0) return;
  const bool seesGroups = kernel.manifest().seesGroups;
  if (seesGroups && !range_.hasLocalSize()) range_.local = chooseLocalSize(range_.global, device.computeUnits());
  // The stamps of one launch must all be of one table of sites.
  const bool takesOneVariant = seesGroups && executable_->mode().checks.any() && !range_.isUniform();
  if (seesGroups && range_.hasWholeGroup() && !takesOneVariant) sized_ = &kernel.select(keyFor(&range_.local));
  if (!seesGroups || !range_.isUniform()) unsized_ = &kernel.select(keyFor(nullptr));
}

LaunchKey KernelLaunch::keyFor(const Size3* local) const {
  constexpr uint64_t mostItemsForDraft = 1024;
  constexpr uint64_t mostFusedLocalBytes = 8 * limits::kib;
  LaunchFacts facts{.longDimensions = longDimensionsOf(kernel_->manifest().seesGroups ? range_.local : range_.global),
                    .smallIds = true,
                    .zeroOffset = range_.offset == Size3{},
                    .smallBuffers = arguments_.smallBuffers,
                    .disjointBuffers = arguments_.disjointBuffers,
                    .outgrowsCaches = outgrowsCaches(arguments_, volume(range_.global))};
  const uint64_t items = volume(range_.global);
  const auto hasTilesOf = [&](uint64_t size) { return fillsAllThreads(items, size, Device::root().computeUnits()); };
  facts.wholeTiles = !kernel_->manifest().seesGroups && facts.zeroOffset && items == range_.global[0] &&
                     items > mostItemsForDraft && items % tileMultiple == 0 && hasTilesOf(tileMultiple);
  facts.fusibleGroups = local && volume(*local) < shortestLongDimension && range_.isUniform() &&
                        arguments_.localBytes <= mostFusedLocalBytes && hasTilesOf(shortestLongDimension);
  if (facts.fusibleGroups) facts.longDimensions = longDimensionsOf(range_.global);
  for (unsigned d = 0; d < 3; ++d) {
    if (local) facts.localSize[d] = (*local)[d];
    if (range_.offset[d] + range_.global[d] >= smallIdLimit) facts.smallIds = false;
  }
  return {facts, arguments_.block.data(), settings().drafts && items <= mostItemsForDraft, items};
}

bool KernelLaunch::isBrief() const {
  const auto isBrief = [&](const Variant* variant) {
    return !variant || (variant->isReady() && !variant->info().hasLoops &&
                        variant->predictNanoseconds(volume(range_.global)) <= briefNanoseconds);
  };
  return !executable_->mode().checks.any() && isBrief(sized_) && isBrief(unsized_) && !kernel_->manifest().usesPrintf &&
         executable_->isInitialized() && !executable_->hasBlocks();
}

bool KernelLaunch::prepare(Execution& execution) const try { return hasCode(execution); } catch (const Error& error) {
  reportFault(*kernel_, execution.queue.context(), error);
  throw;
}

bool KernelLaunch::hasVariables(Execution& execution) const {
  if (executable_->isInitialized()) return true;
  if (!initializer_->isReadyFor(execution)) return false;
  executable_->initialize([&] {
    Services services{execution, *executable_};
    const Launch launch = Boxes(Range{.local = {1, 1, 1}}, executable_->variables(), &services).front().launch;
    KernelCall{.name = initializerKernelName,
               .code = initializer_->code(),
               .info = initializer_->info(),
               .launch = &launch,
               .localBytes = executable_->findKernel(initializerKernelName)->manifest().localBytes,
               .scratchBytes = initializer_->info().scratchFor(1)}
        .run(0, 1);
  });
  return true;
}

bool KernelLaunch::hasCode(Execution& execution) const {
  return hasVariables(execution) && (!sized_ || sized_->isReadyFor(execution)) &&
         (!unsized_ || unsized_->isReadyFor(execution));
}

void KernelLaunch::run(Execution& execution) const try {
  if (execution.span) execution.span->rename(kernelCategory, kernel_->manifest().name);
  if (!hasCode(execution)) return;
  Services services{execution, *executable_};
  execution.endedEarly = !runGroups(execution.device, services, execution.span);
  services.commands.runAll([&](const Block& block) {
    execution.queue.context().requireNotTerminated();
    const KernelLaunch child(*block.kernel, block.arguments, block.range, execution.device);
    // This command has begun and cannot be run again, so its thread waits for the child's code.
    for (Execution waiting{execution.queue, execution.device}; !child.hasCode(waiting);) waiting.retryAfter->wait();
    TraceSpan span(kernelCategory, block.kernel->manifest().name.c_str());
    child.runGroups(execution.device, services, span ? &span : nullptr);
  });
} catch (const Error& error) {
  reportFault(*kernel_, execution.queue.context(), error);
  throw;
}

bool KernelLaunch::runGroups(Device& device, Services& services, TraceSpan* span) const {
  if (!sized_ && !unsized_) return true;

  // The variant that runs most of the groups is the one that is timed and improved upon.
  const LaunchKey main = keyFor(sized_ ? &range_.local : nullptr);
  Variant& original = kernel_->reconsider(sized_ ? *sized_ : *unsized_, main);
  const Tuner::Turn turn = original.tuner().takeTurn();
  Variant& variant = turn.variant;
  const uint64_t items = volume(range_.global);
  const unsigned expected = expectedThreads(variant, items, device);
  // Loops may run far longer than they did before.
  const unsigned threads = variant.info().hasLoops ? device.computeUnits() : expected;

  Range range = range_;
  const bool isBlind = !kernel_->manifest().seesGroups && !(variant.info().exchangesValues && range.hasLocalSize());
  if (isBlind || variant.info().fusesGroups) range.local = chooseTile(range.global, variant.info(), threads);
  const bool hasOwnLocalMemory = variant.info().fusesGroups && arguments_.localBytes != 0;
  const bool zeroesLocalMemory = services.execution.queue.context().zeroesLocalMemory();
  // It is cleared for each tile, and within one a lane's groups would find what the one before has left.
  if (hasOwnLocalMemory && zeroesLocalMemory) range.local = range_.local;
  if (span) describe(*span, range_, variant);
  const bool oneVariant = !sized_ || !unsized_;
  Tallies tallies(kernel_->manifest(), arguments_, oneVariant ? variant.info().tallies : std::span<const Tally>(),
                  std::max(items, variant.predictNanoseconds(items) / nanosecondsPerUpdate), expected, device);
  Boxes boxes(range, executable_->variables(), &services);
  // An odd multiple keeps the lanes in different sets of the cache.
  const uint64_t localStride = llvm::alignTo(arguments_.localBytes, localStrideMultiple) | localStrideMultiple;
  const auto [x, y, z] = variant.info().laneGrid;
  for (Box& box : boxes) {
    box.launch.ownTallies = tallies.copied();
    box.launch.localStride = localStride;
  }
  const CheckTable& table = variant.info().checks;
  const auto checks = table.sites.empty() ? nullptr
                                          : std::make_unique<CheckedLaunch>(services.execution, kernel_->manifest(),
                                                                            arguments_, range, table);
  const GroupRunner runner{.kernel = kernel_->manifest(),
                           .localBytes = hasOwnLocalMemory ? localStride * x * y * z : arguments_.localBytes,
                           .boxes = boxes,
                           .items = items,
                           .variant = variant,
                           .edgeVariant = oneVariant ? variant : *unsized_,
                           .tallies = tallies,
                           .zeroesLocalMemory = zeroesLocalMemory,
                           .checks = checks.get(),
                           .batching = range.local == range_.local ? batching_ : Batching()};
  const uint64_t start = turn.isOnTrial ? now() : 0;
  uint64_t nanoseconds = 0;
  try {
    nanoseconds = runner.runAll(device);
  } catch (const Error& error) {
    if (error.code != kernelLeft) throw;
    tallies.merge();
    if (services.failure) fail(services.failure->code, services.failure->reason);
    return false;
  }
  original.tuner().recordRun(*kernel_, turn, {items, nanoseconds, turn.isOnTrial ? now() - start : 0});
  kernel_->recordRun(original, main, nanoseconds);
  tallies.merge();
  return true;
}

}  // namespace weft
