#include "runtime/context.h"

#include <algorithm>

namespace weft {

Context::Context(std::vector<Ref<Device>> devices, std::vector<cl_context_properties> properties, Listener listener)
    : devices_(std::move(devices)), properties_(std::move(properties)), listener_(listener) {}

Context::~Context() { destructorCallbacks_.call(this); }

std::vector<cl_device_id> Context::deviceHandles() const {
  std::vector<cl_device_id> handles(devices_.size());
  std::ranges::transform(devices_, handles.begin(), &Ref<Device>::get);
  return handles;
}

bool Context::has(const Device& device) const {
  return std::ranges::find(devices_, &device, &Ref<Device>::get) != devices_.end();
}

void Context::notify(const std::string& message) const {
  if (listener_.function) listener_.function(message.c_str(), nullptr, 0, listener_.data);
}

}  // namespace weft
