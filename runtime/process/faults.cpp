#include "runtime/process/faults.h"

#include <unistd.h>

#include <algorithm>

namespace weft {
namespace {

FaultFilter faultFilter;
std::array<struct sigaction, NSIG> previousActions;

bool isFromInstruction(const siginfo_t& info) { return info.si_code > 0; }

void passOn(int signal, siginfo_t* info, void* context) {
  const struct sigaction previous = previousActions[signal];
  if (previous.sa_handler == SIG_IGN && !isFromInstruction(*info)) return;
  if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
    std::signal(signal, SIG_DFL);
    // A faulting instruction runs again, and so ends the process with its own state in the core file.
    if (!isFromInstruction(*info) || signal == SIGTRAP) std::raise(signal);
    return;
  }
  if (previous.sa_flags & SA_RESETHAND) previousActions[signal].sa_handler = SIG_DFL;
  if (previous.sa_flags & SA_SIGINFO)
    previous.sa_sigaction(signal, info, context);
  else
    previous.sa_handler(signal);
}

/// QEMU 7.2, under which containers of other processors run, calls handlers on a misaligned stack.
#ifdef __x86_64__
[[gnu::force_align_arg_pointer]]
#endif
void handle(int signal, siginfo_t* info, void* context) {
  // A handler installed later, such as Python's faulthandler, may pass a fault on by raising it again.
  const bool isRaisedAgain = info->si_code == SI_TKILL && info->si_pid == getpid();
  if (isFromInstruction(*info) || isRaisedAgain) faultFilter(*info, *static_cast<ucontext_t*>(context));
  passOn(signal, info, context);
}

}  // namespace

void installFaultFilter(FaultFilter filter) {
  faultFilter = filter;
  for (const int signal : faultSignals) {
    sigaction(signal, nullptr, &previousActions[signal]);
    struct sigaction action = previousActions[signal];  // The previous handler keeps its mask and flags.
    action.sa_sigaction = handle;
    action.sa_flags = (action.sa_flags & ~SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK;
    sigaction(signal, &action, nullptr);
  }
}

bool threadBlocksFaults() {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return std::ranges::any_of(faultSignals, [&](int signal) { return sigismember(&blocked, signal) == 1; });
}

FaultsUnblocked::FaultsUnblocked() {
  sigset_t faults;
  sigemptyset(&faults);
  for (const int signal : faultSignals) sigaddset(&faults, signal);
  pthread_sigmask(SIG_UNBLOCK, &faults, &original_);
}

FaultsUnblocked::~FaultsUnblocked() { pthread_sigmask(SIG_SETMASK, &original_, nullptr); }

}  // namespace weft
