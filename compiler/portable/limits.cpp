#include "compiler/portable/limits.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include <llvm/Support/ErrorHandling.h>

namespace weft::compiler {
namespace {

constexpr uint64_t guardBytes = uint64_t{1} << 20;

const std::function<void()>* currentWork;
const std::function<void(const std::string&)>* currentReport;
char* stackGuard;

void onFault(int signal, siginfo_t* fault, void*) {
  const char* address = static_cast<char*>(fault->si_addr);
  if (signal == SIGSEGV && address >= stackGuard && address < stackGuard + guardBytes)
    abandonRequest("the program is nested too deeply for the compiler's stack of " + llvm::Twine(maxStackBytes >> 20) +
                   " MiB");
  abandonRequest(llvm::Twine("the compiler crashed: ") + strsignal(signal));
}

void catchFaults() {
  static char handlerStack[256 << 10];
  const stack_t stack{.ss_sp = handlerStack, .ss_size = sizeof handlerStack};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) sigaction(signal, &action, nullptr);
  llvm::install_fatal_error_handler(
      [](void*, const char* reason, bool) { abandonRequest(llvm::Twine("the compiler failed: ") + reason); });
}

void limitHeap() {
  static rlimit inherited;
  getrlimit(RLIMIT_DATA, &inherited);
  const rlimit lowered{std::min<rlim_t>(inherited.rlim_cur, maxHeapBytes), inherited.rlim_max};
  setrlimit(RLIMIT_DATA, &lowered);
  llvm::install_out_of_memory_new_handler();
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) {
    setrlimit(RLIMIT_DATA, &inherited);
    abandonRequest("the compiler ran out of memory; it uses at most " + llvm::Twine(maxHeapBytes >> 30) + " GiB");
  });
}

}  // namespace

void runWithinLimits(const std::function<void()>& work, const std::function<void(const std::string&)>& report) {
  currentWork = &work;
  currentReport = &report;
  catchFaults();
  limitHeap();

  // A stack of our own makes the limit the same everywhere. A thread would too, but would make malloc take locks.
  void* stack = mmap(nullptr, guardBytes + maxStackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) abandonRequest("the compiler has no memory for its stack");
  stackGuard = static_cast<char*>(stack);
  mprotect(stackGuard, guardBytes, PROT_NONE);

  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stackGuard + guardBytes, .ss_size = maxStackBytes};
  callee.uc_link = &caller;
  makecontext(&callee, [] { (*currentWork)(); }, 0);
  swapcontext(&caller, &callee);
}

void abandonRequest(const llvm::Twine& reason) {
  if (currentReport) (*currentReport)(("error: " + reason + "\n").str());
  std::_Exit(EXIT_FAILURE);
}

}  // namespace weft::compiler
