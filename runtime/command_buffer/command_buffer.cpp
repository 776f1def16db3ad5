#include "runtime/command_buffer/command_buffer.h"

namespace weft {

Queue& Dispatch::queue() const { return *buffer->queues()[queueIndex]; }

Step Dispatch::makeStep(const Settings& proposed) const {
  Device& device = queue().workers();
  KernelCode& code = kernel->codeFor(queue());
  const bool mayWait = buffer->isMutable() && (updatable & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR);
  const Range range = checkedRange(code.manifest(), proposed.range);
  if (mayWait && !proposed.arguments.allSet()) return {device};
  return Step::of(device, KernelLaunch(code, proposed.arguments, range, device));
}

void CommandBuffer::record(size_t queueIndex, Step step) {
  recorded_.push_back(std::move(step));
  try {
    queueOfStep_.push_back(queueIndex);
  } catch (...) {
    recorded_.pop_back();
    throw;
  }
}

Dispatch& CommandBuffer::record(Dispatch dispatch) {
  dispatch.buffer = this;
  dispatch.stepIndex = recorded_.size();
  Step step = dispatch.makeStep(dispatch.settings);
  Dispatch& kept = dispatches_.emplace(dispatch.stepIndex, std::move(dispatch)).first->second;
  try {
    record(kept.queueIndex, std::move(step));
  } catch (...) {
    dispatches_.erase(recorded_.size());
    throw;
  }
  return kept;
}

void CommandBuffer::finalize() { script_ = std::make_shared<const Script>(std::move(recorded_)); }

void CommandBuffer::update(std::map<Dispatch*, Dispatch::Settings> changes) {
  std::vector<Step> steps = script_->steps;
  for (const auto& [dispatch, settings] : changes) steps[dispatch->stepIndex] = dispatch->makeStep(settings);
  script_ = std::make_shared<const Script>(std::move(steps));
  for (auto& [dispatch, settings] : changes) dispatch->settings = std::move(settings);
}

Ref<CommandBuffer> CommandBuffer::remap(std::vector<Ref<Queue>> queues) const {
  Ref<CommandBuffer> copy = make<CommandBuffer>(std::move(queues), description_);
  const std::vector<Step>& steps = script_ ? script_->steps : recorded_;
  for (size_t index = 0; index < steps.size(); ++index) {
    const size_t queueIndex = queueOfStep_[index] % copy->queues_.size();
    if (const auto found = dispatches_.find(index); found != dispatches_.end()) {
      Dispatch dispatch = found->second;
      dispatch.queueIndex = queueIndex;
      copy->record(std::move(dispatch));
    } else {
      copy->record(queueIndex, {copy->queues_[queueIndex]->workers(), steps[index].command, steps[index].name});
    }
  }
  if (script_) copy->finalize();
  return copy;
}

}  // namespace weft
