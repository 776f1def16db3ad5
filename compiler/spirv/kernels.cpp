// Entry points become kernels as Clang writes them: a wrapper around the body, described by metadata.
#include <set>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "compiler/ir/address_spaces.h"
#include "compiler/portable/describe.h"
#include "compiler/portable/kernel_wrapper.h"
#include "compiler/portable/portable_target.h"
#include "compiler/portable/relax_math.h"
#include "compiler/spirv/handlers.h"
#include "compiler/spirv/only_read.h"

namespace weft::compiler::spirv {
namespace {

/// In OpenCL C. SPIR-V does not say whether an integer is signed.
std::string nameOf(const Type& type, bool mayBePointer = true) {
  if (type.kind == spv::OpTypePointer) return (mayBePointer ? nameOf(type.pointee(), false) : "void") + "*";
  if (type.ir->isIntOrIntVectorTy() || type.ir->isFPOrFPVectorTy()) return openclTypeName(*type.ir, true);
  llvm::StringRef name = type.name;
  if (type.ir->isStructTy() && (name.consume_front("struct.") || name.consume_front("class.") || name.empty()))
    return ("struct " + name).str();
  return type.kind == spv::OpTypeArray ? nameOf(type.member(0), false) : type.name;
}

std::string typeNameOf(Reader& reader, const Instruction& parameter) {
  const Type& type = reader.type(parameter.type);
  const bool isCopy = reader[parameter.result].hasAttribute(spv::FunctionParameterAttributeByVal);
  return nameOf(isCopy ? type.pointee() : type);
}

std::string accessOf(Reader& reader, const Instruction& parameter) {
  constexpr const char* accesses[] = {"read_only", "write_only", "read_write"};
  const Type& type = reader.type(parameter.type);
  return type.kind == spv::OpTypeImage || type.kind == spv::OpTypePipe ? accesses[type.access] : "none";
}

std::string qualifiersOf(Reader& reader, const Instruction& parameter) {
  const Definition& definition = reader[parameter.result];
  const Type& type = reader.type(parameter.type);
  if (type.kind == spv::OpTypePipe) return "pipe";
  if (type.kind != spv::OpTypePointer || definition.hasAttribute(spv::FunctionParameterAttributeByVal)) return "";
  const bool isConst = definition.hasAttribute(spv::FunctionParameterAttributeNoWrite) ||
                       type.ir->getPointerAddressSpace() == ConstantSpace || isOnlyRead(*definition.value);
  return std::string(isConst ? "const " : "") +
         (definition.hasAttribute(spv::FunctionParameterAttributeNoAlias) ? "restrict " : "") +
         (definition.decoration(spv::DecorationVolatile) ? "volatile" : "");
}

void describeArguments(Reader& reader, Id body, llvm::Function& kernel) {
  const auto describe = [&](llvm::StringRef list, std::string (*textOf)(Reader&, const Instruction&)) {
    llvm::SmallVector<llvm::Metadata*> texts;
    for (const Instruction* parameter : parametersOf(reader, body))
      texts.push_back(llvm::MDString::get(reader.context, textOf(reader, *parameter)));
    kernel.setMetadata(list, llvm::MDNode::get(reader.context, texts));
  };
  describe("kernel_arg_name",
           [](Reader& from, const Instruction& parameter) { return from[parameter.result].name.str(); });
  describe("kernel_arg_type", typeNameOf);
  describe("kernel_arg_base_type", typeNameOf);
  describe("kernel_arg_access_qual", accessOf);
  describe("kernel_arg_type_qual",
           [](Reader& from, const Instruction& parameter) { return "inferred " + qualifiersOf(from, parameter); });
}

void nameBody(llvm::Function& body, llvm::StringRef kernelName) {
  llvm::GlobalValue* exported = body.getParent()->getNamedValue(kernelName);
  if (!exported && body.hasLocalLinkage() && !body.getName().starts_with(kernelBodyPrefix)) exported = &body;
  if (!exported) return;
  require(!exported->isDeclaration() && llvm::isa<llvm::Function>(exported) &&
              llvm::cast<llvm::Function>(exported)->getCallingConv() != llvm::CallingConv::SPIR_KERNEL,
          "the name '" + kernelName + "' is taken");
  exported->setName(kernelBodyPrefix + kernelName);
  if (exported->hasLocalLinkage()) exported->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

/// A struct that the body takes as a value reaches the kernel as a pointer to a copy, like any other.
llvm::Function* wrap(llvm::Function& body, llvm::StringRef name) {
  llvm::Type* privatePointer = llvm::PointerType::get(body.getContext(), PrivateSpace);
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Argument& each : body.args()) {
    require(each.getType() != privatePointer || each.hasByValAttr(),
            "a kernel cannot take a pointer to private memory");
    types.push_back(each.getType()->isAggregateType() ? privatePointer : each.getType());
  }
  return wrapInKernel(body, name, types);
}

llvm::Function* addKernel(Reader& reader) {
  require(reader.word(0) == spv::ExecutionModelKernel, "the execution model must be Kernel");
  llvm::Function* body = functionOf(reader, reader.word(1));
  const llvm::StringRef name = reader.current.operands.from(2).text();
  require(!name.empty() && !name.starts_with("llvm.") && !body->empty(), "the entry point has no name or no body");
  nameBody(*body, name);
  llvm::Function* kernel = wrap(*body, name);
  describeArguments(reader, reader.word(1), *kernel);
  return kernel;
}

void setNumbers(Reader& reader, llvm::Function& kernel, llvm::StringRef attribute, size_t count) {
  llvm::SmallVector<llvm::Metadata*> numbers;
  for (size_t index = 2; index < 2 + count; ++index) {
    const uint32_t number =
        reader.current.opcode == spv::OpExecutionModeId ? reader.constant(index) : reader.word(index);
    require(number != 0, "a size is zero");
    numbers.push_back(llvm::ConstantAsMetadata::get(reader.builder.getInt32(number)));
  }
  kernel.setMetadata(attribute, llvm::MDNode::get(reader.context, numbers));
}

void applyMode(Reader& reader, llvm::Function& kernel) {
  switch (reader.word(1)) {
    case spv::ExecutionModeLocalSize:
    case spv::ExecutionModeLocalSizeId:
      return setNumbers(reader, kernel, "reqd_work_group_size", 3);
    case spv::ExecutionModeSubgroupSize:
      return setNumbers(reader, kernel, "intel_reqd_sub_group_size", 1);
    case spv::ExecutionModeSubgroupsPerWorkgroup:
    case spv::ExecutionModeSubgroupsPerWorkgroupId:
      return setNumbers(reader, kernel, "required_num_sub_groups", 1);
    case spv::ExecutionModeContractionOff:
      return kernel.removeFnAttr(contractionAttribute);
    case spv::ExecutionModeFinalizer:
      throw Refusal{"finalizers are not supported"};
    default:
      return;
  }
}

/// The entry points that construct the program's variables. They run once, before any kernel, and are no kernels.
std::set<Id> addInitializers(Reader& reader) {
  std::set<Id> initializers;
  for (const Instruction& instruction : reader.instructions) {
    reader.current = instruction;
    if (instruction.opcode != spv::OpExecutionMode || reader.word(1) != spv::ExecutionModeInitializer) continue;
    llvm::Function* body = functionOf(reader, reader.word(0));
    require(body->arg_empty() && !body->empty(), "an initializer has parameters or no body");
    if (initializers.insert(reader.word(0)).second) llvm::appendToGlobalCtors(reader.module, body, /*Priority=*/0);
  }
  return initializers;
}

}  // namespace

void addKernels(Reader& reader, bool uniformGroups) {
  const std::set<Id> initializers = addInitializers(reader);
  std::multimap<Id, llvm::Function*> kernels;
  for (const Instruction& instruction : reader.instructions) {
    reader.current = instruction;
    if (instruction.opcode == spv::OpEntryPoint && !initializers.contains(reader.word(1))) {
      llvm::Function* kernel = kernels.emplace(reader.word(1), addKernel(reader))->second;
      kernel->addFnAttr("uniform-work-group-size", llvm::toStringRef(uniformGroups));
      kernel->addFnAttr(contractionAttribute);
    } else if (instruction.opcode == spv::OpExecutionMode || instruction.opcode == spv::OpExecutionModeId) {
      for (auto [id, kernel] : llvm::make_range(kernels.equal_range(reader.word(0)))) applyMode(reader, *kernel);
    }
  }
}

}  // namespace weft::compiler::spirv
