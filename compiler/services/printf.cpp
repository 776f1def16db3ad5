// A call of printf stores its values in private memory and hands them to the driver, with a list of their types:
//
//   int __weft_host_printf(const Launch*, const char* format, const PrintfArgument* types, const void* values);
//
// The format is only read when the kernel runs, so it need not be a literal.
#include "compiler/ir/control_flow.h"
#include "compiler/services/lowerings.h"
#include "weft/service_abi.h"

namespace weft::compiler::services {
namespace {

using namespace llvm;
using Kind = PrintfArgument::Kind;

PrintfArgument describe(const CallInst& call, unsigned index) {
  Type* type = call.getArgOperand(index)->getType();
  Type* element = type->getScalarType();
  const auto* vector = dyn_cast<FixedVectorType>(type);
  const unsigned bits = element->isPointerTy() ? 64 : element->getScalarSizeInBits();
  if (call.isByValArgument(index) || !is_contained({8U, 16U, 32U, 64U}, bits)) return {.kind = Kind::Other};
  const Kind number = element->isIntegerTy() ? Kind::Integer : Kind::Float;
  return {.kind = element->isPointerTy() ? Kind::Pointer : number,
          .elementBytes = static_cast<uint8_t>(bits / 8),
          .elements = static_cast<uint8_t>(vector ? vector->getNumElements() : 1)};
}

void lowerCall(CallInst& call) {
  SmallVector<PrintfArgument> types;
  SmallVector<std::pair<Value*, uint64_t>> placed;
  uint64_t bytes = 0;
  for (unsigned index = 1; index < call.arg_size(); ++index) {
    const PrintfArgument type = types.emplace_back(describe(call, index));
    if (type.kind != Kind::Other) placed.emplace_back(call.getArgOperand(index), bytes);
    bytes += type.elementBytes * type.elements;
  }
  types.emplace_back();

  IRBuilder<> builder(&call);
  Value* values = ConstantPointerNull::get(builder.getPtrTy());
  if (bytes != 0) values = createEntryAlloca(*call.getFunction(), ArrayType::get(builder.getInt8Ty(), bytes));
  for (const auto& [value, offset] : placed)
    builder.CreateAlignedStore(value, builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), values, offset),
                               Align(1));

  const ArrayRef typeBytes(reinterpret_cast<const uint8_t*>(types.data()), types.size() * sizeof(PrintfArgument));
  Value* typeList =
      addConstant(*call.getModule(), ConstantDataArray::get(call.getContext(), typeBytes), "printf.types");
  Value* format = builder.CreateAddrSpaceCast(call.getArgOperand(0), builder.getPtrTy(ConstantSpace));
  Value* result =
      emitCall(builder, "__weft_host_printf", builder.getInt32Ty(), {emitLaunch(builder), format, typeList, values});
  call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

}  // namespace

void lowerPrintf(Module& module) {
  Function* printf = module.getFunction("printf");
  if (!printf || !printf->isDeclaration()) return;
  for (CallInst* call : callsOf(*printf))
    if (call->arg_size() != 0 && call->getArgOperand(0)->getType()->isPointerTy() && call->getType()->isIntegerTy(32))
      lowerCall(*call);
  if (printf->use_empty()) printf->eraseFromParent();
}

}  // namespace weft::compiler::services
