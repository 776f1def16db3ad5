#include "compiler/checks/access_checks.h"

#include "compiler/checks/shadow_types.h"

namespace weft::compiler::checks {
using namespace llvm;
using enum Provenance::Part;
using Kind = CheckSite::Kind;
namespace {

bool isRelaxed(const Instruction& atomic) {
  if (const auto* update = dyn_cast<AtomicRMWInst>(&atomic)) return !isStrongerThanMonotonic(update->getOrdering());
  if (const auto* exchange = dyn_cast<AtomicCmpXchgInst>(&atomic))
    return !isStrongerThanMonotonic(exchange->getSuccessOrdering());
  return !isStrongerThanMonotonic(isa<LoadInst>(atomic) ? cast<LoadInst>(atomic).getOrdering()
                                                        : cast<StoreInst>(atomic).getOrdering());
}

class OneAccess : AccessChecks::Context {
 public:
  OneAccess(const Context& context, const Access& access)
      : Context(context),
        access_(access),
        instruction_(*access.instruction),
        provenance_(provenances.of(access.pointer)) {}

  Value* isInside() const { return inside_; }

  void run() {
    Value* address = access_.pointer;
    shadows.reportIf(anyBit(emitter, shadows.of(address)), address, Kind::Address);
    inside_ = emitter.trueUnlessRarely(isDoubtful(), [&] {
      return emitter.CreateIsNotNull(
          emitter.callDriver("access", emitter.getInt64Ty(), site(), {provenance_[Tag], provenance_[Offset]}));
    });
    const bool hasStamps = objects.stampedBehind(address) != nullptr;
    Stamps::Subject subject{access_, provenance_, inside_, hasStamps ? site() : nullptr,
                            hasStamps ? stamps.timeOf(instruction_) : nullptr};
    // Other threads must never see a value before its definedness.
    if (isa<StoreInst>(instruction_) || isExchange()) storeDefinedness();
    stamps.checkBefore(subject);
    if (access_.writes()) synchronize(SyncEvent::Release, subject);

    emitter.pass();
    if (isa<LoadInst>(instruction_))
      shadows.set(instruction_, loadShadow());
    else if (access_.reads() && !isExchange())
      checkUpdate();
    // A compare-exchange that fails only reads.
    if (hasStamps && isa<AtomicCmpXchgInst>(instruction_))
      subject.site =
          emitter.CreateSelect(emitter.CreateExtractValue(&instruction_, 1), site(), addSite(Kind::AtomicRead));
    stamps.checkAfter(subject);
    if (access_.reads()) synchronize(SyncEvent::Acquire, subject);
  }

 private:
  bool isExchange() const {
    const auto* update = dyn_cast<AtomicRMWInst>(&instruction_);
    return update && update->getOperation() == AtomicRMWInst::Xchg;
  }
  bool may(function_ref<bool(const CheckObject&)> test) const { return objects.any(access_.pointer, test); }

  Value* addSite(Kind kind) {
    return emitter.getInt64(
        emitter.addSite({kind, static_cast<uint32_t>(access_.bytes()), static_cast<uint32_t>(access_.alignment())}));
  }
  Value* site() {
    const bool atomic = objects.countsAsAtomic(access_);
    if (!site_)
      site_ = addSite(access_.writes() ? (atomic ? Kind::AtomicWrite : Kind::Write)
                      : atomic         ? Kind::AtomicRead
                                       : Kind::Read);
    return site_;
  }

  /// Whether the driver has to look at the access. It finds out what is wrong, and tells whether the access is inside.
  Value* isDoubtful() {
    Value* doubtful = emitter.CreateNot(provenances.isSurelyInside(access_.pointer, access_.bytes()));
    if (!checks.api) return doubtful;
    doubtful =
        either(emitter, doubtful,
               provenance_.has(emitter, (access_.reads() ? ForbidsReads : 0) | (access_.writes() ? ForbidsWrites : 0)));
    if (access_.alignment() > 1)
      doubtful = either(emitter, doubtful,
                        emitter.CreateIsNotNull(emitter.CreateAnd(provenance_[Offset], access_.alignment() - 1)));
    if (!may(std::mem_fn(&CheckObject::isBuffer))) return doubtful;
    return either(emitter, doubtful, emitter.valueIf(provenance_.has(emitter, HasExtents), [&] {
      const auto limit = [&](uint64_t member) {
        const uint64_t offset = offsetof(ObjectRecord, extents) + access_.writes() * sizeof(ByteRange) + member;
        return emitter.loadShadow(emitter.getInt64Ty(),
                                  emitter.CreatePtrAdd(provenance_[Record], emitter.getInt64(offset)));
      };
      Value* end = emitter.CreateAdd(provenance_[Offset], emitter.getInt64(access_.bytes()));
      return emitter.CreateOr(emitter.CreateICmpULT(provenance_[Offset], limit(offsetof(ByteRange, begin))),
                              emitter.CreateICmpUGT(end, limit(offsetof(ByteRange, end))));
    }));
  }

