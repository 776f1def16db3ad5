#include "runtime/kernel_checks/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MathExtras.h>

namespace weft {
namespace {

using llvm::formatv;
using Kind = CheckSite::Kind;
using Problem = Hit::Problem;

std::string counted(uint64_t count, const char* noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string actionAt(const CheckSite& site) {
  switch (site.kind) {
    case Kind::Read:
    case Kind::ImageRead:
      return "read";
    case Kind::Write:
    case Kind::ImageWrite:
      return "written";
    case Kind::AtomicRead:
      return "read atomically";
    case Kind::AtomicWrite:
      return "updated atomically";
    case Kind::Branch:
    case Kind::Address:
    case Kind::Result:
    case Kind::Operand:
      return "used";
    case Kind::None:
    case Kind::Member:
      return "accessed";
    default:
      return "reached";
  }
}

std::string accessAt(const CheckSite& site) {
  if (site.kind == Kind::None) return "an access";
  return std::string(site.isAtomic() ? "an atomic " : "a ") + (site.writes() ? "write" : "read");
}

class Wording {
 public:
  Wording(const Hit& hit, const CheckedLaunch& launch, const BoundObject& object)
      : hit_(hit), launch_(launch), object_(object), site_(launch.table.sites[hit.key.site]) {}

  Finding run() {
    finding_.kernel = launch_.kernel.name;
    finding_.object = object_.name;
    finding_.count = hit_.count;
    finding_.party = partyOf(hit_.key.site, hit_.key.caller, hit_.group, hit_.item);
    finding_.message = message();
    if (finding_.kind == Finding::Kind::Misuse) finding_.variety = std::to_string(static_cast<int>(hit_.key.problem));
    if (finding_.party.line() == 0)
      finding_.variety +=
          formatv(" {0} {1}", std::min(hit_.key.site, hit_.key.otherSite), std::max(hit_.key.site, hit_.key.otherSite));
    return std::move(finding_);
  }

 private:
  Finding::Party partyOf(uint32_t site, uint32_t caller, uint64_t group, uint32_t item) const {
    const CheckTable& table = launch_.table;
    Finding::Party party{actionAt(table.sites[site])};
    for (const uint32_t frame : llvm::concat<const uint32_t>(table.sites[site].frames, table.sites[caller].frames))
      party.frames.push_back(table.frames[frame]);

    const Range& range = launch_.range;
    const bool isCopy = item == launch_.layout.copyItem();
    Size3 globalId, localId, groupId;
    for (auto [dimension, count] : llvm::enumerate(launch_.groupCounts())) {
      groupId[dimension] = group % count;
      group /= count;
      const size_t origin = groupId[dimension] * range.local[dimension];
      const size_t size = std::min(range.local[dimension], range.global[dimension] - origin);
      localId[dimension] = item % size;
      item /= size;
      globalId[dimension] = range.offset[dimension] + origin + localId[dimension];
    }
    // The groups of a kernel that cannot see them are the driver's own.
    if (launch_.kernel.seesGroups) party.groupId = groupId;
    if (launch_.kernel.seesGroups && !isCopy) party.localId = localId;
    if (isCopy)
      party.action += " by an asynchronous copy";
    else
      party.globalId = globalId;
    return party;
  }

  std::string name() const {
    if (!object_.name.empty()) return "`" + object_.name + "`";
    return object_.memory ? object_.memory->name() : "a variable";
  }

  /// Sets the finding's index and size too.
  std::string place() {
    const uint64_t declared = object_.description->elementBytes;
    const auto bytes = static_cast<int64_t>(declared != 0 ? declared : std::max(site_.bytes, 1U));
    finding_.index = llvm::divideFloorSigned(hit_.offset, bytes);
    if (object_.record.size == unboundedSize) return "an address in " + name();
    finding_.size = object_.record.size / bytes;
    return formatv("index {0} of {1}", *finding_.index, name());
  }

  std::string outside() {
    const std::string access = accessAt(site_) + " of " + counted(site_.bytes, "byte");
    if (hit_.key.object == NullObject) return access + " through a null pointer";
    const std::string where = place();
    if (object_.description->kind == CheckObject::Kind::Buffer && !object_.memory)
      return formatv("{0} at {1}, which is null", access, where);
    return formatv("{0} at {1}, which has {2} ({3})", access, where, counted(finding_.size.value_or(0), "element"),
                   counted(object_.record.size, "byte"));
  }

  std::string outsideRange() {
    finding_.index = hit_.offset;
    finding_.size = hit_.limit;
    if (hit_.key.problem == Problem::OutsideMember)
      return formatv("index {0} of an array in {1}, which has {2}", hit_.offset, name(),
                     counted(hit_.limit, "element"));
    constexpr const char* axes[] = {"x", "y", "z", "level"};
    finding_.object = site_.subject;
    return formatv("{0} at {1} = {2} of the image `{3}`, whose size there is {4}",
                   site_.kind == Kind::ImageWrite ? "a write" : "a read", axes[hit_.axis], hit_.offset, site_.subject,
                   hit_.limit);
  }

  std::string forbidden() {
    const char* reason = object_.memory && object_.memory->isFreed() ? "has been freed"
                         : site_.writes()                            ? "is read-only"
                                                                     : "is write-only";
    return formatv("{0} at {1}, which {2}", accessAt(site_), place(), reason);
  }

  std::string race() {
    // Two arguments that are one buffer have the same race.
    const auto isAlias = [&](const BoundObject& each) { return object_.memory && each.memory == object_.memory; };
    const auto first = std::ranges::find_if(launch_.objects.all(), isAlias);
    finding_.variety = first == launch_.objects.all().end() ? object_.name : first->name;
    finding_.other = partyOf(hit_.key.otherSite, 0, hit_.otherGroup, hit_.otherItem);
    const char* space = object_.description->isLocal() ? "local" : "global";
    return formatv("{0} and {1} at {2}, in {3} memory, {4}{5}", accessAt(site_),
                   accessAt(launch_.table.sites[hit_.key.otherSite]), place(), space,
                   hit_.group == hit_.otherGroup && launch_.kernel.seesGroups
                       ? formatv("with no barrier for {0} memory between them", space).str()
                   : launch_.kernel.seesGroups ? "by different work-groups"
                                               : "by different work-items",
                   hit_.isForEarlierValue ? "; the other work-item had just written another value there" : "");
  }

  /// The site's subject is the builtin, if any, and after a colon the variables that the value may come from.
  std::string uninitialized() {
    const auto [builtin, variables] = llvm::StringRef(site_.subject).split(':');
    const std::string use = site_.kind == Kind::Branch    ? "a branch"
                            : site_.kind == Kind::Address ? "an address"
                            : site_.kind == Kind::Result  ? "a result"
                                                          : "an operand of " + builtin.str();
    if (hit_.key.object != UncheckedObject)
      return formatv("{0} depends on {1}, which nobody has written", use, place());
    finding_.object = variables;
    if (variables.empty()) return use + " depends on a variable that nobody has written";
    return formatv("{0} depends on `{1}`, which nobody has written", use,
                   llvm::join(llvm::split(variables, ", "), "` or `"));
  }

  std::string parted() {
    finding_.other = partyOf(hit_.key.otherSite, 0, hit_.group, hit_.otherItem);
    const char* group = site_.kind == Kind::SubGroupCall ? "sub-group" : "work-group";
    if (hit_.key.problem == Problem::OtherArguments) {
      finding_.other->action = "reached with other arguments";
      return formatv("the work-items of a work-group call {0} with different arguments", site_.subject);
    }
    if (hit_.key.otherSite != 0)
      return formatv("the work-items of a {0} call {1} at different places", group, site_.subject);
    finding_.other->action = site_.kind == Kind::Wait ? "not waited for" : "missed";
    return formatv("only part of a {0} calls {1}{2}", group, site_.subject,
                   site_.kind == Kind::Wait ? " for one of its copies" : "");
  }

  std::string message() {
    const auto as = [&](Finding::Kind kind, std::string text) {
      finding_.kind = kind;
      return text;
    };
    using enum Finding::Kind;
    switch (hit_.key.problem) {
      case Problem::Outside:
        return as(OutOfBounds, outside());
      case Problem::OutsideMember:
      case Problem::OutsideImage:
        return as(OutOfBounds, outsideRange());
      case Problem::Race:
        return as(Race, race());
      case Problem::Uninitialized:
        return as(Uninitialized, uninitialized());
      case Problem::Missed:
      case Problem::OtherArguments:
        return as(DivergentBarrier, parted());
      case Problem::Misaligned:
        return formatv("{0} of {1} at {2} is {3} off its alignment of {4}", accessAt(site_),
                       counted(site_.bytes, "byte"), place(), counted(hit_.offset % site_.alignment, "byte"),
                       site_.alignment);
      case Problem::Forbidden:
        return forbidden();
      case Problem::Unawaited:
        return "the work-group ends without waiting for " + site_.subject;
      case Problem::InvalidEvent:
        return site_.subject + " is given an event that is no copy's";
    }
  }

  const Hit& hit_;
  const CheckedLaunch& launch_;
  const BoundObject& object_;
  const CheckSite& site_;
  Finding finding_;
};

}  // namespace

Finding word(const Hit& hit, const CheckedLaunch& launch, const BoundObject& object) {
  return Wording(hit, launch, object).run();
}

}  // namespace weft
