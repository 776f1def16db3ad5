#include "compiler/pipeline/compile_kernel.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/TimeProfiler.h>

#include "compiler/abi/stack_meter.h"
#include "compiler/debugging/debugging.h"
#include "compiler/debugging/describe_code.h"
#include "compiler/pipeline/stages.h"
#include "compiler/target/budgets.h"
#include "compiler/target/estimates.h"

namespace weft::compiler {
using namespace llvm;
namespace {

Error verify(const Module& module, StringRef stage) {
  std::string problems;
  raw_string_ostream stream(problems);
  if (!verifyModule(module, &stream)) return Error::success();
  return createStringError("the IR is invalid after the stage " + stage + ": " + problems);
}

Error checkInput(Compilation& compilation, const Stage& stage) {
  Error error = checkForm(compilation, stage.needs);
  return error ? createStringError("the stage " + stage.name + " cannot start: " + toString(std::move(error)))
               : Error::success();
}

Plan planOf(const KernelJob& job) { return Plan::parse(job.specialization.plan).value_or(Plan()); }

void listOtherPlans(Compilation& compilation) {
  if (compilation.effort != Effort::Full || compilation.job.target.vectorWidth != 0) return;
  std::ranges::sort(compilation.otherPlans, std::greater(), &std::pair<double, Plan>::first);
  std::vector<std::string>& texts = compilation.info.otherPlans;
  for (const auto& [promise, plan] : ArrayRef(compilation.otherPlans).take_front(budget::otherPlans))
    if (promise >= estimate::leastPromise) texts.push_back(plan.text());
  if (compilation.report && !texts.empty()) *compilation.report << "other plans: " << join(texts, " ") << '\n';
}

Expected<CodeInfo> run(Module& module, const KernelJob& job, const CodeGenerator& generator, StageRange range,
                       raw_ostream* report) {
  Optimizer optimizer(generator.backEnd());
  Compilation compilation{Decisions::of(module, job), module, job, generator, optimizer, report, planOf(job)};
  if (report) *report << "kernel " << job.kernel.name << '\n';
  const bool resumes = range.begin > 0;
  if (Error error = resumes ? module.materializeAll() : Error::success()) return error;
  const bool checks = job.verifyEachStage || resumes;
  for (const Stage& stage : stages().slice(range.begin, range.end - range.begin)) {
    if (module.getModuleFlag(fiberCodeFlag)) break;
    if (compilation.effort < stage.leastEffort) continue;
    const TimeTraceScope scope(stage.name);
    if (Error error = checks ? checkInput(compilation, stage) : Error::success()) return error;
    if (Error error = stage.run(compilation)) return error;
    if (Error error = checks ? verify(module, stage.name) : Error::success()) return error;
  }
  if (range.end < stages().size()) compilation.record(module);
  listOtherPlans(compilation);
  return std::move(compilation.info);
}

auto generatorFor(const KernelJob& job) { return CodeGenerator::create(job.target, planOf(job), job.kernel.optimize); }

}  // namespace

Expected<KernelCode> compileKernel(Module& module, const KernelJob& job) {
  auto generator = generatorFor(job);
  if (!generator) return generator.takeError();
  auto info = run(module, job, **generator, {0, stages().size()}, nullptr);
  if (!info) return info.takeError();
  const bool hasLines = !module.debug_compile_units().empty() || isForDebugger(module);
  DebugInfo debug = hasLines ? prepareDebugInfo(module, job.kernel.name) : DebugInfo();
  const StackMeter meter(module, *info);
  auto object = (*generator)->emit(module, CodeGenerator::Output::Object);
  if (!object) return object.takeError();
  if (Error error = hasLines ? completeDebugInfo(*object, debug, *info) : Error::success()) return error;
  return KernelCode{std::move(*object), std::move(*info), std::move(debug)};
}

std::vector<StringRef> kernelStages() {
  const auto names = map_range(stages(), [](const Stage& stage) { return stage.name; });
  return {names.begin(), names.end()};
}

Error runStages(Module& module, const KernelJob& job, StageRange range, raw_ostream* report) {
  auto generator = generatorFor(job);
  return generator ? run(module, job, **generator, range, report).takeError() : generator.takeError();
}

Expected<std::string> assemblyOf(Module& module, const KernelJob& job) {
  auto generator = generatorFor(job);
  if (!generator) return generator.takeError();
  return (*generator)->emit(module, CodeGenerator::Output::Assembly);
}

}  // namespace weft::compiler
