// Memory that Mesa's lavapipe exports.
#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "tests/runtime/runtime_test.h"

namespace weft::test {
namespace {

constexpr auto opaque = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

void checkVulkan(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan fails with " + std::to_string(result));
}

class Lavapipe : public RuntimeTest {
 protected:
  Lavapipe() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
    checkVulkan(vkCreateInstance(&instanceInfo, nullptr, &instance));
    const float priority = 1;
    const VkDeviceQueueCreateInfo queueInfo{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const char* extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    const VkDeviceCreateInfo deviceInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queueInfo,
                                        .enabledExtensionCount = 1,
                                        .ppEnabledExtensionNames = &extension};
    checkVulkan(vkCreateDevice(findCpu(), &deviceInfo, nullptr, &vulkan));
  }
  ~Lavapipe() override {
    for (VkDeviceMemory each : allocations) vkFreeMemory(vulkan, each, nullptr);
    vkDestroyDevice(vulkan, nullptr);
    vkDestroyInstance(instance, nullptr);
  }

  VkPhysicalDevice findCpu() const {
    std::array<VkPhysicalDevice, 16> devices{};
    uint32_t count = devices.size();
    vkEnumeratePhysicalDevices(instance, &count, devices.data());
    for (VkPhysicalDevice each : std::span(devices.data(), count)) {
      VkPhysicalDeviceProperties properties;
      vkGetPhysicalDeviceProperties(each, &properties);
      if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return each;
    }
    throw std::runtime_error("lavapipe is not installed");
  }

  VkDeviceMemory allocate(size_t size) {
    const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, nullptr, opaque};
    const VkMemoryAllocateInfo request{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, size};
    checkVulkan(vkAllocateMemory(vulkan, &request, nullptr, &allocations.emplace_back()));
    return allocations.back();
  }

  int* map(VkDeviceMemory memory) const {
    void* mapped = nullptr;
    checkVulkan(vkMapMemory(vulkan, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return static_cast<int*>(mapped);
  }

  std::array<cl_mem_properties, 3> exportOf(VkDeviceMemory memory) const {
    const VkMemoryGetFdInfoKHR request{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory, opaque};
    int descriptor = -1;
    checkVulkan(reinterpret_cast<PFN_vkGetMemoryFdKHR>(vkGetDeviceProcAddr(vulkan, "vkGetMemoryFdKHR"))(
        vulkan, &request, &descriptor));
    return {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, static_cast<cl_mem_properties>(descriptor), 0};
  }

  /// Lets Vulkan lay the values out in an image.
  void copyToImage(const std::vector<int>& values, VkImage image, const VkImageCreateInfo& shape) {
    const VkBufferCreateInfo bufferInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                        .size = values.size() * sizeof(int),
                                        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    VkBuffer buffer = nullptr;
    checkVulkan(vkCreateBuffer(vulkan, &bufferInfo, nullptr, &buffer));
    VkDeviceMemory memory = allocate(bufferInfo.size);
    checkVulkan(vkBindBufferMemory(vulkan, buffer, memory, 0));
    std::ranges::copy(values, map(memory));

    const VkCommandPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo request{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    checkVulkan(vkCreateCommandPool(vulkan, &poolInfo, nullptr, &request.commandPool));
    VkCommandBuffer commands = nullptr;
    checkVulkan(vkAllocateCommandBuffers(vulkan, &request, &commands));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    checkVulkan(vkBeginCommandBuffer(commands, &begin));
    const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .image = image,
                                          .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, shape.arrayLayers}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &transition);
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, shape.arrayLayers},
                                   .imageExtent = shape.extent};
    vkCmdCopyBufferToImage(commands, buffer, image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    checkVulkan(vkEndCommandBuffer(commands));

    VkQueue line = nullptr;
    vkGetDeviceQueue(vulkan, 0, 0, &line);
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    checkVulkan(vkQueueSubmit(line, 1, &submission, nullptr));
    checkVulkan(vkQueueWaitIdle(line));
    vkDestroyCommandPool(vulkan, request.commandPool, nullptr);
    vkDestroyBuffer(vulkan, buffer, nullptr);
  }

