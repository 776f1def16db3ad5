// LLVM's back end, set up for one CPU.
#pragma once

#include <memory>
#include <string>

#include <llvm/Support/Error.h>

#include "compiler/target/target_info.h"
#include "weft/launch_facts.h"
#include "weft/plan.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
}  // namespace llvm

namespace weft::compiler {

class CodeGenerator {
 public:
  static llvm::Expected<std::unique_ptr<CodeGenerator>> create(const Target& target, const Plan& plan, bool optimize);
  ~CodeGenerator();

  const TargetInfo& target() const { return target_; }
  llvm::TargetMachine& backEnd() const { return *backEnd_; }

  void retarget(llvm::Module& module) const;
  void retarget(llvm::Function& function) const;

  enum class Output { Object, Assembly };
  llvm::Expected<std::string> emit(llvm::Module& module, Output output) const;

 private:
  CodeGenerator();

  std::unique_ptr<llvm::TargetMachine> backEnd_;
  TargetInfo target_;
  std::string features_;
  std::string tuning_;  ///< Empty for the back end's own CPU.
};

}  // namespace weft::compiler
