#include <algorithm>

#include "src/command_buffer/checks.h"
#include "src/entry/guarded.h"
#include "src/entry/reply.h"
#include "src/kernel/checks.h"

namespace weft::khr {
namespace {

void requireUpdatable(const Dispatch& dispatch, const DispatchConfig& config) {
  const cl_mutable_dispatch_fields_khr changed =
      (config.offset ? CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR : 0) |
      (config.global ? CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR : 0) |
      (config.local ? CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR : 0) |
      (config.argumentCount != 0 || config.svmArgumentCount != 0 ? CL_MUTABLE_DISPATCH_ARGUMENTS_KHR : 0) |
      (config.executionInfoCount != 0 ? CL_MUTABLE_DISPATCH_EXEC_INFO_KHR : 0);
  require((changed & ~dispatch.updatable) == 0, CL_INVALID_OPERATION, "a field was not recorded as updatable");
  require(config.dimensions == 0 || config.dimensions == dispatch.settings.range.dimensions, CL_INVALID_OPERATION,
          "the number of dimensions cannot change");
}

void apply(const DispatchConfig& config, const Context& context, Dispatch::Settings& settings) {
  for (const auto& argument : checkedList(config.argumentCount, config.arguments))
    setArgument(settings.arguments, context, argument.arg_index, argument.arg_size, argument.arg_value);
  for (const auto& argument : checkedList(config.svmArgumentCount, config.svmArguments))
    setAddressArgument(settings.arguments, argument.arg_index, argument.arg_value);
  for (const auto& info : checkedList(config.executionInfoCount, config.executionInfos))
    setExecutionInfo(settings.arguments, info.param_name, info.param_value_size, info.param_value);

  Range& range = settings.range;
  const Range given = readRange(range.dimensions, config.offset, config.global, config.local);
  if (config.offset) range.offset = given.offset;
  if (config.global) range.global = given.global;
  if (config.local) range.local = given.local;
}

/// A launch is uniform if the driver chooses its local size.
bool isUniform(const Range& range) { return !range.hasLocalSize() || range.isUniform(); }

void requireSameUniformity(const Dispatch& dispatch, const Range& range) {
  checkedRange(dispatch.kernel->codeFor(dispatch.queue()).manifest(), range);
  require(isUniform(range) == isUniform(dispatch.settings.range), CL_INVALID_OPERATION,
          "the work-groups would become uniform, or stop being so");
}

void describe(const Dispatch& dispatch, cl_uint name, Reply reply) {
  const auto lock = dispatch.buffer->lock();
  const Range& range = dispatch.settings.range;
  const auto putSizes = [&](const Size3& sizes) { reply.putAll<size_t>(std::span(sizes).first(range.dimensions)); };
  // clang-format off
  switch (name) {
    case CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR:       return reply.put<cl_command_queue>(&dispatch.queue());
    case CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR:      return reply.put<cl_command_buffer_khr>(dispatch.buffer);
    case CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR:        return reply.put<cl_command_type>(CL_COMMAND_NDRANGE_KERNEL);
    case CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR:    return reply.putAll<cl_properties>(dispatch.properties);
    case CL_MUTABLE_DISPATCH_KERNEL_KHR:             return reply.put<cl_kernel>(dispatch.kernel.get());
    case CL_MUTABLE_DISPATCH_DIMENSIONS_KHR:         return reply.put<cl_uint>(range.dimensions);
    case CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR: return putSizes(range.offset);
    case CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR:   return putSizes(range.global);
    case CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR:    return putSizes(range.local);
    default:                                         failUnknownQuery(name);
  }
  // clang-format on
}

}  // namespace

cl_int clUpdateMutableCommandsKHR(cl_command_buffer_khr handle, cl_uint count, const cl_uint* types,
                                  const void** configs) {
  return guarded([&] {
    auto& buffer = checked<CommandBuffer>(handle);
    std::shared_ptr<const Script> replaced;  // It may hold a memory object's last reference, so it outlasts the lock.
    const auto lock = buffer.lock();
    replaced = buffer.script();
    require(replaced && buffer.isMutable(), CL_INVALID_OPERATION, "the buffer is not finalized, or not mutable");
    for (const cl_uint type : checkedList(count, types))
      require(type == dispatchConfigType, CL_INVALID_VALUE, "unknown type of update");

    std::map<Dispatch*, Dispatch::Settings> changes;
    for (const void* pointer : checkedList(count, configs)) {
      require(pointer != nullptr, CL_INVALID_VALUE, "an update is null");
      const auto& config = *static_cast<const DispatchConfig*>(pointer);
      auto& dispatch = checked<Dispatch>(config.command);
      require(dispatch.buffer == &buffer, CL_INVALID_MUTABLE_COMMAND_KHR, "the command belongs to another buffer");
      requireUpdatable(dispatch, config);
      apply(config, buffer.context(), changes.try_emplace(&dispatch, dispatch.settings).first->second);
    }
    for (const auto& [dispatch, settings] : changes) requireSameUniformity(*dispatch, settings.range);
    buffer.update(std::move(changes));
  });
}

cl_int clGetMutableCommandInfoKHR(cl_mutable_command_khr handle, cl_uint name, size_t capacity, void* value,
                                  size_t* size) {
  return guarded([&] { describe(checked<Dispatch>(handle), name, {capacity, value, size}); });
}

}  // namespace weft::khr
