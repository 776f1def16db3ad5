// Loads, stores, copies and addresses.
#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

llvm::Type* accessedType(Reader& reader, size_t pointer) {
  llvm::Type* type = reader.operandType(pointer).pointee().ir;
  require(type->isSized(), "the pointer's type has no size");
  return type;
}

bool isVolatile(Reader& reader, size_t mask) {
  return reader.current.operands.valueOr(mask, 0) & spv::MemoryAccessVolatileMask ||
         reader[reader.word(0)].decoration(spv::DecorationVolatile);
}

llvm::Align alignmentOf(Reader& reader, size_t mask, llvm::Type* type) {
  if (!(reader.current.operands.valueOr(mask, 0) & spv::MemoryAccessAlignedMask))
    return reader.layout.getABITypeAlign(type);
  // Older producers write 0 for an alignment that they do not know.
  const uint32_t bytes = std::max(reader.word(mask + 1), 1U);
  require(llvm::isPowerOf2_32(bytes), "the alignment is not a power of two");
  return std::min(llvm::Align(bytes), reader.layout.getABITypeAlign(type));
}

llvm::Value* load(Reader& reader) {
  llvm::Type* type = accessedType(reader, 0);
  return reader.builder.CreateAlignedLoad(type, reader.pointer(0), alignmentOf(reader, 1, type), isVolatile(reader, 1));
}

llvm::Value* store(Reader& reader) {
  llvm::Type* type = accessedType(reader, 0);
  return reader.builder.CreateAlignedStore(reader.operand(1, type), reader.pointer(0), alignmentOf(reader, 2, type),
                                           isVolatile(reader, 2));
}

llvm::Value* copy(Reader& reader, llvm::Value* bytes, size_t mask) {
  return reader.builder.CreateMemCpy(reader.pointer(0), {}, reader.pointer(1), {}, bytes, isVolatile(reader, mask));
}

llvm::Value* sizeOfPointee(Reader& reader) {
  return reader.builder.getInt64(reader.layout.getTypeAllocSize(accessedType(reader, 0)));
}

/// With `stepsPointer`, the first index moves the pointer itself, as in C's `p[i]`.
Handler accessChain(bool stepsPointer, bool inBounds) {
  return [=](Reader& reader) {
    // Without further indices, the result has the base's type. But in a variable's initializer, llvm-spirv 19 steps by
    // bytes without casting the base.
    const bool onlySteps = stepsPointer && reader.current.operands.size() == 2;
    const Type* type = &(onlySteps ? reader.type(reader.current.type) : reader.operandType(0)).pointee();
    llvm::Type* base = type->ir->isSized() ? type->ir : reader.builder.getInt8Ty();
    llvm::SmallVector<llvm::Value*> indices{stepsPointer ? reader.scalarInteger(1) : reader.builder.getInt64(0)};
    for (size_t position = 1 + stepsPointer; position < reader.current.operands.size(); ++position) {
      const bool inStruct = type->kind == spv::OpTypeStruct;
      const uint64_t member = inStruct ? reader.constant(position) : 0;
      type = &type->member(member);
      indices.push_back(inStruct ? reader.builder.getInt32(member) : reader.scalarInteger(position));
    }
    return reader.builder.CreateGEP(base, reader.pointer(0), indices, "",
                                    inBounds ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none());
  };
}

llvm::Value* asResult(Reader& reader, llvm::Value* number) {
  require(reader.resultType()->isIntegerTy(), "the result must be a scalar integer");
  return reader.builder.CreateSExtOrTrunc(number, reader.resultType());
}

llvm::Value* difference(Reader& reader) {
  llvm::Value* first = reader.pointer(0);
  return asResult(reader,
                  reader.builder.CreatePtrDiff(accessedType(reader, 0), first, reader.operand(1, first->getType())));
}

/// CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE are in the order of SPIR-V's bits for them.
llvm::Value* semanticsOfPointer(Reader& reader) {
  llvm::Value* pointer = reader.pointer(0);
  const MangledType type = MangledType{"v"}.pointerIn(pointer->getType()->getPointerAddressSpace());
  llvm::Value* flags = callBuiltin(reader, "get_fence", reader.builder.getInt32Ty(), {{pointer, type}});
  return reader.builder.CreateShl(flags, spv::MemorySemanticsWorkgroupMemoryShift);
}

}  // namespace

void addMemory(Handlers& handlers) {
  handlers[spv::OpLoad] = load;
  handlers[spv::OpStore] = store;
  handlers[spv::OpCopyMemory] = [](Reader& reader) { return copy(reader, sizeOfPointee(reader), 2); };
  handlers[spv::OpCopyMemorySized] = [](Reader& reader) {
    return copy(reader, asSize(reader, reader.operand(2)).value, 3);
  };
  handlers[spv::OpAccessChain] = accessChain(false, false);
  handlers[spv::OpInBoundsAccessChain] = accessChain(false, true);
  handlers[spv::OpPtrAccessChain] = accessChain(true, false);
  handlers[spv::OpInBoundsPtrAccessChain] = accessChain(true, true);
  handlers[spv::OpPtrDiff] = difference;
  handlers[spv::OpSizeOf] = [](Reader& reader) { return asResult(reader, sizeOfPointee(reader)); };
  handlers[spv::OpGenericPtrMemSemantics] = semanticsOfPointer;
}

}  // namespace weft::compiler::spirv
