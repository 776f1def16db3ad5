// Gives the objects of a kernel's table their memory and their shadows, for one launch.
#pragma once

#include <map>

#include "runtime/checks/watched_memory.h"
#include "runtime/commands/command.h"
#include "runtime/parameters/arguments.h"
#include "weft/check_table.h"

namespace weft {

struct BoundObject {
  const CheckObject* description = nullptr;
  std::string name;
  ObjectRecord record;
  std::shared_ptr<WatchedMemory> memory;  ///< Null unless it is a buffer or a shared allocation.
};

class LaunchObjects {
 public:
  LaunchObjects(const Execution& execution, const KernelManifest& kernel, const ArgumentSnapshot& arguments,
                const CheckTable& table);

  /// In the order of the table. Those in local memory have no shadows yet, since each thread has its own.
  const std::vector<BoundObject>& all() const { return objects_; }
  /// The buffer that `address` points into, with `index` in its tag. Nothing if it is none.
  std::optional<BoundObject> find(uint64_t address, uint32_t index);

  /// Takes note of what a thread has touched of an object.
  void addExtents(const BoundObject& object, const ObjectRecord& record);
  /// Checks those uses, and those of images, against mappings and other commands.
  void checkUses();

  static uint64_t planeBytesFor(uint64_t size, const CheckObject& object);

 private:
  void bindArgument(BoundObject& object, const ArgumentSnapshot& arguments);
  void bindMemory(BoundObject& object, std::shared_ptr<WatchedMemory> memory, uint64_t address, uint64_t size);
  uint64_t* stampsFor(const void* owner, uint64_t planeBytes, const CheckObject& object);
  void addUse(WatchedMemory& memory, const std::string& name, bool writes, ByteRange range);

  const Execution& execution_;
  const KernelManifest& kernel_;
  const CheckTable& table_;
  bool mayBeUnordered_ = false;
  std::vector<BoundObject> objects_;
  std::mutex mutex_;
  std::map<const void*, ZeroedBytes> stamps_;
  std::map<std::tuple<std::shared_ptr<WatchedMemory>, std::string, bool>, ByteRange> uses_;
};

}  // namespace weft
