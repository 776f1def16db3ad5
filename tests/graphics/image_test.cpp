// Textures and renderbuffers.
#include <algorithm>

#include "tests/graphics/gl_fixture.h"

namespace weft::test {
namespace {

using GlImages = GlTest;

struct Format {
  GLenum internal, layout, type;
  cl_channel_order order;
  cl_channel_type channelType;
  size_t bytes;
};

// clang-format off
#define WEFT_FAMILY(suffix, integer, type, channelType, bytes)        \
  {GL_R##suffix, GL_RED##integer, type, CL_R, channelType, bytes},    \
  {GL_RG##suffix, GL_RG##integer, type, CL_RG, channelType, 2 * (bytes)}, \
  {GL_RGBA##suffix, GL_RGBA##integer, type, CL_RGBA, channelType, 4 * (bytes)}

/// The specification's table, without the formats that have a stencil.
constexpr Format formats[] = {
    WEFT_FAMILY(8, , GL_UNSIGNED_BYTE, CL_UNORM_INT8, 1),
    WEFT_FAMILY(16, , GL_UNSIGNED_SHORT, CL_UNORM_INT16, 2),
    WEFT_FAMILY(8_SNORM, , GL_BYTE, CL_SNORM_INT8, 1),
    WEFT_FAMILY(16_SNORM, , GL_SHORT, CL_SNORM_INT16, 2),
    WEFT_FAMILY(16F, , GL_HALF_FLOAT, CL_HALF_FLOAT, 2),
    WEFT_FAMILY(32F, , GL_FLOAT, CL_FLOAT, 4),
    WEFT_FAMILY(8I, _INTEGER, GL_BYTE, CL_SIGNED_INT8, 1),
    WEFT_FAMILY(16I, _INTEGER, GL_SHORT, CL_SIGNED_INT16, 2),
    WEFT_FAMILY(32I, _INTEGER, GL_INT, CL_SIGNED_INT32, 4),
    WEFT_FAMILY(8UI, _INTEGER, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8, 1),
    WEFT_FAMILY(16UI, _INTEGER, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16, 2),
    WEFT_FAMILY(32UI, _INTEGER, GL_UNSIGNED_INT, CL_UNSIGNED_INT32, 4),
    {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, CL_sRGBA, CL_UNORM_INT8, 4},
    {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, CL_DEPTH, CL_UNORM_INT16, 2},
    {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, CL_DEPTH, CL_FLOAT, 4},
};
// clang-format on

void expectFormat(cl_mem image, cl_channel_order order, cl_channel_type type) {
  const auto format = info<cl_image_format>(clGetImageInfo, image, CL_IMAGE_FORMAT);
  EXPECT_EQ(std::pair(format.image_channel_order, format.image_channel_data_type), std::pair(order, type));
}

/// Of the bound texture. OpenGL ES has no such call.
Bytes texels(GLenum target, GLint level, GLenum layout, GLenum type, size_t count) {
  Bytes bytes(count);
  glGetTexImage(target, level, layout, type, bytes.data());
  return bytes;
}

TEST_P(EveryGl, EveryFormatKeepsItsBits) {
  constexpr Sides size{5, 3, 1};
  for (const Format& format : formats) {
    SCOPED_TRACE(testing::Message() << "internal format " << std::hex << format.internal);
    const auto contents = [&](int seed) { return pattern(15 * format.bytes, seed, format.order == CL_DEPTH); };
    const GLuint texture = makeTexture2d(format.internal, 5, 3), renderbuffer = makeRenderbuffer(format.internal, 5, 3);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 5, 3, format.layout, format.type, contents(1).data());
    const Memory image = shareTexture(GL_TEXTURE_2D, texture);
    const Memory rendered(create(clCreateFromGLRenderbuffer, context, CL_MEM_READ_WRITE, renderbuffer));
    expectFormat(image, format.order, format.channelType);
    expectFormat(rendered, format.order, format.channelType);
    EXPECT_EQ(readImage(image, size), contents(1));

    writeImage(image, size, contents(2));
    glCopyImageSubData(texture, GL_TEXTURE_2D, 0, 0, 0, 0, renderbuffer, GL_RENDERBUFFER, 0, 0, 0, 0, 5, 3, 1);
    EXPECT_EQ(readImage(rendered, size), contents(2));

    writeImage(rendered, size, contents(3));
    glCopyImageSubData(renderbuffer, GL_RENDERBUFFER, 0, 0, 0, 0, texture, GL_TEXTURE_2D, 0, 0, 0, 0, 5, 3, 1);
    EXPECT_EQ(readImage(image, size), contents(3));
  }
}

TEST_P(EveryGl, AnUnsizedFormatGoesByItsStorage) {
  const GLenum layout = isEs ? GL_BGRA : GL_RGBA;
  for (const GLenum internal : {GLenum{GL_RGBA}, layout}) {
    const GLuint texture = makeTexture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, internal, 2, 2, 0, internal, GL_UNSIGNED_BYTE, pattern(16, 1).data());
    const Memory image = shareTexture(GL_TEXTURE_2D, texture);
    expectFormat(image, internal == GL_BGRA ? CL_BGRA : CL_RGBA, CL_UNORM_INT8);
    EXPECT_EQ(readImage(image, {2, 2, 1}), pattern(16, 1));
    writeImage(image, {2, 2, 1}, pattern(16, 2));
    EXPECT_EQ(readImage(shareTexture(GL_TEXTURE_2D, texture), {2, 2, 1}), pattern(16, 2));
  }
}

TEST_P(EveryGl, ATextureThatNoFramebufferTakesIsShared) {
  const GLuint texture = makeTexture(GL_TEXTURE_2D);
  // OpenGL ES cannot render to floats in an unsized format.
  glTexImage2D(GL_TEXTURE_2D, 0, isEs ? GL_RGBA : GL_RGBA32F, 2, 1, 0, GL_RGBA, GL_FLOAT, pattern(32, 1).data());
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  EXPECT_EQ(readImage(image, {2, 1, 1}), pattern(32, 1));
  writeImage(image, {2, 1, 1}, pattern(32, 2));
  EXPECT_EQ(readImage(shareTexture(GL_TEXTURE_2D, texture), {2, 1, 1}), pattern(32, 2));
}

TEST_P(EveryGl, EveryTargetIsShared) {
  struct Case {
    GLenum binding, target;
    Sides size;
    cl_mem_object_type type;
    cl_gl_object_type objectType;
    bool inEs = true;
  };
  const Case cases[] = {
      {GL_TEXTURE_1D, GL_TEXTURE_1D, {5, 1, 1}, CL_MEM_OBJECT_IMAGE1D, CL_GL_OBJECT_TEXTURE1D, false},
      {GL_TEXTURE_1D_ARRAY,
       GL_TEXTURE_1D_ARRAY,
       {5, 3, 1},
       CL_MEM_OBJECT_IMAGE1D_ARRAY,
       CL_GL_OBJECT_TEXTURE1D_ARRAY,
       false},
      {GL_TEXTURE_RECTANGLE, GL_TEXTURE_RECTANGLE, {5, 3, 1}, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D, false},
      {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, {3, 3, 1}, CL_MEM_OBJECT_IMAGE2D, CL_GL_OBJECT_TEXTURE2D},
      {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY, {5, 3, 2}, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_GL_OBJECT_TEXTURE2D_ARRAY},
      {GL_TEXTURE_3D, GL_TEXTURE_3D, {5, 3, 2}, CL_MEM_OBJECT_IMAGE3D, CL_GL_OBJECT_TEXTURE3D}};
  for (const auto& [binding, target, size, type, objectType, inEs] : cases) {
    if (isEs && !inEs) continue;
    SCOPED_TRACE(testing::Message() << "target " << std::hex << target);
    const auto [width, height, depth] = size;
    const Bytes first = pattern(width * height * depth * 2, 1), second = pattern(first.size(), 2);
    const GLuint texture = makeTexture(binding);
    if (depth > 1) {
      glTexImage3D(target, 0, GL_RG8, width, height, depth, 0, GL_RG, GL_UNSIGNED_BYTE, first.data());
    } else if (height > 1) {
      glTexStorage2D(binding, 1, GL_RG8, width, height);
      glTexSubImage2D(target, 0, 0, 0, width, height, GL_RG, GL_UNSIGNED_BYTE, first.data());
    } else {
      glTexImage1D(target, 0, GL_RG8, width, 0, GL_RG, GL_UNSIGNED_BYTE, first.data());
    }
    const Memory image = shareTexture(target, texture);
    EXPECT_EQ(info<cl_mem_object_type>(clGetMemObjectInfo, image, CL_MEM_TYPE), type);
    EXPECT_EQ(info<GLenum>(clGetGLTextureInfo, image, CL_GL_TEXTURE_TARGET), target);
    cl_gl_object_type reported = 0;
    check(clGetGLObjectInfo(image, &reported, nullptr));
    EXPECT_EQ(reported, objectType);
    EXPECT_EQ(readImage(image, size), first);
    writeImage(image, size, second);
    EXPECT_EQ(isEs ? readImage(shareTexture(target, texture), size)
                   : texels(target, 0, GL_RG, GL_UNSIGNED_BYTE, second.size()),
              second);
  }
}

TEST_P(EveryGl, ABufferTextureIsItsRangeOfTheBuffer) {
  std::vector<int> values(70, 1);
  const GLuint buffer = makeGlBuffer(values), texture = makeTexture(GL_TEXTURE_BUFFER);
  glTexBufferRange(GL_TEXTURE_BUFFER, GL_R32I, buffer, 64 * sizeof(int), 4 * sizeof(int));
  const Memory image = shareTexture(GL_TEXTURE_BUFFER, texture);
  ASSERT_EQ(info<size_t>(clGetImageInfo, image, CL_IMAGE_WIDTH), 4U);
  const Kernel kernel = buildKernel(R"(kernel void k(read_write image1d_buffer_t image) {
    int x = get_global_id(0);
    write_imagei(image, x, read_imagei(image, x) + x);
  })",
                                    "-cl-std=CL3.0");
  whileAcquired(image, [&] { run(kernel, {{4}}, image); });
  for (int x = 0; x < 4; ++x) values[64 + x] += x;
  EXPECT_EQ(readGlBuffer(buffer, values.size()), values);
  EXPECT_CL_ERROR(errorOf(clCreateFromGLTexture, context, 0, GL_TEXTURE_BUFFER, 1, texture), CL_INVALID_MIP_LEVEL);
}

TEST_P(EveryGl, OneLevelOrAllAreShared) {
  const GLuint texture = makeTexture2d(GL_R8, 8, 4, 3);
  glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 4, 2, GL_RED, GL_UNSIGNED_BYTE, pattern(8, 1).data());
  const Memory one(create(clCreateFromGLTexture2D, context, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 1, texture));
  const Memory all = shareTexture(GL_TEXTURE_2D, texture, -1);
  EXPECT_EQ(info<GLint>(clGetGLTextureInfo, one, CL_GL_MIPMAP_LEVEL), 1);
  EXPECT_EQ(info<cl_uint>(clGetImageInfo, all, CL_IMAGE_NUM_MIP_LEVELS), 3U);
  EXPECT_EQ(readImage(all, {4, 2, 1}, 1), pattern(8, 1));
  writeImage(all, {4, 2, 1}, pattern(8, 2), 1);
  EXPECT_EQ(readImage(one, {4, 2, 1}), pattern(8, 2));

