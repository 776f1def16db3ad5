// The queries for what command buffers can do.
#include "src/command_buffer/capabilities.h"
#include "src/platform/platform.h"

namespace weft {
namespace {

std::vector<cl_device_id> rootHandles() {
  std::vector<cl_device_id> handles;
  for (const Ref<Device>& device : Device::roots()) handles.push_back(device.get());
  return handles;
}

}  // namespace

void describeCommandBuffers(cl_device_info name, Reply reply) {
  switch (name) {
    case CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR:
      return reply.put<cl_bitfield>(deviceCommandBufferCapabilities);
    case CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR:
      return describeServices(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, reply);
    case CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR:
      return reply.put<cl_command_queue_properties>(0);
    case CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR:
      return reply.put<cl_uint>(Device::roots().size());
    case CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR:
      return reply.putAll<cl_device_id>(rootHandles());
    case CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR:
      return reply.put<cl_mutable_dispatch_fields_khr>(allDispatchFields);
    default:
      failUnknownQuery(name);
  }
}

}  // namespace weft
