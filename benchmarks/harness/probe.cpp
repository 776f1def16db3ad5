#include "benchmarks/harness/probe.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include "benchmarks/harness/errors.h"
#include "benchmarks/harness/subprocess.h"

namespace bench {
namespace {

constexpr int wrongAnswerStatus = 3;

std::map<std::string, Probe::Function>& probeFunctions() {
  static std::map<std::string, Probe::Function> functions;
  return functions;
}

void sendReply(const std::string& text) { dprintf(replyDescriptor, "%s", text.c_str()); }

}  // namespace

Probe::Probe(std::string_view name, Function function) noexcept : name_(name) {
  probeFunctions().emplace(name, function);
}

double Probe::run(const ScratchHome& home, const Arguments& arguments) const {
  Arguments command = {"/proc/self/exe", "--probe", name_};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const auto [status, reply] = runSubprocess(command, home.environment());
  if (status == EXIT_SUCCESS) return std::stod(reply);
  if (status == wrongAnswerStatus) throw WrongAnswer(reply);
  throw std::runtime_error("probe ended with status " + std::to_string(status) + ": " + reply);
}

int Probe::main(const std::string& name, const Arguments& arguments) {
  try {
    sendReply(std::to_string(probeFunctions().at(name)(arguments)));
    return EXIT_SUCCESS;
  } catch (const WrongAnswer& error) {
    sendReply(error.what());
    return wrongAnswerStatus;
  } catch (const std::exception& error) {
    sendReply(error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace bench
