// Constants. Those that OpConstantComposite makes are in composites.cpp.
#include <algorithm>

#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

uint64_t specialized(Reader& reader, uint64_t defaultBits) {
  const auto id = reader.result().decoration(spv::DecorationSpecId);
  if (!id) return defaultBits;
  const auto* given = std::ranges::find(reader.constants, (*id)[0], &SpecializationConstant::id);
  return given == reader.constants.end() ? defaultBits : given->bits;
}

llvm::Value* number(Reader& reader) {
  llvm::Type* type = reader.resultType();
  require(type->isIntegerTy() || type->isFloatingPointTy(), "the type must be a scalar");
  const unsigned bits = type->getScalarSizeInBits();
  const llvm::APInt value(bits, specialized(reader, reader.current.operands.number(bits)), false,
                          /*implicitTrunc=*/true);
  return reader.builder.CreateBitCast(reader.builder.getInt(value), type);
}

Handler truth(bool value) {
  return [value](Reader& reader) { return reader.builder.getInt1(specialized(reader, value) != 0); };
}

/// Zero serves for OpUndef too. LLVM's undef would let each use, and so each vector width, see another value.
llvm::Value* zero(Reader& reader) {
  require(reader.resultType()->isSized(), "the type has no size");
  // CLK_NULL_EVENT and CLK_NULL_RESERVE_ID have every bit set.
  const uint32_t kind = reader.type(reader.current.type).kind;
  if (kind == spv::OpTypeDeviceEvent || kind == spv::OpTypeReserveId)
    return reader.builder.CreateIntToPtr(reader.builder.getInt64(UINT64_MAX), reader.resultType());
  return llvm::Constant::getNullValue(reader.resultType());
}

llvm::Value* sampler(Reader& reader) {
  require(reader.word(0) <= spv::SamplerAddressingModeRepeatMirrored && reader.word(1) <= 1 && reader.word(2) <= 1,
          "a mode is not valid");
  // As OpenCL C's CLK_ADDRESS_*, CLK_NORMALIZED_COORDS_* and CLK_FILTER_* combine.
  const uint32_t bits = reader.word(0) << 1 | reader.word(1) | 0x10 << reader.word(2);
  return reader.computedInFunctions(reader.resultType(), [bits, type = reader.resultType()](Reader& user) {
    return callSymbol(user, "__translate_sampler_initializer", type, {user.builder.getInt32(bits)});
  });
}

}  // namespace

void addConstants(Handlers& handlers) {
  handlers[spv::OpConstant] = handlers[spv::OpSpecConstant] = number;
  handlers[spv::OpConstantTrue] = handlers[spv::OpSpecConstantTrue] = truth(true);
  handlers[spv::OpConstantFalse] = handlers[spv::OpSpecConstantFalse] = truth(false);
  handlers[spv::OpConstantNull] = handlers[spv::OpUndef] = zero;
  handlers[spv::OpConstantSampler] = sampler;
}

}  // namespace weft::compiler::spirv
