// External memory from plain files in memory, and cl_arm_import_memory.
#include <fcntl.h>
#include <sys/mman.h>

#include <filesystem>

#include "tests/runtime/runtime_test.h"
#include "weft/descriptor.h"

namespace weft::test {
namespace {

using Properties = std::vector<cl_mem_properties>;

constexpr cl_mem_properties opaque = CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR;
constexpr char doubling[] = "kernel void k(global int* a) { a[get_global_id(0)] *= 2; }";

class ExternalMemory : public RuntimeTest {
 protected:
  ExternalMemory() { EXPECT_EQ(write(file.get(), contents.data(), bytes), static_cast<ssize_t>(bytes)); }

  cl_mem_properties handle() const { return file.get(); }
  cl_mem_properties copyOfHandle() const { return dup(file.get()); }
  cl_int errorFor(const Properties& list, cl_mem_flags flags = 0, size_t size = 4, void* hostPointer = nullptr) const {
    return errorOf(clCreateBufferWithProperties, context, list.data(), flags, size, hostPointer);
  }

  const std::vector<int> contents{1, 2, 3, 4, 5, 6};
  const size_t bytes = contents.size() * sizeof(int);
  Descriptor file{memfd_create("test", 0)};
  const cl_mem_properties deviceNumber = reinterpret_cast<cl_mem_properties>(device);
};

TEST_F(ExternalMemory, IsOfferedAsOpaqueDescriptors) {
  using Type = cl_external_memory_handle_type_khr;
  EXPECT_EQ(info<Type>(clGetPlatformInfo, platform, CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR), opaque);
  for (const auto name : {CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR,
                          CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR})
    EXPECT_EQ(info<Type>(clGetDeviceInfo, device, name), opaque);
}

TEST_F(ExternalMemory, IsUsedInPlaceAndTakesTheDescriptor) {
  const Properties list{CL_MEM_DEVICE_HANDLE_LIST_KHR, deviceNumber, 0, opaque, copyOfHandle(), 0};
  const Memory buffer(create(clCreateBufferWithProperties, context, list.data(), 0, bytes, nullptr));
  EXPECT_EQ(fcntl(list[4], F_GETFD), -1);
  EXPECT_EQ(infoList<cl_mem_properties>(clGetMemObjectInfo, buffer, CL_MEM_PROPERTIES), list);
  EXPECT_EQ(info<void*>(clGetMemObjectInfo, buffer, CL_MEM_HOST_PTR), nullptr);

  Event acquired;
  check(EXTENSION(clEnqueueAcquireExternalMemObjectsKHR)(queue, 1, buffer.address(), 0, nullptr, acquired.out()));
  run(buildKernel(doubling), {{6}}, buffer);
  EXPECT_EQ(info<cl_command_type>(clGetEventInfo, acquired, CL_EVENT_COMMAND_TYPE),
            0U + CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR);
  std::vector<int> seen(6);
  EXPECT_EQ(pread(file.get(), seen.data(), bytes, 0), static_cast<ssize_t>(bytes));
  EXPECT_EQ(seen, (std::vector{2, 4, 6, 8, 10, 12}));
}

TEST_F(ExternalMemory, ThatIsImportedTwiceIsOneMemoryToAKernel) {
  const auto import = [&] {
    return Memory(
        create(clCreateBufferWithProperties, context, Properties{opaque, copyOfHandle(), 0}.data(), 0, bytes, nullptr));
  };
  const auto seen = makeBuffer<int>(1);
  run(buildKernel("kernel void k(global int* a, global int* b, global int* out) { *a = 7; *b = 8; *out = *a; }"), {{1}},
      import(), import(), seen);
  EXPECT_EQ(read(seen), std::vector{8});
}

TEST_F(ExternalMemory, MayHaveADeviceAddress) {
  const Properties list{CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, opaque, copyOfHandle(), 0};
  const Memory buffer(create(clCreateBufferWithProperties, context, list.data(), 0, bytes, nullptr));
  EXPECT_EQ(info<const int*>(clGetMemObjectInfo, buffer, CL_MEM_DEVICE_ADDRESS_EXT)[2], 3);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, 2, 0}), CL_INVALID_PROPERTY);
}

TEST_F(ExternalMemory, MayBeADeletedFileOnDisk) {
  std::string name = std::filesystem::temp_directory_path() / "weft-XXXXXX";
  file = Descriptor(mkstemp(name.data()));
  ASSERT_EQ(unlink(name.c_str()), 0);
  ASSERT_EQ(write(file.get(), contents.data(), bytes), static_cast<ssize_t>(bytes));
  const Properties list{opaque, copyOfHandle(), 0};
  const Buffer<int> buffer{Memory(create(clCreateBufferWithProperties, context, list.data(), 0, bytes, nullptr)), 6};
  EXPECT_EQ(read(buffer), contents);
}

