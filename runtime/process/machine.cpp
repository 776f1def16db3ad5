#include "runtime/process/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include "runtime/base/cancellation.h"
#include "runtime/base/limits.h"
#include "runtime/process/affinity.h"

namespace weft {
namespace {

/// The folders of the process's control group and of those above it, since the limit of each applies.
/// `controller` is empty for version 2 of control groups.
std::vector<std::string> controlGroups(llvm::StringRef membership, llvm::StringRef controller) {
  std::vector<std::string> folders;
  for (const llvm::StringRef line : llvm::split(membership, '\n')) {
    auto [controllers, path] = line.split(':').second.split(':');
    if (controllers != controller && !llvm::is_contained(llvm::split(controllers, ','), controller)) continue;
    for (path = path.rtrim('/');; path = path.take_front(path.rfind('/'))) {
      folders.push_back(("/sys/fs/cgroup/" + controller + path + "/").str());
      if (!path.contains('/')) break;
    }
  }
  return folders;
}

/// Lowers `value` to limit / unit, unless one of them is no number, which means that there is no limit.
void applyLimit(uint64_t& value, llvm::StringRef limit, llvm::StringRef unit = "1") {
  uint64_t dividend = 0;
  uint64_t divisor = 0;
  if (llvm::to_integer(limit, dividend, 10) && llvm::to_integer(unit, divisor, 10) && dividend != 0 && divisor != 0)
    value = std::min(value, llvm::divideCeil(dividend, divisor));
}

/// Batch systems often limit the address space. A thread takes some for its stack and its workspace, and the C library
/// reserves a heap of 64 MiB for it. Three quarters are left to the application.
uint64_t threadsThatFit() {
  constexpr uint64_t bytesOfThread = 80 * limits::mib;
  rlimit space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  return 1 + space.rlim_cur / 4 / bytesOfThread;
}

Machine inspect() {
  const DeferredCancellation deferred;
  std::vector<unsigned> cpus = processCpus();
  uint64_t usableCpus = std::min<uint64_t>(cpus.size(), threadsThatFit());
  uint64_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const std::string membership = systemFile("/proc/self/cgroup");
  for (const std::string& group : controlGroups(membership, "")) {
    const std::string share = systemFile(group + "cpu.max");
    const auto [quota, period] = llvm::StringRef(share).split(' ');
    applyLimit(usableCpus, quota, period);
    applyLimit(memory, systemFile(group + "memory.max"));
  }
  for (const std::string& group : controlGroups(membership, "cpu"))
    applyLimit(usableCpus, systemFile(group + "cpu.cfs_quota_us"), systemFile(group + "cpu.cfs_period_us"));
  for (const std::string& group : controlGroups(membership, "memory"))
    applyLimit(memory, systemFile(group + "memory.limit_in_bytes"));
  return {std::move(cpus), static_cast<unsigned>(usableCpus), memory};
}

}  // namespace

const Machine& machine() {
  static const auto& share = *new Machine(inspect());
  return share;
}

std::string systemFile(const std::string& path) {
  const DeferredCancellation deferred;
  const auto file = llvm::MemoryBuffer::getFileAsStream(path);
  if (file.getError() == std::errc::not_enough_memory) throw std::bad_alloc();
  return file ? (*file)->getBuffer().trim().str() : std::string();
}

uint64_t limits::globalMemory() { return machine().memoryBytes; }

uint64_t limits::localMemory() {
  static const uint64_t bytes = std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 512 * kib);
  return bytes;
}

uint64_t limits::allocation() {
  constexpr uint64_t gib = 1024 * mib;
  const uint64_t bytes = globalMemory() / 10 * 9;
  const uint64_t unit = bytes >= 8 * gib ? gib : mib;
  return bytes / unit * unit;
}

}  // namespace weft
