#pragma once

#include <atomic>
#include <list>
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

  /// With `shared`, the order is that of all semaphores, in any process, that have this payload.
  Semaphore(Context& context, Device& device, std::vector<cl_semaphore_properties_khr> properties,
            std::shared_ptr<SharedPayload> shared)
      : context_(context), device_(device), properties_(std::move(properties)), shared_(std::move(shared)) {}

  Context& context() const { return *context_; }
  Device& device() const { return *device_; }
  std::span<const cl_semaphore_properties_khr> properties() const { return properties_; }
  bool isSignalled() const { return (shared_ ? shared_->level() : level_) > 0; }
  /// Null unless the semaphore was imported or made for export.
  const SharedPayload* shared() const { return shared_.get(); }

  static void submit(Side side, Queue& queue, std::span<const Ref<Semaphore>> semaphores, WaitList waits,
                     cl_event* event);

 private:
  class Turns;

  Ref<Context> context_;
  Ref<Device> device_;
  std::vector<cl_semaphore_properties_khr> properties_;
  std::shared_ptr<SharedPayload> shared_;
  std::atomic<int> level_ = 0;  ///< The signals that have run, less the waits.
  std::mutex mutex_;
  std::list<Ref<Event>> unpaired_;
  Side sideAhead_ = Side::Signal;  ///< Whose those gates are.
};

}  // namespace weft
