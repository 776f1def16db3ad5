// The types of OpenCL C that random kernels use, and their values.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft::fuzz {

enum class Scalar { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double, Half };
enum class Space { Private, Local, Global, Constant, Generic };

constexpr bool isFloat(Scalar scalar) { return scalar >= Scalar::Float; }
constexpr bool isSigned(Scalar scalar) { return !isFloat(scalar) && static_cast<int>(scalar) % 2 == 0; }
constexpr int sizeOf(Scalar scalar) { return std::array{1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 2}[static_cast<int>(scalar)]; }
constexpr Scalar integerOfSize(int bytes, bool withSign) {
  return static_cast<Scalar>(2 * std::countr_zero(static_cast<unsigned>(bytes)) + (withSign ? 0 : 1));
}

/// The address space's keyword and a blank, or nothing for the generic space.
std::string qualifier(Space space);

struct Record;

/// A scalar, a vector or a record, or a pointer to one.
struct Type {
  Type(Scalar scalar = Scalar::Int, int lanes = 1) : scalar(scalar), lanes(lanes) {}
  explicit Type(std::shared_ptr<const Record> record) : Type() { this->record = std::move(record); }
  bool operator==(const Type&) const = default;

  bool isNumber() const { return !record && !pointsInto; }
  bool isVector() const { return isNumber() && lanes > 1; }
  /// Whether C's operators turn it into an int.
  bool isPromoted() const { return isNumber() && lanes == 1 && !isFloat(scalar) && sizeOf(scalar) < 4; }
  Type with(Scalar other) const { return {other, lanes}; }
  Type asSigned() const { return with(integerOfSize(sizeOf(scalar), true)); }
  Type asUnsigned() const { return with(integerOfSize(sizeOf(scalar), false)); }
  Type pointerInto(Space space) const;
  Type pointee() const;
  /// The size of the value, or for a pointer the size of what it points to.
  int64_t elementSize() const;
  std::string name() const;

  Scalar scalar;
  int lanes;
  std::shared_ptr<const Record> record;
  std::optional<Space> pointsInto;
};

struct Field {
  Type type;
  int count = 0;  ///< The length of an array, or 0.
  int64_t offset = 0;
};

/// A struct or a union of numbers and arrays of numbers.
struct Record {
  Record(std::string name, bool isUnion, std::vector<Field> fields);

  std::string name;
  bool isUnion;
  std::vector<Field> fields;
  int64_t size = 0;
};

/// One scalar within an object.
struct Component {
  int64_t offset;
  Scalar scalar;
};

/// Every scalar of an object. What they do not cover is padding.
std::vector<Component> componentsOf(const Type& type);

/// A scalar's value: an integer extended to 64 bits according to its sign, or the bits of a double.
using Word = uint64_t;
using Value = std::array<Word, 16>;

inline double toReal(Word word) { return std::bit_cast<double>(word); }
inline Word fromReal(Scalar scalar, double real) {
  if (scalar == Scalar::Half) real = static_cast<double>(static_cast<_Float16>(real));
  return std::bit_cast<Word>(scalar == Scalar::Float ? static_cast<float>(real) : real);
}

/// The value that the low bytes of `bits` stand for in memory.
inline Word fromBits(Scalar scalar, uint64_t bits) {
  if (scalar == Scalar::Float) return fromReal(scalar, std::bit_cast<float>(static_cast<uint32_t>(bits)));
  if (scalar == Scalar::Half)
    return fromReal(scalar, static_cast<double>(std::bit_cast<_Float16>(static_cast<uint16_t>(bits))));
  const int unused = 64 - 8 * sizeOf(scalar);
  return isSigned(scalar) ? static_cast<int64_t>(bits << unused) >> unused : bits << unused >> unused;
}

inline uint64_t toBits(Scalar scalar, Word word) {
  if (scalar == Scalar::Half) return std::bit_cast<uint16_t>(static_cast<_Float16>(toReal(word)));
  return scalar == Scalar::Float ? std::bit_cast<uint32_t>(static_cast<float>(toReal(word))) : word;
}

}  // namespace weft::fuzz
