// What the compiler tells the runtime about the checks that it has put into a kernel.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace weft {

/// A line of source, in a function. All is empty or zero that is not known.
struct SourceFrame {
  std::string function;
  std::string file;
  std::string text;
  uint32_t line = 0;
  uint32_t column = 0;
};

/// A place at which checked code may call the driver.
struct CheckSite {
  enum class Kind : uint8_t {
    None,
    // Accesses to memory.
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
    Member,  ///< An index into an array that is a member of a struct.
    ImageRead,
    ImageWrite,
    // Uses of a value, which must be initialized.
    Branch,
    Address,
    Result,
    Operand,
    // What all the work-items of a group must do together.
    Barrier,
    SubGroupCall,
    Copy,
    Wait,
    Call,  ///< Of a subroutine.
  };

  Kind kind = Kind::None;
  uint32_t bytes = 0;
  uint32_t alignment = 1;
  /// The builtin that is called, the image, or the private variables that a value may have come from.
  std::string subject;
  /// Indices into CheckTable::frames: the place itself, and then its callers.
  std::vector<uint32_t> frames;

  bool writes() const { return kind == Kind::Write || kind == Kind::AtomicWrite; }
  bool isAtomic() const { return kind == Kind::AtomicRead || kind == Kind::AtomicWrite; }
};

/// Memory that a pointer may come from.
struct CheckObject {
  enum class Kind : uint8_t {
    Unchecked,
    Null,
    Found,  ///< Stands for every object that the driver finds by an address.
    Buffer,
    LocalArgument,
    Local,
    Global,
    Constant,
    Private,
  };

  Kind kind = Kind::Unchecked;
  std::string name;
  uint32_t argument = 0;
  uint64_t bytes = 0;         ///< Unless it is an argument.
  uint32_t elementBytes = 0;  ///< Zero if it is not known.
  /// Races are looked for in cells of 2^cellShift bytes, each with a stamp in every plane. With no planes they are not.
  uint8_t cellShift = 0;
  uint8_t planes = 0;
  /// False if the object may be written where checked code does not see it.
  bool tracksDefinedness = false;

  bool isLocal() const { return kind == Kind::Local || kind == Kind::LocalArgument; }
  bool isBuffer() const { return kind == Kind::Buffer || kind == Kind::Found; }
};

/// The first objects of every table.
enum SpecialObject : uint32_t { UncheckedObject, NullObject, FoundObject };

struct CheckTable {
  std::vector<SourceFrame> frames;
  std::vector<CheckSite> sites;  ///< The first is no site. Empty if the code has no checks.
  std::vector<CheckObject> objects;
  /// Buffers may overlap, so all have one kind of cell, and the stamps belong to their allocations.
  bool sharesStamps = false;
  bool hasBarriers = false;
};

}  // namespace weft
