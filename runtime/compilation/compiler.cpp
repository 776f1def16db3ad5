// Every key holds the build id of weftc, so an upgrade never meets an old entry. A module's entry lists the files that
// were read, with their hashes, and the paths at which an include was looked for in vain. It is a miss if one of those
// files has changed, or one of those paths now exists.

#include "runtime/compilation/compiler.h"

#include <algorithm>
#include <atomic>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include "runtime/base/cancellation.h"
#include "runtime/base/limits.h"
#include "runtime/base/settings.h"
#include "runtime/compilation/dump.h"
#include "runtime/compilation/worker_pool.h"
#include "runtime/process/fork.h"
#include "runtime/trace/span.h"
#include "weft/disk_cache.h"
#include "weft/serialization.h"
#include "weft/target.h"

namespace weft {
namespace {

/// Null until the compiler's file has been read, which may fail for a passing reason such as a lack of descriptors.
std::atomic<const std::string*> identity = nullptr;

/// What stays the same for the life of the process.
struct Toolchain {
  DiskCache cache{settings().cacheFolder, settings().cacheBytes, reportRefusedCacheFolder};
  DiskCache siteCache = DiskCache::ofSite(settings().siteCacheFolder, reportRefusedSiteCache);
  Target target = chooseTarget(settings().cpu, settings().vectorWidth);
};

const Toolchain& toolchain() {
  static PerProcess<Toolchain> instance;
  return instance.get();
}

Digest keyOf(const Request& request) { return digestOf(*identity + encode(request)); }

/// The user's entry, or else the site's.
template <class T>
std::optional<T> findCached(const Digest& key, bool (*isUsable)(const T&) = nullptr) {
  for (const DiskCache* cache : {&toolchain().cache, &toolchain().siteCache})
    if (const std::optional<std::string> entry = cache->find(key))
      if (std::optional<T> value = decode<T>(*entry); value && (!isUsable || isUsable(*value))) return value;
  return std::nullopt;
}

template <class T>
std::optional<T> askWorker(const Request& request) {
  const std::optional<std::string> reply = WorkerPool::instance().ask(encode(request), *identity);
  return reply ? decode<T>(*reply) : std::nullopt;
}

std::string lostWorkerLog() {
  const std::optional<std::string> present = compilerIdentity(compilerPath());
  const char* cause = !present || !identity   ? "is missing or cannot be read"
                      : *present != *identity ? "has been replaced since the application started"
                                              : "crashed, was killed or could not start";
  return "error: the compiler " + compilerPath() + " " + cause + "\n";
}

uint64_t programBytes(const Request& request) {
  uint64_t bytes = 0;
  if (const auto* source = std::get_if<SourceRequest>(&request)) {
    bytes = source->source.size();
    for (const EmbeddedHeader& header : source->headers) bytes += header.source.size();
  } else if (const auto* il = std::get_if<IlRequest>(&request)) {
    bytes = il->il.size();
  } else {
    for (const std::string& module : std::get<LinkRequest>(request).modules) bytes += module.size();
  }
  return bytes;
}

bool isUnchanged(const FileRead& file) {
  const auto bytes = llvm::MemoryBuffer::getFile(file.path, /*IsText=*/false, /*RequiresNullTerminator=*/false,
                                                 /*IsVolatile=*/true);
  return bytes && digestOf((*bytes)->getBuffer()) == file.digest;
}

bool isCurrent(const Dependencies& dependencies) {
  return std::ranges::all_of(dependencies.filesRead, isUnchanged) &&
         std::ranges::none_of(dependencies.missingPaths, [](const auto& path) { return llvm::sys::fs::exists(path); });
}

std::optional<BuildReply> findBuild(const Digest& key) {
  return findCached<BuildReply>(key, [](const BuildReply& reply) { return isCurrent(reply.dependencies); });
}

/// In a key, the module's digest stands for the module.
CodeRequest requestWithDigest(const CodeOrder& order) {
  CodeRequest request{encode(order.bitcodeDigest), order.kernel, order.specialization, toolchain().target, order.mode};
  request.wantsListing = isDumping();
  if (order.scalar) request.target.vectorWidth = 1;
  return request;
}

Digest tuningKeyOf(const CodeOrder& order) { return digestOf("tuning" + encode(keyOf(requestWithDigest(order)))); }

/// Leaves the request as it was.
BuildReply findOrBuild(Request& request) {
  TraceSpan span("compiler", "cache hit");
  span.note("for", "a program");
  // A build that does not depend on the working directory is filed without it, so that it is found from any other.
  auto* source = std::get_if<SourceRequest>(&request);
  const std::string directory = source ? std::exchange(source->workingDirectory, "") : "";
  const Digest anywhere = keyOf(request);
  const Digest here = digestOf(encode(anywhere) + directory);
  if (source) source->workingDirectory = directory;
  for (const Digest& key : {anywhere, here})
    if (std::optional<BuildReply> cached = findBuild(key)) return std::move(*cached);

  span.rename("compiler", "compile");
  std::optional<BuildReply> reply = askWorker<BuildReply>(request);
  if (!reply) return {.status = BuildStatus::Failure, .log = lostWorkerLog()};
  if (reply->status == BuildStatus::Success && reply->dependencies.repeatable)
    toolchain().cache.store(reply->dependencies.usesWorkingDirectory ? here : anywhere, encode(*reply));
  return std::move(*reply);
}

CodeReply findOrCompile(const CodeOrder& order) {
  TraceSpan span("compiler", "cache hit");
  span.note("for", order.kernel.name);
  CodeRequest request = requestWithDigest(order);
  const Digest key = keyOf(request);
  if (std::optional<CodeReply> cached = findCached<CodeReply>(key)) return std::move(*cached);

  span.rename("compiler", "compile");
  request.module = order.bitcode;
  if (order.isSpeculative) {
    toolchain().cache.reserve(key);
    request.fallback = {settings().cacheFolder, settings().cacheBytes, key};
  }
  std::optional<CodeReply> reply = askWorker<CodeReply>(std::move(request));
  if (!reply) return {.log = lostWorkerLog()};
  if (!reply->object.empty()) toolchain().cache.store(key, encode(*reply));
  return std::move(*reply);
}

}  // namespace

bool identifyCompiler() {
  if (identity) return true;
  const DeferredCancellation deferred;
  std::optional<std::string> found = compilerIdentity(compilerPath());
  if (!found) return false;
  const auto* ours = new std::string(std::move(*found));
  if (const std::string* none = nullptr; !identity.compare_exchange_strong(none, ours)) delete ours;
  return true;
}

std::string workingDirectory() {
  llvm::SmallString<256> path;
  return llvm::sys::fs::current_path(path) ? "" : std::string(path);
}

BuildReply buildModule(Request request) {
  const DeferredCancellation deferred;
  if (programBytes(request) > limits::programBytes)
    return {.log =
                "error: the program is larger than " + std::to_string(limits::programBytes / limits::mib) + " MiB\n"};
  if (!identifyCompiler()) return {.log = lostWorkerLog()};

  BuildReply reply = findOrBuild(request);
  if (isDumping()) dumpBuild(request, reply);
  return reply;
}

CodeReply compileCode(const CodeOrder& order) {
  if (!identifyCompiler()) return {.log = lostWorkerLog()};
  CodeReply reply = findOrCompile(order);
  if (isDumping() && !reply.object.empty()) dumpVariant(order.bitcodeDigest, order.kernel.name, reply.listing);
  return reply;
}

bool isCached(const CodeOrder& order) {
  const DeferredCancellation deferred;
  return findCached<CodeReply>(keyOf(requestWithDigest(order))).has_value();
}

TuningRecord findTuningRecord(const CodeOrder& order) {
  const DeferredCancellation deferred;
  return findCached<TuningRecord>(tuningKeyOf(order)).value_or(TuningRecord());
}

void storeTuningRecord(const CodeOrder& order, const TuningRecord& record) {
  const DeferredCancellation deferred;
  toolchain().cache.store(tuningKeyOf(order), encode(record));
}

}  // namespace weft
