#include "compiler/spirv/reader.h"

#include <llvm/IR/ReplaceConstant.h>

#include "compiler/spirv/grammar.h"

namespace weft::compiler::spirv {

const Type& Type::pointee() const {
  require(kind == spv::OpTypePointer && !parts.empty(), "a pointer is needed");
  return *parts[0];
}

const Type& Type::member(uint64_t index) const {
  if (kind == spv::OpTypeArray || kind == spv::OpTypeVector) return *parts[0];
  require(kind == spv::OpTypeStruct && index < parts.size(), "an index leaves its composite");
  return *parts[index];
}

std::optional<Operands> Definition::decoration(spv::Decoration which) const {
  const auto found = decorations.find(which);
  return found == decorations.end() ? std::nullopt : std::optional(found->second);
}

bool Definition::hasAttribute(spv::FunctionParameterAttribute attribute) const {
  return llvm::any_of(llvm::make_range(decorations.equal_range(spv::DecorationFuncParamAttr)),
                      [&](const auto& each) { return each.second.valueOr(0, UINT32_MAX) == attribute; });
}

Reader::Reader(llvm::Module& module, std::vector<Instruction> all, llvm::ArrayRef<SpecializationConstant> constants)
    : module(module),
      context(module.getContext()),
      layout(module.getDataLayout()),
      instructions(std::move(all)),
      constants(constants),
      builder(context, llvm::TargetFolder(layout)) {
  auto* holder = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                        llvm::GlobalValue::PrivateLinkage, "", module);
  outside = llvm::BasicBlock::Create(context, "", holder);
  leaveBlock();
  for (const Instruction& each : instructions)
    if (formOf(each.opcode).hasResult)
      require(!std::exchange(definitions[each.result].instruction, &each),
              "%" + llvm::Twine(each.result) + " is defined twice");
}

void Reader::read(const Instruction& next, const Handlers& handlers) {
  current = next;
  const auto handler = handlers.find(next.opcode);
  require(handler != handlers.end(), "the instruction is not supported");
  llvm::Value* defined = handler->second(*this);
  require(outside->empty(), "the instruction is outside any block, or is not constant");
  if (defined && formOf(next.opcode).hasType && !resultType()->isVoidTy()) define(defined);
  if (builder.GetInsertBlock()->getTerminator()) leaveBlock();
}

void Reader::define(llvm::Value* defined) {
  require(defined->getType() == resultType(), "the result does not have the stated type");
  llvm::Value* standIn = result().value;
  result().value = defined;
  if (!standIn) return;
  require(standIn != defined, "the value is defined as itself");
  standIn->replaceAllUsesWith(defined);
  llvm::cast<llvm::Instruction>(standIn)->eraseFromParent();
  --forwardReferences;
}

const Instruction& Reader::declaration(Id id, spv::Op opcode) {
  const Instruction* found = definitions[id].instruction;
  require(found && found->opcode == opcode, "%" + llvm::Twine(id) + " is not an " + formOf(opcode).name);
  return *found;
}

const Type& Reader::type(Id id) {
  const Type& found = definitions[id].type;
  require(found.ir, "%" + llvm::Twine(id) + " is not a type");
  return found;
}

const Type& Reader::typeOf(Id value) {
  const Instruction* found = definitions[value].instruction;
  require(found && found->type != 0 && found->opcode != spv::OpFunction, "%" + llvm::Twine(value) + " is not a value");
  return type(found->type);
}

llvm::Value* Reader::value(Id id) {
  llvm::Type* expected = typeOf(id).ir;
  llvm::WeakTrackingVH& known = definitions[id].value;
  if (known) return known;
  require(builder.GetInsertBlock() != outside && expected->isSized(), "%" + llvm::Twine(id) + " has no value here");
  ++forwardReferences;
  return known = new llvm::FreezeInst(llvm::PoisonValue::get(expected), "", function->getEntryBlock().begin());
}

llvm::BasicBlock* Reader::block(Id label) {
  declaration(label, spv::OpLabel);
  require(function, "a label is used outside any function");
  llvm::WeakTrackingVH& known = definitions[label].value;
  if (!known) known = llvm::BasicBlock::Create(context, definitions[label].name, function);
  auto* found = llvm::cast<llvm::BasicBlock>(known);
  require(found->getParent() == function, "a label belongs to another function");
  return found;
}

