#include "compiler/portable/describe.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/FormatVariadic.h>

#include "compiler/ir/address_spaces.h"
#include "compiler/ir/source_lines.h"
#include "compiler/portable/group_blind_builtins.h"
#include "compiler/portable/reach.h"
#include "weft/inferred_qualifiers.h"
#include "weft/opencl.h"

namespace weft::compiler {
namespace {

const llvm::Metadata* operandOf(const llvm::Function& kernel, llvm::StringRef list, unsigned index) {
  const llvm::MDNode* node = kernel.getMetadata(list);
  return node && index < node->getNumOperands() ? node->getOperand(index).get() : nullptr;
}

uint32_t numberOf(const llvm::Function& kernel, llvm::StringRef list, unsigned index) {
  const auto* number = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(operandOf(kernel, list, index));
  return number ? number->getLimitedValue(UINT32_MAX) : 0;
}

llvm::StringRef textOf(const llvm::Argument& argument, llvm::StringRef list) {
  const auto* text =
      llvm::dyn_cast_or_null<llvm::MDString>(operandOf(*argument.getParent(), list, argument.getArgNo()));
  return text ? text->getString() : "";
}

cl_kernel_arg_type_qualifier typeQualifiersOf(const llvm::Argument& argument) {
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
  for (llvm::StringRef word : llvm::split(textOf(argument, "kernel_arg_type_qual"), ' '))
    qualifiers |= llvm::StringSwitch<cl_kernel_arg_type_qualifier>(word)
                      .Case("const", CL_KERNEL_ARG_TYPE_CONST)
                      .Case("restrict", CL_KERNEL_ARG_TYPE_RESTRICT)
                      .Case("volatile", CL_KERNEL_ARG_TYPE_VOLATILE)
                      .Case("pipe", CL_KERNEL_ARG_TYPE_PIPE)
                      .Case("inferred", inferredQualifiers)
                      .Default(CL_KERNEL_ARG_TYPE_NONE);
  return qualifiers;
}

cl_kernel_arg_access_qualifier accessQualifierOf(const llvm::Argument& argument) {
  return llvm::StringSwitch<cl_kernel_arg_access_qualifier>(textOf(argument, "kernel_arg_access_qual"))
      .Case("read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY)
      .Case("write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY)
      .Case("read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE)
      .Default(CL_KERNEL_ARG_ACCESS_NONE);
}

ArgumentKind kindOf(const llvm::Argument& argument, const ArgumentManifest& described) {
  const llvm::StringRef type = described.baseTypeName;
  if (!argument.getType()->isPointerTy() || argument.hasByValAttr()) return ArgumentKind::Value;
  if (described.typeQualifiers & CL_KERNEL_ARG_TYPE_PIPE) return ArgumentKind::Pipe;
  if (type.starts_with("image") && type.ends_with("_t")) return ArgumentKind::Image;
  if (type == "sampler_t") return ArgumentKind::Sampler;
  if (type == "queue_t") return ArgumentKind::Queue;
  switch (argument.getType()->getPointerAddressSpace()) {
    case ConstantSpace:
      return ArgumentKind::Constant;
    case LocalSpace:
      return ArgumentKind::Local;
    default:
      return ArgumentKind::Global;
  }
}

llvm::Error describeArguments(const llvm::Function& kernel, KernelManifest& manifest) {
  const llvm::DataLayout& layout = kernel.getDataLayout();
  uint64_t end = 0;
  for (const llvm::Argument& argument : kernel.args()) {
    llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    const uint64_t offset = llvm::alignTo(end, layout.getABITypeAlign(type));
    end = llvm::SaturatingAdd(offset, layout.getTypeAllocSize(type).getFixedValue());
    if (end > INT32_MAX)
      return llvm::createStringError("the arguments of kernel '" + kernel.getName() + "' are too large");
    ArgumentManifest described{.offset = static_cast<uint32_t>(offset),
                               .size = static_cast<uint32_t>(end - offset),
                               .name = textOf(argument, "kernel_arg_name").str(),
                               .typeName = textOf(argument, "kernel_arg_type").str(),
                               .baseTypeName = textOf(argument, "kernel_arg_base_type").str(),
                               .accessQualifier = accessQualifierOf(argument),
                               .typeQualifiers = typeQualifiersOf(argument)};
    described.kind = kindOf(argument, described);
    manifest.arguments.push_back(std::move(described));
  }
  manifest.argumentBytes = end;
  return llvm::Error::success();
}

std::array<uint32_t, 3> sizeOf(const llvm::Function& kernel, llvm::StringRef attribute) {
  return {numberOf(kernel, attribute, 0), numberOf(kernel, attribute, 1), numberOf(kernel, attribute, 2)};
}

std::string attributesOf(const llvm::Function& kernel) {
  std::vector<std::string> attributes;
  if (const auto* hint = llvm::dyn_cast_or_null<llvm::ValueAsMetadata>(operandOf(kernel, "vec_type_hint", 0)))
    attributes.push_back("vec_type_hint(" + openclTypeName(*hint->getType(), numberOf(kernel, "vec_type_hint", 1)) +
                         ")");
  for (llvm::StringRef name : {"work_group_size_hint", "reqd_work_group_size"})
    if (const auto [x, y, z] = sizeOf(kernel, name); x != 0)
      attributes.push_back(llvm::formatv("{0}({1},{2},{3})", name, x, y, z));
  if (const uint32_t size = numberOf(kernel, "intel_reqd_sub_group_size", 0))
    attributes.push_back(llvm::formatv("intel_reqd_sub_group_size({0})", size));
  return llvm::join(attributes, " ");
}

llvm::Error describeAttributes(const llvm::Function& kernel, KernelManifest& manifest) {
  manifest.attributes = attributesOf(kernel);
  manifest.requiredLocalSize = sizeOf(kernel, "reqd_work_group_size");
  manifest.requiredSubGroups = numberOf(kernel, "required_num_sub_groups", 0);
  manifest.uniformGroupsOnly = kernel.getFnAttribute("uniform-work-group-size").getValueAsString() == "true";
  manifest.optimize = !kernel.hasFnAttribute(unoptimizedAttribute);
  manifest.flushesDenormals = kernel.hasFnAttribute(flushingAttribute);
  if (const uint32_t size = numberOf(kernel, "intel_reqd_sub_group_size", 0)) {
    if (!llvm::is_contained({8U, 16U, 32U}, size))
      return llvm::createStringError("kernel '" + kernel.getName() + "' requires sub-groups of " + llvm::Twine(size) +
                                     " work-items, but only 8, 16 and 32 are supported");
    manifest.subGroupSize = size;
    manifest.requiresSubGroupSize = true;
  }
  return llvm::Error::success();
}

/// Scalars and vectors end up in registers.
uint64_t privateBytesOf(const llvm::Function& function) {
  uint64_t bytes = 0;
  for (const llvm::Instruction& instruction : function.getEntryBlock())
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      if (const auto size = variable->getAllocationSize(function.getDataLayout());
          size && variable->getAllocatedType()->isAggregateType())
        bytes = llvm::SaturatingAdd(bytes, size->getFixedValue());
  return bytes;
}

/// Padded to the largest alignment among them, the variables fit in any order.
uint64_t localBytesOf(llvm::ArrayRef<const llvm::GlobalVariable*> variables, const llvm::DataLayout& layout) {
  llvm::Align alignment;
  for (const llvm::GlobalVariable* variable : variables)
    alignment = std::max(alignment, layout.getValueOrABITypeAlignment(variable->getAlign(), variable->getValueType()));
  uint64_t bytes = 0;
  for (const llvm::GlobalVariable* variable : variables)
    bytes = llvm::SaturatingAdd(
        bytes, llvm::alignTo(layout.getTypeAllocSize(variable->getValueType()).getFixedValue(), alignment));
  return bytes;
}

void describeReach(const Reach::Globals& reached, const llvm::DataLayout& layout, KernelManifest& manifest) {
  llvm::SmallVector<const llvm::GlobalVariable*> localVariables;
  bool callsGroupFunction = false;
  for (const llvm::GlobalObject* global : reached) {
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(global)) {
      if (variable->getAddressSpace() == LocalSpace) localVariables.push_back(variable);
    } else if (global->isDeclaration()) {
      callsGroupFunction = callsGroupFunction || !isBlindToGroups(global->getName());
      manifest.usesPrintf |= global->getName() == "printf";
    } else if (const auto* function = llvm::dyn_cast<llvm::Function>(global)) {
      manifest.privateBytes = llvm::SaturatingAdd(manifest.privateBytes, privateBytesOf(*function));
    }
  }
  manifest.localBytes = localBytesOf(localVariables, layout);
  manifest.seesGroups = callsGroupFunction || !localVariables.empty() ||
                        std::ranges::count(manifest.arguments, ArgumentKind::Local, &ArgumentManifest::kind) != 0;
}

}  // namespace

std::string openclTypeName(const llvm::Type& type, bool isSigned) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type))
    return openclTypeName(*vector->getElementType(), isSigned) + std::to_string(vector->getNumElements());
  const unsigned bits = type.getScalarSizeInBits();
  if (type.isFloatingPointTy()) return bits == 16 ? "half" : bits == 32 ? "float" : "double";
  if (bits == 1) return "bool";
  return std::string(isSigned ? "" : "u") + (bits == 8 ? "char" : bits == 16 ? "short" : bits == 32 ? "int" : "long");
}

llvm::Expected<std::vector<KernelManifest>> describeKernels(llvm::ArrayRef<const llvm::Function*> kernels) {
  Reach reach;
  std::vector<KernelManifest> manifests;
  for (const llvm::Function* kernel : kernels) {
    KernelManifest& manifest = manifests.emplace_back();
    manifest.name = kernel->getName();
    if (llvm::Error error = describeArguments(*kernel, manifest)) return error;
    if (llvm::Error error = describeAttributes(*kernel, manifest)) return error;
    describeReach(reach.from(kernel), kernel->getDataLayout(), manifest);
    // A debugger shows the ids within the group.
    manifest.seesGroups |= !manifest.optimize && isForDebugger(*kernel->getParent());
  }
  return manifests;
}

}  // namespace weft::compiler
