#include "compiler/spirv/instruction.h"

#include <cstring>

#include <llvm/ADT/bit.h>

#include "compiler/spirv/grammar.h"
#include "weft/spirv_support.h"

namespace weft::compiler::spirv {
namespace {

constexpr size_t headerWords = 5;

}  // namespace

std::vector<uint32_t> wordsOf(llvm::StringRef module) {
  std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
  require(words.size() > headerWords && module.size() % sizeof(uint32_t) == 0, "the module is cut short");
  std::memcpy(words.data(), module.data(), module.size());
  if (words[0] != spv::MagicNumber)
    for (uint32_t& word : words) word = llvm::byteswap(word);
  require(words[0] == spv::MagicNumber, "the magic number is missing");
  const uint32_t major = words[1] >> 16;
  const uint32_t minor = words[1] >> 8 & 0xff;
  require(major == 1 && minor <= latestSpirvMinorVersion,
          "version " + llvm::Twine(major) + "." + llvm::Twine(minor) + " is not supported");
  return words;
}

std::vector<Instruction> instructionsOf(llvm::ArrayRef<uint32_t> words) {
  std::vector<Instruction> instructions;
  for (auto rest = words.drop_front(headerWords); !rest.empty();) {
    const uint32_t opcode = rest[0] & spv::OpCodeMask;
    const size_t length = rest[0] >> spv::WordCountShift;
    const Form form = formOf(opcode);
    require(length > size_t{form.hasType} + form.hasResult && length <= rest.size(),
            "the module is cut short or damaged at word " + llvm::Twine(words.size() - rest.size()));
    const Operands all(rest.slice(1, length - 1));
    instructions.push_back({opcode, form.hasType ? all[0] : 0, form.hasResult ? all[form.hasType] : 0,
                            all.from(form.hasType + form.hasResult)});
    rest = rest.drop_front(length);
  }
  return instructions;
}

}  // namespace weft::compiler::spirv
