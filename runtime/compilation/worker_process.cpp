#include "runtime/compilation/worker_process.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>
#include <vector>

#include "runtime/base/settings.h"
#include "runtime/process/affinity.h"
#include "runtime/process/fork.h"
#include "runtime/process/machine.h"
#include "weft/protocol.h"

/// The C library's other name for clone. ThreadSanitizer takes a call by the usual one for a fork, and breaks.
extern "C" decltype(clone) cloneUnobserved asm("__clone");

namespace weft {
namespace {

/// A forked child that held the worker's end of the socket would hide the worker's death.
ForkSafeMutex startMutex;

/// Everything that posix_spawn needs, made beforehand because the process that calls it must not allocate.
class Spawn {
 public:
  Spawn(const std::string& compiler, int socket)
      : arguments_{const_cast<char*>(compiler.c_str()), const_cast<char*>(workerFlag), nullptr} {
    for (const std::string& entry : settings().workerEnvironment)
      environment_.push_back(const_cast<char*>(entry.c_str()));
    environment_.push_back(nullptr);

    posix_spawn_file_actions_init(&actions_);
    prepared_ = posix_spawn_file_actions_adddup2(&actions_, socket, workerSocket) == 0;
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      prepared_ &= posix_spawn_file_actions_addopen(&actions_, stream, "/dev/null", O_RDWR, 0) == 0;

    sigset_t signals;
    posix_spawnattr_init(&attributes_);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    // A process group of its own keeps the terminal's Ctrl-C away, which the application may mean to survive.
    posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
  }
  Spawn(const Spawn&) = delete;
  ~Spawn() {
    posix_spawn_file_actions_destroy(&actions_);
    posix_spawnattr_destroy(&attributes_);
  }

  /// The worker's parent is a go-between that ends at once. That one shares our memory, so no page is copied, and has
  /// no exit signal, so only a wait with __WCLONE sees it.
  bool run() {
    if (!prepared_) return false;
    constexpr size_t stackBytes = 64 << 10;
    const auto stack = std::make_unique_for_overwrite<std::byte[]>(stackBytes);
    sigset_t all, original;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &original);
    const auto start = [&](int exitSignal) {
      return cloneUnobserved(spawnAndExit, stack.get() + stackBytes, CLONE_VM | CLONE_VFORK | exitSignal, this);
    };
    pid_t goBetween = start(0);
    if (goBetween < 0 && errno == EINVAL) goBetween = start(SIGCHLD);  // QEMU's user mode takes no other.
    int status = -1;
    if (goBetween > 0) waitpid(goBetween, &status, __WALL);
    pthread_sigmask(SIG_SETMASK, &original, nullptr);
    return status == 0;
  }

  /// Zero under QEMU's user mode, where the go-between has memory of its own.
  pid_t worker() const { return worker_; }

 private:
  static int spawnAndExit(void* self) {
    auto& spawn = *static_cast<Spawn*>(self);
    constexpr rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    // The thread that builds may be pinned to one core.
    sched_setaffinity(0, spawn.cpus_.bytes(), spawn.cpus_.data());
    const int error = posix_spawn(&spawn.worker_, spawn.arguments_[0], &spawn.actions_, &spawn.attributes_,
                                  spawn.arguments_.data(), spawn.environment_.data());
    // Returning would exit as a thread, for which QEMU takes a lock that another thread may have held as it cloned us.
    // The sanitizers would take _exit for the end of the application.
    return static_cast<int>(syscall(SYS_exit_group, error));
  }

  std::array<char*, 3> arguments_;
  std::vector<char*> environment_;
  posix_spawn_file_actions_t actions_;
  posix_spawnattr_t attributes_;
  const CpuMask cpus_{machine().cpus};
  bool prepared_;
  pid_t worker_ = 0;
};

/// If the application has closed a standard stream, what it writes there must not go to the worker. And before 2.29,
/// glibc's posix_spawn lets exec close a descriptor that already has the number it is to get.
Descriptor aboveFixedNumbers(const Descriptor& socket) {
  return Descriptor(fcntl(socket.get(), F_DUPFD_CLOEXEC, workerSocket + 1));
}

}  // namespace

WorkerSocket startWorkerProcess(const std::string& compiler) {
  const std::lock_guard lock(startMutex);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return WorkerSocket();
  Descriptor ours = aboveFixedNumbers(Descriptor(ends[0]));
  const Descriptor theirs = aboveFixedNumbers(Descriptor(ends[1]));
  if (!ours || !theirs) return WorkerSocket();
  Spawn spawn(compiler, theirs.get());
  return spawn.run() ? WorkerSocket(std::move(ours), spawn.worker()) : WorkerSocket();
}

}  // namespace weft
