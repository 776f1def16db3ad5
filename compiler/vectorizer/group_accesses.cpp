// Joins a work-item's accesses to neighbouring elements, such as the parts of a float4 or of a struct, into one access
// of a short vector. The widener loads those lane by lane and transposes them, at a fraction of the cost of gathers.
//
// A group's load happens at its first member and its store at its last, so nothing in between may conflict. A load may
// span gaps, which lie inside the same object; a store may not. Since both move, a store counts as happening again at
// each later member of its family.

#include <map>

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/analysis/addresses.h"
#include "compiler/ir/annotations.h"
#include "compiler/vectorizer/rewrites.h"

namespace weft::compiler {
using namespace llvm;
namespace {

// These bound the search, which would otherwise be quadratic.
constexpr size_t mostOpenFamilies = 16;
constexpr size_t mostMembers = 64;

/// Accesses of one size and direction whose addresses differ by constants.
struct Family {
  LinearAddress address;
  AccessPattern pattern;
  bool loads;
  std::map<int64_t, Instruction*> members;  ///< By offset.
  SmallSetVector<Instruction*, 8> writesSince;
};

class Grouper {
 public:
  Grouper(const Shapes& shapes, AAResults& aliases) : shapes_(shapes), aliases_(aliases) {}

  std::vector<Family> familiesOf(BasicBlock& block) {
    for (Instruction& instruction : block) {
      if (!instruction.mayReadOrWriteMemory()) continue;
      const std::optional<size_t> home = join(instruction);
      if (home && !open_[*home].loads) noteSunkStores(open_[*home]);
      for (size_t index = open_.size(); index-- > 0;)
        if (index != home && isEndedBy(open_[index], instruction)) close(index);
      if (open_.size() > mostOpenFamilies) close(0);
    }
    while (!open_.empty()) close(0);
    return std::exchange(closed_, {});
  }

 private:
  bool conflict(Instruction& other, const Instruction& member) {
    return isModOrRefSet(aliases_.getModRefInfo(&other, MemoryLocation::get(&member)));
  }

  void noteSunkStores(const Family& stores) {
    for (Family& family : open_)
      if (family.loads) family.writesSince.insert_range(make_second_range(stores.members));
  }

  bool isEndedBy(Family& family, Instruction& other) {
    if (!isa<LoadInst, StoreInst>(other) || other.isAtomic()) return true;
    if (!family.loads) return any_of(family.members, [&](auto member) { return conflict(other, *member.second); });
    if (other.mayWriteToMemory()) family.writesSince.insert(&other);
    return family.writesSince.size() > mostMembers;
  }

  void close(size_t index) {
    if (open_[index].members.size() > 1) closed_.push_back(std::move(open_[index]));
    open_.erase(open_.begin() + index);
  }

  std::optional<AccessPattern> patternIfGroupable(const Instruction& access) const {
    if (!isa<LoadInst, StoreInst>(access) || access.isAtomic() || access.isVolatile()) return std::nullopt;
    Type* type = getLoadStoreType(&access);
    const AccessPattern pattern = AccessPattern::of(access, shapes_);
    const bool whole = type->getPrimitiveSizeInBits() == 8 * pattern.bytes && isPowerOf2_64(pattern.bytes);
    if (!whole || type->isVectorTy() || pattern.bytes > 8) return std::nullopt;
    if (pattern.kind == AccessPattern::Uniform || pattern.kind == AccessPattern::Likely || pattern.isContiguous())
      return std::nullopt;
    // Small elements are not transposed, so they gain only where the lanes' groups lie side by side.
    const bool dense = pattern.kind == AccessPattern::Strided && pattern.stride > 0 &&
                       static_cast<uint64_t>(pattern.stride) <= 4 * pattern.bytes;
    return pattern.bytes >= 4 || dense ? std::optional(pattern) : std::nullopt;
  }

  std::optional<size_t> join(Instruction& access) {
    const std::optional<AccessPattern> pattern = patternIfGroupable(access);
    if (!pattern) return std::nullopt;
    LinearAddress address = LinearAddress::of(getLoadStorePointerOperand(&access));
    const int64_t offset = address.offset;
    const bool loads = isa<LoadInst>(access);
    for (auto [index, family] : enumerate(open_)) {
      const bool fits = family.loads == loads && family.pattern.bytes == pattern->bytes &&
                        family.members.size() < mostMembers && family.address.differsByConstantFrom(address) &&
                        (offset - family.address.offset) % static_cast<int64_t>(pattern->bytes) == 0 &&
                        none_of(family.writesSince, [&](Instruction* write) { return conflict(*write, access); });
      if (fits && family.members.emplace(offset, &access).second) return index;
    }
    open_.push_back({std::move(address), *pattern, loads, {{offset, &access}}});
    return open_.size() - 1;
  }

  const Shapes& shapes_;
  AAResults& aliases_;
  std::vector<Family> open_, closed_;
};

struct Member {
  unsigned element;
  Instruction* access;
};

Value* marked(Value* value) {
  mark(*cast<Instruction>(value), groupMetadata);
  return value;
}

void replaceByGroup(ArrayRef<Member> members, const Family& family) {
  const auto [first, last] = std::minmax_element(
      members.begin(), members.end(), [](const Member& a, const Member& b) { return a.access->comesBefore(b.access); });
  const Member& place = family.loads ? *first : *last;
  IRBuilder<> builder(place.access);
  Type* element = getLoadStoreType(place.access);
  auto* type = FixedVectorType::get(element, members.back().element + 1);
  Value* start = builder.CreatePtrAdd(getLoadStorePointerOperand(place.access),
                                      builder.getInt64(-static_cast<int64_t>(place.element * family.pattern.bytes)));
  if (family.loads) {
    Value* group = marked(builder.CreateAlignedLoad(type, start, Align(1)));
    for (const Member& member : members)
      member.access->replaceAllUsesWith(
          builder.CreateBitCast(marked(builder.CreateExtractElement(group, member.element)), member.access->getType()));
  } else {
    Value* group = PoisonValue::get(type);
    for (const Member& member : members)
      group = marked(builder.Insert(InsertElementInst::Create(
          group, builder.CreateBitCast(member.access->getOperand(0), element), builder.getInt32(member.element))));
    marked(builder.CreateAlignedStore(group, start, Align(1)));
  }
  for (const Member& member : members) member.access->eraseFromParent();
}

void formGroups(const Family& family) {
  const int64_t bytes = family.pattern.bytes;
  const int64_t longest = std::min<int64_t>(groupBytes / bytes, 4);
  for (auto next = family.members.begin(); next != family.members.end();) {
    SmallVector<Member> members;
    for (const int64_t start = next->first; next != family.members.end(); ++next) {
      const int64_t element = (next->first - start) / bytes;
      if (element >= longest || (!family.loads && element != std::ssize(members))) break;
      members.push_back({static_cast<unsigned>(element), next->second});
    }
    if (members.size() > 1) replaceByGroup(members, family);
  }
}

}  // namespace

void groupAccesses(Function& function, const Shapes& shapes, Optimizer& optimizer) {
  std::vector<Family> families;
  optimizer.withAnalyses(function, [&](const Optimizer::Analyses& analyses) {
    Grouper grouper(shapes, analyses.aliases);
    for (BasicBlock& block : function) append_range(families, grouper.familiesOf(block));
  });
  for_each(families, formGroups);
}

}  // namespace weft::compiler
