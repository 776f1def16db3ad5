#include "runtime/launch/group_runner.h"

#include <algorithm>

#include <llvm/Support/MathExtras.h>

#include "runtime/base/clock.h"
#include "runtime/code/kernel_call.h"
#include "runtime/device/device.h"
#include "runtime/kernel_checks/checked_launch.h"
#include "runtime/process/threads.h"

namespace weft {
namespace {

constexpr uint64_t sharedNanoseconds = 2 * smallestPieceNanoseconds;
/// Reading the clock would be a large part of a launch shorter than this.
constexpr uint64_t untimedNanoseconds = 1000;
/// The first part of a launch that is run alone when its cost is in doubt.
constexpr uint64_t probeFraction = 16;
/// The longest that a launch is expected to keep signals from one of the application's threads.
constexpr uint64_t deafNanoseconds = 20'000'000;

}  // namespace

unsigned expectedThreads(const Variant& variant, uint64_t items, const Device& device) {
  return std::clamp<uint64_t>(variant.predictNanoseconds(items) / smallestPieceNanoseconds, 1, device.computeUnits());
}

void GroupRunner::run(Piece groups) const {
  auto [begin, end, seat] = groups;
  const std::byte* const arguments = tallies.argumentsFor(seat);
  for (const Box& box : boxes) {
    if (begin < box.groups) {
      const Variant& code = box.isEdge ? edgeVariant : variant;
      const uint64_t* size = box.launch.enqueuedLocalSize;
      const KernelCall call{.name = kernel.name,
                            .code = code.code(),
                            .info = code.info(),
                            .arguments = arguments,
                            .launch = &box.launch,
                            .localBytes = localBytes,
                            .scratchBytes = code.info().scratchFor(size[0] * size[1] * size[2]),
                            .zeroesLocalMemory = zeroesLocalMemory,
                            .flushesDenormals = kernel.flushesDenormals};
      checks ? checks->run(call, begin, std::min(end, box.groups)) : call.run(begin, std::min(end, box.groups));
    }
    if (end <= box.groups) return;
    begin -= std::min(begin, box.groups);
    end -= box.groups;
  }
}

uint64_t GroupRunner::runTimed(uint64_t begin, uint64_t end) const {
  const uint64_t start = now();
  run({begin, end});
  return now() - start;
}

uint64_t GroupRunner::share(Device& device, uint64_t begin, std::optional<uint64_t> expected) const {
  const uint64_t count = boxes.groups() - begin;
  const uint64_t groupNanoseconds = expected ? *expected / count : smallestPieceNanoseconds;
  const auto modified = [&](int64_t groups) { return std::max<int64_t>(groups + batching.modifier, 1); };
  const uint64_t cheap = std::max<uint64_t>(smallestPieceNanoseconds / (groupNanoseconds + 1), 1);
  // No batch of the application's size is split. The driver's own size is only a lower bound.
  const uint64_t batch = batching.groups != 0 ? modified(batching.groups) : 1;
  const uint64_t grain = batching.groups != 0 ? 1 : modified(cheap);
  LoopSize size(llvm::divideCeil(count, batch), grain, expected.value_or(UINT64_MAX));
  size.mayOverrun = variant.info().hasLoops && grain > 1 && batching.modifier == 0;
  return parallelFor(device, kernel.name, size, [&](const Piece& batches) {
    run({begin + batches.begin * batch, begin + std::min(batches.end * batch, count), batches.seat});
  });
}

/// How long a kernel's loops run depends on its data, so that it was quick before proves little.
uint64_t GroupRunner::probeThenShare(Device& device) const {
  const uint64_t probed = std::max<uint64_t>(boxes.groups() / probeFraction, 1);
  const uint64_t nanoseconds = runTimed(0, probed);
  const uint64_t left = boxes.groups() - probed;
  return left == 0 ? nanoseconds
                   : nanoseconds + share(device, probed, llvm::SaturatingMultiply(nanoseconds, left) / probed);
}

uint64_t GroupRunner::runAll(Device& device) const {
  keepFaultsContained(/*isNewCode=*/!variant.wasTimed());
  const auto mayTakeLong = [&] {
    return (variant.info().hasLoops && !variant.wasTimed()) ||
           variant.predictNanoseconds(items) / device.computeUnits() > deafNanoseconds;
  };
  if (!needsOwnStack(variant.info()) || !mayTakeLong() || isDriversThread()) return runFromThisThread(device);
  uint64_t nanoseconds = 0;
  awaitInBackground([&] { nanoseconds = runFromThisThread(device); });
  return nanoseconds;
}

uint64_t GroupRunner::runFromThisThread(Device& device) const {
  const uint64_t predicted = variant.predictNanoseconds(items);
  const bool hasLoops = variant.info().hasLoops;
  if (!hasLoops && variant.wasTimed() && predicted < untimedNanoseconds) {
    run({0, boxes.groups()});
    return predicted;
  }

  uint64_t nanoseconds = 0;
  if ((hasLoops && !variant.wasTimed()) || batching.groups != 0) {
    nanoseconds = share(device, 0, std::nullopt);
  } else if (predicted >= sharedNanoseconds) {
    nanoseconds = share(device, 0, predicted);
  } else {
    nanoseconds = hasLoops ? probeThenShare(device) : runTimed(0, boxes.groups());
  }
  variant.recordTime(items, nanoseconds);
  return nanoseconds;
}

}  // namespace weft
