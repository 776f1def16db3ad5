#include "runtime/commands/context.h"

#include <algorithm>

#include "runtime/base/cancellation.h"
#include "runtime/base/settings.h"
#include "runtime/commands/queue.h"
#include "runtime/objects/properties.h"
#include "weft/cl_extensions.h"

namespace weft {

Context::Context(std::vector<Ref<Device>> devices, std::vector<cl_context_properties> properties, Listener listener)
    : devices_(std::move(devices)), properties_(std::move(properties)), listener_(listener) {
  const std::vector<cl_properties> list(properties_.begin(), properties_.end());
  const cl_bitfield zeroed = propertyValue(list, CL_CONTEXT_MEMORY_INITIALIZE_KHR);
  zeroesLocalMemory_ = zeroed & CL_CONTEXT_MEMORY_INITIALIZE_LOCAL_KHR;
  codeMode_.zeroesPrivateMemory = zeroed & CL_CONTEXT_MEMORY_INITIALIZE_PRIVATE_KHR;
  codeMode_.stoppable = propertyValue(list, CL_CONTEXT_TERMINATE_KHR) == CL_TRUE;
  codeMode_.runsWarps = settings().deviceType == CL_DEVICE_TYPE_GPU;
  codeMode_.checks = settings().checks;
}

Context::~Context() { destructorCallbacks_.call(this); }

std::vector<cl_device_id> Context::deviceHandles() const {
  std::vector<cl_device_id> handles(devices_.size());
  std::ranges::transform(devices_, handles.begin(), &Ref<Device>::get);
  return handles;
}

bool Context::has(const Device& device) const {
  return std::ranges::find(devices_, &device, &Ref<Device>::get) != devices_.end();
}

void Context::terminate() {
  require(codeMode_.stoppable, CL_INVALID_OPERATION, "the context was not created with CL_CONTEXT_TERMINATE_KHR");
  require(!isTerminated_.exchange(true), CL_CONTEXT_TERMINATED_KHR, "the context is already terminated");
  for (const Ref<Queue>& queue : queues()) queue->abandon();
  notify("the context was terminated");
}

void Context::attach(Queue& queue) {
  const std::lock_guard lock(queuesMutex_);
  queues_.push_back(&queue);
}

void Context::detach(const Queue& queue) {
  const std::lock_guard lock(queuesMutex_);
  std::erase(queues_, &queue);
}

std::vector<Ref<Queue>> Context::queues() const {
  std::vector<Ref<Queue>> alive;
  const std::lock_guard lock(queuesMutex_);
  alive.reserve(queues_.size());
  for (Queue* queue : queues_)
    if (queue->tryAddReference()) alive.push_back(Ref<Queue>::adopt(queue));
  return alive;
}

void Context::notify(const std::string& message) const {
  const DeferredCancellation deferred;
  if (listener_.function) listener_.function(message.c_str(), nullptr, 0, listener_.data);
}

}  // namespace weft
