#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "runtime/commands/command.h"
#include "runtime/commands/shared_payload.h"

struct _cl_semaphore_khr : weft::Handle<CL_INVALID_SEMAPHORE_KHR> {};

namespace weft {

/// A binary semaphore. Its nth wait depends on its nth signal, in the order of enqueuing, through a gate of the graph.
/// So no thread blocks on it, and it can be signalled again before the wait has run.
class Semaphore final : public _cl_semaphore_khr, public Counted {
 public:
  using Side = SharedPayload::Side;

  /// What a semaphore does with Linux's sync files, which carry one signal each.
  enum class SyncFiles : uint8_t { None, Imported, Exported };

  /// With `shared`, the order is that of all semaphores, in any process, that have this payload.
  Semaphore(Context& context, Device& device, std::vector<cl_semaphore_properties_khr> properties,
            std::shared_ptr<SharedPayload> shared, SyncFiles syncFiles);

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  std::span<const cl_semaphore_properties_khr> properties() const { return properties_; }
  bool isSignalled() const;
  /// Null unless the semaphore was imported or made for export with an opaque descriptor.
  const SharedPayload* shared() const { return shared_.get(); }
  SyncFiles syncFiles() const { return syncFiles_; }

  /// Starts anew, with the file's fence as its one signal. The descriptor is treated as by followSyncFile().
  void importSyncFile(int descriptor, cl_int refusal);
  /// Waits on the host for the oldest signal that no wait has taken. Throws if there is none, or it fails.
  void takeSignal();

  static void submit(Side side, Queue& queue, std::span<const Ref<Semaphore>> semaphores, WaitList waits,
                     cl_event* event);

 private:
  struct Payload;
  class Turns;

  std::shared_ptr<Payload> payload() const;

  Ref<Context> context_;
  Ref<Device> device_;
  std::vector<cl_semaphore_properties_khr> properties_;
  std::shared_ptr<SharedPayload> shared_;
  SyncFiles syncFiles_;
  mutable std::mutex mutex_;
  std::shared_ptr<Payload> payload_;  ///< Commands keep the one that they were enqueued on.
};

}  // namespace weft