TEST_F(ExternalMemory, HoldsALinearImage) {
  const cl_image_format format{CL_R, CL_SIGNED_INT32};
  cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 3 * sizeof(int)};
  const Memory image(create(clCreateImageWithProperties, context, Properties{opaque, copyOfHandle(), 0}.data(),
                            CL_MEM_IMMUTABLE_EXT, &format, &description, nullptr));
  const size_t origin[3] = {}, region[] = {2, 2, 1};
  std::vector<int> seen(4);
  check(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, seen.data(), 0, nullptr, nullptr));
  EXPECT_EQ(seen, (std::vector{1, 2, 4, 5}));

  const Properties list{opaque, handle(), 0};
  description.image_height = 3;
  EXPECT_CL_ERROR(errorOf(clCreateImageWithProperties, context, list.data(), 0, &format, &description, nullptr),
                  CL_INVALID_IMAGE_SIZE);
  description.num_mip_levels = 2;
  EXPECT_CL_ERROR(errorOf(clCreateImageWithProperties, context, list.data(), 0, &format, &description, nullptr),
                  CL_INVALID_IMAGE_DESCRIPTOR);
}

TEST_F(ExternalMemory, RefusesWrongImportsAndLeavesTheDescriptor) {
  const Descriptor notInMemory(open("/dev/zero", O_RDWR));
  int word = 0;
  EXPECT_CL_ERROR(errorFor({opaque, ~0ULL, 0}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor({opaque, static_cast<cl_mem_properties>(notInMemory.get()), 0}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), opaque, handle(), 0}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR, handle(), 0}), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorFor({CL_MEM_DEVICE_HANDLE_LIST_KHR, deviceNumber, 0, 0}), CL_INVALID_PROPERTY);
  const auto noDevice = reinterpret_cast<cl_mem_properties>(platform);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), CL_MEM_DEVICE_HANDLE_LIST_KHR, noDevice, 0, 0}), CL_INVALID_DEVICE);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), 0}, CL_MEM_ALLOC_HOST_PTR), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), 0}, 0, 4, &word), CL_INVALID_HOST_PTR);
  EXPECT_CL_ERROR(errorFor({opaque, handle(), 0}, 0, bytes + 1), CL_INVALID_BUFFER_SIZE);
  EXPECT_NE(fcntl(file.get(), F_GETFD), -1);
}

TEST_F(ExternalMemory, RefusesWrongHandovers) {
  const auto plain = makeBuffer<int>(1);
  const Event failed = userEvent();
  check(clSetUserEventStatus(failed, -1));
  for (const auto hand :
       {EXTENSION(clEnqueueAcquireExternalMemObjectsKHR), EXTENSION(clEnqueueReleaseExternalMemObjectsKHR)}) {
    EXPECT_CL_SUCCESS(hand(queue, 0, nullptr, 0, nullptr, nullptr));
    EXPECT_CL_ERROR(hand(nullptr, 0, nullptr, 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
    EXPECT_CL_ERROR(hand(queue, 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_CL_ERROR(hand(queue, 1, plain.address(), 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
    EXPECT_CL_ERROR(hand(queue, 0, nullptr, 1, failed.address(), nullptr),
                    CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }
}

class HostImport : public RuntimeTest {
 protected:
  decltype(&clImportMemoryARM) import =
      reinterpret_cast<decltype(import)>(clGetExtensionFunctionAddressForPlatform(platform, "clImportMemoryARM"));
};

TEST_F(HostImport, IsUsedInPlaceByKernelsAndCommands) {
  std::vector values{1, 2, 3, 4};
  const cl_import_properties_arm host[] = {CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_HOST_ARM, 0};
  const Buffer<int> buffer{Memory(create(import, context, CL_MEM_USE_HOST_PTR, host, &values[1], 3 * sizeof(int))), 3};
  run(buildKernel(doubling), {{3}}, buffer);
  EXPECT_EQ(values, (std::vector{1, 4, 6, 8}));
  values[2] = 9;
  EXPECT_EQ(read(buffer), (std::vector{4, 9, 8}));
}

TEST_F(HostImport, RefusesWrongArguments) {
  int word = 0;
  const cl_import_properties_arm dmaBuffer[] = {CL_IMPORT_TYPE_ARM, CL_IMPORT_TYPE_DMA_BUF_ARM, 0};
  EXPECT_CL_ERROR(errorOf(import, nullptr, 0, nullptr, &word, 4), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(errorOf(import, context, CL_MEM_COPY_HOST_PTR, nullptr, &word, 4), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(import, context, 0, dmaBuffer, &word, 4), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorOf(import, context, 0, nullptr, &word, 0), CL_INVALID_BUFFER_SIZE);
  EXPECT_CL_ERROR(errorOf(import, context, 0, nullptr, nullptr, 4), CL_INVALID_VALUE);
  // Nothing is ever mapped in the first page.
  EXPECT_CL_ERROR(errorOf(import, context, 0, nullptr, reinterpret_cast<void*>(16), 4), CL_INVALID_OPERATION);
}

}  // namespace
}  // namespace weft::test
