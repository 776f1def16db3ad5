#include "runtime/kernel_checks/checked_thread.h"

#include <atomic>

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Alignment.h>
#include <llvm/Support/MathExtras.h>

#include "runtime/kernel_checks/wording.h"
#include "weft/hardware.h"

namespace weft {
namespace {

using enum Hit::Problem;
using Kind = CheckSite::Kind;

/// A read that is skipped gives zero, on which a kernel may loop for ever. Its finding does not wait for the end.
constexpr uint64_t mostUnreportedHits = 1 << 28;

/// So near to null, a pointer is null plus an offset.
constexpr uint64_t nullPageBytes = 4096;

uint32_t siteIn(uint64_t history) { return static_cast<uint32_t>(history); }

}  // namespace

CheckedThread::CheckedThread(CheckedLaunch& launch)
    : launch_(launch),
      groupCounts_(launch.groupCounts()),
      histories_(launch.table.hasBarriers ? volume(launch.range.local) : 0),
      clock_(launch.releases, launch.kernel.subGroupSize) {
  for (const BoundObject& object : launch.objects.all()) records_.push_back(object.record);
  allocateLocalShadows();
  const StampLayout& layout = launch.layout;
  tick = layout.encode({.time = 1});
  lastTime = layout.encode({.time = layout.lastTime()});
  ownerMask = layout.encode({.group = UINT64_MAX, .item = layout.copyItem()});
  histories = histories_.data();
  objects = records_.data();
}

void CheckedThread::allocateLocalShadows() {
  uint64_t stampBytes = 0, definednessBytes = 0;
  std::vector<std::tuple<ObjectRecord*, uint64_t, uint64_t>> places;
  for (auto [object, record] : llvm::zip_equal(launch_.table.objects, records_)) {
    if (!object.isLocal()) continue;
    places.emplace_back(&record, stampBytes, definednessBytes);
    record.planeBytes = LaunchObjects::planeBytesFor(record.size, object);
    stampBytes += record.planeBytes * object.planes;
    definednessBytes += object.tracksDefinedness ? llvm::alignTo(record.size, cacheLineBytes) : 0;
  }
  if (places.empty()) return;
  localShadows_ = allocateZeroed(stampBytes + definednessBytes + cacheLineBytes);
  localStamps_ = {reinterpret_cast<uint8_t*>(llvm::alignAddr(localShadows_.get(), llvm::Align(cacheLineBytes))),
                  stampBytes};
  localDefinedness_ = {localStamps_.data() + stampBytes, definednessBytes};
  for (const auto& [record, stamps, definedness] : places) {
    record->stamps = reinterpret_cast<uint64_t*>(localStamps_.data() + stamps);
    record->definedness = localDefinedness_.data() + definedness;
  }
}

KernelStatus CheckedThread::runGroups(const void* arguments, const Launch* launch, const Worker* worker,
                                      uint64_t firstGroup, uint64_t endGroup) {
  auto& thread = *static_cast<CheckedThread*>(static_cast<CheckState*>(launch->checks));
  KernelStatus status = KernelStatus::Success;
  for (uint64_t index = firstGroup; index < endGroup && status == KernelStatus::Success; ++index) {
    thread.beginGroup(*launch, index);
    status = thread.entry(arguments, launch, worker, index, index + 1);
    if (status != KernelStatus::Stopped) thread.endGroup();
  }
  return status;
}

void CheckedThread::beginGroup(const Launch& launch, uint64_t index) {
  number_ = 0;
  for (uint64_t dimension = 0, stride = 1; dimension < 3; stride *= groupCounts_[dimension++]) {
    number_ += (launch.boxOrigin[dimension] + index % launch.boxGroups[dimension]) * stride;
    index /= launch.boxGroups[dimension];
  }
  group = launch_.layout.encode({.group = number_});
  itemCount_ = launch.localSize[0] * launch.localSize[1] * launch.localSize[2];
  hasParted_ = false;
  strays_.clear();
  hiddenWriters_.clear();
  std::ranges::fill(histories_, 0);
  std::ranges::fill(localStamps_, 0);
  std::ranges::fill(localDefinedness_, launch_.zeroesLocalMemory ? 0xff : 0);
  clock_.begin(number_, itemCount_);
  copies_.begin(itemCount_);
}

void CheckedThread::endGroup() {
  const auto ended = std::span(histories_).first(histories_.empty() ? 0 : itemCount_);
  if (std::ranges::adjacent_find(ended, std::not_equal_to()) != ended.end()) {
    const auto furthest = std::ranges::max_element(ended), least = std::ranges::min_element(ended);
    noteParting(furthest - ended.begin(), *furthest, least - ended.begin(), *least);
  }
  if (!hasParted_) copies_.end([&](const Hit& hit) { note(hit); });
}

void CheckedThread::note(Hit hit) try {
  hit.group = number_;
  if (hit.key.problem != Race) hit.otherGroup = number_;
  Hit& first = hits_.try_emplace(hit.key, hit).first->second;
  const uint64_t count = ++first.count;
  if (std::pair(hit.group, hit.item) < std::pair(first.group, first.item)) (first = hit).count = count;
  if (count == mostUnreportedHits) weft::report(word(first, launch_, objectAt(hit.key.object)));
} catch (...) {
  logError("a finding is lost", currentError());
}

/// After the first barrier at which a group has parted, it would part at every other.
void CheckedThread::noteParting(uint32_t item, uint64_t history, uint32_t otherItem, uint64_t otherHistory) {
  if (std::exchange(hasParted_, true)) return;
  const bool isElsewhere = history >> historySiteBits == otherHistory >> historySiteBits;
  note({.key = {.problem = Missed, .site = siteIn(history), .otherSite = isElsewhere ? siteIn(otherHistory) : 0},
        .item = item,
        .otherItem = otherItem});
}

const BoundObject& CheckedThread::objectAt(uint32_t index) const {
  return index < records_.size() ? launch_.objects.all()[index] : found_[index - records_.size()];
}

ObjectRecord& CheckedThread::recordAt(uint32_t index) {
  return index < records_.size() ? records_[index] : found_[index - records_.size()].record;
}

void CheckedThread::addExtents() const {
  for (auto [object, record] : llvm::zip_equal(launch_.objects.all(), records_))
    launch_.objects.addExtents(object, record);
  for (const BoundObject& object : found_) launch_.objects.addExtents(object, object.record);
}

uint64_t CheckedThread::access(CheckCall call, uint64_t tag, uint64_t offset) {
  const CheckSite& site = launch_.table.sites[call.site];
  const uint32_t object = tag >> objectIndexShift;
  ObjectRecord& record = recordAt(object);
  const auto found = [&](Hit::Problem problem) {
    note({.key = {problem, call.site, call.caller, object}, .item = call.item, .offset = static_cast<int64_t>(offset)});
  };
  if (site.bytes > record.size || offset > record.size - site.bytes) {
    if (launch_.checks.bounds) found(Outside);
    return 0;
  }
  if (!launch_.checks.api) return 1;
  if (offset % site.alignment != 0) found(Misaligned);
  if (tag & (site.writes() ? ForbidsWrites : ForbidsReads)) found(Forbidden);
  if (tag & HasExtents) {
    ByteRange& extent = record.extents[site.writes()];
    extent = {std::min(extent.begin, offset), std::max(extent.end, offset + site.bytes)};
  }
  return 1;
}

void CheckedThread::report(CheckCall call, uint64_t first, uint64_t second, uint64_t third) {
  Hit hit{.key = {Uninitialized, call.site, call.caller}, .item = call.item};
  switch (launch_.table.sites[call.site].kind) {
    case Kind::Barrier:
      return noteParting(call.item, first, third, second);
    case Kind::SubGroupCall:
      hit.key.problem = Missed;
      hit.otherItem = first;
      break;
    case Kind::Member:
      hit.key.problem = OutsideMember;
      hit.key.object = third >> objectIndexShift;
      hit.offset = static_cast<int64_t>(first);
      hit.limit = second;
      break;
    case Kind::ImageRead:
    case Kind::ImageWrite:
      hit.key.problem = OutsideImage;
      hit.offset = static_cast<int32_t>(first);
      hit.limit = second;
      hit.axis = third;
      break;
    default:
      hit.key.object = first >> originOffsetBits;
      hit.offset = static_cast<int64_t>(first & llvm::maskTrailingOnes<uint64_t>(originOffsetBits));
  }
  note(hit);
}

/// The stamp of a copy that is complete is given an early time, so that the kernel need not ask again.
bool CheckedThread::isOrdered(uint64_t& bits, const Stamp& own, uint32_t item, uint64_t since, FenceFlag fence) {
  const StampLayout& layout = launch_.layout;
  Stamp other = layout.decode(bits);
  const bool isSameAgent = other.item == own.item && (own.item != layout.copyItem() || other.time == own.time);
  if (other.group == own.group && (isSameAgent || other.time < since)) return true;
  if (other.item != layout.copyItem()) return clock_.orders(other, item, fence);
  const uint64_t copy = layout.copyAt(std::exchange(other.time, 0));
  if (other.group != own.group) return clock_.orders(other, item, fence);
  if (!copies_.isComplete(copy))
    return own.item == layout.copyItem() && copies_.hasFenceBetween(copy, layout.copyAt(own.time));
  bits = layout.encode(other);
  return true;
}

/// Of those who have written the value that a cell holds, keeps the one that is furthest from the last.
void CheckedThread::hideWriter(const uint64_t& cell, uint64_t hidden, uint64_t keeper, uint64_t since,
                               bool hidesOthers) {
  uint64_t& known = hiddenWriters_[&cell];
  const auto distanceOf = [&](uint64_t stamp) {
    return stamp == 0 || (stamp ^ group) < since ? 0 : (stamp ^ keeper) & ownerMask;
  };
  if (!hidesOthers || distanceOf(hidden) > distanceOf(known)) known = hidden;
}

void CheckedThread::race(CheckCall call, uint64_t tag, uint64_t offset, uint64_t cell, uint64_t stamp, uint64_t since,
                         uint64_t written, uint64_t moment) {
  const uint32_t object = tag >> objectIndexShift;
  const CheckObject& description = *objectAt(object).description;
  const ObjectRecord& record = recordAt(object);
  // A misaligned access does not cover its cells.
  if (offset % (1 << description.cellShift) != 0) return;

  const StampLayout& layout = launch_.layout;
  const Stamp own = layout.decode(stamp);
  const CheckSite& site = launch_.table.sites[call.site];
  const auto when = static_cast<RaceMoment>(moment);
  uint64_t& lastWrite = record.stamps[cell];
  const bool isOwnGroups = written != 0 && layout.decode(written).group == own.group;
  const bool hidesWriter = isOwnGroups && written & HidesOtherWriter;
  if (when == RaceMoment::AfterSameValue) {
    if (!isOwnGroups) return;
    const bool isFirst = std::atomic_ref(lastWrite).compare_exchange_strong(written, written | HidesOtherWriter,
                                                                            std::memory_order_relaxed);
    return hideWriter(lastWrite, stamp, written, since, !isFirst);
  }

  std::optional<uint32_t> lastSite;
  const auto compare = [&](uint64_t& bits, uint64_t seen, bool isForEarlierValue = false) {
    const Stamp other = layout.decode(seen);
    if (seen == 0 || other.site == lastSite) return;
    const uint64_t before = seen;
    if (isOrdered(seen, own, call.item, layout.decode(since).time, tag & IsLocal ? LocalFence : GlobalFence)) {
      if (seen != before) std::atomic_ref(bits).store(seen, std::memory_order_relaxed);
      return;
    }
    lastSite = other.site;
    note({.key = {Race, call.site, call.caller, object, other.site},
          .item = own.item,
          .offset = static_cast<int64_t>(cell << description.cellShift),
          .otherItem = other.item,
          .otherGroup = other.group,
          .isForEarlierValue = isForEarlierValue});
  };
  if (when == RaceMoment::After) return compare(lastWrite, written);
  if (when == RaceMoment::BeforeSameValue) {
    if (written & HidesOtherValue) compare(lastWrite, written, /*isForEarlierValue=*/true);
    hideWriter(lastWrite, written, stamp, since, hidesWriter);
  } else {
    compare(lastWrite, written);
    if (const auto hidden = hiddenWriters_.find(&lastWrite); hidesWriter && hidden != hiddenWriters_.end())
      compare(hidden->second, hidden->second);
  }
  const unsigned planes = std::min<unsigned>(site.isAtomic() ? AtomicPlane : PlaneCount, description.planes);
  for (unsigned plane = ReadPlane; plane < planes; ++plane) {
    uint64_t& bits = record.stamps[plane * record.planeBytes / sizeof(uint64_t) + cell];
    const uint64_t seen = std::atomic_ref(bits).load(std::memory_order_relaxed);
    if (site.writes() || launch_.table.sites[layout.decode(seen).site].writes()) compare(bits, seen);
  }
}

const ObjectRecord* CheckedThread::holderOf(uint64_t address) try {
  if (address < nullPageBytes) return &records_[NullObject];
  const auto known = foundByAddress_.lower_bound(address);
  if (known != foundByAddress_.end() && address - known->first < known->second->record.size)
    return &known->second->record;
  std::optional<BoundObject> object = launch_.objects.find(address, records_.size() + found_.size());
  if (!object) return &records_[FoundObject];
  BoundObject*& listed = foundByAddress_[object->record.address];
  if (!listed) listed = &found_.emplace_back(std::move(*object));
  return &listed->record;
} catch (...) {
  logError("a pointer is not checked", currentError());
  return &records_[FoundObject];
}

// If a stray pointer has landed in another buffer, either may be meant, and neither is checked.
const ObjectRecord* CheckedThread::find(CheckCall, uint64_t address) {
  const ObjectRecord *holder = holderOf(address), *unknown = &records_[FoundObject];
  const auto stray = strays_.find(address);
  if (stray == strays_.end()) return holder;
  return holder == unknown || holder == stray->second ? stray->second : unknown;
}

void CheckedThread::stray(CheckCall, uint64_t tag, uint64_t address) {
  if (address < nullPageBytes) return;
  const BoundObject& object = objectAt(tag >> objectIndexShift);
  const ObjectRecord* origin = object.memory ? holderOf(object.record.address) : &records_[FoundObject];
  const ObjectRecord*& noted = strays_[address];
  noted = !noted || noted == origin ? origin : &records_[FoundObject];
}

uint64_t CheckedThread::synchronize(CheckCall call, uint64_t event, uint64_t flags, uint64_t address) {
  if (static_cast<SyncEvent>(event) == SyncEvent::CopyFence) {
    copies_.fence(call.item);
    return 0;
  }
  const uint64_t time = clock_.synchronize(call.item, static_cast<SyncEvent>(event), flags, address);
  return launch_.layout.encode({.time = std::min(time, launch_.layout.lastTime() + 1)});
}

uint64_t CheckedThread::copy(CheckCall call, uint64_t arguments, uint64_t event) {
  const auto timeOf = [&](uint64_t number) {
    return launch_.layout.encode({.time = launch_.layout.timeOfCopy(number)});
  };
  const auto eventOf = [&](uint64_t number) { return event != 0 ? event : timeOf(number); };
  return timeOf(copies_.start(call.item, call.site, arguments, eventOf, [&](const Hit& hit) { note(hit); }));
}

void CheckedThread::wait(CheckCall call, uint64_t event) {
  copies_.wait(call.item, call.site, event, [&](const Hit& hit) { note(hit); });
}

}  // namespace weft
