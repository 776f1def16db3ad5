#include "runtime/code/kernel_call.h"

#include <csetjmp>
#include <cstring>
#include <ctime>
#include <memory>
#include <optional>

#include <llvm/ADT/StringExtras.h>

#include "runtime/base/error.h"
#include "runtime/base/limits.h"
#include "runtime/code/watched_call.h"
#include "runtime/code/workspace.h"
#include "runtime/process/faults.h"
#include "runtime/process/guarded_pages.h"
#include "runtime/process/processor.h"
#include "runtime/process/race_detector.h"
#include "runtime/process/thread_pointer.h"
#include "runtime/process/threads.h"

namespace weft {
namespace {

/// The application's handlers may come to run on it too.
constexpr size_t signalStackBytes = limits::mib;

/// The launches of new code before which a thread looks at its signals, however quickly they follow each other.
constexpr unsigned earlyLooks = 32;

/// What a thread needs to run kernels. It gets one with its first kernel, whether it is ours or the application's.
class KernelThread {
 public:
  static KernelThread& current();
  static void claimFault(const siginfo_t& fault, const ucontext_t& interrupted);

  ~KernelThread();
  void lookAtSignals(bool isNewCode);
  void run(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup);
  [[noreturn]] void leave();

 private:
  void ensureSignalStack();
  bool survives(void (*function)(void*), void* argument, void* stackTop);
  std::string describeFault(const GuardedPages& stack) const;

  Workspaces workspaces_;
  GuardedPages signalStack_;
  bool hasSignalStack_ = false;
  const bool isOurs_ = isDriversThread();
  /// Many applications block every signal in their threads, and a fault whose signal is blocked ends the process.
  bool blocksFaults_ = threadBlocksFaults();
  unsigned looksLeft_ = earlyLooks;
  timespec lastLook_{};
  volatile bool inKernel_ = false;
  bool wasLeft_ = false;
  sigjmp_buf recovery_;
  siginfo_t fault_;
  const void* faultingInstruction_ = nullptr;
};

const ThreadPointer<KernelThread> thisThread([](void* thread) { delete static_cast<KernelThread*>(thread); });

KernelThread& KernelThread::current() {
  if (KernelThread* existing = thisThread.get()) return *existing;
  auto created = std::make_unique<KernelThread>();
  require(thisThread.set(created.get()), CL_OUT_OF_RESOURCES, "there is no room for a thread's data");
  return *created.release();
}

/// The handler of a stack overflow needs another stack to run on.
void KernelThread::ensureSignalStack() {
  if (hasSignalStack_) return;
  stack_t installed;
  sigaltstack(nullptr, &installed);
  if (installed.ss_flags & SS_DISABLE) {
    signalStack_ = GuardedPages(signalStackBytes);
    const stack_t ours{.ss_sp = signalStack_.begin(), .ss_size = signalStack_.size()};
    sigaltstack(&ours, nullptr);
  }
  hasSignalStack_ = true;
}

KernelThread::~KernelThread() {
  stack_t installed;
  sigaltstack(nullptr, &installed);
  const stack_t none{.ss_flags = SS_DISABLE};
  if (installed.ss_sp == signalStack_.begin()) sigaltstack(&none, nullptr);
}

void KernelThread::claimFault(const siginfo_t& fault, const ucontext_t& interrupted) {
  KernelThread* thread = thisThread.get();
  if (!thread || !thread->inKernel_) return;
  thread->inKernel_ = false;
  thread->fault_ = fault;
  thread->faultingInstruction_ = programCounterOf(interrupted);
  sigset_t mask = interrupted.uc_sigmask;
  sigdelset(&mask, fault.si_signo);
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  siglongjmp(thread->recovery_, 1);
}

void KernelThread::leave() {
  inKernel_ = false;
  wasLeft_ = true;
  siglongjmp(recovery_, 1);
}

void KernelThread::lookAtSignals(bool isNewCode) {
  if (isNewCode) looksLeft_ = earlyLooks;
  timespec tick;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &tick);
  if (looksLeft_ != 0)
    --looksLeft_;
  else if (tick.tv_nsec == lastLook_.tv_nsec && tick.tv_sec == lastLook_.tv_sec)
    return;
  lastLook_ = tick;
  containFaults();
  blocksFaults_ = threadBlocksFaults();
}

/// Those that ask the process to end or stop are not among them: a user must be able to interrupt a kernel.
sigset_t signalsThatWait() {
  sigset_t signals = allButFaults();
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP}) sigdelset(&signals, signal);
  return signals;
}

