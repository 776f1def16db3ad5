// Runs random kernels on the driver, and compares their results with those of an interpreter.
//
// A kernel is launched twice, on buffers that touch a guard page. It fails if a result differs, if memory next to a
// buffer changes, if the process crashes or hangs, or if the driver logs an error. An unknown name in --with prints the
// features that kernels can draw. Some count on what only Weft promises, so another driver needs
// --without=returns-before-barriers,out-of-range-casts,warps,images.
//
// --spirv=2,0 needs the layer of benchmarks/through_spirv/, and leaves out the kernels that its producer gets wrong.
//
// No work-item waits for another, so the kernels check the values of volatile accesses, and not that each is made. They
// have no block reads or writes either.
#include <algorithm>
#include <iostream>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

#include "tests/random_kernels/generator/generator.h"
#include "tests/random_kernels/generator/mutations.h"
#include "tests/random_kernels/runner/configuration.h"
#include "tests/random_kernels/runner/findings.h"
#include "tests/random_kernels/runner/shrinker.h"
#include "tests/random_kernels/tree/random.h"
#include "tests/support/environment.h"

namespace weft::fuzz {
namespace {

namespace cl = llvm::cl;

// NOLINTBEGIN(bugprone-throwing-static-initialization): LLVM's options are static objects.
cl::OptionCategory category("Options");
cl::opt<uint64_t> firstSeed("seed", cl::desc("The seed of the first kernel"), cl::init(1), cl::cat(category));
cl::opt<unsigned> count("count", cl::desc("The number of kernels"), cl::init(1), cl::cat(category));
cl::opt<unsigned> draws("configurations", cl::desc("How many pairs of a CPU and a width each kernel draws"),
                        cl::init(2), cl::cat(category));
cl::opt<bool> runsAll("all", cl::desc("Run each kernel for every CPU and width"), cl::cat(category));
cl::list<std::string> cpus("cpu", cl::desc("Values of WEFT_CPU to use, or default"), cl::CommaSeparated,
                           cl::cat(category));
cl::list<std::string> widths("width", cl::desc("Values of WEFT_VECTOR_WIDTH, plans with + for a comma, or default"),
                             cl::CommaSeparated, cl::cat(category));
cl::opt<unsigned> gpuPercent("gpu", cl::desc("The percentage of the kernels for which the device calls itself a GPU"),
                             cl::init(15), cl::cat(category));
cl::list<std::string> spirvLevels("spirv", cl::desc("Go through SPIR-V, made at these optimization levels"),
                                  cl::CommaSeparated, cl::cat(category));
cl::list<std::string> without("without", cl::desc("Features to leave out"), cl::CommaSeparated, cl::cat(category));
cl::list<std::string> with("with", cl::desc("Features that every kernel draws"), cl::CommaSeparated, cl::cat(category));
cl::opt<bool> checks("check", cl::desc("Run under WEFT_CHECK=all, and judge the findings too"), cl::cat(category));
cl::opt<bool> mutates("mutate", cl::desc("With --check: remove a barrier or shift an index in each kernel"),
                      cl::cat(category));
cl::opt<std::string> due("due", cl::desc("With --mutate: only mutants for which this kind of finding will do"),
                         cl::cat(category));
cl::opt<bool> shrinks("shrink", cl::desc("Simplify each failing kernel before printing it"), cl::cat(category));
cl::opt<bool> isBrief("brief", cl::desc("Do not print the source of failing kernels"), cl::cat(category));
cl::opt<bool> onlyPrints("print", cl::desc("Print the kernels instead of running them"), cl::cat(category));
cl::opt<unsigned> timeout("timeout", cl::desc("The seconds after which a kernel counts as hung"), cl::init(120),
                          cl::cat(category));
// NOLINTEND(bugprone-throwing-static-initialization)

/// Kernels that share a configuration share a process, as far as they are in one batch.
constexpr unsigned batchSize = 500;

Features featuresNamed(const cl::list<std::string>& names) {
  Features named;
  for (const std::string& name : names) {
    const auto* feature = std::ranges::find(featureTable, name, &FeatureInfo::name);
    if (feature == featureTable.end()) {
      std::string message = "--" + names.ArgStr.str() + " takes some of:";
      for (const FeatureInfo& each : featureTable) message.append(" ").append(each.name);
      throw std::runtime_error(message);
    }
    named.set(feature - featureTable.begin());
  }
  return named;
}

/// A kernel's few configurations differ in width, and take the CPUs and the levels of SPIR-V in turn.
std::vector<Configuration> configurationsFor(const Program& program) {
  const std::vector<std::string> cpuChoices = cpus.empty() ? runnableCpus() : std::vector(cpus.begin(), cpus.end());
  Random random(~program.seed);
  std::vector<std::string> widthChoices =
      widths.empty() ? drawWidths(random) : std::vector(widths.begin(), widths.end());
  for (size_t left = widthChoices.size(); left > 1; left--)
    std::swap(widthChoices[left - 1], widthChoices[random.below(left)]);
  if (const auto specialized = std::ranges::find(widthChoices, "specialized");
      program.hasHotArguments && specialized != widthChoices.end())
    std::iter_swap(widthChoices.begin(), specialized);

  std::vector<Configuration> chosen;
  const bool isGpu = random.percent(static_cast<int>(gpuPercent)) || program.usesWarps;
  const size_t firstCpu = random.below(std::ssize(cpuChoices));
  for (size_t round = 0; round < cpuChoices.size(); round++)
    for (size_t width = 0; width < widthChoices.size(); width++)
      chosen.push_back({.cpu = cpuChoices[(firstCpu + round + width) % cpuChoices.size()],
                        .width = widthChoices[width],
                        .isGpu = isGpu,
                        .isChecked = checks});
  if (!runsAll) chosen.resize(std::min<size_t>(draws, chosen.size()));
  for (size_t index = 0; index < chosen.size() && !spirvLevels.empty(); index++)
    chosen[index].spirvLevel = spirvLevels[index % spirvLevels.size()];
  return chosen;
}

/// The start of a verdict, which tells a wrong result from a crash or a failed build.
std::string kindOf(const std::string& verdict) { return verdict.substr(0, verdict.find_first_of(":\n")); }

void report(Case failing, const Configuration& configuration, std::string verdict) {
  std::cout << "FAILED --seed=" << failing.program.seed << " --cpu=" << configuration.cpu
            << " --width=" << configuration.width << " --gpu=" << (configuration.isGpu ? 100 : 0);
  if (!configuration.spirvLevel.empty()) std::cout << " --spirv=" << configuration.spirvLevel;
  std::cout << (checks ? " --check" : "") << (mutates ? " --mutate" : "");
  if (!due.empty()) std::cout << " --due=" << due;
  for (const std::string& feature : with) std::cout << " --with=" << feature;
  for (const std::string& feature : without) std::cout << " --without=" << feature;
  std::cout << '\n' << std::flush;
  if (shrinks)
    failing = shrink(std::move(failing), [&](const Case& candidate) {
      const std::string outcome = runUnder(configuration, std::array{&candidate}, timeout).front();
      if (kindOf(outcome) != kindOf(verdict)) return false;
      verdict = outcome;
      return true;
    });
  std::cout << verdict << '\n' << (isBrief ? "" : describe(failing) + '\n') << std::flush;
}

Fault faultNamed(const std::string& kind) {
  const auto* found = std::ranges::find(findingKinds, kind);
  if (found == findingKinds.end())
    throw std::runtime_error("--due takes one of: " + llvm::join(findingKinds.begin(), findingKinds.end(), " "));
  return static_cast<Fault>(found - findingKinds.begin());
}

/// Most changes do no harm or leave a buffer. So an outcome is drawn first, and another is taken only if none has it.
std::optional<Case> mutantOf(const Case& original) {
  using enum Fault;
  constexpr int mostAttempts = 24;
  Random random(original.program.seed, 1);
  const auto drawn = random.oneOf<std::set<Fault>>(
      {{}, {Race}, {Race}, {Race}, {StrayIndex}, {UnwrittenRead}, {UnwrittenRead}, {MissedBarrier}});
  const auto isWanted = [&](const std::set<Fault>& faults) {
    return due.empty() ? faults == drawn : faults.contains(faultNamed(due));
  };
  std::optional<Case> first;
  for (int attempt = 0; attempt < mostAttempts; attempt++) {
    Program program = original.program;
    if (!mutate(program, random)) continue;
    std::optional<Case> mutant = caseOfMutant(std::move(program), original.expected.buffers);
    if (mutant && isWanted(mutant->faults)) return mutant;
    if (!first && due.empty()) first = std::move(mutant);
  }
  return first;
}

struct Tally {
  size_t counted() const { return passed + failed; }
  size_t passed = 0, failed = 0, untranslated = 0;
  std::map<std::set<Fault>, size_t> mutants;  ///< By the findings of which one is due.
};

/// A kernel that fails, or that the producer of SPIR-V cannot translate, is not run again.
void runBatch(const std::vector<Case>& cases, Tally& tally) {
  std::map<Configuration, std::vector<const Case*>> plan;
  for (const Case& tested : cases)
    for (const Configuration& configuration : configurationsFor(tested.program)) plan[configuration].push_back(&tested);

  std::set<const Case*> dropped;
  for (auto& [configuration, planned] : plan) {
    std::erase_if(planned, [&](const Case* tested) { return dropped.contains(tested); });
    const std::vector<std::string> verdicts = runUnder(configuration, planned, timeout);
    for (size_t index = 0; index < planned.size(); index++) {
      if (verdicts[index].empty()) continue;
      dropped.insert(planned[index]);
      const bool isUntranslated =
          !spirvLevels.empty() && verdicts[index].find("CL_COMPILER_NOT_AVAILABLE") != std::string::npos;
      (isUntranslated ? tally.untranslated : tally.failed)++;
      if (!isUntranslated) report(*planned[index], configuration, verdicts[index]);
    }
  }
  for (const Case& tested : cases)
    if (!tested.faults.empty()) tally.mutants[tested.faults]++;
  tally.passed += cases.size() - dropped.size();
}

int run() {
  const Features wanted = featuresNamed(with);
  Features allowed = ~featuresNamed(without);
  // A producer of SPIR-V folds such casts in its own way.
  if (!spirvLevels.empty()) allowed.reset(static_cast<size_t>(Feature::OutOfRangeCasts));
  if (mutates && !checks) throw std::runtime_error("--mutate needs --check, without which a mutant may do anything");
  // With these, a kernel has findings before it is changed, or only some work-items reach the change.
  for (const Feature feature : {Feature::ReturnsBeforeBarriers, Feature::Warps, Feature::Locks})
    if (mutates) allowed.reset(static_cast<size_t>(feature));
  uint64_t seed = firstSeed;
  const auto nextCase = [&] {
    while (true) {
      Case original = caseOf(generate(seed++, allowed, wanted)).value();
      if (!mutates) return original;
      if (std::optional<Case> mutant = mutantOf(original)) return std::move(*mutant);
    }
  };
  if (onlyPrints) {
    for (unsigned left = count; left > 0; left--) {
      const Case next = nextCase();
      std::cout << "// Seed " << next.program.seed << '\n' << describe(next) << '\n';
    }
    return 0;
  }
  Tally tally;
  while (tally.counted() < count) {
    std::vector<Case> cases(std::min<size_t>(batchSize, count - tally.counted()));
    std::ranges::generate(cases, nextCase);
    runBatch(cases, tally);
    std::cout << tally.passed << " of " << tally.counted() << " kernels pass, from seed " << firstSeed << " to "
              << seed - 1;
    for (const auto& [faults, mutants] : tally.mutants) std::cout << "; " << kindsOf(faults) << ": " << mutants;
    if (!spirvLevels.empty()) std::cout << "; the producer cannot translate " << tally.untranslated << " more";
    std::cout << '\n' << std::flush;
    if (tally.untranslated > 20 * (tally.counted() + 1))
      throw std::runtime_error("hardly a kernel is translated: are clang-15 and llvm-spirv-15 installed?");
  }
  return tally.failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace weft::fuzz

int main(int argc, char** argv) {
  weft::test::useBuiltDriverByDefault();
  llvm::cl::HideUnrelatedOptions(weft::fuzz::category);
  llvm::cl::ParseCommandLineOptions(argc, argv, "Checks the driver's results for random kernels.\n");
  try {
    return weft::fuzz::run();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
