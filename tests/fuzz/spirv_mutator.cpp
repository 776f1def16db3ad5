// A change of random bytes seldom leaves whole instructions with ids that exist, so most changes are made to those.
#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "compiler/spirv/grammar.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

namespace {

using Words = std::vector<uint32_t>;

constexpr size_t headerWords = 5;

class Mutator {
 public:
  Mutator(const Words& module, unsigned seed) : header_(module.begin(), module.begin() + headerWords), random_(seed) {
    for (auto next = module.begin() + headerWords; next != module.end();) {
      const auto length = std::clamp<std::ptrdiff_t>(*next >> 16, 1, module.end() - next);
      instructions_.emplace_back(next, next + length);
      next += length;
    }
  }

  void mutate() {
    const auto place = instructions_.begin() + below(instructions_.size());
    Words& instruction = *place;
    switch (below(8)) {
      case 0:
        instructions_.insert(place, renamed(instructions_[below(instructions_.size())]));
        break;
      case 1:
        instructions_.insert(place, invented());
        break;
      case 2:
        instructions_.erase(place);
        break;
      case 3:
        instruction.front() = anyOpcode();
        break;
      case 4:
        instruction.resize(1 + below(instruction.size() + 3), anyOperand());
        break;
      default:
        instruction.resize(std::max<size_t>(instruction.size(), 2));
        instruction[1 + below(instruction.size() - 1)] = anyOperand();
    }
  }

  Words module() const {
    Words words = header_;
    for (const Words& instruction : instructions_) {
      words.push_back(instruction.size() << 16 | (instruction.front() & 0xffff));
      words.insert(words.end(), instruction.begin() + 1, instruction.end());
    }
    return words;
  }

 private:
  uint32_t below(size_t bound) { return random_() % bound; }

  /// Mostly an id, as those count up from 1.
  uint32_t anyOperand() { return below(8) != 0 ? below(instructions_.size()) : random_() >> below(32); }

  uint32_t anyOpcode() {
    for (;;)
      if (const uint32_t opcode = below(below(4) == 0 ? 6500 : 410); *weft::compiler::spirv::formOf(opcode).name)
        return opcode;
  }

  /// Gives it a result that is likely to be new.
  Words renamed(Words instruction) {
    const auto form = weft::compiler::spirv::formOf(instruction.front() & 0xffff);
    if (const size_t at = 1 + form.hasType; form.hasResult && at < instruction.size())
      instruction[at] = instructions_.size() - below(8);
    return instruction;
  }

  Words invented() {
    Words instruction{anyOpcode()};
    for (uint32_t operands = 1 + below(8); operands != 0; --operands) instruction.push_back(anyOperand());
    return renamed(instruction);
  }

  Words header_;
  std::vector<Words> instructions_;
  std::minstd_rand random_;
};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
  Words words(size / sizeof(uint32_t));
  if (words.size() <= headerWords || seed % 8 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
  std::memcpy(words.data(), bytes, words.size() * sizeof(uint32_t));
  Mutator mutator(words, seed);
  mutator.mutate();
  words = mutator.module();
  size = std::min(words.size() * sizeof(uint32_t), capacity);
  std::memcpy(bytes, words.data(), size);
  return size;
}
