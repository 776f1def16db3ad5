#include "compiler/ir/source_lines.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace weft::compiler {
using namespace llvm;

void adoptSourceLines(Function& function) {
  const auto located =
      find_if(instructions(function), [](const Instruction& each) { return bool(each.getDebugLoc()); });
  if (located == inst_end(function)) return;
  const DISubprogram* source = located->getDebugLoc()->getInlinedAtScope()->getSubprogram();
  DIBuilder builder(*function.getParent(), /*AllowUnresolved=*/false, source->getUnit());
  DISubprogram* own = builder.createFunction(source->getFile(), function.getName(), "", source->getFile(),
                                             source->getLine(), source->getType(), source->getScopeLine(),
                                             DINode::FlagArtificial, DISubprogram::SPFlagDefinition);
  builder.finalizeSubprogram(own);
  function.setSubprogram(own);

  LLVMContext& context = function.getContext();
  DILocation* start = DILocation::getDistinct(context, source->getLine(), 0, own);
  DenseMap<const MDNode*, MDNode*> inlinedAt;
  for (Instruction& instruction : instructions(function)) {
    const DebugLoc& place = instruction.getDebugLoc();
    if (place)
      instruction.setDebugLoc(DILocation::get(context, place.getLine(), place.getCol(), place.getScope(),
                                              DebugLoc::appendInlinedAt(place, start, context, inlinedAt)));
    else if (isa<CallInst>(instruction))
      instruction.setDebugLoc(start);
  }
}

void replaceSourceFiles(Module& module, function_ref<DIFile*(DIFile&)> replacement) {
  SetVector<MDNode*> nodes;
  const auto reach = [&](Metadata* metadata) {
    if (auto* node = dyn_cast_or_null<MDNode>(metadata)) nodes.insert(node);
  };
  for_each(module.debug_compile_units(), reach);
  for (GlobalObject& global : module.global_objects()) reach(global.getMetadata(LLVMContext::MD_dbg));
  for (Function& function : module)
    for (Instruction& instruction : instructions(function)) {
      reach(instruction.getDebugLoc());
      for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange())) reach(record.getVariable());
    }

  DenseMap<Metadata*, DIFile*> replacements;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (auto* file = dyn_cast<DIFile>(nodes[index])) replacements[file] = replacement(*file);
    for_each(nodes[index]->operands(), reach);
  }
  for (MDNode* node : nodes)
    for (unsigned index = 0; index < node->getNumOperands(); ++index)
      if (DIFile* file = replacements.lookup(node->getOperand(index))) node->replaceOperandWith(index, file);
}

}  // namespace weft::compiler
