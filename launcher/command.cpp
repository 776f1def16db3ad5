#include "launcher/command.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace weft::launcher {
namespace {

// A shell's statuses.
constexpr int cannotExecute = 126;
constexpr int notFound = 127;
constexpr int killedBase = 128;

sigset_t setOf(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

}  // namespace

void execute(const Command& command) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words.front(), words.data());
  const int error = errno;
  std::fprintf(stderr, "weft-run: %s: %s\n", words.front(), std::strerror(error));
  std::_Exit(error == ENOENT ? notFound : cannotExecute);
}

int supervise(const Command& command) {
  const sigset_t awaited = setOf({SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM});
  sigset_t inherited;
  sigprocmask(SIG_BLOCK, &awaited, &inherited);
  const auto onChild = std::signal(SIGCHLD, SIG_DFL);  // If it is ignored, a child leaves no status.
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGCHLD, onChild);
    sigprocmask(SIG_SETMASK, &inherited, nullptr);
    execute(command);
  }
  if (child < 0) {
    std::perror("weft-run: fork");
    return W_EXITCODE(ownFailure, 0);
  }
  std::signal(SIGPIPE, SIG_IGN);  // The status matters even if nobody reads the summary.
  for (;;) {
    siginfo_t sent{};
    const int signal = sigwaitinfo(&awaited, &sent);
    if (int status = 0; signal == SIGCHLD && waitpid(child, &status, WNOHANG) == child) return status;
    // A terminal's keys signal the whole process group, so the child has had those. A hang-up may reach only its
    // leader.
    const bool isFromKeys = sent.si_code == SI_KERNEL && (signal == SIGINT || signal == SIGQUIT);
    if (signal > 0 && signal != SIGCHLD && !isFromKeys) kill(child, signal);
  }
}

void endLike(int waitStatus) {
  if (WIFEXITED(waitStatus)) std::exit(WEXITSTATUS(waitStatus));
  const int signal = WTERMSIG(waitStatus);
  const rlimit noCore{};  // It would take the place of the command's.
  setrlimit(RLIMIT_CORE, &noCore);
  std::signal(signal, SIG_DFL);
  const sigset_t only = setOf({signal});
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  std::exit(killedBase + signal);  // Process 1 of a container cannot kill itself.
}

}  // namespace weft::launcher