  Value* hasDefinedness() {
    return may(std::mem_fn(&CheckObject::tracksDefinedness))
               ? both(emitter, inside_, provenance_.has(emitter, HasDefinedness))
               : emitter.getFalse();
  }
  Value* definednessAddress() { return emitter.CreatePtrAdd(provenance_[Definedness], provenance_[Offset]); }
  uint64_t elementAlignment() const {
    return instruction_.isAtomic() ? access_.bytes() : getLoadStoreAlignment(&instruction_).value();
  }

  Value* loadShadow() {
    Type* type = shadowTypeOf(access_.type);
    Value* tracked = hasDefinedness();
    if (isZero(tracked)) return Constant::getNullValue(type);
    Value* shadow = emitter.valueIf(
        tracked, [&] { return inverted(emitter, emitter.loadShadow(type, definednessAddress(), elementAlignment())); });
    Value* object = emitter.CreateZExt(emitter.CreateLShr(provenance_[Tag], objectIndexShift), emitter.getInt64Ty());
    Value* origin = emitter.CreateAdd(emitter.CreateShl(object, originOffsetBits), provenance_[Offset]);
    emitter.CreateStore(emitter.CreateSelect(anyBit(emitter, shadow), origin, emitter.read(Ambient::Origin)),
                        emitter.variable(Ambient::Origin));
    return shadow;
  }

  /// An optimizer copies a small struct, padding and all, as one integer.
  Value* isUninitializedResult(Value* shadow) {
    if (const std::optional<uint64_t> significant = numberOn(instruction_, significantMetadata))
      return anyBit(emitter, both(emitter, shadow, ConstantInt::get(shadow->getType(), *significant)));
    const bool isCopy = isa<LoadInst>(access_.stored) && access_.type->isIntegerTy();
    return isCopy ? emitter.CreateICmpEQ(shadow, Constant::getAllOnesValue(access_.type)) : anyBit(emitter, shadow);
  }

  /// What is stored in global memory is reported there and then, and counts as written from then on.
  void storeDefinedness() {
    Value* shadow = shadows.of(access_.stored);
    Value* isResult = may(isGlobal) ? provenance_.has(emitter, HoldsResults) : emitter.getFalse();
    if (!isZero(isResult))
      shadows.reportIf(both(emitter, isUninitializedResult(shadow), isResult), access_.stored, Kind::Result);
    emitter.ifThen(hasDefinedness(), [&] {
      Value* defined = either(emitter, inverted(emitter, shadow), spread(emitter, isResult, shadow->getType()));
      emitter.storeShadow(defined, definednessAddress(), elementAlignment());
    });
  }

  void checkUpdate() {
    constexpr StringLiteral what = "an atomic operation";
    for (Value* operand : drop_begin(instruction_.operands()))
      shadows.reportIf(anyBit(emitter, shadows.of(operand)), operand, Kind::Operand, what);
    Value* shadow = loadShadow();
    Value* isUninitialized = anyBit(emitter, shadow);
    shadows.reportIf(isUninitialized, &instruction_, Kind::Operand, what);
    emitter.ifRarely(isUninitialized, [&] {
      emitter.storeShadow(Constant::getAllOnesValue(shadow->getType()), definednessAddress(), elementAlignment());
    });
  }

  void synchronize(SyncEvent event, const Stamps::Subject& subject) {
    if (ordering == Ordering::Ignored || !objects.countsAsAtomic(access_)) return;
    if (ordering == Ordering::All || !isRelaxed(instruction_) || instruction_.isVolatile())
      stamps.synchronize(event, subject, ordering == Ordering::All);
  }

  const Access& access_;
  Instruction& instruction_;
  const Provenance provenance_;
  Value* inside_ = nullptr;
  Value* site_ = nullptr;
};

}  // namespace

void AccessChecks::check(const Access& access) {
  if (context_.objects.behind(access.pointer).empty()) return context_.emitter.pass();
  OneAccess one(context_, access);
  one.run();
  if (context_.checks.bounds) guarded_.emplace_back(access.instruction, one.isInside());
}

// A read that is skipped gives zero.
void AccessChecks::skipOutside() {
  Emitter& emitter = context_.emitter;
  for (const auto& [access, inside] : guarded_) {
    if (inside == emitter.getTrue()) continue;
    emitter.visit(*access);
    const auto perform = [&] { return emitter.Insert(access->clone(), access->getName()); };
    if (access->getType()->isVoidTy())
      emitter.ifThen(inside, perform);
    else
      access->replaceAllUsesWith(emitter.valueIf(inside, perform));
    access->eraseFromParent();
  }
}

}  // namespace weft::compiler::checks
