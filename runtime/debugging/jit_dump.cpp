// The format is that of jitdump-specification.txt in Linux's tools/perf/Documentation.
#include "runtime/debugging/jit_dump.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>

#include <cstring>
#include <ctime>

#include <llvm/Support/Threading.h>

#include "runtime/base/output.h"
#include "runtime/debugging/saved_sources.h"
#include "runtime/process/fork.h"
#include "weft/descriptor.h"

namespace weft {
namespace {

#if defined(__x86_64__)
constexpr uint32_t machine = EM_X86_64;
#elif defined(__aarch64__)
constexpr uint32_t machine = EM_AARCH64;
#endif

enum class RecordKind : uint32_t { CodeLoad = 0, DebugInfo = 2 };

/// By the clock that `perf record -k 1` uses.
uint64_t timestamp() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

/// The bytes of these numbers, with no padding.
std::string pack(const auto... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

std::string record(RecordKind kind, const std::string& body) {
  constexpr size_t headerBytes = 16;
  return pack(kind, static_cast<uint32_t>(headerBytes + body.size()), timestamp()) + body;
}

std::string linesRecord(uint64_t start, uint64_t size, const DebugInfo& debug) {
  const std::string folder = saveSources(debug.files);
  std::vector<std::string> paths;
  paths.reserve(debug.files.size());
  for (const SourceFile& file : debug.files) paths.push_back(pathOfSource(file, folder));
  std::string body = pack(start, uint64_t{debug.rows.size() + 1});
  const auto add = [&](const LineRow& row) {
    body += pack(start + row.offset, row.line, /*discriminator=*/uint32_t{0}) + paths.at(row.file) + '\0';
  };
  std::ranges::for_each(debug.rows, add);
  add({static_cast<uint32_t>(size), debug.rows.back().file, 0});
  return record(RecordKind::DebugInfo, body);
}

class Dump {
 public:
  Dump() {
    constexpr uint32_t magic = 0x4A695444, version = 1, headerBytes = 40;
    const std::string folder = debuggingFolder();
    if (folder.empty()) return;
    path_ = folder + "/jit-" + std::to_string(getpid()) + ".dump";
    const Descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    append(pack(magic, version, headerBytes, machine, /*padding=*/uint32_t{0}, getpid(), timestamp(),
                /*flags=*/uint64_t{0}));
    // perf learns of the file from an executable mapping of it.
    if (mmap(nullptr, headerBytes, PROT_READ | PROT_EXEC, MAP_PRIVATE, file.get(), 0) == MAP_FAILED)
      warn("perf will not find " + path_ + ": it cannot be mapped as code. Set TMPDIR to another folder");
  }

  /// The application may close descriptors that it does not know, so none is kept. One write keeps the records whole.
  void append(const std::string& records) const {
    const Descriptor file(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (file && write(file.get(), records.data(), records.size()) != std::ssize(records))
      warn("perf's " + path_ + " is incomplete: it could not be written");
  }

  uint64_t nextIndex() { return count_++; }

 private:
  std::string path_;
  std::atomic<uint64_t> count_ = 0;
};

}  // namespace

void addToJitDump(std::span<const std::byte> text, std::string_view kernel, const DebugInfo& debug) {
  static PerProcess<Dump> instance;
  Dump& dump = instance.get();
  const auto start = reinterpret_cast<uint64_t>(text.data());
  std::string load =
      pack(getpid(), static_cast<pid_t>(llvm::get_threadid()), start, start, uint64_t{text.size()}, dump.nextIndex());
  load.append(kernel).append(1, '\0').append(reinterpret_cast<const char*>(text.data()), text.size());
  const std::string lines = debug.rows.empty() ? "" : linesRecord(start, text.size(), debug);
  dump.append(lines + record(RecordKind::CodeLoad, load));
}

}  // namespace weft
