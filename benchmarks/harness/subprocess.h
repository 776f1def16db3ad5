// Runs a child process and collects its reply.
#pragma once

#include <string>
#include <vector>

namespace bench {

/// Where the child writes its reply. It is not standard output, to which drivers may print.
inline constexpr int replyDescriptor = 3;

struct SubprocessResult {
  int status;  // The exit status, or minus the signal that ended the child.
  std::string reply;
};

/// `environment` holds NAME=value entries.
SubprocessResult runSubprocess(std::vector<std::string> command, std::vector<std::string> environment);

}  // namespace bench