  EXPECT_CL_ERROR(errorOf(clCreateFromGLTexture, context, 0, GL_TEXTURE_2D, 3, texture), CL_INVALID_MIP_LEVEL);
  if (isEs) return;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  EXPECT_CL_ERROR(errorOf(clCreateFromGLTexture, context, 0, GL_TEXTURE_2D, 0, texture), CL_INVALID_MIP_LEVEL);
}

TEST_P(EveryGl, KernelsSeeTheDepthAndLeaveTheStencil) {
  const Kernel kernel = buildKernel(R"(kernel void k(read_write image2d_depth_t image, global float* seen) {
    seen[0] = read_imagef(image, (int2)(1, 0));
    write_imagef(image, (int2)(1, 0), 1.0f);
  })",
                                    "-cl-std=CL3.0");
  struct Case {
    GLenum internal, type;
    cl_channel_type channelType;
    std::vector<uint32_t> before, after;
  };
  const Case cases[] = {
      {GL_DEPTH24_STENCIL8, GL_UNSIGNED_INT_24_8, CL_UNORM_INT24, {0x05, 0x40000007}, {0x05, 0xffffff07}},
      {GL_DEPTH32F_STENCIL8,
       GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
       CL_FLOAT,
       {0, 5, 0x3e800000, 7},
       {0, 5, 0x3f800000, 7}}};
  for (const auto& [internal, type, channelType, before, after] : cases) {
    const GLuint texture = makeTexture2d(internal, 2, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2, 1, GL_DEPTH_STENCIL, type, before.data());
    const Memory image = shareTexture(GL_TEXTURE_2D, texture);
    expectFormat(image, CL_DEPTH_STENCIL, channelType);
    const auto seen = makeBuffer<float>(1);
    whileAcquired(image, [&] { run(kernel, {{1}}, image, seen); });
    EXPECT_NEAR(read(seen)[0], 0.25, 1e-7);

    bindAsFramebuffer(0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, texture, 0);
    std::vector<uint32_t> words(after.size());
    glReadPixels(0, 0, 2, 1, GL_DEPTH_STENCIL, type, words.data());
    EXPECT_EQ(words, after);

    const size_t origin[3] = {}, region[] = {1, 1, 1};
    EXPECT_CL_ERROR(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, words.data(), 0, nullptr, nullptr),
                    CL_INVALID_OPERATION);
    const cl_image_format format{CL_DEPTH_STENCIL, channelType};
    EXPECT_CL_ERROR(errorOf(clCreateImage2D, context, 0, &format, 1, 1, 0, nullptr), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  }
}

