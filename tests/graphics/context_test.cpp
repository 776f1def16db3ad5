// Contexts that share with OpenGL, and their buffers.
#include "tests/graphics/gl_fixture.h"
#include "tests/support/child_process.h"

namespace weft::test {
namespace {

using GlContexts = GlTest;
using Properties = std::vector<cl_context_properties>;

constexpr char doubling[] = "kernel void k(global int* a) { a[get_global_id(0)] *= 2; }";

TEST_P(EveryGl, NamesTheDevicesThatCanShare) {
  Properties properties = propertiesOf(gl);
  EXPECT_EQ(info<cl_device_id>(clGetGLContextInfoKHR, properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR), device);
  EXPECT_EQ(infoList<cl_device_id>(clGetGLContextInfoKHR, properties.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR),
            std::vector{device});
  size_t size = 0;
  EXPECT_CL_ERROR(clGetGLContextInfoKHR(properties.data(), 0, 0, nullptr, &size), CL_INVALID_VALUE);
  properties.insert(properties.begin(), {1, 1});
  EXPECT_CL_ERROR(clGetGLContextInfoKHR(properties.data(), CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, nullptr, &size),
                  CL_INVALID_VALUE);
}

TEST_P(EveryGl, RefusesWrongProperties) {
  const auto errorWith = [&](const Properties& list) {
    return errorOf(clCreateContext, list.data(), 1, &device, nullptr, nullptr);
  };
  const auto errorWithAdded = [&](cl_context_properties name) {
    Properties list = propertiesOf(gl);
    list.insert(list.begin(), {name, 1});
    return errorWith(list);
  };
  EXPECT_CL_ERROR(errorWithAdded(CL_CONTEXT_INTEROP_USER_SYNC), CL_INVALID_PROPERTY);
  EXPECT_CL_ERROR(errorWithAdded(CL_WGL_HDC_KHR), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(errorWithAdded(CL_CGL_SHAREGROUP_KHR), CL_INVALID_OPERATION);
  EXPECT_CL_ERROR(errorWithAdded(CL_EGL_DISPLAY_KHR + CL_GLX_DISPLAY_KHR - gl.displayName), CL_INVALID_OPERATION);

  Properties list = propertiesOf(gl);
  EXPECT_CL_ERROR(errorWith({list[2], list[3], 0}), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  const std::array<char, 4096> noContext{};
  list[3] = reinterpret_cast<cl_context_properties>(noContext.data());
  EXPECT_CL_ERROR(errorWith(list), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  list[3] = 0;
  const Context plain(create(clCreateContext, list.data(), 1, &device, nullptr, nullptr));
  EXPECT_CL_ERROR(errorOf(clCreateFromGLBuffer, plain, 0, makeGlBuffer({1})), CL_INVALID_CONTEXT);
}

TEST_F(GlContexts, ShareWithOnesThatHearOfResets) {
  for (const Binding binding : {Binding::Egl, Binding::Glx}) {
    std::thread([&] {
      const GlContext robust(binding, /*isRobust=*/true);
      const Context shared(create(clCreateContext, propertiesOf(robust).data(), 1, &device, nullptr, nullptr));
      const Memory buffer(create(clCreateFromGLBuffer, shared, 0, makeGlBuffer({1, 2})));
      EXPECT_EQ(info<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE), 8U);
    }).join();
  }
}

TEST_P(EveryGl, AKernelWorksOnABuffer) {
  const GLuint name = makeGlBuffer({1, 2, 3});
  const auto buffer = shareBuffer(name, 3);
  const Kernel kernel = buildKernel(doubling);
  whileAcquired(buffer, [&] { run(kernel, {{3}}, buffer); });
  EXPECT_EQ(readGlBuffer(name, 3), (std::vector{2, 4, 6}));
  const int changed = 10;
  glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof changed, &changed);
  whileAcquired(buffer, [&] { run(kernel, {{3}}, buffer); });
  EXPECT_EQ(readGlBuffer(name, 3), (std::vector{20, 8, 12}));

  cl_gl_object_type type = 0;
  cl_GLuint reported = 0;
  EXPECT_CL_SUCCESS(clGetGLObjectInfo(buffer, &type, &reported));
  EXPECT_EQ(std::pair(type, reported), std::pair(cl_gl_object_type{CL_GL_OBJECT_BUFFER}, name));
  EXPECT_CL_ERROR(clGetGLTextureInfo(buffer, CL_GL_MIPMAP_LEVEL, 4, &reported, nullptr), CL_INVALID_GL_OBJECT);
}

TEST_P(EveryGl, AnImmutableBufferThatStaysMappedIsShared) {
  const GLuint name = makeGlBuffer({});
  constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  glBufferStorage(GL_ARRAY_BUFFER, 2 * sizeof(int), std::array{3, 4}.data(), access);
  const auto* mapped = static_cast<int*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, 2 * sizeof(int), access));
  ASSERT_NE(mapped, nullptr);
  const auto buffer = shareBuffer(name, 2);
  whileAcquired(buffer, [&] { run(buildKernel(doubling), {{2}}, buffer); });
  EXPECT_EQ(std::vector(mapped, mapped + 2), (std::vector{6, 8}));
}

TEST_F(GlContexts, LoseNoWriteToAnAliasOrToASecondAcquire) {
  const GLuint name = makeGlBuffer({1, 2});
  const auto written = shareBuffer(name, 2), readOnly = shareBuffer(name, 2, CL_MEM_READ_ONLY);
  const cl_mem both[] = {written, readOnly};
  check(clEnqueueAcquireGLObjects(queue, 2, both, 0, nullptr, nullptr));
  run(buildKernel(doubling), {{2}}, written);
  check(clEnqueueAcquireGLObjects(queue, 2, both, 0, nullptr, nullptr));
  check(clEnqueueReleaseGLObjects(queue, 2, both, 0, nullptr, nullptr));
  EXPECT_EQ(readGlBuffer(name, 2), (std::vector{2, 4}));

  const int fromHost = 7;
  whileAcquired(readOnly, [&] {
    check(clEnqueueWriteBuffer(queue, readOnly, CL_TRUE, 0, sizeof fromHost, &fromHost, 0, nullptr, nullptr));
  });
  EXPECT_EQ(readGlBuffer(name, 2), (std::vector{7, 4}));
}

TEST_P(EveryGl, TheApplicationsStateStaysAsItWas) {
  const GLuint texture = makeTexture2d(GL_R8, 3, 2), other = makeTexture2d(GL_R8, 1, 1), pixels = makeGlBuffer({0});
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pixels);
  glPixelStorei(GL_PACK_ALIGNMENT, 8);
  glEnable(0);  // Leaves an error.
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  writeImage(image, {3, 2, 1}, pattern(6, 1));
  EXPECT_EQ(readImage(shareTexture(GL_TEXTURE_2D, texture), {3, 2, 1}), pattern(6, 1));

