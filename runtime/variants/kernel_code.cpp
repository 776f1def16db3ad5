// A kernel has at most 4 variants that launches wait for, drafts included, 12 general ones, and 32 from the background.

#include "runtime/variants/kernel_code.h"

#include <algorithm>
#include <cstring>

#include <llvm/ADT/Hashing.h>

#include "runtime/base/settings.h"
#include "runtime/compilation/compiler.h"
#include "runtime/compilation/worker_pool.h"
#include "runtime/variants/executable.h"
#include "weft/service_abi.h"

namespace weft {
namespace {

LaunchFacts generalize(const LaunchFacts& facts) {
  const bool small = facts.smallIds && facts.smallBuffers;
  const auto firstLongDimension = static_cast<uint8_t>(facts.longDimensions & -facts.longDimensions);
  return {.longDimensions = std::max<uint8_t>(firstLongDimension, 1),
          .smallIds = small,
          .smallBuffers = small,
          .disjointBuffers = facts.disjointBuffers};
}

/// A large kernel's draft may be done with a launch long before better code would be ready.
bool outrunsCompiler(const Variant& variant, uint64_t items) {
  constexpr uint64_t longCompilationNanoseconds = 100'000'000;
  constexpr uint64_t slownessOfFullEffort = 4;
  return variant.compileNanoseconds() >= longCompilationNanoseconds && variant.wasTimed() &&
         variant.info().hotArguments.empty() &&
         variant.predictNanoseconds(items) < slownessOfFullEffort * variant.compileNanoseconds();
}

/// Whether ready code lacks only facts that gain little, so that the launch need not wait for better.
bool isNearlyAsGood(const Variant& variant, const LaunchKey& key) {
  if (variant.info().isDraft && !outrunsCompiler(variant, key.items)) return false;
  LaunchFacts facts = key.facts;
  const LaunchFacts& known = variant.specialization().facts;
  facts.wholeTiles &= known.wholeTiles;
  facts.outgrowsCaches &= known.outgrowsCaches;
  if (facts.fusibleGroups && !known.fusibleGroups && !variant.info().gainsFromFusing) {
    facts.fusibleGroups = false;
    facts.longDimensions = known.longDimensions;
  }
  if (variant.info().keepsVectors || variant.info().isDraft) facts.longDimensions = known.longDimensions;
  return known == facts;
}

}  // namespace

KernelCode::KernelCode(Executable& executable, const KernelManifest& manifest)
    : executable_(executable), manifest_(manifest) {
  for (uint32_t index = 0; index < manifest.arguments.size(); ++index)
    if (const ArgumentKind kind = manifest.arguments[index].kind;
        kind == ArgumentKind::Image || kind == ArgumentKind::Sampler)
      descriptorArguments_.push_back(index);
}

uint64_t KernelCode::bitsOf(uint32_t argument, const LaunchKey& key) const {
  const ArgumentManifest& slot = manifest_.arguments[argument];
  uint64_t bits = 0;
  std::memcpy(&bits, key.arguments + slot.offset, std::min<size_t>(slot.size, sizeof bits));
  if (slot.kind != ArgumentKind::Value) std::memcpy(&bits, reinterpret_cast<const void*>(bits), sizeof bits);
  return bits;
}

bool KernelCode::hasArgumentsOf(const Specialization& specialization, const LaunchKey& key) const {
  return std::ranges::all_of(specialization.arguments,
                             [&](const KnownArgument& known) { return bitsOf(known.index, key) == known.bits; });
}

bool KernelCode::describes(const Specialization& specialization, const LaunchKey& key) const {
  return specialization.facts == key.facts && hasArgumentsOf(specialization, key);
}

/// A newer variant for the same launch knows more than an older one.
Variant* KernelCode::findNewest(auto accept) const {
  for (size_t index = count_.load(std::memory_order_acquire); index-- != 0;)
    if (accept(*variants_[index])) return variants_[index].get();
  return nullptr;
}

Specialization KernelCode::specializationFor(const LaunchKey& key, std::span<const uint32_t> hotArguments) const {
  Specialization result{.facts = key.facts, .draft = key.takesDraft, .plan = settings().plan};
  for (const uint32_t index : descriptorArguments_) result.arguments.push_back({index, bitsOf(index, key)});
  for (const uint32_t index : hotArguments) result.arguments.push_back({index, bitsOf(index, key)});
  return result;
}

CodeOrder KernelCode::orderFor(const Specialization& specialization, bool speculative) const {
  CodeMode mode = executable_.mode();
  if (manifest_.name == initializerKernelName) mode.checks = {};
  return {executable_.bitcode(),
          executable_.bitcodeDigest(),
          manifest_,
          specialization,
          mode,
          /*scalar=*/false,
          speculative};
}

std::unique_ptr<Variant> KernelCode::start(Specialization specialization, bool speculative) {
  auto variant = std::make_unique<Variant>(std::move(specialization), speculative);
  WorkerPool::instance().schedule([this, &variant = *variant, owner = Ref(executable_)] {
    variant.compile(orderFor(variant.specialization(), variant.isSpeculative()), owner->findSymbol());
  });
  return variant;
}

Variant& KernelCode::add(Specialization specialization, bool speculative) {
  Variant& added = *(variants_[count_] = start(std::move(specialization), speculative));
  ++count_;
  if (speculative) ++speculativeCount_;
  return added;
}

Variant& KernelCode::selectGeneral(const LaunchFacts& facts) {
  const Specialization general{.facts = generalize(facts), .plan = settings().plan};
  for (const auto& variant : general_)
    if (variant->specialization() == general && !variant->hasFailed()) return *variant;
  general_.reserve(general_.size() + 1);  // Nothing may throw once a thread is compiling the variant.
  return *general_.emplace_back(start(general, false));
}

Variant& KernelCode::select(const LaunchKey& key) {
  const auto fits = [&](const Variant& variant) {
    const bool fastEnough =
        key.takesDraft || !variant.specialization().draft || (variant.isReady() && !variant.info().isDraft);
    // A failure may have had a passing cause, so the next launch tries again.
    const bool usable = variant.isReady() || (!variant.isSpeculative() && !variant.hasFailed());
    return fastEnough && usable && describes(variant.specialization(), key);
  };
  const auto willDo = [&](const Variant& variant) {
    return variant.isReady() && isNearlyAsGood(variant, key) && hasArgumentsOf(variant.specialization(), key);
  };
  if (Variant* variant = findNewest(fits)) return *variant;
  if (Variant* variant = findNewest(willDo)) return *variant;

  const std::lock_guard lock(mutex_);
  if (Variant* variant = findNewest(fits)) return *variant;
  if (count_ - speculativeCount_ < maxAwaited) return add(specializationFor(key, {}), false);
  return selectGeneral(key.facts);
}

Variant& KernelCode::reconsider(Variant& chosen, const LaunchKey& key) const {
  if (speculativeCount_.load(std::memory_order_relaxed) == 0) return chosen;
  Variant* better = findNewest([&](const Variant& variant) {
    return variant.isSpeculative() && variant.isReady() && describes(variant.specialization(), key);
  });
  return better ? *better : chosen;
}

void KernelCode::recordRun(Variant& variant, const LaunchKey& key, uint64_t nanoseconds) {
  const bool knowsValues = variant.specialization().arguments.size() > descriptorArguments_.size();
  if ((knowsValues && variant.specialization().facts == key.facts) || !manifest_.optimize) return;
  // A draft is replaced whatever the arguments are, since they may never repeat.
  const bool isDraft = variant.info().isDraft;
  const auto hotArguments = isDraft ? std::span<const uint32_t>() : variant.info().hotArguments;
  if (!isDraft && hotArguments.empty() && variant.specialization().facts == key.facts &&
      variant.specialization().arguments.size() == descriptorArguments_.size())
    return;

  llvm::hash_code kind = llvm::hash_combine_range(key.facts.localSize);
  for (const uint32_t index : descriptorArguments_) kind = llvm::hash_combine(kind, bitsOf(index, key));
  for (const uint32_t index : hotArguments) kind = llvm::hash_combine(kind, bitsOf(index, key));
  const uint64_t total = variant.accumulateTime(kind, nanoseconds);
  const bool isPaidFor = settings().specializesEagerly || total >= variant.compileNanoseconds();
  // An earlier run may have paid for the code already.
  if (isPaidFor || (total >= lookUpNanoseconds && total - nanoseconds < lookUpNanoseconds))
    speculate(key, hotArguments, /*onlyIfCached=*/!isPaidFor);
}

void KernelCode::speculate(const LaunchKey& key, std::span<const uint32_t> hotArguments, bool onlyIfCached) noexcept {
  try {
    Specialization better = specializationFor(key, hotArguments);
    better.draft = false;
    if (onlyIfCached && !isCached(orderFor(better))) return;
    std::unique_lock lock(mutex_);
    const auto isTheSame = [&](const Variant& each) {
      return each.specialization() == better && (each.isSpeculative() || !each.hasFailed());
    };
    if (speculativeCount_ >= maxSpeculative || findNewest(isTheSame)) return;
    const Variant& added = add(better, true);
    lock.unlock();
    if (settings().specializesEagerly) added.waitUntilCompiled();
  } catch (...) {
    logError(manifest_.name.c_str(), currentError());  // The launch has run, and later ones are only slower.
  }
}

}  // namespace weft