llvm::Value* Reader::operand(size_t index, llvm::Type* expected) {
  llvm::Value* found = operand(index);
  require(found->getType() == expected, "%" + llvm::Twine(word(index)) + " has the wrong type");
  return found;
}

llvm::Value* Reader::integer(size_t index) {
  require(operandType(index).ir->isIntOrIntVectorTy(), "%" + llvm::Twine(word(index)) + " is not an integer");
  return operand(index);
}

llvm::Value* Reader::scalarInteger(size_t index) {
  require(operandType(index).kind == spv::OpTypeInt, "%" + llvm::Twine(word(index)) + " is not a scalar integer");
  return operand(index);
}

llvm::Value* Reader::real(size_t index) {
  require(operandType(index).ir->isFPOrFPVectorTy(), "%" + llvm::Twine(word(index)) + " is not floating-point");
  return operand(index);
}

llvm::Value* Reader::boolean(size_t index) {
  require(operandType(index).ir->isIntOrIntVectorTy(1), "%" + llvm::Twine(word(index)) + " is not a boolean");
  return operand(index);
}

llvm::Value* Reader::pointer(size_t index) {
  require(operandType(index).ir->isPointerTy(), "%" + llvm::Twine(word(index)) + " is not a pointer");
  return operand(index);
}

uint64_t Reader::constantOf(Id id) {
  const auto* number = llvm::dyn_cast<llvm::ConstantInt>(value(id));
  require(number, "%" + llvm::Twine(id) + " is not an integer constant");
  return number->getZExtValue();
}

llvm::Constant* Reader::computedInFunctions(llvm::Type* pointerType, std::function<llvm::Value*(Reader&)> compute) {
  require(pointerType->isPointerTy(), "the result has the wrong type");
  auto* standIn = new llvm::GlobalVariable(module, builder.getInt8Ty(), false, llvm::GlobalValue::ExternalLinkage,
                                           nullptr, "", nullptr, {}, pointerType->getPointerAddressSpace());
  computed.emplace_back(standIn, std::move(compute));
  return standIn;
}

void Reader::computeInFunctions(llvm::GlobalVariable& standIn, const Handler& compute) {
  llvm::convertUsersOfConstantsToInstructions({&standIn});
  llvm::DenseMap<llvm::Function*, llvm::Value*> values;
  for (llvm::Use& use : llvm::make_early_inc_range(standIn.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    require(user, "a built-in variable or constant sampler is in an initializer");
    llvm::Value*& value = values[user->getFunction()];
    if (!value) {
      builder.SetInsertPointPastAllocas(function = user->getFunction());
      value = compute(*this);
    }
    use.set(value);
  }
  standIn.eraseFromParent();
}

llvm::AllocaInst* Reader::allocate(llvm::Type* allocated) {
  require(builder.GetInsertBlock() != outside, "the instruction is outside any block");
  return new llvm::AllocaInst(allocated, /*AddrSpace=*/0, /*ArraySize=*/nullptr, layout.getABITypeAlign(allocated), "",
                              function->getEntryBlock().begin());
}

void Reader::leaveBlock() { builder.SetInsertPoint(outside); }

void Reader::finish() {
  current = {};
  require(!function, "the module ends inside a function");
  require(forwardReferences == 0, "a value is used and never defined");
  for (const auto& [standIn, compute] : computed) computeInFunctions(*standIn, compute);
  outside->getParent()->eraseFromParent();
}

llvm::SmallVector<llvm::Value*> elementsOf(Builder& builder, llvm::Value* value) {
  if (!value->getType()->isVectorTy()) return {value};
  llvm::SmallVector<llvm::Value*> elements;
  for (unsigned index = 0; index < lengthOf(value->getType()); ++index)
    elements.push_back(builder.CreateExtractElement(value, index));
  return elements;
}

llvm::Value* fromElements(Builder& builder, llvm::Type* type, llvm::ArrayRef<llvm::Value*> elements) {
  require(elements.size() == lengthOf(type) &&
              llvm::all_of(elements, [&](llvm::Value* each) { return each->getType() == type->getScalarType(); }),
          "the elements do not fit the result's type");
  if (!type->isVectorTy()) return elements[0];
  llvm::Value* vector = llvm::PoisonValue::get(type);
  for (auto [index, element] : llvm::enumerate(elements)) vector = builder.CreateInsertElement(vector, element, index);
  return vector;
}

}  // namespace weft::compiler::spirv
