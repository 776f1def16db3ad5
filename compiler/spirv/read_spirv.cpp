// Each file of this folder registers the handlers of one family of instructions by opcode. A handler takes its operands
// from the Reader, which checks them, and returns an LLVM value, mostly through `callBuiltin`. A new instruction also
// needs its capability in weft/spirv_support.h, and a case in tests/spirv/.
//
// The reader is no validator, on purpose: real producers leave constants out of an entry point's interface, and put
// blocks before their dominators.

#include "compiler/spirv/read_spirv.h"

#include "compiler/portable/portable_target.h"
#include "compiler/spirv/debug_lines.h"
#include "compiler/spirv/grammar.h"
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

/// The handler of OpSpecConstantOp: the operation's own, whose result folds.
llvm::Value* foldOperation(Reader& reader, const Handlers& handlers) {
  require(!reader.function, "the instruction is inside a function");
  reader.current.opcode = reader.word(0);
  reader.current.operands = reader.current.operands.from(1);
  const auto handler = handlers.find(reader.current.opcode);
  require(handler != handlers.end() && formOf(reader.current.opcode).hasType, "the operation is not supported");
  return handler->second(reader);
}

const Handlers& allHandlers() {
  static const Handlers handlers = [] {
    Handlers all;
    for (auto add : {addAnnotations, addTypes, addConstants, addVariables, addFunctions, addMemory, addAtomics,
                     addArithmetic, addComparisons, addConversions, addComposites, addExtendedInstructions, addGroups,
                     addImages, addPipes, addEnqueue, addIntel})
      add(all);
    all[spv::OpSpecConstantOp] = [](Reader& reader) { return foldOperation(reader, handlers); };
    return all;
  }();
  return handlers;
}

std::string placeOf(const Instruction& instruction) {
  if (instruction.opcode == spv::OpNop) return "";
  std::string name = formOf(instruction.opcode).name;
  if (name.empty()) name = "opcode " + std::to_string(instruction.opcode);
  return (instruction.result == 0 ? name : "%" + std::to_string(instruction.result) + " = " + name) + ": ";
}

void translate(Reader& reader, const BuildOptions& options) {
  require(llvm::any_of(reader.instructions, [](const Instruction& each) { return each.opcode == spv::OpMemoryModel; }),
          "the module has no OpMemoryModel");
  std::optional<DebugLines> lines;
  if (options.debugLines) lines.emplace(reader);
  for (const auto& [index, instruction] : llvm::enumerate(reader.instructions)) {
    reader.read(instruction, allHandlers());
    if (lines) lines->follow(llvm::ArrayRef(reader.instructions).drop_front(index));
  }
  reader.finish();
  addKernels(reader, options.uniformGroups);
  if (lines) lines->nameKernels();
}

}  // namespace
}  // namespace weft::compiler::spirv

namespace weft::compiler {

llvm::Expected<std::unique_ptr<llvm::Module>> readSpirv(const IlRequest& request, const BuildOptions& options,
                                                        llvm::LLVMContext& context) {
  auto module = std::make_unique<llvm::Module>("program", context);
  setPortableTarget(*module);
  std::optional<spirv::Reader> reader;
  try {
    const std::vector<uint32_t> words = spirv::wordsOf(request.il);
    spirv::translate(reader.emplace(*module, spirv::instructionsOf(words), request.constants), options);
  } catch (const spirv::Refusal& refusal) {
    return llvm::createStringError("SPIR-V: " + (reader ? spirv::placeOf(reader->current) : "") + refusal.reason);
  }
  return module;
}

}  // namespace weft::compiler
