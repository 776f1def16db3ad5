// Stands in for `weftc --worker`. It relays requests to the real one, and goes wrong as the file that
// WEFT_TEST_FAULT names says.
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "weft/serialization.h"

namespace {

using namespace weft;

int startRealWorker() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) std::abort();
  if (fork() == 0) {
    dup2(ends[1], workerSocket);
    _exit(execl(WEFT_COMPILER, WEFT_COMPILER, workerFlag, nullptr));
  }
  close(ends[1]);
  return ends[0];
}

std::optional<CodeRequest> codeRequestIn(const std::string& message) {
  const std::optional<Request> request = decode<Request>(message);
  const auto* code = request ? std::get_if<CodeRequest>(&*request) : nullptr;
  return code ? std::optional(*code) : std::nullopt;
}

bool asksForMoreThanScalarCode(const CodeRequest& code) {
  return code.target.vectorWidth != 1 || code.specialization != Specialization();
}

/// To the worker, it is as if the application had ended.
int abandon(int worker, const std::string& request) {
  shutdown(worker, SHUT_RD);
  sendMessage(worker, request);
  return wait(nullptr) < 0;
}

}  // namespace

int main() try {
  const int real = startRealWorker();
  while (const std::optional<std::string> request = receiveMessage(workerSocket)) {
    std::string fault;
    std::ifstream(std::getenv("WEFT_TEST_FAULT")) >> fault;
    const std::optional<CodeRequest> code = codeRequestIn(*request);
    if (fault == "dies" || (fault == "dies-unless-scalar" && code && asksForMoreThanScalarCode(*code))) return 1;
    if (fault == "abandons-speculation" && code && code->fallback.capacity != 0) return abandon(real, *request);
    sendMessage(real, *request);
    std::string reply = receiveMessage(real).value_or("");
    if (reply.empty()) return 0;  // The real one has ended for want of work.
    if (fault == "cuts-replies") {
      const uint64_t promised = reply.size();
      return write(workerSocket, &promised, sizeof promised) + write(workerSocket, reply.data(), promised / 2) > 0;
    }
    if (fault == "garbles-replies") std::ranges::reverse(reply);
    sendMessage(workerSocket, reply);
  }
} catch (...) {
  return EXIT_FAILURE;
}
