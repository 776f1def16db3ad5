// Creating images and samplers, and the commands on images.
#include <numeric>

#include "tests/images/image_fixture.h"

namespace weft::test {
namespace {

using Images = ImageTest;

constexpr cl_image_format words{CL_R, CL_UNSIGNED_INT32};

std::vector<uint32_t> counting(size_t count) {
  std::vector<uint32_t> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST_F(Images, BadDescriptionsGetTheirCodes) {
  uint32_t data[64]{};
  auto error = [&](cl_image_format format, cl_image_desc description, void* host = nullptr) {
    return errorOf(clCreateImage, context, host ? CL_MEM_USE_HOST_PTR : 0, &format, &description, host);
  };
  EXPECT_CL_ERROR(error({0, CL_FLOAT}, plane(1, 1)), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_CL_ERROR(error({CL_RGBA, CL_UNORM_SHORT_565}, plane(1, 1)), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_CL_ERROR(error({CL_Rx, CL_FLOAT}, plane(1, 1)), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_CL_ERROR(error({CL_DEPTH, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE1D, 1}), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_CL_ERROR(error(words, plane(0, 1)), CL_INVALID_IMAGE_SIZE);
  EXPECT_CL_ERROR(error(words, plane(1, SIZE_MAX)), CL_INVALID_IMAGE_SIZE);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_BUFFER, 1, 1}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 8}), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 4}, data), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE2D, 2, 4, 0, 0, size_t{1} << 62}, data), CL_INVALID_IMAGE_SIZE);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE3D, 2, 2, 4, 0, 8, size_t{1} << 62}, data), CL_INVALID_IMAGE_SIZE);
  EXPECT_CL_ERROR(error(words, {CL_MEM_OBJECT_IMAGE2D, 4, 4, 0, 0, 0, 0, 4}), CL_INVALID_IMAGE_DESCRIPTOR);
}

TEST_F(Images, EveryListedFormatCanBeFilledAndRead) {
  cl_uint count = 0;
  check(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE3D, 0, nullptr, &count));
  std::vector<cl_image_format> formats(count);
  check(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE3D, count, formats.data(), nullptr));
  EXPECT_EQ(count, 133U) << "docs/images.md lists them";
  const std::vector<uint8_t> ones(32, 0xff);
  const cl_uint4 black{};
  const Origin origin{};
  const Region first{1, 1, 1}, both{2, 1, 1};
  for (const cl_image_format& format : formats) {
    const Memory image = makeImage(format, {CL_MEM_OBJECT_IMAGE3D, 2, 1, 1}, ones.data());
    std::vector<uint8_t> actual(32, 0xff), expected = ones;
    std::fill_n(expected.begin(), info<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE), 0);
    check(clEnqueueFillImage(queue, image, &black, origin.data(), first.data(), 0, nullptr, nullptr));
    check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), both.data(), 0, 0, actual.data(), 0, nullptr,
                             nullptr));
    EXPECT_EQ(actual, expected) << format.image_channel_order << " " << format.image_channel_data_type;
  }
}

TEST_F(Images, TheOlderCallsTakePitches) {
  std::vector<uint32_t> texels = counting(16);
  const cl_mem_flags copy = CL_MEM_COPY_HOST_PTR;
  const Memory flat(create(clCreateImage2D, context, copy, &words, 2, 2, 12, texels.data()));
  EXPECT_EQ(readImage<uint32_t>(flat, {}, {2, 2, 1}), (std::vector<uint32_t>{0, 1, 3, 4}));
  const Memory deep(create(clCreateImage3D, context, copy, &words, 1, 2, 2, 8, 32, texels.data()));
  EXPECT_EQ(readImage<uint32_t>(deep, {}, {1, 2, 2}), (std::vector<uint32_t>{0, 2, 8, 10}));
  EXPECT_CL_ERROR(errorOf(clCreateImage2D, context, copy, &words, 2, 2, 4, texels.data()), CL_INVALID_IMAGE_SIZE);
  EXPECT_CL_ERROR(errorOf(clCreateImage3D, context, 0, &words, 2, 2, 1, 0, 0, nullptr), CL_INVALID_IMAGE_SIZE);
}

