#include "benchmarks/harness/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace bench {
namespace {

std::vector<char*> nullTerminatedPointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& string) { return string.data(); });
  return pointers;
}

std::string readToEnd(int descriptor) {
  std::string text;
  char chunk[4096];
  ssize_t size;
  while ((size = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof(chunk)))) > 0) {
    text.append(chunk, size);
  }
  return text;
}

}  // namespace

SubprocessResult runSubprocess(std::vector<std::string> command, std::vector<std::string> environment) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  const auto [readEnd, writeEnd] = ends;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writeEnd, replyDescriptor);
  pid_t child;
  const int error = posix_spawn(&child, command.front().c_str(), &actions, nullptr,
                                nullTerminatedPointers(command).data(), nullTerminatedPointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(writeEnd);
  const std::string reply = readToEnd(readEnd);
  close(readEnd);
  if (error != 0) throw std::system_error(error, std::generic_category(), "posix_spawn");

  int status;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0) {
    throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), reply};
}

}  // namespace bench
