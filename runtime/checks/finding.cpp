#include "runtime/checks/finding.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <mutex>
#include <system_error>
#include <unordered_set>

#include "runtime/base/error.h"
#include "runtime/base/output.h"
#include "runtime/base/settings.h"
#include "runtime/checks/misuse.h"
#include "runtime/checks/suppressions.h"
#include "runtime/process/fork.h"

namespace weft {
namespace {

ForkSafeMutex reportedMutex;

bool isFirstWith(std::string key) {
  static auto& reported = *new std::unordered_set<std::string>;
  const std::lock_guard lock(reportedMutex);
  return reported.insert(std::move(key)).second;
}

std::string placeOf(const Finding::Party& party) {
  std::string place;
  for (const SourceFrame& frame : party.frames)
    place += frame.file + ':' + std::to_string(frame.line) + frame.text + '\n';
  return place;
}

/// One write to a file that is open for appending, so that the lines of several processes stay whole.
void appendToLog(const std::string& path, const std::string& line) {
  const DeferredCancellation deferred;
  const std::unique_ptr<FILE, int (*)(FILE*)> log(std::fopen(path.c_str(), "ae"), std::fclose);
  if (log) return print(log.get(), line);
  const std::string reason = std::generic_category().message(errno);
  if (isFirstWith(path)) warn("WEFT_CHECK_LOG=" + llvm::Twine(path) + " cannot be written: " + reason);
}

}  // namespace

std::string Finding::key() const {
  const std::string own = placeOf(party), others = other ? placeOf(*other) : "";
  return kindName() + ('\0' + kernel) + '\0' + (kind == Kind::Race ? "" : object) + '\0' + variety + '\0' +
         std::min(own, others) + '\0' + std::max(own, others);
}

void report(const Finding& finding) noexcept try {
  if (isSuppressed(finding) || !isFirstWith(finding.key())) return;
  print(stderr, textOf(finding));
  if (!settings().checkLog.empty()) appendToLog(settings().checkLog, jsonOf(finding));
} catch (...) {
  logError("a finding is lost", currentError());
}

void reportMisuse(std::string_view call, std::string_view mistake) noexcept try {
  if (!settings().checks.api) return;
  const std::string message = std::string(call) + ": " + std::string(mistake);
  report({.message = message, .variety = message});
} catch (...) {
  logError("a finding is lost", currentError());
}

}  // namespace weft
