// Building vectors, arrays and structs, and taking them apart.
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

uint64_t memberCount(llvm::Type* type) {
  if (type->isArrayTy()) return type->getArrayNumElements();
  if (type->isStructTy()) return type->getStructNumElements();
  return type->isVectorTy() ? lengthOf(type) : 0;
}

llvm::Value* extract(Builder& builder, llvm::Value* composite, uint32_t index) {
  require(index < memberCount(composite->getType()), "an index leaves its composite");
  return composite->getType()->isVectorTy() ? builder.CreateExtractElement(composite, index)
                                            : builder.CreateExtractValue(composite, index);
}

void checkMember(llvm::Type* composite, uint64_t index, llvm::Value* member) {
  require(
      index < memberCount(composite) && member->getType() == llvm::GetElementPtrInst::getTypeAtIndex(composite, index),
      "a member does not fit its composite");
}

llvm::Value* insert(Builder& builder, llvm::Value* composite, llvm::Value* object, Operands path) {
  const uint32_t index = path[0];
  llvm::Value* member =
      path.size() == 1 ? object : insert(builder, extract(builder, composite, index), object, path.from(1));
  checkMember(composite->getType(), index, member);
  return composite->getType()->isVectorTy() ? builder.CreateInsertElement(composite, member, index)
                                            : builder.CreateInsertValue(composite, member, index);
}

llvm::Value* aggregateOf(Builder& builder, llvm::Type* type, llvm::ArrayRef<llvm::Value*> members) {
  require(type->isAggregateType() && type->isSized() && members.size() == memberCount(type),
          "the members do not fit the result's type");
  llvm::SmallVector<llvm::Constant*> constants;
  for (auto [index, member] : llvm::enumerate(members)) {
    checkMember(type, index, member);
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(member)) constants.push_back(constant);
  }
  // Folding one insertion at a time would take quadratic time for a table.
  if (constants.size() == members.size())
    return type->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), constants)
                             : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), constants);
  llvm::Value* result = llvm::PoisonValue::get(type);
  for (auto [index, member] : llvm::enumerate(members)) result = builder.CreateInsertValue(result, member, index);
  return result;
}

/// A vector may be made of shorter vectors.
llvm::Value* construct(Reader& reader) {
  llvm::Type* type = reader.resultType();
  llvm::SmallVector<llvm::Value*> members;
  for (Id id : reader.current.operands) {
    if (type->isVectorTy())
      members.append(elementsOf(reader.builder, reader.value(id)));
    else
      members.push_back(reader.value(id));
  }
  return type->isVectorTy() ? fromElements(reader.builder, type, members) : aggregateOf(reader.builder, type, members);
}

llvm::Value* extractByPath(Reader& reader) {
  llvm::Value* value = reader.operand(0);
  for (uint32_t index : reader.current.operands.from(1)) value = extract(reader.builder, value, index);
  return value;
}

/// The types match except in their decorations, such as packing.
llvm::Value* copyLogically(Builder& builder, llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  require(type->isAggregateType() && memberCount(type) == memberCount(value->getType()), "the types do not match");
  llvm::SmallVector<llvm::Value*> members;
  for (uint64_t index = 0; index < memberCount(type); ++index)
    members.push_back(
        copyLogically(builder, extract(builder, value, index), llvm::GetElementPtrInst::getTypeAtIndex(type, index)));
  return aggregateOf(builder, type, members);
}

llvm::Value* vectorOperand(Reader& reader, size_t index) {
  require(reader.operandType(index).kind == spv::OpTypeVector, "a vector is needed");
  return reader.operand(index);
}

/// The two vectors may differ in length.
llvm::Value* shuffle(Reader& reader) {
  llvm::Value* first = vectorOperand(reader, 0);
  llvm::Value* second = vectorOperand(reader, 1);
  const unsigned firstLength = lengthOf(first->getType());
  llvm::SmallVector<int> mask;
  for (const uint32_t index : reader.current.operands.from(2)) {
    require(index == UINT32_MAX || index < firstLength + lengthOf(second->getType()), "a component is out of range");
    mask.push_back(index == UINT32_MAX ? 0 : static_cast<int>(index));  // Any value will do.
  }
  // In this form, the checker can tell which components of a vector in memory are meant.
  if (first->getType() == second->getType() && !mask.empty() &&
      llvm::FixedVectorType::get(first->getType()->getScalarType(), mask.size()) == reader.resultType())
    return reader.builder.CreateShuffleVector(first, second, mask);
  llvm::SmallVector<llvm::Value*> elements;
  for (const unsigned index : mask)
    elements.push_back(index < firstLength ? extract(reader.builder, first, index)
                                           : extract(reader.builder, second, index - firstLength));
  return fromElements(reader.builder, reader.resultType(), elements);
}

}  // namespace

void addComposites(Handlers& handlers) {
  handlers[spv::OpCompositeConstruct] = handlers[spv::OpConstantComposite] = handlers[spv::OpSpecConstantComposite] =
      construct;
  handlers[spv::OpCompositeExtract] = extractByPath;
  handlers[spv::OpCompositeInsert] = [](Reader& reader) {
    return insert(reader.builder, reader.operand(1), reader.operand(0), reader.current.operands.from(2));
  };
  handlers[spv::OpCopyObject] = handlers[spv::OpExpectKHR] = [](Reader& reader) { return reader.operand(0); };
  handlers[spv::OpCopyLogical] = [](Reader& reader) {
    return copyLogically(reader.builder, reader.operand(0), reader.resultType());
  };
  handlers[spv::OpVectorShuffle] = shuffle;
  handlers[spv::OpVectorExtractDynamic] = [](Reader& reader) {
    return reader.builder.CreateExtractElement(vectorOperand(reader, 0), reader.scalarInteger(1));
  };
  handlers[spv::OpVectorInsertDynamic] = [](Reader& reader) {
    llvm::Value* vector = vectorOperand(reader, 0);
    return reader.builder.CreateInsertElement(vector, reader.operand(1, vector->getType()->getScalarType()),
                                              reader.scalarInteger(2));
  };
}

}  // namespace weft::compiler::spirv
