#include "tests/random_kernels/runner/configuration.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>
#include <system_error>

#include "tests/random_kernels/runner/findings.h"

namespace weft::fuzz {
namespace {

void setSetting(const char* name, const std::string& value) {
  value == "default" ? unsetenv(name) : setenv(name, value.c_str(), /*replace=*/1);
}

/// Writes a verdict for each case, each ended by a null character.
[[noreturn]] void runAsChild(const Configuration& configuration, std::span<const Case* const> cases, unsigned seconds,
                             int verdicts) noexcept {
  setSetting("WEFT_CPU", configuration.cpu);
  setSetting("WEFT_DEVICE_TYPE", configuration.isGpu ? "gpu" : "default");
  const bool isDraft = configuration.width == "draft", isSpecialized = configuration.width == "specialized";
  setSetting("WEFT_SPECIALIZE", isSpecialized ? "eager" : "default");
  const bool isNumber = configuration.width.find_first_not_of("0123456789") == std::string::npos;
  setSetting("WEFT_VECTOR_WIDTH", isNumber ? configuration.width : "default");
  // Without a plan the driver would try some by the clock, and no run could be repeated.
  std::string plan =
      isNumber || isDraft || isSpecialized || configuration.width == "default" ? "model" : configuration.width;
  std::ranges::replace(plan, '+', ',');
  setSetting("WEFT_PLAN", plan);
  setSetting("WEFT_DRAFTS", isDraft ? "default" : "0");
  if (!configuration.spirvLevel.empty()) {
    setSetting("OPENCL_LAYERS", WEFT_SPIRV_LAYER);
    setSetting("SPIRV_LEVEL", configuration.spirvLevel);
  }
  // When a variant that no launch waits for cannot be compiled, only the log tells. So that is a verdict too.
  setSetting("WEFT_LOG", "errors");
  if (configuration.isChecked) setSetting("WEFT_CHECK", "all");
  dup2(verdicts, STDERR_FILENO);
  const test::Session session;
  for (size_t index = 0; index < cases.size(); index++) {
    alarm(seconds);
    // A finding is reported only once for a line of a kernel with one name.
    const std::string renaming = configuration.isChecked ? " -Dtest=test" + std::to_string(index) : "";
    dprintf(verdicts, "%s%c", runOnDevice(session, *cases[index], renaming).c_str(), '\0');
  }
  _exit(0);
}

std::string causeOfDeath(int status) {
  if (!WIFSIGNALED(status)) return "exit: status " + std::to_string(WEXITSTATUS(status));
  return WTERMSIG(status) == SIGALRM ? "hang" : std::string("crash: ") + strsignal(WTERMSIG(status));
}

/// Adds at least one verdict: those that the process gives, and then one for the case that it died of.
void runProcess(const Configuration& configuration, std::span<const Case* const> cases, unsigned seconds,
                std::vector<std::string>& verdicts) {
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category());
  if (child == 0) runAsChild(configuration, cases, seconds, ends[1]);
  close(ends[1]);

  std::stringstream text;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(ends[0], chunk.data(), chunk.size())) > 0;) text.write(chunk.data(), size);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);

  std::string verdict;
  for (size_t index = 0; std::getline(text, verdict, '\0') && !text.eof(); index++, verdict.clear())
    verdicts.push_back(configuration.isChecked ? judgeFindings(*cases[index], verdict) : verdict);
  if (status != 0) verdicts.push_back(causeOfDeath(status) + "\n" + verdict);
}

}  // namespace

std::vector<std::string> runnableCpus() {
  std::vector<std::string> cpus{"default"};
#ifdef __x86_64__
  cpus.emplace_back("x86-64");
  if (__builtin_cpu_supports("x86-64-v2")) cpus.emplace_back("x86-64-v2");
  if (__builtin_cpu_supports("x86-64-v3")) cpus.emplace_back("x86-64-v3");
  if (__builtin_cpu_supports("x86-64-v4")) cpus.emplace_back("x86-64-v4");
#else
  cpus.insert(cpus.end(), {"generic", "neoverse-n1", "neoverse-v2"});  // Less what this machine lacks.
#endif
  return cpus;
}

std::vector<std::string> drawWidths(Random& random) {
  constexpr std::array plans{"x64",   "x8y4", "y16x2",         "x4+split", "no-gathers",
                             "x32y8", "z8",   "x16z2+gathers", "no-split"};
  std::vector<std::string> widths{"default", "draft", "specialized", "1", "2", "4", "8", "16", "32"};
  const size_t first = random.below(plans.size());
  for (size_t index = first; index < first + 4; index++) widths.emplace_back(plans[index % plans.size()]);
  return widths;
}

std::vector<std::string> runUnder(const Configuration& configuration, std::span<const Case* const> cases,
                                  unsigned seconds) {
  std::vector<std::string> verdicts;
  while (verdicts.size() < cases.size()) runProcess(configuration, cases.subspan(verdicts.size()), seconds, verdicts);
  return verdicts;
}

}  // namespace weft::fuzz
