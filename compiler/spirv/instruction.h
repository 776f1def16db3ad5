#pragma once

#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>

namespace weft::compiler::spirv {

using Id = uint32_t;

/// Why a module is refused. Only the reader's own frames lie between a throw and readSpirv, which catches it.
struct Refusal {
  std::string reason;
};

inline void require(bool condition, const llvm::Twine& reason) {
  if (!condition) throw Refusal{reason.str()};
}

/// The operands that follow the result's type and id.
class Operands {
 public:
  Operands() = default;
  explicit Operands(llvm::ArrayRef<uint32_t> words) : words(words) {}

  size_t size() const { return words.size(); }

  uint32_t operator[](size_t index) const {
    require(index < size(), "an operand is missing");
    return words[index];
  }

  uint32_t valueOr(size_t index, uint32_t absent) const { return index < size() ? words[index] : absent; }

  Operands from(size_t index) const {
    require(index <= size(), "an operand is missing");
    return Operands(words.drop_front(index));
  }

  /// The string that the operands begin with.
  llvm::StringRef text() const {
    const llvm::StringRef bytes(reinterpret_cast<const char*>(words.data()), size() * sizeof(uint32_t));
    require(bytes.contains('\0'), "a string has no end");
    return bytes.split('\0').first;
  }

  Operands afterText() const { return from(text().size() / sizeof(uint32_t) + 1); }

  /// A literal number, which takes two words if it has more than 32 bits.
  uint64_t number(unsigned bits) const { return (*this)[0] | (bits > 32 ? uint64_t{(*this)[1]} << 32 : 0); }

  const uint32_t* begin() const { return words.begin(); }
  const uint32_t* end() const { return words.end(); }

 private:
  llvm::ArrayRef<uint32_t> words;
};

struct Instruction {
  uint32_t opcode = spv::OpNop;
  Id type = 0;
  Id result = 0;
  Operands operands;
};

/// Checks the header of a module in either byte order.
std::vector<uint32_t> wordsOf(llvm::StringRef module);

/// The operands of the result point into `words`.
std::vector<Instruction> instructionsOf(llvm::ArrayRef<uint32_t> words);

}  // namespace weft::compiler::spirv
