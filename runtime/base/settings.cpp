#include "runtime/base/settings.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>
#include <optional>

#include <llvm/ADT/StringExtras.h>

#include "runtime/base/cancellation.h"
#include "runtime/base/output.h"
#include "weft/launch_facts.h"
#include "weft/plan.h"
#include "weft/setting_values.h"
#include "weft/target.h"
#include "weft/trace_format.h"

namespace weft {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral prefix = "WEFT_";
constexpr uint32_t maxThreads = 1024;
constexpr uint32_t maxDevices = 64;
constexpr char defaultSiteCache[] = "/var/cache/weft";

/// A set-user-ID program takes no setting from whoever starts it.
StringRef variable(const char* name) { return secure_getenv(name); }

std::vector<StringRef> environment() {
  std::vector<StringRef> entries;
  for (char** entry = environ; entry && *entry; ++entry) entries.emplace_back(*entry);
  return entries;
}

/// Scripts have variables of their own with the prefix, so only a name that is close to a setting's is a mistake.
bool resembles(StringRef name, StringRef setting) {
  name = name.drop_front(prefix.size());
  setting = setting.drop_front(prefix.size());
  return name.contains_insensitive(setting) || (name.size() > 2 && setting.contains_insensitive(name)) ||
         name.edit_distance_insensitive(setting) <= (setting.size() + 1) / 3;
}

/// Reads values without regard to case or surrounding blanks. An empty value is as good as none, and one that is not
/// understood is reported.
class Reader {
 public:
  StringRef verbatim(const char* name) {
    names_.emplace_back(name);
    return variable(name);
  }
  StringRef text(const char* name) { return verbatim(name).trim(); }

  /// Whether the variable holds `other` rather than `usual`.
  bool chooses(const char* name, StringRef other, StringRef usual) {
    const StringRef value = text(name);
    if (value.equals_insensitive(other)) return true;
    if (!value.empty() && !value.equals_insensitive(usual)) ignore(name, other + " or " + usual);
    return false;
  }

  /// `word` is one more way to turn it on.
  std::optional<bool> flag(const char* name, StringRef word = "1") {
    const StringRef value = text(name);
    const std::optional<bool> parsed = value.equals_insensitive(word) ? true : parseFlag(value);
    if (!parsed && !value.empty()) ignore(name, word + " or 0");
    return parsed;
  }

  std::optional<uint32_t> number(const char* name, uint32_t least, uint32_t most) {
    const StringRef value = text(name);
    if (value.empty()) return std::nullopt;
    llvm::APInt parsed;
    if (value.getAsInteger(10, parsed) || parsed.ult(least)) {
      ignore(name, "a whole number from " + llvm::Twine(least) + " to " + llvm::Twine(most));
      return std::nullopt;
    }
    if (parsed.ugt(most)) warn(name + ("=" + value) + " counts as " + llvm::Twine(most) + ", which is the most");
    return parsed.getLimitedValue(most);
  }

  std::string cpu(const char* name) {
    std::string value = text(name).lower();
    if (value.empty() || value == "native") return {};
    if (chooseTarget(value, 0).cpu == value) return value;
    ignore(name, "LLVM's name of a CPU of this machine's architecture");
    return {};
  }

  std::string plan(const char* name) {
    const StringRef value = text(name);
    const std::optional<Plan> plan = Plan::parse(value.lower());
    if (!plan) ignore(name, "model, or a plan such as x32y2");
    return plan && !value.empty() ? plan->text() : "";
  }

  Checks checks(const char* name) {
    const StringRef value = text(name);
    const std::optional<bool> all = parseFlag(value);
    const std::optional<Checks> checks = Checks::parse(all ? (*all ? "all" : "none") : value);
    if (!checks) ignore(name, "all, or a list of bounds, races, uninitialized and api");
    return checks.value_or(Checks());
  }

  /// Call it when every setting has been read.
  void reportMisspeltNames() const {
    for (const StringRef entry : environment()) {
      const StringRef name = entry.split('=').first;
      if (!name.starts_with_insensitive(prefix) || llvm::is_contained(names_, name)) continue;
      const auto meant = llvm::find_if(names_, [&](StringRef setting) { return resembles(name, setting); });
      if (meant != names_.end() && !variable(name.str().c_str()).empty())
        warn(name + " is ignored: there is no such setting. Did you mean " + *meant + "?");
    }
  }

 private:
  static void ignore(const char* name, const llvm::Twine& expected) {
    warn(name + ("=" + variable(name)) + " is ignored: it takes " + expected);
  }

