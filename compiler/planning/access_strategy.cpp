// Each method is one function, which gives its cost for a site, or `unavailable` if it cannot serve it.
//
// A new method gets a name in AccessMethod, such a function, and an offer in Chooser::run, through `offerIf` if it
// begins with a test. What it must know of an access goes into access_site.h. widen_load.cpp or widen_store.cpp emits
// it.

#include "compiler/planning/access_strategy.h"

#include "compiler/analysis/packs.h"
#include "compiler/target/budgets.h"
#include "compiler/target/estimates.h"
#include "compiler/target/special_instructions.h"
#include "weft/hardware.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr int64_t wordBytes = 4;

class Chooser {
 public:
  Chooser(const AccessSite& site, const Compilation& compilation)
      : site_(site),
        compilation_(compilation),
        target_(compilation.target()),
        costs_(target_.costs),
        isThorough_(compilation.effort == Effort::Full),
        registers_(target_.registersFor(8 * site.elementBytes, site.width)),
        offsetRegisters_(target_.registersFor(32, site.width)),
        // Without mask registers, a test must first join the parts of its mask. In a draft, the code behind it also
        // costs the time to compile it.
        test_(costs_.test * (target_.maskRegisters ? 1 : offsetRegisters_) * (isThorough_ ? 1 : 2)) {}

  AccessStrategy run() {
    if (site_.pattern == AccessPattern::Uniform) return {AccessMethod::Scalar, 1};
    // The first of equals wins.
    using enum AccessMethod;
    offer(Vector, vector());
    offer(Blend, blend());
    offer(MaskedVector, maskedVector());
    offer(MemoryOrder, memoryOrder());
    offer(Shuffles, shuffles());
    offer(StridedLanes, stridedLanes());
    offer(EachElement, eachElement());
    offer(Table, site_.table && site_.table->isWhole ? table() : unavailable);
    offer(Gather, gather());
    offer(ScalarLanes, scalarLanes());
    offer(ActiveLanes, activeLanes());

    // Each test goes before what has been chosen so far.
    offerIf(RepeatLast, test_, estimate::manyLanesAreActive, repeatLast());
    if (site_.table && !site_.table->isWhole)
      offerIf(TableInPage, test_, 1 - static_cast<double>(site_.table->bytes) / smallestPageBytes, table());
    offerIf(Window, test_ + reduction() + 2 * offsetRegisters_, estimate::idAddressesAreClose, window());
    offerIf(Ascending, test_ + 4 * offsetRegisters_, estimate::idAddressesAreClose, ascending());
    offerWithoutMask();
    offerWithLikelyStride();
    return best_;
  }

 private:
  void offer(AccessMethod method, double cost) {
    if (cost < best_.cost) best_ = {method, cost};
  }

  bool offerIf(AccessMethod method, double testCost, double chance, double usualCost) {
    const double cost = testCost + chance * usualCost + (1 - chance) * best_.cost;
    if (usualCost == unavailable || cost >= best_.cost) return false;
    best_ = {method, cost, nullptr, std::make_shared<AccessStrategy>(best_)};
    return true;
  }

  void offerIf(AccessMethod method, double testCost, double chance, const AccessSite& simpler) {
    const AccessStrategy usual = chooseStrategy(simpler, compilation_);
    if (offerIf(method, testCost, chance, usual.cost)) best_.usual = std::make_shared<AccessStrategy>(usual);
  }

  void offerWithoutMask() {
    if (!site_.masked || !isRegular()) return;
    AccessSite whole = site_;
    whole.masked = false;
    offerIf(AccessMethod::IfAllActive, test_, estimate::allLanesAreActive, whole);
  }

  void offerWithLikelyStride() {
    if (site_.pattern != AccessPattern::Likely) return;
    AccessSite strided = site_;
    strided.pattern = site_.stride == 0 ? AccessPattern::Uniform : AccessPattern::Strided;
    offerIf(AccessMethod::IfStrideHolds, test_ + offsetRegisters_,
            site_.isLocal ? estimate::strideHoldsInTile(site_.width) : estimate::strideHolds, strided);
  }

  bool isRegular() const { return site_.pattern == AccessPattern::Strided || site_.pattern == AccessPattern::Affine; }
  /// Some lane is active, so in local memory the others' elements lie within the arena's margins.
  bool needsMask() const {
    const bool isInMargins = site_.isLocal && site_.pattern == AccessPattern::Strided &&
                             AbsoluteValue(site_.stride) < (arenaMargin - packBytes) / site_.width;
    return site_.masked && (site_.stores || !isInMargins);
  }
  double reduction() const { return 2.0 * Log2_32(site_.width); }
  /// Putting the lanes' packs side by side in registers, and then transposing those.
  double transposition() const { return site_.count > 1 ? site_.width / 2.0 + 2.0 * site_.count * registers_ : 0; }
  /// Finding an active lane, and putting what it holds in the inactive ones.
  double fillingInactiveLanes() const { return site_.masked ? 4 + 4 * offsetRegisters_ : 0; }

  double vector() const {
    if (!site_.isContiguous()) return unavailable;
    if (!site_.masked) return registers_;
    // In local memory, the inactive lanes' elements have often just been stored in pieces, which stalls the load.
    return site_.stores || !site_.isOwned ? unavailable : site_.isLocal ? 1.5 * registers_ : registers_;
  }

  /// It costs no more than a store where the array then lives in registers. Past the end of a local variable lies
  /// another, whose stores LLVM feels free to move between this load and store.
  double blend() const {
    return site_.isContiguous() && site_.stores && site_.isOwned && !site_.isLocal ? registers_ : unavailable;
  }