  VkInstance instance = nullptr;
  VkDevice vulkan = nullptr;
  std::vector<VkDeviceMemory> allocations;
};

TEST_F(Lavapipe, AKernelWorksOnItsMemoryInPlace) {
  VkDeviceMemory memory = allocate(3 * sizeof(int));
  int* values = map(memory);
  std::iota(values, values + 3, 1);
  const Memory buffer(
      create(clCreateBufferWithProperties, context, exportOf(memory).data(), 0, 3 * sizeof(int), nullptr));
  check(EXTENSION(clEnqueueAcquireExternalMemObjectsKHR)(queue, 1, buffer.address(), 0, nullptr, nullptr));
  run(buildKernel("kernel void k(global int* a) { a[get_global_id(0)] *= 2; }"), {{3}}, buffer);
  check(EXTENSION(clEnqueueReleaseExternalMemObjectsKHR)(queue, 1, buffer.address(), 0, nullptr, nullptr));
  check(clFinish(queue));
  EXPECT_EQ(std::vector(values, values + 3), (std::vector{2, 4, 6}));
}

TEST_F(Lavapipe, ItsImagesNeedNoPitches) {
  struct Case {
    VkImageType type;
    VkExtent3D extent;
    uint32_t layers;
    cl_mem_object_type imageType;
    std::array<size_t, 3> region;
  };
  const Case cases[] = {{VK_IMAGE_TYPE_1D, {19, 1, 1}, 3, CL_MEM_OBJECT_IMAGE1D_ARRAY, {19, 3, 1}},
                        {VK_IMAGE_TYPE_2D, {19, 5, 1}, 1, CL_MEM_OBJECT_IMAGE2D, {19, 5, 1}},
                        {VK_IMAGE_TYPE_2D, {19, 5, 1}, 3, CL_MEM_OBJECT_IMAGE2D_ARRAY, {19, 5, 3}},
                        {VK_IMAGE_TYPE_3D, {19, 5, 3}, 1, CL_MEM_OBJECT_IMAGE3D, {19, 5, 3}}};
  for (const auto& [type, extent, layers, imageType, region] : cases) {
    const VkExternalMemoryImageCreateInfo external{VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, nullptr,
                                                   opaque};
    const VkImageCreateInfo shape{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .pNext = &external,
                                  .imageType = type,
                                  .format = VK_FORMAT_R32_SINT,
                                  .extent = extent,
                                  .mipLevels = 1,
                                  .arrayLayers = layers,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .tiling = VK_IMAGE_TILING_OPTIMAL,
                                  .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image = nullptr;
    checkVulkan(vkCreateImage(vulkan, &shape, nullptr, &image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vulkan, image, &needs);
    VkDeviceMemory memory = allocate(needs.size);
    checkVulkan(vkBindImageMemory(vulkan, image, memory, 0));
    std::vector<int> values(region[0] * region[1] * region[2]), seen(values.size());
    std::iota(values.begin(), values.end(), 1);
    copyToImage(values, image, shape);
    vkDestroyImage(vulkan, image, nullptr);

    const cl_image_format format{CL_R, CL_SIGNED_INT32};
    const cl_image_desc description{imageType, extent.width, extent.height, extent.depth, layers};
    const Memory imported(
        create(clCreateImageWithProperties, context, exportOf(memory).data(), 0, &format, &description, nullptr));
    const size_t origin[3] = {};
    check(clEnqueueReadImage(queue, imported, CL_TRUE, origin, region.data(), 0, 0, seen.data(), 0, nullptr, nullptr));
    EXPECT_EQ(seen, values) << "image type " << std::hex << imageType;
  }
}

}  // namespace
}  // namespace weft::test
