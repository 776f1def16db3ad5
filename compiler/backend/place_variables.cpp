// Gives addresses to the placeholders. What goes on the stack is placed before the
// clean-up, which may promote it to registers. What goes in the worker's arenas is placed after, since LLVM knows more
// about separate variables than about offsets from one pointer.

#include <llvm/IR/ReplaceConstant.h>

#include "compiler/backend/backend.h"
#include "compiler/ir/annotations.h"
#include "compiler/ir/control_flow.h"
#include "compiler/vectorizer/group_function.h"

namespace weft::compiler {
using namespace llvm;
namespace {

constexpr uint64_t stackBudget = 256 << 10;
/// The padded number of work-items is a multiple of this.
constexpr uint64_t itemGranule = 16;

void replaceVariable(GlobalVariable& variable, Value* address) {
  convertUsersOfConstantsToInstructions(&variable);
  variable.replaceAllUsesWith(address);
  variable.eraseFromParent();
}

class Arenas {
 public:
  explicit Arenas(Compilation& compilation)
      : compilation_(compilation),
        function_(*compilation.module.getFunction(groupFunctionName)),
        builder_(&function_.getEntryBlock(), function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()) {}

  void placeScratch() {
    CodeInfo& info = compilation_.info;
    Value* scratch = arena(offsetof(weft::Worker, scratchBegin));
    Value* items = compilation_.space.paddedItemCount(builder_, function_.getArg(LaunchArgument));
    for (const auto& [kind, variable, bytes] : compilation_.placeholders) {
      if (kind != Placeholder::Kind::Private) continue;
      const uint64_t offset = alignTo(info.scratchBytes, variable->getAlign().valueOrOne());
      info.scratchBytes = offset + bytes;
      assign(*variable, scratch, builder_.getInt64(offset));
    }
    info.scratchBytes = alignTo(info.scratchBytes, WEFT_ARENA_ALIGNMENT);
    for (const auto& [kind, variable, bytes] : compilation_.placeholders) {
      if (kind != Placeholder::Kind::PerItem) continue;
      const uint64_t alignment = std::max<uint64_t>(variable->getAlign().valueOrOne().value(), 64);
      const uint64_t offset = alignTo(info.scratchBytesPerItem, alignment / itemGranule);
      info.scratchBytesPerItem = offset + bytes;
      assign(*variable, scratch,
             builder_.CreateAdd(builder_.CreateMul(items, builder_.getInt64(offset)),
                                builder_.getInt64(info.scratchBytes)));
    }
  }

  /// Returns the bytes that they take.
  uint64_t placeLocalVariables() {
    auto variables = to_vector(make_filter_range(
        compilation_.placeholders, [](const Placeholder& each) { return each.kind == Placeholder::Kind::Local; }));
    sort(variables,
         [](const Placeholder& a, const Placeholder& b) { return *a.variable->getAlign() > *b.variable->getAlign(); });
    Value* local = arena(offsetof(weft::Worker, localBegin));
    uint64_t end = 0;
    for (const auto& [kind, variable, bytes] : variables) {
      const uint64_t offset = alignTo(end, *variable->getAlign());
      end = offset + bytes;
      assign(*variable, local, builder_.getInt64(offset));
    }
    return end;
  }

  /// Replacing a variable moves instructions about, so it waits until every address has been built.
  void commit() {
    for (auto [variable, address] : addresses_) replaceVariable(*variable, address);
    compilation_.placeholders.clear();
  }

 private:
  Value* arena(uint64_t field) { return loadField(builder_, function_.getArg(WorkerArgument), field); }

  void assign(GlobalVariable& variable, Value* arena, Value* offset) {
    addresses_.emplace_back(&variable,
                            builder_.CreatePtrAdd(builder_.CreateIntToPtr(arena, variable.getType()), offset));
  }

  Compilation& compilation_;
  Function& function_;
  IRBuilder<> builder_;
  SmallVector<std::pair<GlobalVariable*, Value*>> addresses_;
};

}  // namespace

void placeOnStack(Compilation& compilation) {
  Function& function = *compilation.module.getFunction(groupFunctionName);
  uint64_t used = 0;
  std::erase_if(compilation.placeholders, [&](const Placeholder& placeholder) {
    if (placeholder.kind == Placeholder::Kind::PerItem || placeholder.kind == Placeholder::Kind::Local) return false;
    if (placeholder.kind == Placeholder::Kind::Private && used + placeholder.bytes > stackBudget) return false;
    used += placeholder.bytes;
    GlobalVariable& variable = *placeholder.variable;
    AllocaInst* slot = createEntryAlloca(function, variable.getValueType(), variable.getName());
    slot->setAlignment(std::max(slot->getAlign(), variable.getAlign().valueOrOne()));
    replaceVariable(variable, slot);
    return true;
  });
}

Error placeInArenas(Compilation& compilation) {
  Arenas arenas(compilation);
  arenas.placeScratch();
  if (arenas.placeLocalVariables() > compilation.job.kernel.localBytes)
    return createStringError("the kernel's local variables take more room than its manifest says");
  arenas.commit();
  return Error::success();
}

}  // namespace weft::compiler
