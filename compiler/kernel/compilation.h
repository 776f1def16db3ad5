// What every stage is given. Whatever a stage leaves for a later one is in the module or in Decisions, so that the
// compiler can go on from printed IR.
#pragma once

#include "compiler/ir/item_function.h"
#include "compiler/ir/optimizer.h"
#include "compiler/kernel/job.h"
#include "compiler/target/code_generator.h"
#include "compiler/target/effort.h"
#include "weft/plan.h"

namespace weft::compiler {

/// What the first stages settle for the whole kernel.
struct Decisions {
  ItemSpace space;
  /// Vectorizing across work-items would not pay, so they run one at a time and OpenCL's own vectors stay whole.
  bool keepsVectors = false;
  bool hasHalves = false;
  Effort effort = Effort::Full;

  /// As they are before any stage has run, or as `record` has left them in the module.
  static Decisions of(const llvm::Module& module, const KernelJob& job);
  void record(llvm::Module& module);
};

struct Compilation : Decisions {
  llvm::Module& module;
  const KernelJob& job;
  const CodeGenerator& generator;
  Optimizer& optimizer;
  llvm::raw_ostream* report = nullptr;
  const Plan plan;  ///< What is not left to the cost model.
  CodeInfo info;    ///< For the runtime. No stage reads it.
  /// The plans that the clock might prefer, each with the share of the kernel's time that it could save.
  std::vector<std::pair<double, Plan>> otherPlans;

  /// Offers the plan in which one switch has this other value, unless the switch has been set already.
  void offer(std::optional<bool> Plan::* choice, bool value, double promise) {
    const auto isOffered = [&](const auto& other) { return (other.second.*choice).has_value(); };
    if (!(plan.*choice) && llvm::none_of(otherPlans, isOffered))
      otherPlans.emplace_back(promise, plan).second.*choice = value;
  }

  /// Gives a function with a body the attributes of the target and of the kernel's floating-point environment.
  void retarget(llvm::Function& function) const;

  const TargetInfo& target() const { return generator.target(); }
  const LaunchFacts& facts() const { return job.specialization.facts; }
  /// Until bind-launch.
  llvm::Function& kernel() const { return *module.getFunction(job.kernel.name); }
  /// From bind-launch until cut.
  llvm::Function& item() const { return *module.getFunction(itemFunctionName); }
  /// Whether stores of whole cache lines may go straight to memory.
  bool mayStreamStores() const { return facts().outgrowsCaches && facts().disjointBuffers; }
  bool streamsStores() const { return mayStreamStores() && target().streamingStores; }
};

llvm::SmallVector<llvm::Function*> functionsWith(llvm::Module& module, llvm::StringRef attribute);

}  // namespace weft::compiler