  llvm::SmallVector<StringRef, 16> names_;
};

std::string defaultCacheFolder() {
  if (const auto caches = variable("XDG_CACHE_HOME"); caches.starts_with("/")) return caches.str() + "/weft";
  if (const auto home = variable("HOME"); home.starts_with("/")) return home.str() + "/.cache/weft";
  return {};
}

/// The rest of the environment, LD_PRELOAD above all, is meant for the application.
std::vector<std::string> workerEnvironment(bool verifiesIr) {
  std::vector<std::string> kept;
  for (const StringRef entry : environment())
    if ((entry.starts_with(prefix) && !entry.starts_with("WEFT_VERIFY_IR=")) || entry.starts_with("LD_LIBRARY_PATH="))
      kept.push_back(entry.str());
  if (verifiesIr) kept.emplace_back("WEFT_VERIFY_IR=1");
  return kept;
}

Settings read() {
  const DeferredCancellation deferred;
  Reader reader;
  Settings read;
  read.cacheFolder = reader.verbatim("WEFT_CACHE_DIR");
  read.namesCacheFolder = !read.cacheFolder.empty();
  if (!read.namesCacheFolder) read.cacheFolder = defaultCacheFolder();
  if (const auto mebibytes = reader.number("WEFT_CACHE_SIZE", 0, UINT32_MAX))
    read.cacheBytes = uint64_t{*mebibytes} << 20;
  if (const StringRef site = reader.verbatim("WEFT_SITE_CACHE_DIR"); read.cacheBytes != 0)
    read.siteCacheFolder = site.empty() ? defaultSiteCache : parseOutputPath(site, defaultSiteCache);
  read.buildOptions = reader.text("WEFT_BUILD_OPTIONS");
  read.cpu = reader.cpu("WEFT_CPU");
  read.threads = reader.number("WEFT_THREADS", 1, maxThreads).value_or(0);
  read.numaNodes = reader.number("WEFT_NUMA_NODES", 1, maxThreads).value_or(0);
  read.vectorWidth = std::bit_floor(reader.number("WEFT_VECTOR_WIDTH", 1, maxVectorWidth).value_or(0));
  read.plan = reader.plan("WEFT_PLAN");
  read.tunes = read.plan.empty() && read.vectorWidth == 0;
  if (read.plan == Plan().text()) read.plan.clear();
  if (reader.chooses("WEFT_DEVICE_TYPE", "gpu", "cpu")) read.deviceType = CL_DEVICE_TYPE_GPU;
  read.devices = reader.number("WEFT_DEVICES", 1, maxDevices).value_or(1);
  read.deviceName = reader.text("WEFT_DEVICE_NAME");
  if (reader.chooses("WEFT_OPENCL_VERSION", "3.0", "3.1")) read.openclVersion = CL_MAKE_VERSION(3, 0, 0);
  read.drafts = reader.flag("WEFT_DRAFTS").value_or(true) && read.vectorWidth == 0 && read.plan.empty();
  read.specializesEagerly = reader.chooses("WEFT_SPECIALIZE", "eager", "background");
  read.abortsOnFault = reader.chooses("WEFT_ON_FAULT", "abort", "continue");
  read.writesPerfMap = reader.flag("WEFT_PERF_MAP").value_or(false);
  read.writesJitDump = reader.flag("WEFT_PERF_JITDUMP").value_or(false);
  read.wantsSourceLines |= read.writesJitDump;
  read.temporaryFolder = variable("TMPDIR").starts_with("/") ? variable("TMPDIR").rtrim('/') : "/tmp";
  read.logsPlans = reader.text("WEFT_LOG").equals_insensitive("plans");
  read.logErrors = read.logsPlans || reader.flag("WEFT_LOG", "errors").value_or(false);
  read.contextLog = variable("CL_LOG_ERRORS").trim().lower();
  read.verifiesIr = reader.flag("WEFT_VERIFY_IR").value_or(false);
  read.tracePath = parseOutputPath(reader.verbatim("WEFT_TRACE"), defaultTraceName);
  read.dumpFolder = parseOutputPath(reader.verbatim("WEFT_DUMP"), "weft-dump");
  read.wantsSourceLines |= !read.dumpFolder.empty();
  read.checks = reader.checks("WEFT_CHECK");
  read.checkLog = parseOutputPath(reader.verbatim("WEFT_CHECK_LOG"), "weft-check.jsonl");
  read.checkSuppressions = parseOutputPath(reader.verbatim("WEFT_CHECK_SUPPRESS"), "weft-check.supp");
  read.wantsSourceLines |= read.checks.any();
  read.tunes &= !read.checks.any();
  read.workerEnvironment = workerEnvironment(read.verifiesIr);
  reader.reportMisspeltNames();
  return read;
}

}  // namespace

const Settings& settings() {
  static const auto& all = *new Settings(read());
  return all;
}

void reportRefusedCacheFolder(std::string_view reason) {
  static std::atomic_flag reported;
  if (settings().namesCacheFolder && !reported.test_and_set())
    warn("WEFT_CACHE_DIR=" + llvm::Twine(settings().cacheFolder) + " is refused, so nothing is cached: " + reason);
}

void reportRefusedSiteCache(std::string_view reason) {
  static std::atomic_flag reported;
  if (settings().siteCacheFolder != defaultSiteCache && !reported.test_and_set())
    warn("WEFT_SITE_CACHE_DIR=" + llvm::Twine(settings().siteCacheFolder) + " is refused: " + reason);
}

}  // namespace weft
