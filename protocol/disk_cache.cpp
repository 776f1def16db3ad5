#include "weft/disk_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <vector>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/xxhash.h>

#include "weft/file_size_limit.h"
#include "weft/folder.h"

namespace weft {
namespace {

/// The folder may be one that the user also keeps other files in. Only names with this prefix are ever deleted.
constexpr llvm::StringLiteral entryPrefix = "weft-entry-";
constexpr uint64_t diskBlockBytes = 4096;

std::string nameOf(const Digest& key) { return entryPrefix.str() + llvm::toHex(key, /*LowerCase=*/true); }

/// It covers the key as well, so that an entry under another's name does not pass.
uint64_t checksumOf(const Digest& key, std::string_view payload) {
  return llvm::xxh3_64bits(key) ^ llvm::xxh3_64bits(payload);
}

Descriptor createFile(const Descriptor& directory, const std::string& name) {
  return Descriptor(openat(directory.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
}

Descriptor openEntry(const Descriptor& directory, const Digest& key, int access) {
  return Descriptor(openat(directory.get(), nameOf(key).c_str(), access | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
}

uint64_t entryBytes(std::string_view payload) { return sizeof(uint64_t) + payload.size(); }

bool writeEntry(const Descriptor& file, const Digest& key, std::string_view payload) {
  uint64_t checksum = checksumOf(key, payload);
  const std::array<iovec, 2> parts{{{&checksum, sizeof checksum}, {const_cast<char*>(payload.data()), payload.size()}}};
  return std::cmp_equal(writev(file.get(), parts.data(), parts.size()), entryBytes(payload));
}

}  // namespace

DiskCache DiskCache::ofSite(std::string folder, RefusalHandler onRefusal) {
  const uint64_t capacity = folder.empty() ? 0 : UINT64_MAX;
  DiskCache cache(std::move(folder), capacity, onRefusal);
  cache.isOfSite_ = true;
  return cache;
}

/// Entries are code that this process will run, so nobody else may be able to write them.
const char* DiskCache::reasonToDistrust(const struct stat& status) const {
  if (status.st_uid != geteuid() && !(isOfSite_ && status.st_uid == 0)) return "it belongs to another user";
  return status.st_mode & (S_IWGRP | S_IWOTH) ? "other users can write to it" : nullptr;
}

/// Leaves out what passes by itself, such as a full disk or a lack of descriptors.
void DiskCache::noteError(int error) const {
  if (llvm::is_contained({EACCES, EPERM, EROFS, ENOTDIR, ELOOP, ENAMETOOLONG}, error) || (isOfSite_ && error == ENOENT))
    onRefusal_(std::generic_category().message(error));
}

Descriptor DiskCache::openFolder() const {
  if (capacity_ == 0) return Descriptor();
  Descriptor directory(open(folder_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  struct stat status{};
  if (!directory || fstat(directory.get(), &status) != 0)
    noteError(errno);
  else if (const char* reason = reasonToDistrust(status))
    onRefusal_(reason);
  else
    return directory;
  return Descriptor();
}

Descriptor DiskCache::makeFolder() const {
  const auto error = llvm::sys::fs::create_directories(folder_, /*IgnoreExisting=*/true, llvm::sys::fs::owner_all);
  if (!error) return openFolder();
  onRefusal_("it cannot be created: " + error.message());
  return Descriptor();
}

std::optional<std::string> DiskCache::find(const Digest& key) const {
  const Descriptor directory = openFolder();
  if (!directory) return std::nullopt;
  const Descriptor file = openEntry(directory, key, O_RDONLY);
  if (!file && isOfSite_ && errno == EACCES) noteError(errno);  // Entries are private until the site opens them.
  struct stat status{};
  uint64_t checksum = 0;
  if (fstat(file.get(), &status) != 0 || reasonToDistrust(status) || std::cmp_less(status.st_size, sizeof checksum) ||
      std::cmp_greater(status.st_size, maxMessageBytes))
    return std::nullopt;

  // Read, not mapped: a mapped file that someone cuts short raises SIGBUS.
  std::string payload(status.st_size - sizeof checksum, '\0');
  const std::array<iovec, 2> parts{{{&checksum, sizeof checksum}, {payload.data(), payload.size()}}};
  if (readv(file.get(), parts.data(), parts.size()) != status.st_size || checksum != checksumOf(key, payload))
    return std::nullopt;
  return payload;
}

bool DiskCache::mayKeep(uint64_t bytes) const {
  return !isOfSite_ && !folder_.empty() && bytes <= capacity_ / 4 && !exceedsFileSizeLimit(bytes);
}

void DiskCache::store(const Digest& key, std::string_view payload) const {
  if (!mayKeep(entryBytes(payload))) return;
  const Descriptor directory = makeFolder();
  if (!directory) return;

  const std::string name = nameOf(key);
  const std::string temporary = name + "." + std::to_string(llvm::get_threadid());
  const Descriptor file = createFile(directory, temporary);
  if (!file) return noteError(errno);
  if (!writeEntry(file, key, payload) ||
      renameat(directory.get(), temporary.c_str(), directory.get(), name.c_str()) != 0)
    unlinkat(directory.get(), temporary.c_str(), 0);
  if (isTimeToPrune(key, entryBytes(payload))) prune(directory);
}

void DiskCache::reserve(const Digest& key) const {
  if (!mayKeep(entryBytes(""))) return;
  if (const Descriptor directory = makeFolder()) createFile(directory, nameOf(key));
}

/// Until the entry is whole, its checksum makes it a miss.
void DiskCache::fill(const Digest& key, std::string_view payload) const {
  if (!mayKeep(entryBytes(payload)) || find(key)) return;
  const Descriptor file = openEntry(openFolder(), key, O_WRONLY);
  struct stat status{};
  if (fstat(file.get(), &status) == 0 && !reasonToDistrust(status) && ftruncate(file.get(), 0) == 0)
    writeEntry(file, key, payload);
}

/// Keys are random, so they can draw lots: on average the folder is measured once for each 64th of its capacity that
/// is written, by however many processes, and no count has to be shared.
bool DiskCache::isTimeToPrune(const Digest& key, uint64_t bytesWritten) const {
  return llvm::support::endian::read64le(key.data()) % (capacity_ / 64 + 1) <
         llvm::alignTo(bytesWritten, diskBlockBytes);
}

/// Keeps the most recently used entries that fit in three quarters of the capacity.
void DiskCache::prune(const Descriptor& directory) const {
  struct Entry {
    std::pair<time_t, long> lastUse;
    uint64_t bytes;
    std::string name;
  };
  std::vector<Entry> entries;
  for (const std::string& name : namesIn(folder_)) {
    struct stat status{};
    if (name.starts_with(entryPrefix) && fstatat(directory.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
      entries.push_back(
          {{status.st_atim.tv_sec, status.st_atim.tv_nsec}, llvm::alignTo(status.st_size + 1, diskBlockBytes), name});
  }
  std::ranges::sort(entries, std::greater(), &Entry::lastUse);
  uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > capacity_ / 4 * 3) unlinkat(directory.get(), entry.name.c_str(), 0);
  }
}

}  // namespace weft
