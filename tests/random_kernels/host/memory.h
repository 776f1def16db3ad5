// The interpreter's memory. It refuses what OpenCL leaves undefined: races, and reads of what was never written.
#pragma once

#include <map>
#include <unordered_map>

#include "tests/random_kernels/host/releases.h"

namespace weft::fuzz {

struct Address {
  int variable;
  int64_t offset;  ///< In bytes. Within a buffer it may be negative.

  auto operator<=>(const Address&) const = default;
  Address operator+(int64_t bytes) const { return {variable, offset + bytes}; }
  Word toWord() const { return static_cast<Word>(offset) << 16 | variable; }
  static Address fromWord(Word word) { return {static_cast<int>(word & 0xffff), static_cast<int64_t>(word) >> 16}; }
};

/// The elements of a buffer from the lowest to the highest that the kernel touches, element 0 included.
struct BufferImage {
  int64_t offsetOf(Address address) const { return elementsBelowZero * elementSize + address.offset; }

  int64_t elementSize = 0, elementsBelowZero = 0;
  std::vector<uint8_t> before;
  std::vector<std::optional<uint8_t>> after;  ///< Padding, and what depends on timing, may hold anything.
};

/// Each under the first variable that names it.
using BufferImages = std::map<int, BufferImage>;

/// The mistakes that the checker is for.
enum class Fault { Race, StrayIndex, UnwrittenRead, MissedBarrier };

struct FirstRace {
  Address byte;
  Moment later;                 ///< Of the access at which it shows.
  std::vector<Moment> earlier;  ///< Of those that race with that one. They are known only if the byte was watched.
};

/// Lets a program go on after such mistakes, as checked code does: a stray access is skipped, and reads as zero.
struct Leniency {
  void note(Fault fault);

  const BufferImages& buffers;     ///< They keep their extents.
  uint8_t filler = 0;              ///< What an unwritten byte holds.
  std::vector<Fault> faults;       ///< In the order in which each first occurs.
  size_t faultsBeforeMeeting = 0;  ///< How many had occurred when a group last began, or all its work-items met.
  std::optional<Address> watched;
  std::optional<FirstRace> firstRace;
  Releases releases;
};

class Memory {
 public:
  Memory(const Program& program, Leniency* leniency);

  bool isLenient() const { return leniency_ != nullptr; }

  /// Starts a work-group, with new private and local memory.
  void beginGroup(size_t itemCount);
  int group() const { return group_; }
  /// Makes the accesses that follow those of this work-item of the group.
  void switchTo(size_t item) { item_ = item; }
  void passBarrier(bool ordersGlobalMemory);
  /// After a barrier, a group function or a copy.
  void passMeeting();
  /// For the sub-group of the current work-item.
  void passSubGroupBarrier() { subGroupEpochs_[subGroup()]++; }

  Word load(Address address, Scalar scalar);
  void store(Address address, Scalar scalar, Word word);
  /// An atomic update. Returns the old value. Updates commute if they have the same operation and `tally`: the
  /// variable that adds up what they return, or -1.
  Word update(Address address, Scalar scalar, const Operation& operation, Word operand, int tally = -1);
  /// Follows an update that may release or acquire.
  void synchronize(Address address, const Stmt& update);
  /// Copies an element for the whole group, and waits: it races with earlier accesses, but not with later ones.
  void copyForGroup(Address to, Address from, int64_t size);
  /// Makes the value of these bytes unknown, as a store does to padding.
  void forget(Address address, int64_t size);

  /// Moves a pointer, which must stay within its array unless the memory is lenient.
  Address advance(Address address, Wide bytes) const;
  /// The bytes that a variable takes in the interpreter; 0 for a buffer.
  int64_t sizeOf(int variable) const { return objects_[variable].size; }

  BufferImage imageOf(int buffer) const;

 private:
  /// What some agents, work-items, sub-groups or groups, have done to a byte while nothing ordered them. Accesses of
  /// one kind commute: loads, stores of one value, or atomics with one operation. So a race takes several agents and
  /// kinds.
  struct History {
    static constexpr int none = -1, several = -2;
    void add(int newAgent, int newKind);
    bool hasRace() const { return agent == several && kind == several; }
    /// Atomics that do not commute are no race to OpenCL, and what is stored as unknown may be the same value.
    bool hasCertainRace() const;
    int agent = none;
    int kind = none;
    bool loads = false, stores = false, forgets = false, updates = false;
  };

  struct SharedByte {
    std::optional<uint8_t> value;
    History groups, subGroups, items;
    int epoch = 0;          ///< The stretch between barriers that `subGroups` and `items` are about.
    int subGroupEpoch = 0;  ///< The part of that, between the barriers of a sub-group, that `items` is about.
  };

  struct Object {
    int64_t size = 0, elementSize = 0;
    int64_t frameOffset = 0;                                        ///< For a private variable.
    std::unordered_map<int64_t, std::vector<SharedByte>> elements;  ///< For any other.
  };

  /// An access to the byte that is watched.
  struct Touch {
    Moment moment;
    int epoch, kind;
  };

  /// Finds the bytes of a scalar, and tells `visit(index, value)` of each. `kindOf(index)` names the kind of access.
  void access(Address address, int64_t size, const auto& kindOf, const auto& visit);
  bool isInside(Address address, int64_t size) const;
  /// Throws, unless the memory is lenient.
  void fail(Fault fault, const char* reason);
  uint8_t readUnwritten();
  Moment now() const;
  void noteRace(Address byte, const Touch& later);
  size_t subGroup() const { return program_.teamSize() ? item_ / program_.teamSize() : item_; }
  SharedByte* sharedBytes(Address address);
  Word read(Address address, Scalar scalar, int kind);

  const Program& program_;
  Leniency* leniency_;
  std::vector<Object> objects_;
  using Frame = std::vector<std::optional<uint8_t>>;
  Frame initialFrame_;
  std::vector<Frame> frames_;
  std::vector<int> subGroupEpochs_;
  size_t item_ = 0;
  int group_ = 0, localEpoch_ = 0, globalEpoch_ = 0, meetings_ = 0;
  int64_t step_ = 0;
  std::vector<Touch> touches_;
};

}  // namespace weft::fuzz
