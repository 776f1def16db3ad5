#include "compiler/widening/widen.h"

#include "compiler/ir/attribute_records.h"
#include "compiler/ir/calls.h"
#include "compiler/ir/source_lines.h"
#include "compiler/ir/source_place.h"
#include "compiler/kernel/emitted.h"
#include "compiler/target/budgets.h"
#include "compiler/widening/wide_values.h"
#include "compiler/widening/widener.h"

namespace weft::compiler {
using namespace llvm;
namespace {

Function& declareWideCallee(Compilation& compilation, const Version& version) {
  Function& scalar = version.function;
  const unsigned width = version.grid.width;
  SmallVector<Type*> types(scalar.getFunctionType()->params().take_front(indexOf(Context::Active)));
  types.push_back(wideTypeOf(Type::getInt1Ty(scalar.getContext()), width));
  for (auto [parameter, shape] : zip_equal(drop_begin(scalar.args(), indexOf(Context::Count)), version.axis.parameters))
    for (Type* type : Widener::formTypes(parameter.getType(), shape, width))
      if (type) types.push_back(type);
  Type* result = scalar.getReturnType();
  if (width > 1 && !result->isVoidTy()) result = wideTypeOf(result, width);
  Function& wide = declareEmitted(compilation, result, types, scalar.getName() + ".wide");
  for (const unsigned index : seq(indexOf(Context::Active))) copyParameter(*scalar.getArg(index), *wide.getArg(index));
  return wide;
}

void replaceCall(Compilation& compilation, const Version& version, const WideCallees& callees, CallInst& call) {
  const auto emit = [&](IRBuilderBase& builder, ArrayRef<Value*> arguments) {
    Widener(compilation, version, callees, builder).emitRegion(arguments);
  };
  const Values arguments(call.args());
  splitAndEmit(call, [&](IRBuilderBase& builder) {
    if (version.function.getInstructionCount() <= budget::inlineVersion) return emit(builder, arguments);
    emitOutOfLine(compilation, builder, version.function, arguments, version.function.getName() + ".wide", emit);
  });
  call.eraseFromParent();
}

void reportHeading(raw_ostream& report, const Version& version) {
  const Function& function = version.function;
  const LaneGrid& grid = version.grid;
  const auto plan = readRecord<RegionPlan>(function.getAttributes().getFnAttrs());
  if (version.role == calleeRole) {
    report << "function " << function.getName().rsplit(".x").first << '\n';
  } else if (version.role == interiorRole || !plan.hasInterior) {
    const StringRef obstacle = function.getFnAttribute(obstacleAttribute).getValueAsString();
    report << "region " << regionNumberOf(function) << (plan.runsOnce ? ": runs once for the group" : "")
           << (obstacle.empty() ? "" : ": not vectorized, since ") << obstacle << '\n';
    if (const std::string lines = describeLines(function); !lines.empty()) report << "  from " << lines << '\n';
  }
  report << "  " << version.role << ": " << grid.width << " lanes along " << "xyz"[grid.dimension] << ", " << grid.rows
         << " along " << "xyz"[grid.rowDimension] << '\n';
}

}  // namespace

void widenVersions(Compilation& compilation) {
  const SmallVector<Function*> functions = functionsWith(compilation.module, versionAttribute);
  WideCallees callees;
  for (Function* function : functions)
    if (const Version version = Version::of(*function); version.role == calleeRole)
      callees[function] = &declareWideCallee(compilation, version);

  for (Function* function : functions) {
    const Version version = Version::of(*function);
    if (compilation.report) reportHeading(*compilation.report, version);
    if (Function* wide = callees.lookup(function)) {
      IRBuilder<> builder(&wide->getEntryBlock());
      builder.CreateRet(Widener(compilation, version, callees, builder).emitSubroutine(*wide));
    } else {
      for (User* call : make_early_inc_range(function->users()))
        replaceCall(compilation, version, callees, *cast<CallInst>(call));
    }
  }
  eraseTogether(functions);
  for_each(emittedFunctions(compilation.module), adoptSourceLines);
}

}  // namespace weft::compiler
