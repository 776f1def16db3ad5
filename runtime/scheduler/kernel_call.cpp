#include "runtime/scheduler/kernel_call.h"

#include <pthread.h>

#include <csetjmp>
#include <cstring>
#include <memory>
#include <optional>

#include <llvm/ADT/StringExtras.h>

#include "runtime/error.h"
#include "runtime/limits.h"
#include "runtime/process/faults.h"
#include "runtime/process/guarded_pages.h"
#include "runtime/process/thread_pointer.h"
#include "runtime/scheduler/processor.h"

namespace weft {
namespace {

/// The application's handlers may come to run on it too.
constexpr size_t signalStackBytes = limits::mib;

/// What a thread needs to run kernels. It gets one with its first kernel, whether it is ours or the application's.
class KernelThread {
 public:
  static KernelThread& current();

  KernelThread();
  ~KernelThread();
  void run(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup);

 private:
  static void claimFault(const siginfo_t& fault, const ucontext_t& interrupted);
  void fit(const KernelCall& call);
  KernelStatus runGroups(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup) const;
  bool survives(void (*function)(void*), void* argument);
  std::string describeFault() const;

  GuardedPages stack_{limits::kernelStack};
  GuardedPages signalStack_;
  GuardedPages local_;
  GuardedPages scratch_;
  Worker worker_{.stackBegin = stack_.begin(), .stackEnd = stack_.end()};
  /// Many applications block every signal in their threads, and a fault whose signal is blocked ends the process.
  const bool blocksFaults_ = threadBlocksFaults();
  volatile bool inKernel_ = false;
  sigjmp_buf recovery_;
  siginfo_t fault_;
};

const ThreadPointer<KernelThread> thisThread([](void* thread) { delete static_cast<KernelThread*>(thread); });

KernelThread& KernelThread::current() {
  if (KernelThread* existing = thisThread.get()) return *existing;
  static pthread_once_t installed = PTHREAD_ONCE_INIT;
  pthread_once(&installed, [] { installFaultFilter(claimFault); });
  auto created = std::make_unique<KernelThread>();
  require(thisThread.set(created.get()), CL_OUT_OF_RESOURCES, "there is no room for a thread's data");
  return *created.release();
}

KernelThread::KernelThread() {
  stack_t installed;
  sigaltstack(nullptr, &installed);
  if (!(installed.ss_flags & SS_DISABLE)) return;
  signalStack_ = GuardedPages(signalStackBytes);
  const stack_t ours{.ss_sp = signalStack_.begin(), .ss_size = signalStack_.size()};
  sigaltstack(&ours, nullptr);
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
  sigset_t mask = interrupted.uc_sigmask;
  sigdelset(&mask, fault.si_signo);
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  siglongjmp(thread->recovery_, 1);
}

void KernelThread::fit(const KernelCall& call) {
  const auto grow = [](GuardedPages& arena, uint64_t bytes, char*& begin, char*& end) {
    if (arena.begin() && bytes <= arena.size() - 2 * arenaMargin) return;
    arena = GuardedPages(std::max(bytes, limits::localMemory()) + 2 * arenaMargin);
    begin = arena.begin() + arenaMargin;
    end = arena.end() - arenaMargin;
    begin[-1] = 0;  // A masked access that touches an absent page is very slow, even in the lanes that are off.
  };
  grow(local_, call.localBytes, worker_.localBegin, worker_.localEnd);
  grow(scratch_, call.scratchBytes, worker_.scratchBegin, worker_.scratchEnd);
}

KernelStatus KernelThread::runGroups(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup) const {
  if (!call.zeroesLocalMemory || call.localBytes == 0)
    return call.entry(call.arguments, call.launch, &worker_, firstGroup, endGroup);
  KernelStatus status = KernelStatus::Success;
  for (uint64_t group = firstGroup; group < endGroup && status == KernelStatus::Success; ++group) {
    std::memset(worker_.localBegin, 0, call.localBytes);
    status = call.entry(call.arguments, call.launch, &worker_, group, group + 1);
  }
  return status;
}

/// The jump out of a fault crosses only the kernel's own frames.
[[gnu::noinline]] bool KernelThread::survives(void (*function)(void*), void* argument) {
  if (sigsetjmp(recovery_, /*savemask=*/0) != 0) return false;
  inKernel_ = true;
  callOnStack(argument, function, stack_.end());
  inKernel_ = false;
  return true;
}

std::string KernelThread::describeFault() const {
  if (fault_.si_signo == SIGFPE) return "raised an arithmetic exception";
  if (fault_.si_signo == SIGILL || fault_.si_signo == SIGTRAP) return "reached a trap or an illegal instruction";
  if (fault_.si_code <= 0 || fault_.si_code == SI_KERNEL) return "accessed invalid memory";
  if (stack_.guardsFromBelow(fault_.si_addr)) return "overflowed its stack";
  return "accessed invalid memory at 0x" + llvm::utohexstr(reinterpret_cast<uintptr_t>(fault_.si_addr), true);
}

void KernelThread::run(const KernelCall& call, uint64_t firstGroup, uint64_t endGroup) {
  fit(call);
  KernelStatus status = KernelStatus::Success;
  auto enter = [&] { status = runGroups(call, firstGroup, endGroup); };
  std::optional<FaultsUnblocked> unblocked;
  if (blocksFaults_) unblocked.emplace();
  const KernelFloatControls controls(call.flushesDenormals);
  const bool survived = survives([](void* closure) { (*static_cast<decltype(enter)*>(closure))(); }, &enter);
  if (survived && status == KernelStatus::Success) return;
  if (status == KernelStatus::Stopped)
    fail(CL_CONTEXT_TERMINATED_KHR, "kernel " + std::string(call.name) + " was stopped");
  fail(CL_OUT_OF_RESOURCES, "kernel " + std::string(call.name) + " " +
                                (survived ? "has a barrier that only part of a work-group reached" : describeFault()));
}

}  // namespace

void KernelCall::run(uint64_t firstGroup, uint64_t endGroup) const {
  KernelThread::current().run(*this, firstGroup, endGroup);
}

}  // namespace weft
