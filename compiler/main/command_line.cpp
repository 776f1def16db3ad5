#include "compiler/main/command_line.h"

#include <algorithm>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/TargetParser/AArch64TargetParser.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include "compiler/frontend/options.h"
#include "weft/fields.h"
#include "weft/plan.h"
#include "weft/quoted_word.h"
#include "weft/target.h"

namespace weft::compiler {
namespace {

using Text = llvm::StringRef;

template <auto Member>
bool setFlag(Text, CommandLine& line) {
  return line.*Member = true;
}

template <auto Member>
bool setMode(Text, CommandLine& line) {
  return line.mode.*Member = true;
}

template <auto Member>
bool setText(Text value, CommandLine& line) {
  line.*Member = value;
  return !value.empty();
}

bool setLocalSize(Text value, CommandLine& line) {
  for (uint32_t& size : line.specialization.facts.localSize) {
    const auto [first, rest] = value.split(',');
    size = 1;
    if (!first.empty() && (!llvm::to_integer(first, size) || size == 0 || size > maxWorkGroupSize)) return false;
    value = rest;
  }
  return value.empty();
}

/// Calls `visit(name, flag)` for each fact. A fact is named after its member: `small-ids` is smallIds.
void forEachFact(auto& specialization, auto visit) {
  const auto visitIfFlag = [&]<class Member>(const Field<LaunchFacts, Member>& field) {
    if constexpr (std::same_as<Member, bool>)
      visit(llvm::join(llvm::split(llvm::convertToSnakeFromCamelCase(field.name), '_'), "-"),
            specialization.facts.*field.member);
  };
  std::apply([&](const auto&... fields) { (visitIfFlag(fields), ...); }, Fields<LaunchFacts>::list);
  visit("draft", specialization.draft);
}

bool setFact(Text name, Specialization& specialization) {
  bool found = false;
  forEachFact(specialization, [&](Text each, bool& flag) {
    if (each == name) found = flag = true;
  });
  return found;
}

bool setFacts(Text value, CommandLine& line) {
  return llvm::all_of(llvm::split(value, ','), [&](Text name) { return setFact(name, line.specialization); });
}

bool setLongDimensions(Text value, CommandLine& line) {
  return llvm::to_integer(value, line.specialization.facts.longDimensions);
}

bool setStage(Text value, CommandLine& line) {
  line.startAt = line.printAfter = value;
  return !value.empty();
}

/// Appends the pair that `value` gives as KEY=BITS.
bool addPair(Text value, auto& pairs) {
  const auto [keyText, bitsText] = value.split('=');
  auto& [key, bits] = pairs.emplace_back();
  return llvm::to_integer(keyText, key) && llvm::to_integer(bitsText, bits);
}

bool addArgument(Text value, CommandLine& line) { return addPair(value, line.specialization.arguments); }
bool addConstant(Text value, CommandLine& line) { return addPair(value, line.constants); }

bool setCpu(Text value, CommandLine& line) {
  const bool isX86 = llvm::X86::parseArchX86(value, /*Only64Bit=*/true) != llvm::X86::CK_None;
  line.target.triple = isX86 ? "x86_64-pc-linux-gnu" : "aarch64-unknown-linux-gnu";
  line.target.cpu = value;
  line.target.features = isX86 ? "" : armFeatures(value, allArmCapabilities);
  return isX86 || llvm::AArch64::parseCpu(value);
}

bool setWidth(Text value, CommandLine& line) {
  uint32_t& width = line.target.vectorWidth;
  return llvm::to_integer(value, width) && llvm::isPowerOf2_32(width) && width <= maxVectorWidth;
}

bool setPlan(Text value, CommandLine& line) {
  line.specialization.plan = value;
  return !value.empty() && Plan::parse(value);
}

bool setChecks(Text value, CommandLine& line) {
  const std::optional<Checks> checks = Checks::parse(value);
  line.mode.checks = checks.value_or(Checks());
  return checks.has_value();
}

bool setFeatures(Text value, CommandLine& line) {
  for (Text name : llvm::split(value, ',')) line.language.features.emplace_back(name);
  return !value.empty();
}

struct Flag {
  Text form;  ///< The name, and after `=` what its value is.
  bool (*apply)(Text value, CommandLine&);
  Text meaning;
};

constexpr Flag flags[] = {
    {"--kernel=NAME", setText<&CommandLine::kernel>, "compile only this kernel"},
    {"--local-size=X,Y,Z", setLocalSize, "the size of every work-group"},
    {"--facts=LIST", setFacts,
     "any of small-ids, zero-offset, small-buffers, disjoint-buffers, outgrows-caches, whole-tiles, fusible-groups, "
     "draft"},
    {"--long-dimensions=MASK", setLongDimensions, "bit d: groups are long enough along d to fill a vector"},
    {"--argument=INDEX=BITS", addArgument, "the value of a scalar argument"},
    {"--cpu=NAME", setCpu, "LLVM's name of an x86-64 or AArch64 CPU, in place of this machine's"},
    {"--width=LANES", setWidth, "a power of two up to 64"},
    {"--plan=LIST", setPlan, "choices in place of the cost model's, such as x32y2 or 1:y16,no-gathers"},
    {"--zero-private", setMode<&CodeMode::zeroesPrivateMemory>, "as in a context that initializes private memory"},
    {"--stoppable", setMode<&CodeMode::stoppable>, "as in a context that can be terminated"},
    {"--warps", setMode<&CodeMode::runsWarps>, "as on a device that calls itself a GPU"},
    {"--check=LIST", setChecks, "add checks: any of bounds, races, uninitialized, api, or all"},
    {"--features=LIST", setFeatures, "the extensions and features, in place of all that Clang knows"},
    {"--directory=FOLDER", setText<&CommandLine::directory>, "the application's working directory, for includes"},
    {"--constant=ID=BITS", addConstant, "the value of a SPIR-V specialization constant"},
    {"--print-after=STAGE", setText<&CommandLine::printAfter>, "print the IR after this stage"},
    {"--print-before=STAGE", setText<&CommandLine::printBefore>, "print the IR that this stage is given"},
    {"--start-at=STAGE", setText<&CommandLine::startAt>, "take a .ll file as the input of this stage"},
    {"--stage=STAGE", setStage, "run only this stage on a .ll file, and print the IR"},
    {"--report", setFlag<&CommandLine::report>, "rank each kernel's lines by cost, and say how it is vectorized"},
    {"--manifest", setFlag<&CommandLine::manifest>, "print what the driver knows of each kernel"},
    {"--binary=FILE", setText<&CommandLine::binaryPath>, "write a binary for clCreateProgramWithBinary"},
    {"--compile-only", setFlag<&CommandLine::compileOnly>, "make an object for clLinkProgram"},
    {"--verify", setFlag<&CommandLine::verify>, "check the IR before and after each stage"},
    {"--list-stages", setFlag<&CommandLine::listStages>, "print the names of the stages"},
    {"--version", setFlag<&CommandLine::version>, "print the version of Weft"},
    {"--help", setFlag<&CommandLine::help>, "print this text"},
};

llvm::Error applyFlag(Text word, CommandLine& line) {
  const auto [name, value] = word.split('=');
  const Flag* flag = std::ranges::find(flags, name, [](const Flag& each) { return each.form.split('=').first; });
  if (flag == std::end(flags)) return llvm::createStringError("unknown option '" + word + "'");
  if (flag->form.contains('=') != word.contains('=') || !flag->apply(value, line))
    return llvm::createStringError("'" + word + "' does not fit " + flag->form + ": " + flag->meaning);
  return llvm::Error::success();
}

}  // namespace

llvm::Expected<CommandLine> parseCommandLine(llvm::ArrayRef<Text> given) {
  llvm::BumpPtrAllocator memory;
  const std::vector<std::string> terminated(given.begin(), given.end());
  llvm::SmallVector<const char*> words;
  for (const std::string& word : terminated) words.push_back(word.c_str());
  // An option string is split by the same rules, so a response file can hold one as it is.
  llvm::cl::ExpansionContext expansion(memory, llvm::cl::TokenizeWindowsCommandLine);
  if (llvm::Error error = expansion.setRelativeNames(true).expandResponseFiles(words)) return error;

  CommandLine line{.target = chooseTarget("", 0)};
  bool isValue = false;
  for (Text word : words) {
    if (isValue || (word.starts_with("-") && !word.starts_with("--"))) {
      line.buildOptions += quotedWord(word);
      isValue = !isValue && takesValue(word);
    } else if (!word.starts_with("--")) {
      line.files.emplace_back(word);
    } else if (llvm::Error error = applyFlag(word, line)) {
      return error;
    }
  }
  return line;
}

std::string flagsOf(const KernelJob& job) {
  const LaunchFacts& facts = job.specialization.facts;
  std::string text = quotedWord("--kernel=" + job.kernel.name);
  text.back() = '\n';
  const auto add = [&](bool applies, const llvm::Twine& flag) { text += applies ? flag.str() + "\n" : ""; };
  std::vector<std::string> names;
  forEachFact(job.specialization, [&](Text name, bool flag) {
    if (flag) names.emplace_back(name);
  });
  const auto [x, y, z] = facts.localSize;
  add(x != 0, llvm::formatv("--local-size={0},{1},{2}", x, y, z));
  add(!names.empty(), "--facts=" + llvm::join(names, ","));
  add(facts.longDimensions != 0, "--long-dimensions=" + llvm::Twine(unsigned{facts.longDimensions}));
  for (const auto& [index, bits] : job.specialization.arguments)
    add(true, llvm::formatv("--argument={0}={1}", index, bits));
  add(!job.specialization.plan.empty(), "--plan=" + job.specialization.plan);
  add(job.target.cpu != llvm::sys::getHostCPUName(), "--cpu=" + job.target.cpu);
  add(job.target.vectorWidth != 0, "--width=" + llvm::Twine(job.target.vectorWidth));
  add(job.mode.zeroesPrivateMemory, "--zero-private");
  add(job.mode.stoppable, "--stoppable");
  add(job.mode.runsWarps, "--warps");
  const auto [bounds, races, uninitialized, api] = job.mode.checks;
  add(job.mode.checks.any(), llvm::formatv("--check=none{0}{1}{2}{3}", bounds ? ",bounds" : "", races ? ",races" : "",
                                           uninitialized ? ",uninitialized" : "", api ? ",api" : ""));
  return text;
}

void printUsage(llvm::raw_ostream& stream) {
  stream << "Usage: weftc FILE... [OpenCL build options] [FLAG...]\n\n"
            "Builds a program from OpenCL C, SPIR-V or program binaries, or takes one .ll file as it is,\n"
            "and prints the assembly of its kernels. A word @FILE stands for the words in that file.\n\nOptions:\n";
  for (const Flag& flag : flags) stream << llvm::formatv("  {0,-23}  {1}\n", flag.form, flag.meaning);
}

}  // namespace weft::compiler
