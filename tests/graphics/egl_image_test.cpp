#include "tests/graphics/gl_fixture.h"

namespace weft::test {
namespace {

class EglImages : public GlTest {
 protected:
  EglImages() : GlTest(Binding::EglEs) {}

  EGLImage imageOf(GLuint texture, EGLAttrib level = 0) const {
    const EGLAttrib attributes[] = {EGL_GL_TEXTURE_LEVEL, level, EGL_NONE};
    EGLImage image = eglCreateImage(gl.display, gl.handle, EGL_GL_TEXTURE_2D,
                                    reinterpret_cast<EGLClientBuffer>(uintptr_t{texture}), attributes);
    if (!image) throw std::runtime_error("EGL makes no image of the texture");
    glFinish();
    return image;
  }
};

TEST_F(EglImages, AreReadAndWrittenInAnyContext) {
  const Session plain;
  for (const Session* session : {&plain, static_cast<const Session*>(this)}) {
    const Kernel kernel = session->buildKernel(R"(kernel void k(read_write image2d_t image) {
      int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(image, at, 1 - read_imagef(image, at));
    })",
                                               "-cl-std=CL3.0");
    for (const auto& [internal, layout, bytes] :
         std::vector<std::array<GLenum, 3>>{{GL_RGBA8, GL_RGBA, 4}, {GL_RG8, GL_RG, 2}, {GL_R8, GL_RED, 1}}) {
      const GLuint texture = makeTexture2d(internal, 5, 3);
      EGLImage source = imageOf(texture);
      const Memory image(create(clCreateFromEGLImageKHR, session->context, gl.display, source, 0, nullptr));
      eglDestroyImage(gl.display, source);
      Bytes texels = pattern(15 * bytes, 1);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 5, 3, layout, GL_UNSIGNED_BYTE, texels.data());
      glFinish();

      Event released;
      check(clEnqueueAcquireEGLObjectsKHR(session->queue, 1, image.address(), 0, nullptr, nullptr));
      session->run(kernel, {{5, 3}}, image);
      check(clEnqueueReleaseEGLObjectsKHR(session->queue, 1, image.address(), 0, nullptr, released.out()));
      check(clWaitForEvents(1, released.address()));
      EXPECT_EQ(info<cl_command_type>(clGetEventInfo, released, CL_EVENT_COMMAND_TYPE),
                0U + CL_COMMAND_RELEASE_EGL_OBJECTS_KHR);
      for (uint8_t& each : texels) each = 255 - each;
      EXPECT_EQ(readImage(shareTexture(GL_TEXTURE_2D, texture), {5, 3, 1}), texels);
    }
  }
}

TEST_F(EglImages, OfALaterLevelLeaveTheOthersAlone) {
  const Session plain;
  for (const Session* session : {&plain, static_cast<const Session*>(this)}) {
    const GLuint texture = makeTexture2d(GL_RGBA8, 4, 4, 3);
    const Memory first = shareTexture(GL_TEXTURE_2D, texture), second = shareTexture(GL_TEXTURE_2D, texture, 1);
    writeImage(first, {4, 4, 1}, pattern(64, 1));
    writeImage(second, {2, 2, 1}, pattern(16, 2));
    const Memory image(create(clCreateFromEGLImageKHR, session->context, gl.display, imageOf(texture, 1), 0, nullptr));

    const size_t origin[3] = {}, region[] = {2, 2, 1};
    const Bytes written = pattern(16, 3);
    Bytes seen(16);
    check(clEnqueueAcquireEGLObjectsKHR(session->queue, 1, image.address(), 0, nullptr, nullptr));
    check(clEnqueueReadImage(session->queue, image, CL_TRUE, origin, region, 0, 0, seen.data(), 0, nullptr, nullptr));
    check(
        clEnqueueWriteImage(session->queue, image, CL_TRUE, origin, region, 0, 0, written.data(), 0, nullptr, nullptr));
    check(clEnqueueReleaseEGLObjectsKHR(session->queue, 1, image.address(), 0, nullptr, nullptr));
    check(clFinish(session->queue));
    EXPECT_EQ(seen, pattern(16, 2));
    EXPECT_EQ(readImage(first, {4, 4, 1}), pattern(64, 1));
    EXPECT_EQ(readImage(second, {2, 2, 1}), written);
  }
}

TEST_F(EglImages, RefuseWrongArguments) {
  EGLImage source = imageOf(makeTexture2d(GL_RGBA8, 2, 2));
  const auto errorFor = [&](EGLDisplay display, EGLImage image, cl_mem_flags flags = 0,
                            const cl_egl_image_properties_khr* properties = nullptr) {
    return errorOf(clCreateFromEGLImageKHR, context, display, image, flags, properties);
  };
  const cl_egl_image_properties_khr unknown[] = {1, 1, 0};
  std::array<char, 4096> nothing{};
  EXPECT_CL_ERROR(errorFor(nothing.data(), source), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(gl.display, source, CL_MEM_ALLOC_HOST_PTR), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(gl.display, source, CL_MEM_IMMUTABLE_EXT | CL_MEM_WRITE_ONLY), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(gl.display, source, 0, unknown), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorFor(gl.display, nothing.data()), CL_INVALID_EGL_OBJECT_KHR);
  EXPECT_CL_ERROR(errorFor(gl.display, imageOf(makeTexture2d(GL_RGB565, 2, 2))), CL_IMAGE_FORMAT_NOT_SUPPORTED);

  const Memory image(create(clCreateFromEGLImageKHR, context, gl.display, source, CL_MEM_READ_ONLY, nullptr));
  const Memory texture = shareTexture(GL_TEXTURE_2D, makeTexture2d(GL_RGBA8, 2, 2));
  EXPECT_CL_ERROR(clEnqueueAcquireGLObjects(queue, 1, image.address(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
  for (const auto hand : {clEnqueueAcquireEGLObjectsKHR, clEnqueueReleaseEGLObjectsKHR}) {
    EXPECT_CL_SUCCESS(hand(queue, 0, nullptr, 0, nullptr, nullptr));
    EXPECT_CL_ERROR(hand(queue, 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_CL_ERROR(hand(queue, 1, texture.address(), 0, nullptr, nullptr), CL_INVALID_EGL_OBJECT_KHR);
    EXPECT_CL_ERROR(hand(Session().queue, 1, image.address(), 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
  }
}

}  // namespace
}  // namespace weft::test