TEST_F(Images, HaveNoProperties) {
  const cl_image_desc description = plane(1, 1);
  const cl_mem_properties none[] = {0}, ofBuffers[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
  const Memory image(create(clCreateImageWithProperties, context, none, 0, &words, &description, nullptr));
  EXPECT_EQ(infoList<cl_mem_properties>(clGetMemObjectInfo, image, CL_MEM_PROPERTIES),
            std::vector<cl_mem_properties>{0});
  EXPECT_CL_ERROR(errorOf(clCreateImageWithProperties, context, ofBuffers, 0, &words, &description, nullptr),
                  CL_INVALID_PROPERTY);
}

TEST_F(Images, KernelsWriteInThreeDimensions) {
  const Memory image = makeImage(words, {CL_MEM_OBJECT_IMAGE3D, 19, 3, 2});
  run(buildKernel(R"(
      #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
      kernel void k(write_only image3d_t image) {
        int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
        write_imageui(image, p, (uint4)(p.x + 19 * (p.y + 3 * p.z)));
      })"),
      {{19, 3, 2}}, image);
  EXPECT_EQ(readImage<uint32_t>(image, {}, {19, 3, 2}), counting(114));
}

TEST_F(Images, BadRegionsWriteNothing) {
  const std::vector<uint32_t> texels = counting(12);
  const Memory image = makeImage(words, plane(4, 3), texels.data());
  const cl_uint4 color{};
  EXPECT_CL_ERROR(fill(image, &color, {1}, {4, 1, 1}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(image, &color, {SIZE_MAX}, {2, 1, 1}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(image, &color, {0, 2}, {1, SIZE_MAX, 1}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(image, &color, {0, 0, 1}, {1, 1, 1}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(image, &color, {}, {1, 0, 1}), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(makeBuffer<int>(4), &color, {}, {1, 1, 1}), CL_INVALID_MEM_OBJECT);

  const Origin origin{}, shifted{1, 1};
  const Region region{2, 2, 1};
  for (size_t rowPitch : {size_t{4}, SIZE_MAX / 2 + 9})
    EXPECT_CL_ERROR(clEnqueueWriteImage(queue, image, CL_TRUE, origin.data(), region.data(), rowPitch, 0, &color, 0,
                                        nullptr, nullptr),
                    CL_INVALID_VALUE);
  EXPECT_CL_ERROR(
      clEnqueueCopyImage(queue, image, image, origin.data(), shifted.data(), region.data(), 0, nullptr, nullptr),
      CL_MEM_COPY_OVERLAP);
  EXPECT_CL_ERROR(clEnqueueCopyBufferToImage(queue, makeBuffer<int>(4), image, 4, origin.data(), region.data(), 0,
                                             nullptr, nullptr),
                  CL_INVALID_VALUE);
  EXPECT_EQ(readImage<uint32_t>(image, {}, {4, 3, 1}), texels);
}

TEST_F(Images, CopiesCrossTypesAndPitches) {
  const std::vector<uint32_t> texels = counting(48);
  const Memory volume = makeImage(words, {CL_MEM_OBJECT_IMAGE3D, 3, 2, 3, 0, 16, 64}, texels.data());
  const Memory lines = makeImage(words, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2});
  const Origin from{1, 0, 2}, to{};
  const Region region{2, 2, 1};
  ASSERT_CL_SUCCESS(
      clEnqueueCopyImage(queue, volume, lines, from.data(), to.data(), region.data(), 0, nullptr, nullptr));
  const auto buffer = makeBuffer<uint32_t>(5);
  ASSERT_CL_SUCCESS(clEnqueueCopyImageToBuffer(queue, lines, buffer, to.data(), region.data(), 4, 0, nullptr, nullptr));
  EXPECT_EQ(read(buffer), (std::vector<uint32_t>{0, 33, 34, 37, 38}));
}

TEST_F(Images, MappingGivesTheApplicationsOwnMemory) {
  std::vector<uint32_t> texels = counting(24);
  const cl_image_desc description{CL_MEM_OBJECT_IMAGE1D_ARRAY, 3, 0, 0, 3, 16, 32};
  const Memory image(create(clCreateImage, context, CL_MEM_USE_HOST_PTR, &words, &description, texels.data()));
  const Origin origin{1, 2};
  const Region region{1, 1, 1};
  size_t rowPitch = 0, slicePitch = 0;
  void* mapped = create(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_READ, origin.data(), region.data(), &rowPitch,
                        &slicePitch, 0, nullptr, nullptr);
  EXPECT_EQ(mapped, &texels[17]);
  EXPECT_EQ(rowPitch, 16u);
  EXPECT_EQ(slicePitch, 32u);
  EXPECT_CL_SUCCESS(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
}

TEST_F(Images, ViewsShareTheirParentsBytes) {
  const auto buffer = makeBuffer(counting(12));
  cl_image_desc description{CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 1, 0, 2, 12, 24};
  description.buffer = buffer;
  EXPECT_EQ(readImage<uint32_t>(makeImage(words, description), {}, {2, 1, 2}), (std::vector<uint32_t>{0, 1, 6, 7}));
  description.image_array_size = 3;
  EXPECT_CL_ERROR(errorOf(clCreateImage, context, 0, &words, &description, nullptr), CL_INVALID_IMAGE_SIZE);

  const Memory linear = makeImage({CL_RGBA, CL_UNORM_INT8}, plane(1, 1));
  cl_image_desc view = plane(1, 1);
  view.buffer = linear;
  const cl_float4 grey{{0.25f, 0.25f, 0.25f, 0.25f}};
  ASSERT_CL_SUCCESS(fill(makeImage({CL_sRGBA, CL_UNORM_INT8}, view), &grey, {}, {1, 1, 1}));
  EXPECT_EQ(readImage<uint8_t>(linear, {}, {1, 1, 1}), (std::vector<uint8_t>{137, 137, 137, 64}));
  EXPECT_CL_ERROR(errorOf(clCreateImage, context, 0, &words, &view, nullptr), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

TEST_F(Images, LevelsDoNotOverlap) {
  const Memory image = makeImage(words, {CL_MEM_OBJECT_IMAGE3D, 5, 2, 4, 0, 0, 0, 3});
  const Region regions[] = {{5, 2, 4}, {2, 1, 2}, {1, 1, 1}};
  for (uint32_t level = 0; level < 3; ++level) {
    const cl_uint4 color{{level}};
    ASSERT_CL_SUCCESS(fill(image, &color, {0, 0, 0, level}, regions[level]));
  }
  for (uint32_t level = 0; level < 3; ++level) {
    const std::vector<uint32_t> texels = readImage<uint32_t>(image, {0, 0, 0, level}, regions[level]);
    EXPECT_EQ(texels, std::vector(texels.size(), level));
  }
  const cl_uint4 color{};
  EXPECT_CL_ERROR(fill(image, &color, {0, 0, 0, 1}, regions[0]), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(fill(image, &color, {0, 0, 0, 3}, regions[2]), CL_INVALID_MIP_LEVEL);
}

TEST_F(Images, RequirementsMatchCreation) {
  const auto query = reinterpret_cast<clGetImageRequirementsInfoEXT_fn>(
      clGetExtensionFunctionAddressForPlatform(platform, "clGetImageRequirementsInfoEXT"));
  const cl_image_desc description = plane(7, 3);
  EXPECT_EQ(info<size_t>(query, context, nullptr, 0, &words, &description, CL_IMAGE_REQUIREMENTS_SIZE_EXT),
            info<size_t>(clGetMemObjectInfo, makeImage(words, description), CL_MEM_SIZE));
  EXPECT_EQ(info<cl_uint>(query, context, nullptr, 0, &words, &description, CL_IMAGE_REQUIREMENTS_MAX_HEIGHT_EXT),
            info<size_t>(clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_HEIGHT));
}

TEST_F(Images, KernelsSeeTheShape) {
  const auto out = makeBuffer<int>(4);
  run(buildKernel(R"(kernel void k(write_only image2d_array_t image, global int4* out) {
        *out = (int4)(get_image_dim(image), (int)get_image_array_size(image), get_image_channel_order(image));
      })"),
      {{1}}, makeImage(words, {CL_MEM_OBJECT_IMAGE2D_ARRAY, 5, 4, 0, 3}), out);
  EXPECT_EQ(read(out), (std::vector{5, 4, 3, CL_R}));
}

TEST_F(Images, SamplersCheckTheirProperties) {
  EXPECT_CL_ERROR(errorOf(clCreateSampler, context, CL_TRUE, CL_FILTER_LINEAR, CL_FILTER_LINEAR), CL_INVALID_VALUE);
  const cl_sampler_properties twice[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE,
                                         CL_FILTER_LINEAR, 0};
  EXPECT_CL_ERROR(errorOf(clCreateSamplerWithProperties, context, twice), CL_INVALID_VALUE);
  const Sampler sampler(create(clCreateSamplerWithProperties, context, twice + 2));
  EXPECT_EQ(infoList<cl_sampler_properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES),
            std::vector(twice + 2, std::end(twice)));
  EXPECT_EQ(info<cl_addressing_mode>(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE),
            cl_addressing_mode{CL_ADDRESS_CLAMP});
}

}  // namespace
}  // namespace weft::test