  double maskedVector() const {
    if (!site_.isContiguous() || !site_.masked || site_.elementBytes < target_.maskedElementBytes) return unavailable;
    return registers_ * (site_.stores ? costs_.maskedStore : costs_.maskedLoad);
  }

  double memoryOrder() const { return site_.isInMemoryOrder ? registers_ * site_.count : unavailable; }

  /// A store never writes the gaps.
  double shuffles() const {
    if (needsMask() || !site_.isDense() || (site_.stores && site_.stride != site_.bytesPerLane())) return unavailable;
    const int64_t vectors = site_.stride / site_.elementBytes;
    return registers_ *
           (static_cast<double>(vectors) + static_cast<double>(site_.count * (vectors - 1)) * costs_.shuffle);
  }

  double stridedLanes() const {
    if (needsMask() || !isRegular()) return unavailable;
    // Only stores of whole cache lines can go straight to memory.
    const bool forgoesStreaming =
        site_.stores && site_.stride == site_.bytesPerLane() && !site_.isOwned && compilation_.streamsStores();
    const double lane = site_.count > 1 ? 0.5 : costs_.stridedLane;
    return site_.width * (forgoesStreaming ? costs_.cacheMiss : lane) + transposition();
  }

  /// A comparison and a blend for each, of which the array's loads and stores mostly stay in registers.
  double eachElement() const {
    if (!site_.privateElements || !isThorough_) return unavailable;
    return site_.privateElements * std::max(registers_, offsetRegisters_) * (site_.stores ? 2 : 1.5);
  }

  /// The table is loaded once, and each register of the result needs its indices picked out of the offsets.
  double byteLookUps(uint64_t tableBytes) const {
    if (tableBytes > mostLookedUpBytes) return unavailable;
    const auto table = static_cast<double>(divideCeil(tableBytes, target_.vectorBits / 8));
    return table * costs_.reload +
           site_.count * (offsetRegisters_ * costs_.shuffle + registers_ * (1 + table * costs_.lookUp));
  }

  double permutations(uint64_t tableBytes) const {
    if (!isThorough_ || site_.elementBytes > wordBytes || site_.width < estimate::fewestLanes) return unavailable;
    if (!target_.permutedWords) return byteLookUps(tableBytes);
    const uint64_t choices = divideCeil(tableBytes, target_.permutedWords * wordBytes);
    // A permutation takes one of its registers straight from memory, and overwrites the other.
    const uint64_t loads = choices * (target_.permutedWords / target_.wordsPerRegister() - 1);
    const uint64_t blends = choices - 1 + Log2_64_Ceil(choices);
    const uint64_t shifts = site_.elementBytes < wordBytes ? 3 : 0;
    return site_.count * offsetRegisters_ * static_cast<double>(loads + choices + blends + shifts);
  }

  double table() const { return site_.count == 1 ? permutations(site_.table->bytes) : unavailable; }

  /// The words around them exist, since the local arena has margins.
  bool mayBeCloseWords() const {
    return isThorough_ && !isRegular() && site_.isLocal && site_.followsIds && site_.elementBytes == wordBytes &&
           site_.windowBytes() <= arenaMargin;
  }

  double window() const { return !site_.stores && mayBeCloseWords() ? permutations(site_.windowBytes()) : unavailable; }

  /// Finding the places takes a reduction, and each half a spreading, a store that crosses a line, and a permutation.
  double ascending() const {
    const bool fillsRegisters = site_.count == 1 && site_.width >= target_.wordsPerRegister();
    if (!site_.stores || !mayBeCloseWords() || !target_.expandsWords || !fillsRegisters) return unavailable;
    return registers_ * (2 * Log2_32(target_.wordsPerRegister()) + 2 * (2 * costs_.shuffle + 2 * costs_.maskedStore));
  }

  double gather() const {
    if (site_.count > 1 || site_.elementBytes < wordBytes || site_.width < 4) return unavailable;
    return site_.width * (site_.stores ? costs_.scatterLane : costs_.gatherLane);
  }

  double eachLane() const {
    return site_.width * (site_.stores ? costs_.scalarStoreLane : costs_.scalarLane) + transposition() +
           fillingInactiveLanes();
  }
  double scalarLanes() const { return site_.stores && site_.masked ? unavailable : eachLane(); }

  /// The end of the loop is hard to predict.
  double activeLanes() const {
    if (!site_.stores || !site_.masked) return unavailable;
    const double iteration = costs_.test + costs_.scalarLane * site_.count;
    return costs_.misprediction + estimate::activeInMaskedBlock * site_.width * iteration;
  }

  double repeatLast() const {
    const bool mayRepeat = site_.stores && site_.masked && site_.hasOffsets && site_.count == 1 && !site_.isWatched;
    return mayRepeat && isThorough_ && site_.width <= budget::unrolledAccessLanes ? eachLane() : unavailable;
  }

  const AccessSite& site_;
  const Compilation& compilation_;
  const TargetInfo& target_;
  const Costs& costs_;
  bool isThorough_;
  double registers_;  ///< For one element of each lane.
  double offsetRegisters_;
  double test_;
  AccessStrategy best_{AccessMethod::ScalarLanes, unavailable};
};

}  // namespace

AccessStrategy chooseStrategy(const AccessSite& site, const Compilation& compilation) {
  return Chooser(site, compilation).run();
}

}  // namespace weft::compiler
