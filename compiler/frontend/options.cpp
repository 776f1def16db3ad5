#include "compiler/frontend/options.h"

#include <algorithm>

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace weft::compiler {
namespace {

constexpr Standard standards[] = {
    {"CL1.0", "CL1.0", 100},
    {"CL1.1", "CL1.1", 110},
    {"CL1.2", "CL1.2", 120},
    {"CL2.0", "CL2.0", 200},
    {"CL3.0", "CL3.0", 300},
    {"CL3.1", "CL3.0", 310},
    {"CLC++", "CLC++1.0", 200, true},
    {"CLC++1.0", "CLC++1.0", 200, true},
    {"CLC++2021", "CLC++2021", 300, true},
};

struct Switch {
  llvm::StringRef name;
  bool BuildOptions::* setting;  ///< Null if it asks for what Weft always does, or allows what Weft never does.
  bool alsoForLinking = false;
};

constexpr Switch switches[] = {
    {"-cl-single-precision-constant", &BuildOptions::singlePrecisionConstants},
    {"-cl-strict-aliasing", &BuildOptions::strictAliasing},
    {"-cl-uniform-work-group-size", &BuildOptions::uniformGroups},
    {"-cl-opt-disable", &BuildOptions::disableOptimization},
    {"-cl-mad-enable", &BuildOptions::madEnable},
    {"-cl-finite-math-only", &BuildOptions::finiteMath, true},
    {"-cl-unsafe-math-optimizations", &BuildOptions::unsafeMath, true},
    {"-cl-fast-relaxed-math", &BuildOptions::fastRelaxedMath, true},
    {"-g", &BuildOptions::forDebugger},
    {"-weft-source-lines", &BuildOptions::debugLines},
    {"-cl-denorms-are-zero", &BuildOptions::flushDenormals, true},
    {"-cl-no-signed-zeros", nullptr, true},
    {"-cl-no-signed-zeroes", nullptr, true},  // As older specifications spell it for the linker.
    {"-cl-no-subgroup-ifp", nullptr, true},
    {"-cl-fp32-correctly-rounded-divide-sqrt", nullptr},
    {"-cl-kernel-arg-info", &BuildOptions::argumentInfo},
    {"-cl-arm-non-uniform-work-group-size", &BuildOptions::armNonUniformGroups},
    {"-cl-arm-svm", &BuildOptions::armSvm},
    {"-spir-std=1.2", nullptr},
    {"-O0", &BuildOptions::disableOptimization},
    {"-O1", nullptr},
    {"-O2", nullptr},
    {"-O3", nullptr},
};

/// How the options begin that tune other vendors' compilers, or have them write reports. None changes a result.
constexpr llvm::StringRef foreignOptions[] = {"-cl-amd-",
                                              "-cl-arm-",
                                              "-cl-img-",
                                              "-cl-intel-",
                                              "-cl-nv-",
                                              "-cl-qcom-",
                                              "-nv-",
                                              "-qcom-",
                                              "-ze-",
                                              "-O",
                                              "-auto-prefetch-level",
                                              "-fbin-",
                                              "-ffast-math",
                                              "-fkernel-",
                                              "-finline",
                                              "-fno-bin-",
                                              "-fno-builtin",
                                              "-fno-inline",
                                              "-fno-unroll-loops",
                                              "-fno-use-native",
                                              "-fno-vectorize",
                                              "-funroll-loops",
                                              "-fuse-native",
                                              "-gline-tables-only",
                                              "-legacy",
                                              "-mllvm",
                                              "-save-temps"};

bool isForeign(llvm::StringRef word) {
  return llvm::any_of(foreignOptions, [&](llvm::StringRef start) { return word.starts_with(start); });
}

const Switch* findSwitch(llvm::StringRef word) {
  const auto* found = std::ranges::find(switches, word, &Switch::name);
  return found == std::end(switches) ? nullptr : found;
}

/// Windows' rules are the ones that OpenCL needs: double quotes group, and a character literal keeps its own quotes.
std::vector<std::string> splitWords(llvm::StringRef text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeWindowsCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

llvm::Error unknownOption(llvm::StringRef word) { return llvm::createStringError("unknown option '" + word + "'"); }

llvm::Error applyStandard(llvm::StringRef name, BuildOptions& options) {
  const Standard* found = findStandard(name);
  if (!found) return llvm::createStringError("unknown language version '" + name + "'");
  options.standard = *found;
  return llvm::Error::success();
}

/// `word` is one option, with its value attached.
llvm::Error applyOption(llvm::StringRef word, BuildOptions& options) {
  if (word.consume_front("-cl-std=")) return applyStandard(word, options);
  if (const Switch* known = findSwitch(word)) {
    if (known->setting) options.*known->setting = true;
  } else if (word.consume_front("-I")) {
    options.includeFolders.emplace_back(word);
  } else if (word == "-w" || llvm::is_contained({"-D", "-U", "-W"}, word.take_front(2))) {
    options.clangFlags.emplace_back(word);
  } else if (word == "-xclc++") {
    options.log += "warning: the option '-x clc++' is not standard, and is taken as '-cl-std=CLC++'\n";
    return applyStandard("CLC++", options);
  } else if (isForeign(word) || word == "-xcl") {
    options.log += ("warning: the option '" + word + "' is not standard, and is ignored\n").str();
  } else if (word != "-xspir") {
    return unknownOption(word);
  }
  return llvm::Error::success();
}

/// Each option as one word, with its value attached.
llvm::Expected<std::vector<std::string>> splitOptions(llvm::StringRef text) {
  std::vector<std::string> options;
  const std::vector<std::string> words = splitWords(text);
  for (auto next = words.begin(); next != words.end();) {
    std::string& word = options.emplace_back(*next++);
    if (takesValue(word)) {
      if (next == words.end() || (next->empty() && word != "-I"))
        return llvm::createStringError("the option '" + word + "' needs a value");
      word += *next++;
    } else if (next != words.end() &&
               (word == "-mllvm" || (isForeign(word) && !findSwitch(word) && !next->starts_with('-')))) {
      word += " " + *next++;
    }
  }
  return options;
}

}  // namespace

const Standard* findStandard(llvm::StringRef name) {
  const auto* found =
      llvm::find_if(standards, [&](const Standard& each) { return each.name.equals_insensitive(name); });
  return found == std::end(standards) ? nullptr : found;
}

bool takesValue(llvm::StringRef word) { return llvm::is_contained({"-D", "-U", "-I", "-x"}, word); }

llvm::Expected<BuildOptions> parseBuildOptions(llvm::StringRef text) {
  auto words = splitOptions(text);
  if (!words) return words.takeError();
  BuildOptions options;
  for (const std::string& word : *words)
    if (llvm::Error error = applyOption(word, options)) return error;
  if (!options.showsWarnings()) options.log.clear();
  options.debugLines |= options.forDebugger;
  return options;
}

llvm::Expected<LinkOptions> parseLinkOptions(llvm::StringRef text) {
  auto words = splitOptions(text);
  if (!words) return words.takeError();
  LinkOptions options{.createLibrary = llvm::is_contained(*words, "-create-library")};
  BuildOptions ignored;
  for (const std::string& word : *words) {
    if (word == "-enable-link-options") {
      if (!options.createLibrary) return llvm::createStringError("'-enable-link-options' needs '-create-library'");
    } else if (const Switch* known = findSwitch(word); word != "-create-library" && !(known && known->alsoForLinking)) {
      if (llvm::Error error = applyOption(word, ignored)) return error;
      options.log += "warning: the option '" + word + "' is not one for linking, and is ignored\n";
    }
  }
  if (!ignored.showsWarnings()) options.log.clear();
  return options;
}

}  // namespace weft::compiler
