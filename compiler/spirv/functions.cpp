// Functions, calls and control flow.
#include <llvm/IR/CFG.h>

#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

void addParameterAttributes(Reader& reader, const Instruction& parameter, llvm::Argument& argument) {
  const Definition& definition = reader[parameter.result];
  argument.setName(definition.name);
  if (reader.type(parameter.type).kind != spv::OpTypePointer) return;
  if (definition.hasAttribute(spv::FunctionParameterAttributeByVal)) {
    llvm::Type* copied = reader.type(parameter.type).pointee().ir;
    require(copied->isSized(), "a parameter that is passed by value has no size");
    const auto stated = definition.decoration(spv::DecorationAlignment);
    const llvm::Align alignment(stated && llvm::isPowerOf2_32((*stated)[0]) ? (*stated)[0] : 1);
    argument.addAttr(llvm::Attribute::getWithByValType(reader.context, copied));
    argument.addAttr(
        llvm::Attribute::getWithAlignment(reader.context, std::max(alignment, reader.layout.getABITypeAlign(copied))));
  } else if (definition.hasAttribute(spv::FunctionParameterAttributeNoAlias) ||
             definition.decoration(spv::DecorationRestrict)) {
    argument.addAttr(llvm::Attribute::NoAlias);
  }
}

llvm::Value* beginFunction(Reader& reader) {
  require(!reader.function, "a function begins inside another");
  reader.function = functionOf(reader, reader.current.result);
  return nullptr;
}

/// SPIR-V lists a predecessor once, and LLVM once for each of its edges.
void listEveryEdge(llvm::PHINode& phi) {
  llvm::SmallDenseMap<llvm::BasicBlock*, llvm::Value*> incoming;
  for (const auto& [block, value] : llvm::zip(phi.blocks(), phi.incoming_values())) incoming[block] = value;
  phi.removeIncomingValueIf([](unsigned) { return true; }, /*DeletePHIIfEmpty=*/false);
  for (llvm::BasicBlock* predecessor : llvm::predecessors(phi.getParent())) {
    require(incoming.contains(predecessor), "an OpPhi lacks a value for a predecessor");
    phi.addIncoming(incoming[predecessor], predecessor);
  }
}

llvm::Value* endFunction(Reader& reader) {
  require(reader.function, "no function has begun");
  require(!reader.function->empty() || reader.function->hasExternalLinkage(),
          "a function has no body and is not imported");
  for (llvm::BasicBlock& block : *reader.function) {
    require(block.getTerminator(), "a block has no end");
    for (llvm::PHINode& phi : block.phis()) listEveryEdge(phi);
  }
  reader.function = nullptr;
  return nullptr;
}

llvm::Value* beginBlock(Reader& reader) {
  llvm::BasicBlock* block = reader.block(reader.current.result);
  if (block != &reader.function->back()) block->moveAfter(&reader.function->back());
  reader.builder.SetInsertPoint(block);
  return nullptr;
}

llvm::Value* call(Reader& reader) {
  llvm::Function* callee = functionOf(reader, reader.word(0));
  require(reader.current.operands.size() == 1 + callee->arg_size(), "the number of arguments is wrong");
  llvm::SmallVector<llvm::Value*> arguments;
  for (const llvm::Argument& each : callee->args())
    arguments.push_back(reader.operand(1 + each.getArgNo(), each.getType()));
  llvm::CallInst* result = reader.builder.CreateCall(callee, arguments);
  result->setCallingConv(callee->getCallingConv());
  result->setAttributes(callee->getAttributes());
  return result;
}

llvm::Value* phi(Reader& reader) {
  const size_t words = reader.current.operands.size();
  require(reader.resultType()->isSized(), "the type has no size");
  llvm::PHINode* result = reader.builder.CreatePHI(reader.resultType(), words / 2);
  for (size_t index = 0; index < words; index += 2)
    result->addIncoming(reader.operand(index, result->getType()), reader.block(reader.word(index + 1)));
  return result;
}

llvm::Value* branchConditionally(Reader& reader) {
  return reader.builder.CreateCondBr(reader.operand(0, reader.builder.getInt1Ty()), reader.block(reader.word(1)),
                                     reader.block(reader.word(2)));
}

llvm::Value* switchOn(Reader& reader) {
  llvm::Value* selector = reader.scalarInteger(0);
  const unsigned bits = selector->getType()->getIntegerBitWidth();
  const size_t numberWords = bits > 32 ? 2 : 1;
  llvm::SwitchInst* result = reader.builder.CreateSwitch(selector, reader.block(reader.word(1)));
  for (Operands rest = reader.current.operands.from(2); rest.size() != 0; rest = rest.from(numberWords + 1))
    result->addCase(reader.builder.getInt(llvm::APInt(bits, rest.number(bits), false, /*implicitTrunc=*/true)),
                    reader.block(rest[numberWords]));
  return result;
}

}  // namespace

llvm::SmallVector<const Instruction*> parametersOf(Reader& reader, Id function) {
  llvm::SmallVector<const Instruction*> parameters;
  const Instruction* end = reader.instructions.data() + reader.instructions.size();
  for (const Instruction* next = &reader.declaration(function, spv::OpFunction) + 1;
       next != end && next->opcode != spv::OpLabel && next->opcode != spv::OpFunctionEnd; ++next)
    if (next->opcode == spv::OpFunctionParameter) parameters.push_back(next);
  return parameters;
}

llvm::Function* functionOf(Reader& reader, Id id) {
  const Instruction& declaration = reader.declaration(id, spv::OpFunction);
  if (reader[id].value) return llvm::cast<llvm::Function>(reader[id].value);

  auto* type = llvm::dyn_cast<llvm::FunctionType>(reader.type(declaration.operands[1]).ir);
  const auto parameters = parametersOf(reader, id);
  require(type && type->getNumParams() == parameters.size(), "a function does not fit its type");
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::ExternalLinkage, "", reader.module);
  reader[id].value = function;
  applyLinkage(reader[id], *function);
  function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  function->setConvergent();
  function->setDoesNotThrow();
  for (auto [parameter, argument] : llvm::zip(parameters, function->args())) {
    require(reader.type(parameter->type).ir == argument.getType(), "a parameter does not fit its function's type");
    addParameterAttributes(reader, *parameter, argument);
    reader[parameter->result].value = &argument;
  }
  return function;
}

void addFunctions(Handlers& handlers) {
  handlers[spv::OpFunction] = beginFunction;
  handlers[spv::OpFunctionParameter] = [](Reader&) { return nullptr; };
  handlers[spv::OpFunctionEnd] = endFunction;
  handlers[spv::OpFunctionCall] = call;
  handlers[spv::OpLabel] = beginBlock;
  handlers[spv::OpPhi] = phi;
  handlers[spv::OpBranch] = [](Reader& reader) { return reader.builder.CreateBr(reader.block(reader.word(0))); };
  handlers[spv::OpBranchConditional] = branchConditionally;
  handlers[spv::OpSwitch] = switchOn;
  handlers[spv::OpReturn] = [](Reader& reader) { return reader.builder.CreateRetVoid(); };
  handlers[spv::OpReturnValue] = [](Reader& reader) {
    return reader.builder.CreateRet(reader.operand(0, reader.builder.getCurrentFunctionReturnType()));
  };
  handlers[spv::OpUnreachable] = [](Reader& reader) { return reader.builder.CreateUnreachable(); };
}

}  // namespace weft::compiler::spirv
