#include "runtime/program/spirv_constants.h"

#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include <llvm/Support/Endian.h>

namespace weft {

std::optional<SpirvConstants> findSpirvConstants(std::string_view module) {
  constexpr size_t headerWords = 5;
  const size_t wordCount = module.size() / 4;
  if (module.size() % 4 != 0 || wordCount < headerWords) return std::nullopt;
  const llvm::endianness order = llvm::support::endian::read32le(module.data()) == spv::MagicNumber
                                     ? llvm::endianness::little
                                     : llvm::endianness::big;
  const auto word = [&](size_t index) { return llvm::support::endian::read32(module.data() + 4 * index, order); };
  if (word(0) != spv::MagicNumber) return std::nullopt;

  // Decorations come before types, and those before constants.
  std::unordered_map<uint32_t, uint32_t> specIds, typeBytes;
  SpirvConstants constants;
  for (size_t at = headerWords, length = 0; at < wordCount; at += length) {
    length = word(at) >> spv::WordCountShift;
    if (length == 0 || length > wordCount - at) return std::nullopt;
    const auto operand = [&](size_t index) { return index + 1 < length ? word(at + index + 1) : 0; };
    switch (word(at) & spv::OpCodeMask) {
      case spv::OpDecorate:
        if (operand(1) == spv::DecorationSpecId) specIds[operand(0)] = operand(2);
        break;
      case spv::OpTypeBool:
        typeBytes[operand(0)] = 1;
        break;
      case spv::OpTypeInt:
      case spv::OpTypeFloat:
        typeBytes[operand(0)] = std::min(operand(1), 64U) / 8;
        break;
      case spv::OpSpecConstant:
      case spv::OpSpecConstantTrue:
      case spv::OpSpecConstantFalse:
        if (specIds.contains(operand(1))) constants[specIds[operand(1)]] = typeBytes[operand(0)];
        break;
      default:
        break;
    }
  }
  return constants;
}

}  // namespace weft
