#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "runtime/device/device.h"
#include "runtime/objects/destructor_callbacks.h"
#include "weft/code_mode.h"

namespace weft {

class Queue;

/// The devices of a context share all memory and all code, since they are parts of one machine.
class Context final : public _cl_context, public Counted {
 public:
  struct Listener {
    void(CL_CALLBACK* function)(const char*, const void*, size_t, void*) = nullptr;
    void* data = nullptr;
  };

  Context(std::vector<Ref<Device>> devices, std::vector<cl_context_properties> properties, Listener listener);
  ~Context() override;

  std::span<const Ref<Device>> devices() const { return devices_; }
  std::vector<cl_device_id> deviceHandles() const;
  bool has(const Device& device) const;
  std::span<const cl_context_properties> properties() const { return properties_; }
  DestructorCallbacks<cl_context>& destructorCallbacks() { return destructorCallbacks_; }

  CodeMode codeMode() const { return codeMode_; }
  bool zeroesLocalMemory() const { return zeroesLocalMemory_; }

  /// Stops the running kernels, and fails every command that has not ended. It waits for none of them.
  void terminate();
  /// Stoppable code reads it too.
  const std::atomic<bool>& isTerminated() const { return isTerminated_; }
  void requireNotTerminated() const { require(!isTerminated_, CL_CONTEXT_TERMINATED_KHR, "the context is terminated"); }

  // The context lists its queues, but does not keep them alive.
  void attach(Queue& queue);
  void detach(const Queue& queue);
  std::vector<Ref<Queue>> queues() const;

  void* listenerData() const { return listener_.data; }
  bool hasListener() const { return listener_.function != nullptr; }
  /// Calls the application's callback, so no lock may be held.
  void notify(const std::string& message) const;

  // These are set before the application has the context.
  void setListener(Listener listener) { listener_ = listener; }
  /// Takes the output of printf in place of stdout, with the listener's data.
  void(CL_CALLBACK* printer)(const char* text, size_t length, size_t isComplete, void* data) = nullptr;
  /// Whether the listener is to hear how each launch could be faster.
  bool wantsAdvice = false;
  /// What an extension needs to reach the graphics API that the context was created from. Null if there is none.
  std::shared_ptr<void> graphics;

 private:
  std::vector<Ref<Device>> devices_;
  std::vector<cl_context_properties> properties_;
  Listener listener_;
  CodeMode codeMode_;
  bool zeroesLocalMemory_ = false;
  std::atomic<bool> isTerminated_ = false;
  mutable std::mutex queuesMutex_;
  std::vector<Queue*> queues_;
  DestructorCallbacks<cl_context> destructorCallbacks_;
};

}  // namespace weft
