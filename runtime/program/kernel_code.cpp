#include "runtime/program/kernel_code.h"

#include <algorithm>
#include <cstring>

#include <llvm/ADT/Hashing.h>

#include "runtime/compilation/compiler.h"
#include "runtime/compilation/worker_pool.h"
#include "runtime/program/executable.h"
#include "runtime/settings.h"

namespace weft {
namespace {

auto shapeOf(const LaunchFacts& facts) {
  return std::tie(facts.localSize[0], facts.localSize[1], facts.localSize[2], facts.longDimensions, facts.smallIds,
                  facts.zeroOffset, facts.smallBuffers, facts.disjointBuffers, facts.outgrowsCaches);
}

LaunchFacts generalize(const LaunchFacts& shape) {
  const bool small = shape.smallIds && shape.smallBuffers;
  const auto firstLongDimension = static_cast<uint8_t>(shape.longDimensions & -shape.longDimensions);
  return {.longDimensions = std::max<uint8_t>(firstLongDimension, 1),
          .smallIds = small,
          .smallBuffers = small,
          .disjointBuffers = shape.disjointBuffers};
}

}  // namespace

KernelCode::KernelCode(Executable& executable, const KernelManifest& manifest)
    : executable_(executable), manifest_(manifest) {
  for (uint32_t index = 0; index < manifest.arguments.size(); ++index)
    if (const ArgumentKind kind = manifest.arguments[index].kind;
        kind == ArgumentKind::Image || kind == ArgumentKind::Sampler)
      descriptorArguments_.push_back(index);
}

uint64_t KernelCode::bitsOf(uint32_t argument, const Situation& situation) const {
  const ArgumentManifest& slot = manifest_.arguments[argument];
  uint64_t bits = 0;
  std::memcpy(&bits, situation.arguments + slot.offset, std::min<size_t>(slot.size, sizeof bits));
  if (slot.kind != ArgumentKind::Value) std::memcpy(&bits, reinterpret_cast<const void*>(bits), sizeof bits);
  return bits;
}

bool KernelCode::describes(const LaunchFacts& facts, const Situation& situation) const {
  return shapeOf(facts) == shapeOf(situation.shape) &&
         std::ranges::all_of(facts.arguments,
                             [&](const KnownArgument& known) { return bitsOf(known.index, situation) == known.bits; });
}

/// A newer variant for the same launch knows more than an older one.
Variant* KernelCode::findNewest(auto accept) const {
  for (size_t index = count_.load(std::memory_order_acquire); index-- != 0;)
    if (accept(*variants_[index])) return variants_[index].get();
  return nullptr;
}

LaunchFacts KernelCode::factsWith(const Situation& situation, std::span<const uint32_t> hotArguments) const {
  LaunchFacts facts = situation.shape;
  for (const uint32_t index : descriptorArguments_) facts.arguments.push_back({index, bitsOf(index, situation)});
  for (const uint32_t index : hotArguments) facts.arguments.push_back({index, bitsOf(index, situation)});
  return facts;
}

std::unique_ptr<Variant> KernelCode::start(LaunchFacts facts, bool speculative) {
  auto variant = std::make_unique<Variant>(std::move(facts), speculative);
  WorkerPool::instance().schedule([this, &variant = *variant, owner = Ref(executable_)] {
    variant.compile({owner->bitcode(), owner->bitcodeDigest(), manifest_, variant.facts(), owner->mode()});
  });
  return variant;
}

Variant& KernelCode::add(LaunchFacts facts, bool speculative) {
  Variant& added = *(variants_[count_] = start(std::move(facts), speculative));
  ++count_;
  if (speculative) ++speculativeCount_;
  return added;
}

Variant& KernelCode::selectGeneral(const LaunchFacts& shape) {
  const LaunchFacts facts = generalize(shape);
  for (const auto& variant : general_)
    if (variant->facts() == facts && !variant->hasFailed()) return *variant;
  general_.reserve(general_.size() + 1);  // Nothing may throw once a thread is compiling the variant.
  return *general_.emplace_back(start(facts, false));
}

Variant& KernelCode::select(const Situation& situation) {
  const auto fits = [&](const Variant& variant) {
    const bool fastEnough =
        situation.shape.draft || !variant.facts().draft || (variant.isReady() && !variant.info().isDraft);
    // A failure may have had a passing cause, so the next launch tries again.
    const bool usable = variant.isReady() || (!variant.isSpeculative() && !variant.hasFailed());
    return fastEnough && usable && describes(variant.facts(), situation);
  };
  if (Variant* variant = findNewest(fits)) return *variant;

  const std::lock_guard lock(mutex_);
  if (Variant* variant = findNewest(fits)) return *variant;
  if (count_ - speculativeCount_ < maxAwaited) return add(factsWith(situation, {}), false);
  return selectGeneral(situation.shape);
}

Variant& KernelCode::reconsider(Variant& chosen, const Situation& situation) const {
  if (speculativeCount_.load(std::memory_order_relaxed) == 0) return chosen;
  Variant* better = findNewest([&](const Variant& variant) {
    return variant.isSpeculative() && variant.isReady() && describes(variant.facts(), situation);
  });
  return better ? *better : chosen;
}

void KernelCode::credit(Variant& variant, const Situation& situation, uint64_t nanoseconds) {
  if (variant.facts().arguments.size() > descriptorArguments_.size() || !manifest_.optimize) return;
  // A draft is replaced whatever the arguments are, since they may never repeat.
  const bool isDraft = variant.info().isDraft;
  const auto hotArguments = isDraft ? std::span<const uint32_t>() : variant.info().hotArguments;
  if (!isDraft && hotArguments.empty() && shapeOf(variant.facts()) == shapeOf(situation.shape) &&
      variant.facts().arguments.size() == descriptorArguments_.size())
    return;

  llvm::hash_code kind = llvm::hash_value(shapeOf(situation.shape));
  for (const uint32_t index : descriptorArguments_) kind = llvm::hash_combine(kind, bitsOf(index, situation));
  for (const uint32_t index : hotArguments) kind = llvm::hash_combine(kind, bitsOf(index, situation));
  if (settings().specializesEagerly || variant.accumulateTime(kind, nanoseconds)) speculate(situation, hotArguments);
}

void KernelCode::speculate(const Situation& situation, std::span<const uint32_t> hotArguments) noexcept {
  try {
    LaunchFacts facts = factsWith(situation, hotArguments);
    facts.draft = false;
    std::unique_lock lock(mutex_);
    const auto isTheSame = [&](const Variant& each) {
      return each.facts() == facts && (each.isSpeculative() || !each.hasFailed());
    };
    if (speculativeCount_ >= maxSpeculative || findNewest(isTheSame)) return;
    const Variant& added = add(facts, true);
    lock.unlock();
    if (settings().specializesEagerly) added.waitUntilCompiled();
  } catch (...) {
    logError(manifest_.name.c_str(), currentError());  // The launch has run, and later ones are only slower.
  }
}

}  // namespace weft
