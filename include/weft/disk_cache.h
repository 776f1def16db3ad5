// A folder of checksummed entries that any number of processes share without a lock. docs/cache.md has the promises.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "weft/descriptor.h"
#include "weft/protocol.h"

namespace weft {

/// Nothing fails: an entry that cannot be read is a miss, and one that cannot be written is left out.
class DiskCache {
 public:
  /// Hears why the folder is of no use, each time that shows.
  using RefusalHandler = void (*)(std::string_view reason);

  /// With an empty folder name or no capacity, nothing is kept.
  DiskCache(
      std::string folder, uint64_t capacity, RefusalHandler onRefusal = [](std::string_view) {})
      : folder_(std::move(folder)), capacity_(capacity), onRefusal_(onRefusal) {}

  /// One that a site has warmed. Nothing is stored in it, and it may also belong to root.
  static DiskCache ofSite(std::string folder, RefusalHandler onRefusal);

  std::optional<std::string> find(const Digest& key) const;
  void store(const Digest& key, std::string_view payload) const;

  /// Makes an empty entry, which is a miss.
  void reserve(const Digest& key) const;
  /// Stores into a reserved entry. It adds no name to the folder, so it cannot foil someone who is deleting that.
  void fill(const Digest& key, std::string_view payload) const;

 private:
  /// Null if the folder or entry may be used.
  const char* reasonToDistrust(const struct stat& status) const;
  Descriptor openFolder() const;
  Descriptor makeFolder() const;
  bool mayKeep(uint64_t bytes) const;
  void noteError(int error) const;
  bool isTimeToPrune(const Digest& key, uint64_t bytesWritten) const;
  void prune(const Descriptor& directory) const;

  std::string folder_;
  uint64_t capacity_;
  RefusalHandler onRefusal_;
  bool isOfSite_ = false;
};

}  // namespace weft
