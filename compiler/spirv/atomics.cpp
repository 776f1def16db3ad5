// Atomics and barriers. As in the builtin library, every scope is served as the widest, and every order but the relaxed
// one as sequentially consistent. The operands of an atomic are its pointer, scope and semantics, and then its values.
#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"
#include "weft/check_abi.h"

namespace weft::compiler::spirv {
namespace {

using Update = llvm::AtomicRMWInst;

bool isRelaxed(Reader& reader, size_t semantics) {
  const uint32_t orders = spv::MemorySemanticsAcquireMask | spv::MemorySemanticsReleaseMask |
                          spv::MemorySemanticsAcquireReleaseMask | spv::MemorySemanticsSequentiallyConsistentMask;
  return llvm::isa<llvm::ConstantInt>(reader.operand(semantics)) && (reader.constant(semantics) & orders) == 0;
}

llvm::AtomicOrdering orderOf(Reader& reader) {
  return isRelaxed(reader, 2) ? llvm::AtomicOrdering::Monotonic : llvm::AtomicOrdering::SequentiallyConsistent;
}

llvm::Type* atomicType(Reader& reader) {
  llvm::Type* type = reader.operandType(0).pointee().ir;
  require(type->isFloatingPointTy() || type->isPointerTy() || type->isIntegerTy(32) || type->isIntegerTy(64),
          "the type cannot be atomic");
  return type;
}

llvm::Value* load(Reader& reader) {
  llvm::LoadInst* result = reader.builder.CreateLoad(atomicType(reader), reader.pointer(0));
  result->setAtomic(orderOf(reader));
  return result;
}

llvm::Value* store(Reader& reader, llvm::Value* value) {
  llvm::StoreInst* result = reader.builder.CreateStore(value, reader.pointer(0));
  result->setAtomic(orderOf(reader));
  return result;
}

llvm::Value* update(Reader& reader, Update::BinOp operation, llvm::Value* value) {
  require(operation == Update::Xchg || (Update::isFPOperation(operation) ? value->getType()->isFloatingPointTy()
                                                                         : value->getType()->isIntegerTy()),
          "the operation does not fit the type");
  return reader.builder.CreateAtomicRMW(operation, reader.pointer(0), value, {}, orderOf(reader));
}

llvm::Value* number(Reader& reader, uint64_t value) {
  require(atomicType(reader)->isIntegerTy(), "the type must be an integer");
  return llvm::ConstantInt::get(atomicType(reader), value);
}

llvm::Value* compareExchange(Reader& reader) {
  llvm::Type* type = atomicType(reader);
  require(!type->isFloatingPointTy(), "the type must be an integer");
  llvm::Value* pair = reader.builder.CreateAtomicCmpXchg(reader.pointer(0), reader.operand(5, type),
                                                         reader.operand(4, type), {}, orderOf(reader), orderOf(reader));
  return reader.builder.CreateExtractValue(pair, 0);
}

/// A work-group runs on one thread, so only a wider scope needs the processor to order anything.
llvm::Value* fence(Reader& reader, size_t scope) {
  const bool withinGroup =
      llvm::isa<llvm::ConstantInt>(reader.operand(scope)) && reader.constant(scope) >= spv::ScopeWorkgroup;
  if (isRelaxed(reader, scope + 1)) return nullptr;
  return reader.builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent,
                                    withinGroup ? llvm::SyncScope::SingleThread : llvm::SyncScope::System);
}

/// The memory that the semantics name, as OpenCL C's flags.
uint32_t fenceFlags(Reader& reader, size_t semantics) {
  const uint64_t mask = llvm::isa<llvm::ConstantInt>(reader.operand(semantics)) ? reader.constant(semantics) : ~0U;
  return (mask & spv::MemorySemanticsWorkgroupMemoryMask ? LocalFence : 0) |
         (mask & spv::MemorySemanticsCrossWorkgroupMemoryMask ? GlobalFence : 0);
}

llvm::Value* barrier(Reader& reader) {
  if (!llvm::isa<llvm::ConstantInt>(reader.operand(1)) || reader.constant(1) < spv::ScopeWorkgroup) fence(reader, 1);
  return callBuiltin(reader, isOfWorkGroup(reader, 0) ? "barrier" : "sub_group_barrier", reader.builder.getVoidTy(),
                     {asUint(reader, reader.builder.getInt32(fenceFlags(reader, 2)))});
}

}  // namespace

void addAtomics(Handlers& handlers) {
  constexpr std::pair<spv::Op, Update::BinOp> updates[] = {
      {spv::OpAtomicExchange, Update::Xchg}, {spv::OpAtomicIAdd, Update::Add},     {spv::OpAtomicISub, Update::Sub},
      {spv::OpAtomicSMin, Update::Min},      {spv::OpAtomicUMin, Update::UMin},    {spv::OpAtomicSMax, Update::Max},
      {spv::OpAtomicUMax, Update::UMax},     {spv::OpAtomicAnd, Update::And},      {spv::OpAtomicOr, Update::Or},
      {spv::OpAtomicXor, Update::Xor},       {spv::OpAtomicFAddEXT, Update::FAdd}, {spv::OpAtomicFMinEXT, Update::FMin},
      {spv::OpAtomicFMaxEXT, Update::FMax}};
  for (auto [opcode, operation] : updates)
    handlers[opcode] = [operation](Reader& reader) {
      return update(reader, operation, reader.operand(3, atomicType(reader)));
    };
  handlers[spv::OpAtomicIIncrement] = [](Reader& reader) { return update(reader, Update::Add, number(reader, 1)); };
  handlers[spv::OpAtomicIDecrement] = [](Reader& reader) { return update(reader, Update::Sub, number(reader, 1)); };
  handlers[spv::OpAtomicLoad] = load;
  handlers[spv::OpAtomicStore] = [](Reader& reader) { return store(reader, reader.operand(3, atomicType(reader))); };
  handlers[spv::OpAtomicCompareExchange] = handlers[spv::OpAtomicCompareExchangeWeak] = compareExchange;
  handlers[spv::OpAtomicFlagClear] = [](Reader& reader) { return store(reader, number(reader, 0)); };
  handlers[spv::OpAtomicFlagTestAndSet] = [](Reader& reader) {
    return reader.builder.CreateIsNotNull(update(reader, Update::Xchg, number(reader, 1)));
  };
  handlers[spv::OpMemoryBarrier] = [](Reader& reader) { return fence(reader, 0); };
  // Whoever arrives at a split barrier must also wait, so the wait can be the whole barrier.
  handlers[spv::OpControlBarrier] = handlers[spv::OpControlBarrierWaitINTEL] = barrier;
  handlers[spv::OpControlBarrierArriveINTEL] = [](Reader& reader) { return fence(reader, 1); };
}

}  // namespace weft::compiler::spirv