KernelStatus runGroups(const KernelCall& call, const Worker& worker, std::optional<WatchedCall>& watched,
                       uint64_t firstGroup, uint64_t endGroup) {
  const KernelEntry entry = call.entry();
  const bool zeroes = call.zeroesLocalMemory && call.localBytes != 0;
  if (!zeroes && !watched) return entry(call.arguments, call.launch, &worker, firstGroup, endGroup);
  KernelStatus status = KernelStatus::Success;
  for (uint64_t group = firstGroup; group < endGroup && status == KernelStatus::Success; ++group) {
    if (zeroes) std::memset(worker.localBegin, 0, call.localBytes);
    status = watched ? watched->runGroup(group) : entry(call.arguments, call.launch, &worker, group, group + 1);
  }
  return status;
}

/// The jump out of a fault crosses only the kernel's own frames. With no `stackTop`, the stack stays the same.
[[gnu::noinline]] bool KernelThread::survives(void (*function)(void*), void* argument, void* stackTop) {
  if (sigsetjmp(recovery_, /*savemask=*/0) != 0) {
    if (!wasLeft_) raceDetector::noteJumpFromHandler();
    return false;
  }
  inKernel_ = true;
  stackTop ? callOnStack(argument, function, stackTop) : function(argument);
  inKernel_ = false;
  return true;
}

std::string KernelThread::describeFault(const GuardedPages& stack) const {
  if (fault_.si_signo == SIGFPE) return "raised an arithmetic exception";
  if (fault_.si_signo == SIGILL || fault_.si_signo == SIGTRAP) return "reached a trap or an illegal instruction";
  if (fault_.si_code <= 0 || fault_.si_code == SI_KERNEL) return "accessed invalid memory";
  if (stack.guardsFromBelow(fault_.si_addr)) return "overflowed its stack";
  return "accessed invalid memory at 0x" + llvm::utohexstr(reinterpret_cast<uintptr_t>(fault_.si_addr), true);
}

void KernelThread::run(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup) {
  const Workspaces::Loan workspace(workspaces_, call);
  workspace->fit(call);
  const bool switchesStacks = needsOwnStack(call.info);
  if (switchesStacks) ensureSignalStack();
  std::optional<SignalMask> unblocked, deferred;
  if (blocksFaults_) unblocked.emplace(SIG_UNBLOCK, onlyFaults());
  if (switchesStacks && !isOurs_) deferred.emplace(SIG_BLOCK, signalsThatWait());

  std::optional<WatchedCall> watched;
  if (call.code.debugInfo().isForDebugger) watched.emplace(call, workspace->worker());
  KernelStatus status = KernelStatus::Success;
  auto enter = [&] { status = runGroups(call, workspace->worker(), watched, firstGroup, endGroup); };
  seeNewCode();
  const KernelFloatControls controls(call.flushesDenormals);
  const bool survived = survives([](void* closure) { (*static_cast<decltype(enter)*>(closure))(); }, &enter,
                                 switchesStacks ? workspace->stack().end() : nullptr);
  if (survived && status == KernelStatus::Success) return;
  const std::string kernel = "kernel " + std::string(call.name) + " ";
  if (std::exchange(wasLeft_, false)) fail(kernelLeft, kernel + "ended itself");
  if (status == KernelStatus::Stopped) fail(CL_CONTEXT_TERMINATED_KHR, kernel + "was stopped");
  if (survived)
    fail(CL_OUT_OF_RESOURCES, kernel + "has a barrier that only part of a work-group reached" +
                                  (watched ? watched->describeDivergentBarrier() : ""));
  fail(CL_OUT_OF_RESOURCES,
       kernel + describeFault(workspace->stack()) +
           (watched ? watched->describePlace(faultingInstruction_) : describeLine(call.code, faultingInstruction_)));
}

}  // namespace

void containFaults() { installFaultFilter(KernelThread::claimFault); }

void keepFaultsContained(bool isNewCode) { KernelThread::current().lookAtSignals(isNewCode); }

void leaveKernel() { thisThread.get()->leave(); }

void KernelCall::run(uint64_t firstGroup, uint64_t endGroup) const {
  KernelThread::current().run(*this, firstGroup, endGroup);
}

}  // namespace weft
