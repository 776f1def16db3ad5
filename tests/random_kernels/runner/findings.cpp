#include "tests/random_kernels/runner/findings.h"

#include <algorithm>
#include <sstream>

#include "tests/random_kernels/tree/printer.h"

namespace weft::fuzz {
namespace {

/// Each is a line, with the indented lines that follow it.
std::vector<std::string> messagesIn(const std::string& output) {
  std::vector<std::string> messages;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);)
    (line.starts_with(' ') && !messages.empty() ? messages.back() : messages.emplace_back()) += line + '\n';
  return messages;
}

std::string kindOf(Fault fault) { return std::string(findingKinds[static_cast<size_t>(fault)]); }

bool reports(const std::string& message, Fault fault) {
  return message.starts_with("weft: " + kindOf(fault) + " in kernel ");
}

/// Whether the finding is about something that Weft promises and OpenCL does not, and that the kernel counts on.
bool isTrue(const std::string& message, const Case& tested) {
  const Program& program = tested.program;
  if (reports(message, Fault::MissedBarrier)) return tested.expected.leavesBeforeBarrier;
  if (!reports(message, Fault::Race) || !program.usesWarps) return false;
  return std::ranges::any_of(variablesReached(program, 0), [&](int index) {
    return program.variables[index].isVolatile &&
           message.find(" of `" + nameOf(program, index) + "`, in local memory") != std::string::npos;
  });
}

}  // namespace

std::string kindsOf(const std::set<Fault>& faults) {
  std::string kinds;
  for (const Fault fault : faults) kinds += (kinds.empty() ? "" : " or ") + kindOf(fault);
  return kinds;
}

std::string judgeFindings(const Case& tested, const std::string& output) {
  const std::vector<std::string> messages = messagesIn(output);
  if (tested.faults.empty()) {
    std::string verdict;
    for (const std::string& message : messages)
      if (!isTrue(message, tested)) verdict += message;
    // The first words tell one failure from another, and the kernel's name must not be among them.
    const size_t kindEnd = verdict.find(" in kernel "), prefix = std::string_view("weft: ").size();
    if (!verdict.starts_with("weft: ") || kindEnd > verdict.find('\n')) return verdict;
    return "false " + verdict.substr(prefix, kindEnd - prefix) + " finding:\n" + verdict;
  }
  if (!messages.empty() && messages.back().starts_with("wrong result:")) return messages.back();
  for (const Fault fault : tested.faults)
    if (std::ranges::any_of(messages, [&](const std::string& each) { return reports(each, fault); })) return {};
  return "no " + kindsOf(tested.faults) + " finding:\n" + output;
}

}  // namespace weft::fuzz
