// Comparisons, classification and selection.
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

using Compare = llvm::CmpInst;

constexpr std::pair<spv::Op, Compare::Predicate> predicates[] = {
    {spv::OpIEqual, Compare::ICMP_EQ},
    {spv::OpINotEqual, Compare::ICMP_NE},
    {spv::OpLogicalEqual, Compare::ICMP_EQ},
    {spv::OpLogicalNotEqual, Compare::ICMP_NE},
    {spv::OpPtrEqual, Compare::ICMP_EQ},
    {spv::OpPtrNotEqual, Compare::ICMP_NE},
    {spv::OpUGreaterThan, Compare::ICMP_UGT},
    {spv::OpSGreaterThan, Compare::ICMP_SGT},
    {spv::OpUGreaterThanEqual, Compare::ICMP_UGE},
    {spv::OpSGreaterThanEqual, Compare::ICMP_SGE},
    {spv::OpULessThan, Compare::ICMP_ULT},
    {spv::OpSLessThan, Compare::ICMP_SLT},
    {spv::OpULessThanEqual, Compare::ICMP_ULE},
    {spv::OpSLessThanEqual, Compare::ICMP_SLE},
    {spv::OpFOrdEqual, Compare::FCMP_OEQ},
    {spv::OpFUnordEqual, Compare::FCMP_UEQ},
    {spv::OpFOrdNotEqual, Compare::FCMP_ONE},
    {spv::OpFUnordNotEqual, Compare::FCMP_UNE},
    {spv::OpFOrdLessThan, Compare::FCMP_OLT},
    {spv::OpFUnordLessThan, Compare::FCMP_ULT},
    {spv::OpFOrdGreaterThan, Compare::FCMP_OGT},
    {spv::OpFUnordGreaterThan, Compare::FCMP_UGT},
    {spv::OpFOrdLessThanEqual, Compare::FCMP_OLE},
    {spv::OpFUnordLessThanEqual, Compare::FCMP_ULE},
    {spv::OpFOrdGreaterThanEqual, Compare::FCMP_OGE},
    {spv::OpFUnordGreaterThanEqual, Compare::FCMP_UGE},
    {spv::OpLessOrGreater, Compare::FCMP_ONE},
    {spv::OpOrdered, Compare::FCMP_ORD},
    {spv::OpUnordered, Compare::FCMP_UNO},
};

llvm::Value* compare(Reader& reader, Compare::Predicate predicate) {
  llvm::Value* first = Compare::isFPPredicate(predicate)         ? reader.real(0)
                       : reader.operandType(0).ir->isPointerTy() ? reader.pointer(0)
                                                                 : reader.integer(0);
  return reader.builder.CreateCmp(predicate, first, reader.operand(1, first->getType()));
}

Handler isInClass(llvm::FPClassTest classes) {
  return [=](Reader& reader) { return reader.builder.createIsFPClass(reader.real(0), classes); };
}

llvm::Value* hasSignBit(Reader& reader) {
  llvm::Value* value = reader.real(0);
  llvm::Type* bits =
      value->getType()->getWithNewType(reader.builder.getIntNTy(value->getType()->getScalarSizeInBits()));
  return reader.builder.CreateIsNeg(reader.builder.CreateBitCast(value, bits));
}

llvm::Value* select(Reader& reader) {
  llvm::Value* condition = reader.boolean(0);
  llvm::Value* ifTrue = reader.operand(1);
  llvm::Value* ifFalse = reader.operand(2);
  const char* mismatch = llvm::SelectInst::areInvalidOperands(condition, ifTrue, ifFalse);
  if (mismatch) throw Refusal{mismatch};
  return reader.builder.CreateSelect(condition, ifTrue, ifFalse);
}

}  // namespace

void addComparisons(Handlers& handlers) {
  for (auto [opcode, predicate] : predicates)
    handlers[opcode] = [predicate](Reader& reader) { return compare(reader, predicate); };
  handlers[spv::OpIsNan] = isInClass(llvm::fcNan);
  handlers[spv::OpIsInf] = isInClass(llvm::fcInf);
  handlers[spv::OpIsFinite] = isInClass(llvm::fcFinite);
  handlers[spv::OpIsNormal] = isInClass(llvm::fcNormal);
  handlers[spv::OpSignBitSet] = hasSignBit;
  handlers[spv::OpSelect] = select;
}

}  // namespace weft::compiler::spirv
