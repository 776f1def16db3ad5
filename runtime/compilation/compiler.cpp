#include "runtime/compilation/compiler.h"

#include <algorithm>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include "runtime/cache/disk_cache.h"
#include "runtime/compilation/target.h"
#include "runtime/compilation/worker_pool.h"
#include "runtime/event.h"
#include "runtime/settings.h"
#include "weft/serialization.h"

namespace weft {

WEFT_FIELDS(MachineCode, WEFT_FIELD(result), WEFT_FIELD(compileNanoseconds));

namespace {

/// What stays the same for the life of the process.
struct Toolchain {
  std::optional<std::string> identity = compilerIdentity(compilerPath());
  DiskCache cache{identity ? settings().cacheFolder : "", settings().cacheBytes};
  Target target = chooseTarget(settings().cpu, settings().vectorWidth);
};

const Toolchain& toolchain() {
  static PerProcess<Toolchain> instance;
  return instance.get();
}

Digest keyOf(const Request& request) { return digestOf(toolchain().identity.value_or("") + encode(request)); }

template <class T>
std::optional<T> findCached(const Digest& key) {
  const std::optional<std::string> entry = toolchain().cache.find(key);
  return entry ? decode<T>(*entry) : std::nullopt;
}

template <class T>
std::optional<T> askWorker(const Request& request) {
  const std::optional<std::string> reply = WorkerPool::instance().ask(encode(request), toolchain().identity);
  return reply ? decode<T>(*reply) : std::nullopt;
}

std::string lostWorkerLog() {
  if (compilerIdentity(compilerPath()) != toolchain().identity)
    return "error: the compiler " + compilerPath() + " has been replaced since the application started\n";
  return "error: the compiler " + compilerPath() +
         (toolchain().identity ? " crashed, was killed or could not start\n" : " is missing\n");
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
  std::optional<BuildReply> reply = findCached<BuildReply>(key);
  return reply && isCurrent(reply->dependencies) ? std::move(reply) : std::nullopt;
}

}  // namespace

std::string workingDirectory() {
  llvm::SmallString<256> path;
  return llvm::sys::fs::current_path(path) ? "" : std::string(path);
}

BuildReply buildModule(Request request) {
  // A build that does not depend on the working directory is filed without it, so that it is found from any other.
  auto* source = std::get_if<SourceRequest>(&request);
  const std::string directory = source ? std::exchange(source->workingDirectory, "") : "";
  const Digest anywhere = keyOf(request);
  const Digest here = digestOf(encode(anywhere) + directory);
  for (const Digest& key : {anywhere, here})
    if (std::optional<BuildReply> cached = findBuild(key)) return std::move(*cached);

  if (source) source->workingDirectory = directory;
  std::optional<BuildReply> reply = askWorker<BuildReply>(request);
  if (!reply) return {.status = BuildStatus::Failure, .log = lostWorkerLog()};
  if (reply->status == BuildStatus::Success && reply->dependencies.repeatable)
    toolchain().cache.store(reply->dependencies.usesWorkingDirectory ? here : anywhere, encode(*reply));
  return std::move(*reply);
}

MachineCode compileCode(const CodeOrder& order) {
  // In the key, the module's digest stands for the module.
  Request request =
      CodeRequest{{{encode(order.bitcodeDigest), order.kernel, order.facts}}, toolchain().target, order.mode};
  auto& codeRequest = std::get<CodeRequest>(request);
  if (order.scalar) codeRequest.target.vectorWidth = 1;
  const Digest key = keyOf(request);
  if (std::optional<MachineCode> cached = findCached<MachineCode>(key)) return std::move(*cached);

  codeRequest.items.front().module = order.bitcode;
  const uint64_t start = now();
  std::optional<CodeReply> reply = askWorker<CodeReply>(request);
  if (!reply || reply->results.size() != 1) return {.result = {.log = lostWorkerLog()}};
  MachineCode code{std::move(reply->results.front()), now() - start};
  if (!code.result.object.empty()) toolchain().cache.store(key, encode(code));
  return code;
}

}  // namespace weft
