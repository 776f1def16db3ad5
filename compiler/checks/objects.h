// Finds the objects that each pointer may have come from, and decides what is kept track of in each.
#pragma once

#include "compiler/checks/access.h"
#include "compiler/kernel/compilation.h"

namespace weft::compiler::checks {

/// Whether an instruction gives a pointer that points into the same objects as some of its operands.
inline bool derivesPointer(const llvm::Value& value) {
  using namespace llvm;
  return isa<GetElementPtrInst, AddrSpaceCastInst, BitCastInst, FreezeInst, PHINode, SelectInst>(value);
}

inline bool isGlobal(const CheckObject& object) {
  return object.isBuffer() || object.kind == CheckObject::Kind::Global;
}

/// Of an argument of the kernel.
std::string argumentName(const llvm::Argument& argument);

class Objects {
 public:
  /// `functions` are the kernel and its subroutines, callers first. Fills in the table's objects.
  Objects(const Compilation& compilation, llvm::ArrayRef<llvm::Function*> functions, CheckTable& table);

  const CheckObject& operator[](unsigned index) const { return table_.objects[index]; }
  /// Empty for the pointers that the builtin library keeps to itself, which are not checked.
  llvm::ArrayRef<unsigned> behind(const llvm::Value* pointer) const;
  bool any(const llvm::Value* pointer, llvm::function_ref<bool(const CheckObject&)> test) const {
    return llvm::any_of(behind(pointer), [&](unsigned index) { return test((*this)[index]); });
  }
  /// The object whose first byte this argument, alloca or marker stands for.
  std::optional<unsigned> startingAt(const llvm::Value* root) const;

  /// One of the pointer's objects that has stamps, which are then alike in all that do. Null if none has.
  const CheckObject* stampedBehind(const llvm::Value* pointer) const;
  /// Besides atomics, the loads that OpenCL C 1 has in place of an atomic one: that of the old value for a
  /// compare-exchange, and one that polls memory that atomics write.
  bool countsAsAtomic(const Access& access) const {
    return access.instruction->isAtomic() || loadsAsAtomics_.contains(access.instruction);
  }

 private:
  using Set = llvm::SmallVector<unsigned, 2>;
  struct Use {
    bool reads = false, writes = false, atomics = false;
    uint8_t cellShift = 6;
    bool operator==(const Use&) const = default;
    void merge(const Use& other);
  };

  void add(const llvm::Value& root, CheckObject object);
  void addArguments(llvm::Function& kernel);
  void addVariables(llvm::Function& function);
  bool flow(const llvm::Value* from, const llvm::Value* to, bool countsUnchecked);
  bool propagate(llvm::Instruction& instruction, bool countsUnchecked);
  void findEscapes(llvm::ArrayRef<llvm::Instruction*> all, llvm::ArrayRef<Access> accesses);
  void findLoadsAsAtomics(llvm::ArrayRef<llvm::Instruction*> all, llvm::ArrayRef<Access> accesses);
  void chooseStamps(llvm::ArrayRef<Access> accesses);

  const Compilation& compilation_;
  CheckTable& table_;
  llvm::DenseMap<const llvm::Value*, Set> sets_;
  llvm::DenseMap<const llvm::Value*, unsigned> roots_;
  llvm::DenseMap<uint64_t, unsigned> variables_;  ///< By their numbers in the module.
  llvm::DenseSet<const llvm::Value*> loadsAsAtomics_;
};

}  // namespace weft::compiler::checks
