// The threads of this process, as the system sees them.
#pragma once

#include <sys/types.h>

#include <set>
#include <string_view>
#include <vector>

namespace weft::test {

std::vector<pid_t> threadsNamed(std::string_view prefix);

/// Where a thread or a process may run. Zero stands for the calling thread.
std::set<int> cpusOf(pid_t thread);

}  // namespace weft::test
