// Devices with the same CPUs share their threads, which are dismissed when the last user of those devices goes.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/device/device.h"

namespace weft {

/// The one T of all devices with these CPUs. Its threads may outlast the last share, by holding it themselves.
template <class T>
std::shared_ptr<T> sharedByEqualDevices(Device& device) {
  struct Entry {
    std::weak_ptr<T> shares;
    std::shared_ptr<T> rootsShare;  ///< A root device is likely to be used again.
  };
  static PerProcess<std::map<std::pair<std::vector<unsigned>, bool>, Entry>> all;
  const std::lock_guard lock(perProcessCreation());
  std::erase_if(all.get(), [](const auto& each) { return each.second.shares.expired(); });
  Entry& entry = all.get()[{{device.cpus().begin(), device.cpus().end()}, device.keepsToItsCpus()}];
  std::shared_ptr<T> share = entry.shares.lock();
  if (!share) {
    const auto object = std::make_shared<T>(device);
    entry.shares = share = {object.get(), [own = object](T*) mutable { std::exchange(own, nullptr)->dismiss(); }};
  }
  if (!device.parent() && &device.shown() == &device) entry.rootsShare = share;
  return share;
}

}  // namespace weft
