#include "tests/random_kernels/host/memory.h"

#include <algorithm>

namespace weft::fuzz {
namespace {

/// How far from element 0 a kernel may reach into a buffer.
constexpr int64_t bufferReach = 1 << 19;
/// How far a stray pointer may go and still fit in a Word.
constexpr int64_t strayReach = int64_t{1} << 46;

// The kinds of access. That of a store is the byte stored.
constexpr int loadKind = 256, forgetKind = 257, firstAtomicKind = 258;

int64_t floorDivide(int64_t dividend, int64_t divisor) { return dividend / divisor - (dividend % divisor < 0 ? 1 : 0); }
/// Asynchronous copies are made by an agent that shares a sub-group with no work-item.
size_t copierAfter(size_t itemCount) { return itemCount + 32; }
uint8_t byteOf(uint64_t bits, int64_t index) { return bits >> 8 * index & 0xff; }

}  // namespace

void Leniency::note(Fault fault) {
  if (std::ranges::find(faults, fault) == faults.end()) faults.push_back(fault);
}

void Memory::History::add(int newAgent, int newKind) {
  agent = agent == none || agent == newAgent ? newAgent : several;
  kind = kind == none || kind == newKind ? newKind : several;
  (newKind < loadKind ? stores : newKind == loadKind ? loads : newKind == forgetKind ? forgets : updates) = true;
}

bool Memory::History::hasCertainRace() const {
  return hasRace() && (loads || (updates ? stores || forgets : !forgets));
}

Memory::Memory(const Program& program, Leniency* leniency)
    : program_(program), leniency_(leniency), objects_(program.variables.size()) {
  for (int index = 0; index < std::ssize(objects_); index++) {
    const Variable& variable = program.variables[index];
    Object& object = objects_[index];
    object.elementSize = variable.type.pointsInto ? sizeof(Word) : variable.type.elementSize();
    object.size = variable.isBuffer() ? 0 : object.elementSize * std::max(variable.count, 1);
    if (variable.space != Space::Private) continue;
    object.frameOffset = std::ssize(initialFrame_);
    initialFrame_.resize(object.frameOffset + object.size);
    if (variable.isArgument) std::ranges::copy(initialElement(program, index, 0), &initialFrame_[object.frameOffset]);
  }
}

void Memory::beginGroup(size_t itemCount) {
  frames_.assign(itemCount, initialFrame_);
  subGroupEpochs_.assign(copierAfter(itemCount) + 1, 0);
  for (size_t index = 0; index < objects_.size(); index++)
    if (program_.variables[index].space == Space::Local) objects_[index].elements.clear();
  group_++;
  passBarrier(true);
  passMeeting();
}

void Memory::passMeeting() {
  meetings_++;
  if (isLenient()) leniency_->faultsBeforeMeeting = leniency_->faults.size();
}

void Memory::passBarrier(bool ordersGlobalMemory) {
  localEpoch_++;
  if (ordersGlobalMemory) globalEpoch_++;
}

Memory::SharedByte* Memory::sharedBytes(Address address) {
  Object& object = objects_[address.variable];
  const int64_t index = floorDivide(address.offset, object.elementSize);
  std::vector<SharedByte>& element = object.elements[index];
  if (element.empty()) {
    element.resize(object.elementSize);
    if (program_.variables[address.variable].space != Space::Local) {
      const std::vector<uint8_t> initial = initialElement(program_, address.variable, index);
      for (size_t byte = 0; byte < element.size(); byte++) element[byte].value = initial[byte];
    }
  }
  return &element[address.offset - index * object.elementSize];
}

void Memory::fail(Fault fault, const char* reason) {
  requireDefined(isLenient(), reason);
  leniency_->note(fault);
}

uint8_t Memory::readUnwritten() {
  fail(Fault::UnwrittenRead, "read of an unknown value");
  return leniency_->filler;
}

Moment Memory::now() const { return {group_, subGroup(), item_, meetings_, subGroupEpochs_[subGroup()], step_}; }

void Memory::noteRace(Address byte, const Touch& later) {
  fail(Fault::Race, "data race");
  if (leniency_->firstRace) return;
  leniency_->firstRace = {byte, later.moment};
  const Moment& second = later.moment;
  const auto isConcurrent = [&](const Touch& earlier) {
    const Moment& first = earlier.moment;
    if (first.group != second.group) return program_.variables[byte.variable].space != Space::Local;
    return earlier.epoch == later.epoch && first.item != second.item && first.item != copierAfter(frames_.size()) &&
           (first.subGroup != second.subGroup || first.subGroupBarriers == second.subGroupBarriers);
  };
  for (const Touch& earlier : touches_) {
    History pair;
    pair.add(0, earlier.kind);
    pair.add(1, later.kind);
    if (pair.hasCertainRace() && isConcurrent(earlier)) leniency_->firstRace->earlier.push_back(earlier.moment);
  }
}

bool Memory::isInside(Address address, int64_t size) const {
  const auto isWithin = [&](int64_t offset, int64_t limit) { return 0 <= offset && offset + size <= limit; };
  if (sizeOf(address.variable) != 0) return isWithin(address.offset, sizeOf(address.variable));
  if (!isLenient()) return true;
  const BufferImage& buffer = leniency_->buffers.at(address.variable);
  return isWithin(buffer.offsetOf(address), std::ssize(buffer.before));
}

void Memory::access(Address address, int64_t size, const auto& kindOf, const auto& visit) {
  if (!isInside(address, size)) return fail(Fault::StrayIndex, "access past the end");
  const Object& object = objects_[address.variable];
  const Space space = program_.variables[address.variable].space;
  if (space == Space::Private) {
    auto* bytes = &frames_[item_][object.frameOffset + address.offset];
    for (int64_t index = 0; index < size; index++) visit(index, bytes[index]);
    return;
  }
  const int epoch = space == Space::Local ? localEpoch_ : globalEpoch_;
  const bool isOrderedInTeam = !program_.usesWarps || program_.variables[address.variable].isVolatile;
  const int subGroupEpoch = isOrderedInTeam ? subGroupEpochs_[subGroup()] : 0;
  SharedByte* bytes = sharedBytes(address);
  step_++;
  for (int64_t index = 0; index < size; index++) {
    SharedByte& byte = bytes[index];
    if (byte.epoch != epoch) byte.subGroups = {};
    if (byte.epoch != epoch || byte.subGroupEpoch != subGroupEpoch) byte.items = {};
    byte.epoch = epoch;
    byte.subGroupEpoch = subGroupEpoch;
    byte.subGroups.add(static_cast<int>(subGroup()), kindOf(index));
    byte.items.add(static_cast<int>(item_), kindOf(index));
    byte.groups.add(group_, kindOf(index));
    for (const History* history : {&byte.subGroups, &byte.items, &byte.groups})
      if (isLenient() ? history->hasCertainRace() : history->hasRace())
        noteRace(address + index, {now(), epoch, kindOf(index)});
    if (isLenient() && leniency_->watched == address + index) touches_.push_back({now(), epoch, kindOf(index)});
    visit(index, byte.value);
  }
}

Word Memory::read(Address address, Scalar scalar, int kind) {
  uint64_t bits = 0;
  access(
      address, fuzz::sizeOf(scalar), [&](int64_t) { return kind; },
      [&](int64_t index, const std::optional<uint8_t>& byte) {
        // No filler makes a pointer.
        requireDefined(byte || !isLenient() || !program_.variables[address.variable].type.pointsInto,
                       "read of an unknown pointer");
        bits |= uint64_t{byte ? *byte : readUnwritten()} << 8 * index;
      });
  return fromBits(scalar, bits);
}

Word Memory::load(Address address, Scalar scalar) { return read(address, scalar, loadKind); }

void Memory::store(Address address, Scalar scalar, Word word) {
  const uint64_t bits = toBits(scalar, word);
  access(
      address, fuzz::sizeOf(scalar), [&](int64_t index) { return byteOf(bits, index); },
      [&](int64_t index, std::optional<uint8_t>& byte) { byte = byteOf(bits, index); });
}

Word Memory::update(Address address, Scalar scalar, const Operation& operation, Word operand, int tally) {
  const auto kind =
      static_cast<int>(firstAtomicKind + (&operation - operations().data()) + (tally + 1) * operations().size());
  const Word old = read(address, scalar, kind);
  const Word updated = operation.compute(scalar, old, operand, 0);
  access(
      address, fuzz::sizeOf(scalar), [&](int64_t) { return kind; },
      [&](int64_t index, std::optional<uint8_t>& byte) { byte = byteOf(toBits(scalar, updated), index); });
  return old;
}

void Memory::synchronize(Address address, const Stmt& update) {
  if (!isLenient()) return;
  step_++;
  leniency_->releases.add(update, program_.variables[address.variable].space, address.variable, address.offset, now());
}

void Memory::copyForGroup(Address to, Address from, int64_t size) {
  item_ = copierAfter(frames_.size());
  std::vector<std::optional<uint8_t>> bytes(size);
  access(from, size, [](int64_t) { return loadKind; }, [&](int64_t index, const auto& byte) { bytes[index] = byte; });
  // To the checker, what is copied into a buffer is a result.
  if (const Variable& target = program_.variables[to.variable]; isLenient() && target.isBuffer())
    for (auto& byte : std::span(bytes).first(target.type.lanes * fuzz::sizeOf(target.type.scalar)))
      if (!byte) byte = readUnwritten();
  access(to, size, [](int64_t) { return forgetKind; }, [&](int64_t index, auto& byte) { byte = bytes[index]; });
  for (const Address& address : {to, from})
    if (isInside(address, size))
      for (SharedByte& byte : std::span(sharedBytes(address), size)) byte.items = byte.subGroups = {};
}

void Memory::forget(Address address, int64_t size) {
  access(
      address, size, [](int64_t) { return forgetKind; }, [](int64_t, std::optional<uint8_t>& byte) { byte.reset(); });
}

Address Memory::advance(Address address, Wide bytes) const {
  const int64_t size = objects_[address.variable].size;
  const Wide offset = isLenient() ? static_cast<int64_t>(address.offset + bytes) : address.offset + bytes;
  const int64_t reach = isLenient() ? strayReach : bufferReach;
  requireDefined(size == 0 || isLenient() ? -reach < offset && offset < reach : 0 <= offset && offset <= size,
                 "pointer out of bounds");
  return {address.variable, static_cast<int64_t>(offset)};
}

BufferImage Memory::imageOf(int buffer) const {
  const auto& elements = objects_[buffer].elements;
  int64_t first = 0, last = std::max(program_.variables[buffer].count - 1, 0);
  for (const auto& [index, bytes] : elements) {
    first = std::min(first, index);
    last = std::max(last, index);
  }
  BufferImage image{.elementSize = objects_[buffer].elementSize, .elementsBelowZero = -first};
  for (int64_t index = first; index <= last; index++) {
    const std::vector<uint8_t> initial = initialElement(program_, buffer, index);
    image.before.insert(image.before.end(), initial.begin(), initial.end());
    const auto touched = elements.find(index);
    for (size_t byte = 0; byte < initial.size(); byte++)
      image.after.push_back(touched == elements.end() ? initial[byte] : touched->second[byte].value);
  }
  return image;
}

}  // namespace weft::fuzz
