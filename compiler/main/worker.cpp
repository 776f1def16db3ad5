#include "compiler/main/worker.h"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <vector>

#include <llvm/Bitcode/BitcodeReader.h>

#include "compiler/main/listing.h"
#include "compiler/pipeline/compile_kernel.h"
#include "compiler/portable/limits.h"
#include "compiler/requests/build.h"
#include "weft/disk_cache.h"
#include "weft/serialization.h"

namespace weft::compiler {
namespace {

/// Whether the present request is worth finishing for the application's next run.
std::atomic<bool> mayFinishAlone = false;

/// A compilation can take minutes, and must not long outlive the application that wanted it.
void exitIfDriverHasLeft(int = 0) {
  constexpr unsigned secondsAlone = 10;
  const int interrupted = errno;
  pollfd socket{.fd = workerSocket};
  if (poll(&socket, 1, 0) == 1) {
    if (!mayFinishAlone) std::_Exit(EXIT_SUCCESS);
    alarm(secondsAlone);
  }
  errno = interrupted;
}

void exitWhenDriverLeaves() {
  std::signal(SIGIO, exitIfDriverHasLeft);
  fcntl(workerSocket, F_SETOWN, getpid());
  fcntl(workerSocket, F_SETFL, O_ASYNC);
}

/// A pipe or a lock of the application's must not stay open for as long as the worker lives.
void closeInheritedDescriptors() {
  std::error_code error;
  std::vector<int> open;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", error))
    open.push_back(std::stoi(entry.path().filename()));
  for (const int descriptor : open)
    if (descriptor > workerSocket) close(descriptor);
}

/// Page faults are much of what a small request costs, so freed memory is kept for the next one.
void keepHeapBetweenRequests() {
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
}

/// An idle worker ends, and the driver starts another when it needs one. It would hold its memory otherwise, and an
/// application that adopts orphans would never be done waiting for its children.
bool isWantedAgain() {
  constexpr int idleMilliseconds = 2000;
  pollfd socket{.fd = workerSocket, .events = POLLIN};
  return TEMP_FAILURE_RETRY(poll(&socket, 1, idleMilliseconds)) != 0;
}

/// The application has ended, so whoever ran it may be deleting a temporary cache by now.
void leaveInCache(const CachePlace& place, const std::string& reply) {
  const std::optional<CodeReply> code = decode<CodeReply>(reply);
  if (code && !code->object.empty()) DiskCache(place.folder, place.capacity).fill(place.key, reply);
}

class Worker {
 public:
  void serve() {
    while (const auto message = receiveMessage(workerSocket)) {
      request = decode<Request>(*message);
      if (!request) return;
      const auto* codeRequest = std::get_if<CodeRequest>(&*request);
      mayFinishAlone = codeRequest && codeRequest->fallback.capacity != 0;
      exitIfDriverHasLeft();
      context.emplace().setDiscardValueNames(true);
      const std::string reply = std::visit([this](const auto& each) { return answer(each); }, *request);
      if (!sendMessage(workerSocket, reply)) {
        if (mayFinishAlone) leaveInCache(codeRequest->fallback, reply);
        return;
      }
      // The driver is not kept waiting for this.
      request.reset();
      context.reset();
      if (!isWantedAgain()) return;
    }
  }

  void reportFailure(const std::string& log) const {
    if (!request) return;
    sendMessage(workerSocket, std::holds_alternative<CodeRequest>(*request) ? encode(CodeReply{.log = log})
                                                                            : encode(BuildReply{.log = log}));
  }

 private:
  std::string answer(const auto& buildRequest) { return encode(build(buildRequest, {*context, verify})); }

  std::string answer(const CodeRequest& codeRequest) {
    const auto start = std::chrono::steady_clock::now();
    auto code = compile(codeRequest);
    if (!code) return encode(CodeReply{.log = "error: " + llvm::toString(code.takeError()) + "\n"});
    CodeReply reply{std::move(code->object), std::move(code->info)};
    reply.debug = std::move(code->debug);
    reply.compileNanoseconds = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    if (codeRequest.wantsListing) reply.listing = listingOf(codeRequest);
    return encode(reply);
  }

  llvm::Expected<KernelCode> compile(const CodeRequest& asked) {
    auto module = llvm::getLazyBitcodeModule({asked.module, "program"}, *context);
    if (!module) return module.takeError();
    return compileKernel(**module, {asked.kernel, asked.specialization, asked.target, asked.mode, verify});
  }

  const bool verify = llvm::StringRef(std::getenv("WEFT_VERIFY_IR")) == "1";
  std::optional<Request> request;
  std::optional<llvm::LLVMContext> context;
};

}  // namespace

int runWorker() {
  closeInheritedDescriptors();
  exitWhenDriverLeaves();
  keepHeapBetweenRequests();
  Worker worker;
  runWithinLimits([&] { worker.serve(); }, [&](const std::string& log) { worker.reportFailure(log); });
  return EXIT_SUCCESS;
}

}  // namespace weft::compiler