TEST_P(EveryGl, RefusesWrongTexturesAndRenderbuffers) {
  const auto errorFor = [&](GLuint name, GLenum target = GL_TEXTURE_2D, GLint level = 0) {
    return errorOf(clCreateFromGLTexture, context, 0, target, level, name);
  };
  const GLuint good = makeTexture2d(GL_RGBA8, 4, 4);
  EXPECT_CL_ERROR(errorFor(99), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(errorFor(good, GL_TEXTURE_3D), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(errorFor(good, GL_TEXTURE_CUBE_MAP), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(good, GL_TEXTURE_2D_MULTISAMPLE), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(clCreateFromGLTexture3D, context, 0, GL_TEXTURE_2D, 0, good), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(makeTexture2d(GL_RGB565, 4, 4)), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);

  const GLuint growing = makeTexture(GL_TEXTURE_2D);
  EXPECT_CL_ERROR(errorFor(growing), CL_INVALID_GL_OBJECT);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_CL_ERROR(errorFor(growing, GL_TEXTURE_2D, 1), CL_INVALID_GL_OBJECT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  EXPECT_CL_ERROR(errorFor(growing), CL_INVALID_GL_OBJECT);
  glGenerateMipmap(GL_TEXTURE_2D);
  EXPECT_EQ(info<size_t>(clGetImageInfo, shareTexture(GL_TEXTURE_2D, growing, 2), CL_IMAGE_WIDTH), 1U);

  const GLuint cube = makeTexture(GL_TEXTURE_CUBE_MAP);
  glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_CL_ERROR(errorFor(cube, GL_TEXTURE_CUBE_MAP_POSITIVE_X), CL_INVALID_GL_OBJECT);

  for (const auto& [name, code] : std::vector<std::pair<GLuint, cl_int>>{
           {99, CL_INVALID_GL_OBJECT},
           {makeRenderbuffer(GL_RGBA8, 0, 0), CL_INVALID_GL_OBJECT},
           {makeRenderbuffer(GL_STENCIL_INDEX8, 4, 4), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR},
           {makeRenderbuffer(GL_RGBA8, 4, 4, 4), CL_INVALID_OPERATION}})
    EXPECT_CL_ERROR(errorOf(clCreateFromGLRenderbuffer, context, 0, name), code);
}

TEST_F(GlImages, HaveTheirFormatsListed) {
  const auto query = EXTENSION(clGetSupportedGLTextureFormatsINTEL);
  const auto listFor = [&](cl_mem_object_type type) {
    cl_uint count = 0;
    check(query(context, CL_MEM_KERNEL_READ_AND_WRITE, type, 0, nullptr, &count));
    std::vector<GLenum> list(count);
    check(query(context, CL_MEM_READ_ONLY, type, count, list.data(), nullptr));
    return list;
  };
  std::vector<GLenum> colors, all{GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
  for (const Format& format : formats) {
    all.push_back(format.internal);
    if (format.order != CL_DEPTH) colors.push_back(format.internal);
  }
  EXPECT_TRUE(std::ranges::is_permutation(listFor(CL_MEM_OBJECT_IMAGE2D), all));
  EXPECT_TRUE(std::ranges::is_permutation(listFor(CL_MEM_OBJECT_IMAGE3D), colors));

  cl_uint count = 0, plainCount = 0;
  const Session plain;
  EXPECT_CL_ERROR(query(plain.context, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(query(context, CL_MEM_USE_HOST_PTR, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(query(context, 0, CL_MEM_OBJECT_BUFFER, 0, nullptr, &count), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(query(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, nullptr), CL_INVALID_VALUE);

  // Only a context of OpenGL's has the two formats with a stencil.
  check(clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count));
  check(clGetSupportedImageFormats(plain.context, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &plainCount));
  EXPECT_EQ(count, plainCount + 2);
}

}  // namespace
}  // namespace weft::test
