// SPV_INTEL_bfloat16_conversion and SPV_INTEL_media_block_io.
#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"
#include "weft/spirv_support.h"

namespace weft::compiler::spirv {
namespace {

std::string widthOf(llvm::Type* type) { return type->isVectorTy() ? std::to_string(lengthOf(type)) : ""; }

/// Such as intel_convert_bfloat164_as_ushort4.
Handler convertBfloat16(bool narrows) {
  return [=](Reader& reader) {
    llvm::Value* value = reader.operand(0);
    llvm::Type* floats = narrows ? value->getType() : reader.resultType();
    llvm::Type* bits = narrows ? reader.resultType() : value->getType();
    require(floats->getScalarType()->isFloatTy() && bits->isIntOrIntVectorTy(16) && widthOf(floats) == widthOf(bits),
            "the types do not fit the conversion");
    const std::string width = widthOf(bits);
    const std::string name = narrows ? "bfloat16" + width + "_as_ushort" : "as_bfloat16" + width + "_float";
    return callBuiltin(reader, "intel_convert_" + name + width, reader.resultType(),
                       {asArgument(reader, value, false)});
  };
}

/// The operands are the image, the corner, the width, the height and any data. The builtins take the image last.
Handler accessMediaBlock(bool isWrite) {
  return [=](Reader& reader) {
    llvm::Type* data = isWrite ? reader.operandType(4).ir : reader.resultType();
    const unsigned bits = data->getScalarSizeInBits();
    require(data->isIntOrIntVectorTy() && bits >= 8 && bits <= 32, "a block holds integers of 8, 16 or 32 bits");
    llvm::SmallVector<Argument> arguments;
    for (size_t index = 1; index < (isWrite ? 5 : 4); ++index)
      arguments.push_back(operandArgument(reader, index, /*isSigned=*/index < 4));
    arguments.push_back(operandArgument(reader, 0, false));
    const std::string suffix = (bits == 8 ? "_uc" : bits == 16 ? "_us" : "_ui") + widthOf(data);
    return callBuiltin(reader, "intel_sub_group_media_block_" + ((isWrite ? "write" : "read") + suffix),
                       isWrite ? reader.builder.getVoidTy() : data, arguments);
  };
}

}  // namespace

void addIntel(Handlers& handlers) {
  handlers[spirvOpConvertFToBF16] = convertBfloat16(true);
  handlers[spirvOpConvertBF16ToF] = convertBfloat16(false);
  handlers[spv::OpSubgroupImageMediaBlockReadINTEL] = accessMediaBlock(false);
  handlers[spv::OpSubgroupImageMediaBlockWriteINTEL] = accessMediaBlock(true);
}

}  // namespace weft::compiler::spirv
