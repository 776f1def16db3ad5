// What a module says about itself and its ids: capabilities, names, decorations, and hints that Weft has no use for.
#include "compiler/spirv/grammar.h"
#include "compiler/spirv/handlers.h"
#include "weft/spirv_support.h"

namespace weft::compiler::spirv {
namespace {

/// Without SPV_KHR_bit_instructions these need Shader, which implies Matrix. The Khronos translator then declares both.
bool isOnlyForBitInstructions(Reader& reader, uint32_t capability) {
  const auto has = [&](auto test) { return llvm::any_of(reader.instructions, test); };
  return (capability == spv::CapabilityShader || capability == spv::CapabilityMatrix) &&
         has([](const Instruction& each) {
           return each.opcode >= spv::OpBitFieldInsert && each.opcode <= spv::OpBitReverse;
         }) &&
         has([](const Instruction& each) {
           return each.opcode == spv::OpCapability && each.operands[0] == spv::CapabilityKernel;
         });
}

llvm::Value* checkCapability(Reader& reader) {
  const uint32_t number = reader.word(0);
  if (isOnlyForBitInstructions(reader, number)) return nullptr;
  const std::string name = *capabilityName(number) ? capabilityName(number) : std::to_string(number);
  require(llvm::any_of(spirvCapabilities, [&](const SpirvCapability& each) { return each.capability == number; }),
          "the capability " + name + " is not supported");
  return nullptr;
}

llvm::Value* checkMemoryModel(Reader& reader) {
  require(reader.word(0) == spv::AddressingModelPhysical64, "the addressing model must be Physical64");
  require(reader.word(1) == spv::MemoryModelOpenCL, "the memory model must be OpenCL");
  return nullptr;
}

llvm::Value* recordName(Reader& reader) {
  // LLVM would take a function with such a name for an intrinsic.
  const llvm::StringRef name = reader.current.operands.from(1).text();
  if (!name.starts_with("llvm.")) reader[reader.word(0)].name = name;
  return nullptr;
}

llvm::Value* decorate(Reader& reader) {
  reader[reader.word(0)].decorations.emplace(reader.word(1), reader.current.operands.from(2));
  return nullptr;
}

llvm::Value* decorateFromGroup(Reader& reader) {
  reader.declaration(reader.word(0), spv::OpDecorationGroup);
  const auto decorations = reader[reader.word(0)].decorations;
  for (Id target : reader.current.operands.from(1)) {
    require(target != reader.word(0), "a group decorates itself");
    reader[target].decorations.insert(decorations.begin(), decorations.end());
  }
  return nullptr;
}

}  // namespace

bool applyLinkage(const Definition& definition, llvm::GlobalObject& global) {
  const auto linkage = definition.decoration(spv::DecorationLinkageAttributes);
  if (!linkage) {
    // The suffix leaves the name itself to kernels, builtins and linked symbols.
    if (!definition.name.empty()) global.setName(definition.name + ".internal");
    global.setLinkage(llvm::GlobalValue::InternalLinkage);
    return false;
  }
  const llvm::StringRef name = linkage->text();
  const uint32_t kind = linkage->afterText()[0];
  require(!name.empty(), "a linked name is empty");
  // A builtin may have been declared for an instruction before the module imports it by name.
  if (llvm::GlobalValue* earlier = global.getParent()->getNamedValue(name)) {
    require(earlier->isDeclaration() && kind == spv::LinkageTypeImport &&
                earlier->getValueID() == global.getValueID() && earlier->getType() == global.getType(),
            "the name '" + name + "' is linked twice");
    earlier->replaceAllUsesWith(&global);
    earlier->eraseFromParent();
  }
  global.setName(name);
  global.setLinkage(kind == spv::LinkageTypeLinkOnceODR ? llvm::GlobalValue::WeakODRLinkage
                                                        : llvm::GlobalValue::ExternalLinkage);
  return kind == spv::LinkageTypeImport;
}

void addAnnotations(Handlers& handlers) {
  handlers[spv::OpCapability] = checkCapability;
  handlers[spv::OpMemoryModel] = checkMemoryModel;
  handlers[spv::OpName] = recordName;
  handlers[spv::OpDecorate] = handlers[spv::OpDecorateId] = decorate;
  handlers[spv::OpGroupDecorate] = decorateFromGroup;
  for (spv::Op opcode : {// These are looked up when they are needed.
                         spv::OpString, spv::OpDecorationGroup, spv::OpEntryPoint, spv::OpExecutionMode,
                         spv::OpExecutionModeId, spv::OpLine, spv::OpNoLine,
                         // An extension matters through its capabilities.
                         spv::OpExtension,
                         // These change no result.
                         spv::OpNop, spv::OpSource, spv::OpSourceContinued, spv::OpSourceExtension,
                         spv::OpModuleProcessed, spv::OpMemberName, spv::OpMemberDecorate, spv::OpGroupMemberDecorate,
                         spv::OpDecorateString, spv::OpMemberDecorateString, spv::OpLoopMerge, spv::OpSelectionMerge,
                         spv::OpLoopControlINTEL, spv::OpLifetimeStart, spv::OpLifetimeStop, spv::OpAssumeTrueKHR,
                         spirvOpSubgroupBlockPrefetch, spirvOpExtInstWithForwardRefs, spv::OpAliasDomainDeclINTEL,
                         spv::OpAliasScopeDeclINTEL, spv::OpAliasScopeListDeclINTEL})
    handlers[opcode] = [](Reader&) { return nullptr; };
}

}  // namespace weft::compiler::spirv
