#include "compiler/pipeline/forms.h"

#include <set>

#include <llvm/IR/InstIterator.h>

#include "compiler/ir/attribute_records.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/canonical_form.h"
#include "compiler/ir/primitives.h"
#include "compiler/kernel/emitted.h"
#include "compiler/kernel/version.h"
#include "compiler/regions/private_arrays.h"

namespace weft::compiler {
using namespace llvm;
namespace {

/// Gives what is wrong with a function, or nothing.
using Rule = StringRef (*)(Function&);

StringRef hasContext(Function& function) {
  return function.isDeclaration() || function.arg_size() < indexOf(Context::Count) ? "it is no work-item function" : "";
}

StringRef hasNoBarrier(Function& function) { return any_of(function, hasBarrier) ? "it has a barrier" : ""; }

StringRef hasPlan(Function& function) {
  if (!function.hasFnAttribute(widthAttribute)) return "it has no plan";
  const auto [dimension, width, rowDimension, rows] = readRecord<LaneGrid>(function.getAttributes().getFnAttrs());
  const unsigned generalWidth = readRecord<RegionPlan>(function.getAttributes().getFnAttrs()).generalWidth;
  const bool fits = std::max(dimension, rowDimension) < dimensionCount && dimension != rowDimension &&
                    isPowerOf2_32(width) && width <= maxVectorWidth &&
                    (generalWidth == 0 || width % generalWidth == 0) && isPowerOf2_32(rows) && rows <= maxRows;
  return fits ? "" : "its lane grid is out of range";
}

StringRef isNoVersion(Function& function) {
  return function.hasFnAttribute(versionAttribute) ? "it is a version already" : "";
}

StringRef isInlined(Function& function) {
  const auto shouldBeInlined = [](const Instruction& each) {
    const Function* callee = definedCalleeOf(each);
    return callee && !isSubroutine(*callee) && !isLibraryCall(*callee);
  };
  return any_of(instructions(function), shouldBeInlined) ? "its calls are not inlined" : "";
}

StringRef isLinear(Function& function) {
  if (!function.hasFnAttribute(linearAttribute)) return "it is not linearized";
  return any_of(privateArraysOf(function), [](const AllocaInst* each) { return !each->use_empty(); })
             ? "its private arrays are not laid out"
             : "";
}

StringRef callsVersions(Function& function) {
  const auto callsOriginal = [](const Instruction& each) {
    return subroutineCalledBy(each) && !callsSubroutineWith(each, versionAttribute);
  };
  return any_of(instructions(function), callsOriginal) ? "its calls are not specialized" : "";
}

Error checkEach(ArrayRef<Function*> functions, StringRef kind, ArrayRef<Rule> rules) {
  if (functions.empty()) return createStringError("there is no " + kind);
  for (Function* function : functions)
    for (const Rule rule : rules)
      if (const StringRef flaw = rule(*function); !flaw.empty())
        return createStringError("the " + kind + " " + function->getName() + " does not fit: " + flaw);
  return Error::success();
}

Error checkDefined(const Module& module, StringRef name) {
  const Function* function = module.getFunction(name);
  return function && !function->isDeclaration() ? Error::success()
                                                : createStringError("there is no function named " + name);
}

/// The regions are numbered without gaps, and the shared variables name only what exists.
Error checkReferences(Module& module) {
  std::set<unsigned> regions;
  for (const Function* version : functionsWith(module, versionAttribute))
    if (version->hasFnAttribute(regionAttribute)) regions.insert(regionNumberOf(*version));
  if (regions.empty() || *regions.rbegin() >= regions.size()) return createStringError("a region is missing");
  for (const GlobalVariable& variable : module.globals())
    if ((variable.hasAttribute(nextRegionAttribute) && !regions.contains(nextRegionOf(variable))) ||
        (variable.hasAttribute(snapshotAttribute) && !originalOf(variable)))
      return createStringError(variable.getName() + " refers to something that does not exist");
  return Error::success();
}

}  // namespace

Error checkForm(Compilation& compilation, Form form) {
  Module& module = compilation.module;
  if (form < Form::InLoops && module.getFunction(groupFunctionName))
    return createStringError("the work-item loops are there already");
  switch (form) {
    case Form::Program:
      return Error::success();
    case Form::Kernel:
      return checkDefined(module, compilation.job.kernel.name);
    case Form::Inlined:
      if (Error error = checkForm(compilation, Form::Kernel)) return error;
      return checkEach(&compilation.kernel(), "kernel", isInlined);
    case Form::Item:
      if (Error error = checkDefined(module, itemFunctionName)) return error;
      return checkEach(&compilation.item(), "function", hasContext);
    case Form::CanonicalItem:
      if (Error error = checkForm(compilation, Form::Item)) return error;
      return checkEach(subroutinesFirst(compilation.item()), "function", flawInCanonicalForm);
    case Form::Regions:
      return checkEach(functionsWith(module, regionAttribute), "region",
                       {hasContext, isNoVersion, flawInCanonicalForm, hasNoBarrier});
    case Form::Planned:
      if (Error error = checkForm(compilation, Form::Regions)) return error;
      return checkEach(functionsWith(module, regionAttribute), "region", hasPlan);
    case Form::Versions:
      return checkEach(functionsWith(module, versionAttribute), "version", {hasContext, hasPlan, flawInCanonicalForm});
    case Form::Linear:
      return checkEach(functionsWith(module, versionAttribute), "version", {hasContext, hasPlan, isLinear});
    case Form::InLoops:
      if (Error error = checkDefined(module, groupFunctionName)) return error;
      [[fallthrough]];
    case Form::Specialized:
      if (Error error = checkReferences(module)) return error;
      return checkEach(functionsWith(module, versionAttribute), "version",
                       {hasContext, hasPlan, isLinear, callsVersions});
    case Form::Wide:
      if (!functionsWith(module, versionAttribute).empty()) return createStringError("a version is not widened");
      return checkDefined(module, groupFunctionName);
  }
}

}  // namespace weft::compiler