  EXPECT_EQ(gl.current(), gl.handle);
  EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
  for (const auto& [name, expected] : std::vector<std::pair<GLenum, GLint>>{
           {GL_TEXTURE_BINDING_2D, other}, {GL_PIXEL_PACK_BUFFER_BINDING, pixels}, {GL_PACK_ALIGNMENT, 8}}) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    EXPECT_EQ(value, expected);
  }
}

TEST_P(EveryGl, RefusesWrongBuffersAndLists) {
  EXPECT_CL_ERROR(errorOf(clCreateFromGLBuffer, context, 0, 99), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(errorOf(clCreateFromGLBuffer, context, 0, makeGlBuffer({})), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(errorOf(clCreateFromGLBuffer, context, CL_MEM_ALLOC_HOST_PTR, makeGlBuffer({1})), CL_INVALID_VALUE);
  const auto plain = makeBuffer<int>(1);
  const cl_mem none = nullptr;
  for (const auto hand : {clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects}) {
    EXPECT_CL_SUCCESS(hand(queue, 0, nullptr, 0, nullptr, nullptr));
    EXPECT_CL_ERROR(hand(queue, 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_CL_ERROR(hand(queue, 0, &none, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_CL_ERROR(hand(queue, 1, &none, 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
    EXPECT_CL_ERROR(hand(queue, 1, plain.address(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
    EXPECT_CL_ERROR(hand(queue, 0, nullptr, 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
  }
}

TEST_P(EveryGl, AnObjectThatIsDeletedOrGrownFailsItsAcquire) {
  const GLuint name = makeGlBuffer({1}), texture = makeTexture(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  const auto buffer = shareBuffer(name, 1);
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  glDeleteBuffers(1, &name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 512, 512, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  for (const cl_mem object : {buffer.get(), image.get()}) {
    check(clEnqueueAcquireGLObjects(queue, 1, &object, 0, nullptr, nullptr));
    EXPECT_CL_ERROR(clFinish(queue), CL_INVALID_GL_OBJECT);
  }
}

TEST_P(EveryGl, ObjectsMayOutliveTheDisplay) {
  cl_mem buffer = shareBuffer(makeGlBuffer({1}), 1).release();
  std::exchange(gl.close, [] {})();
  queue.reset();
  context.reset();
  EXPECT_CL_SUCCESS(clReleaseMemObject(buffer));
}

TEST_F(GlContexts, MayEndWithTheirLastCommandWhileTheDisplayIsOpenedAgain) {
  static std::atomic<bool> isClosed, isEnding;
  const auto announce = [](cl_context, void*) { isEnding = true; };
  for (int microseconds = 0; microseconds < 2000; microseconds += 100) {
    isClosed = isEnding = false;
    check(clSetContextDestructorCallback(context, announce, nullptr));
    // A thread of the driver's is then left with the last reference.
    enqueueCall(queue, [] { isClosed.wait(false); });
    queue.reset();
    context.reset();
    gl.close();
    isClosed = true;
    isClosed.notify_one();
    while (!isEnding) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));

    gl.open(Binding::Egl);
    context = Context(create(clCreateContext, propertiesOf(gl).data(), 1, &device, nullptr, nullptr));
    queue = makeQueue();
    const auto buffer = shareBuffer(makeGlBuffer({microseconds}), 1);
    whileAcquired(buffer, [&] { EXPECT_EQ(read(buffer), std::vector{microseconds}); });
  }
}

TEST_F(GlContexts, FailInAForkedChild) {
  const GLuint name = makeGlBuffer({1});
  glFinish();
  eglMakeCurrent(gl.display, nullptr, nullptr, nullptr);
  inChild([&] { EXPECT_CL_ERROR(errorOf(clCreateFromGLBuffer, context, 0, name), CL_OUT_OF_RESOURCES); });
}

}  // namespace
}  // namespace weft::test
