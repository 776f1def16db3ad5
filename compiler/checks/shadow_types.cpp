#include "compiler/checks/shadow_types.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace weft::compiler::checks {
using namespace llvm;
namespace {

unsigned memberCountOf(const Type* type) {
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

Value* aggregateOf(IRBuilderBase& builder, Type* type, function_ref<Value*(unsigned)> member) {
  Value* result = Constant::getNullValue(type);
  for (const unsigned index : seq(memberCountOf(type)))
    result = builder.CreateInsertValue(result, member(index), index);
  return result;
}

Value* combine(IRBuilderBase& builder, Instruction::BinaryOps operation, Value* first, Value* second) {
  if (!first->getType()->isAggregateType()) return builder.CreateBinOp(operation, first, second);
  return aggregateOf(builder, first->getType(), [&](unsigned index) {
    return combine(builder, operation, builder.CreateExtractValue(first, index),
                   builder.CreateExtractValue(second, index));
  });
}

bool isAllOnes(const Value* value) { return isa<Constant>(value) && cast<Constant>(value)->isAllOnesValue(); }

}  // namespace

Type* shadowTypeOf(Type* type) {
  if (auto* record = dyn_cast<StructType>(type))
    return StructType::get(type->getContext(), map_to_vector(record->elements(), shadowTypeOf), record->isPacked());
  if (type->isArrayTy()) return ArrayType::get(shadowTypeOf(type->getArrayElementType()), type->getArrayNumElements());
  const unsigned bits = type->isPtrOrPtrVectorTy() ? 64 : type->getScalarSizeInBits();
  return type->getWithNewType(IntegerType::get(type->getContext(), bits));
}

Value* bitsOf(IRBuilderBase& builder, Value* value) {
  Type* type = shadowTypeOf(value->getType());
  if (!type->isAggregateType()) return builder.CreateBitOrPointerCast(value, type);
  return aggregateOf(builder, type,
                     [&](unsigned index) { return bitsOf(builder, builder.CreateExtractValue(value, index)); });
}

Value* anyBit(IRBuilderBase& builder, Value* shadow) {
  Type* type = shadow->getType();
  if (isZero(shadow)) return builder.getFalse();
  if (type->isIntegerTy()) return builder.CreateIsNotNull(shadow);
  Value* any = builder.getFalse();
  if (const auto* vector = dyn_cast<FixedVectorType>(type)) {
    any = builder.CreateExtractElement(shadow, uint64_t{0});
    for (const unsigned lane : seq(1u, vector->getNumElements()))
      any = builder.CreateOr(any, builder.CreateExtractElement(shadow, lane));
    return builder.CreateIsNotNull(any);
  }
  for (const unsigned index : seq(memberCountOf(type)))
    any = either(builder, any, anyBit(builder, builder.CreateExtractValue(shadow, index)));
  return any;
}

Value* difference(IRBuilderBase& builder, Value* first, Value* second) {
  return combine(builder, Instruction::Xor, first, second);
}

Value* inverted(IRBuilderBase& builder, Value* shadow) {
  return combine(builder, Instruction::Xor, shadow, spread(builder, builder.getTrue(), shadow->getType()));
}

Value* spread(IRBuilderBase& builder, Value* condition, Type* type) {
  if (isZero(condition)) return Constant::getNullValue(type);
  if (type->isAggregateType())
    return aggregateOf(builder, type, [&](unsigned index) {
      return spread(builder, condition, GetElementPtrInst::getTypeAtIndex(type, index));
    });
  return builder.CreateSelect(condition, Constant::getAllOnesValue(type), Constant::getNullValue(type));
}

Value* either(IRBuilderBase& builder, Value* first, Value* second) {
  if (isZero(first) || isAllOnes(second)) return second;
  return isZero(second) || isAllOnes(first) ? first : combine(builder, Instruction::Or, first, second);
}

Value* both(IRBuilderBase& builder, Value* first, Value* second) {
  if (isZero(first) || isAllOnes(second)) return first;
  return isZero(second) || isAllOnes(first) ? second : combine(builder, Instruction::And, first, second);
}

}  // namespace weft::compiler::checks
