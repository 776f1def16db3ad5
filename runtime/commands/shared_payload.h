#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "runtime/commands/event.h"
#include "runtime/process/shared_mapping.h"
#include "weft/descriptor.h"

namespace weft {

/// The state of a semaphore that processes share, in a file that each of them maps. Every signal and every wait draws
/// a ticket when it is enqueued, and a wait ends after the signal with the same number.
class SharedPayload : public std::enable_shared_from_this<SharedPayload> {
 public:
  enum class Side : bool { Signal, Wait };

  static std::shared_ptr<SharedPayload> create();
  /// Throws CL_INVALID_PROPERTY unless Weft exported the descriptor. Leaves it open.
  static std::shared_ptr<SharedPayload> import(int descriptor);

  bool isExportable() const { return static_cast<bool>(file_); }
  Descriptor exportFile() const;
  /// The signals that have run, less the waits.
  const std::atomic<int>& level() const;

  uint32_t draw(Side side);
  /// Ends as the signal with this ticket does.
  Ref<Event> gateFor(uint32_t ticket);
  void run(Side side, uint32_t ticket);
  /// The ticket's command is gone. If it was a signal and never ran, its wait fails.
  void retire(Side side, uint32_t ticket, bool wasEnqueued) noexcept;

 private:
  struct State;

  explicit SharedPayload(int descriptor) : mapping_(descriptor, CL_INVALID_PROPERTY) {}

  State& state() const;
  /// Nothing while the signal is still to come.
  std::optional<cl_int> outcome(uint32_t ticket) const;
  void post(uint32_t ticket, bool ran);
  void announce();
  /// Settles the gates on a background thread, until there are none.
  void watch();

  SharedMapping mapping_;
  Descriptor file_;
  std::mutex mutex_;
  std::map<uint32_t, Ref<Event>> gates_;
  std::optional<uint32_t> watchedIn_;  ///< The generation of the process that runs watch(), if one does.
};

}  // namespace weft
