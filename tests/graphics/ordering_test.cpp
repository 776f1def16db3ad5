// The order between the commands of OpenGL and of OpenCL: implicit, and through fences.
#include "tests/graphics/gl_fixture.h"

namespace weft::test {
namespace {

using GlOrdering = GlTest;

constexpr size_t side = 1024;

/// Leaves work for the rasterizer's threads, after which each texel is 255.
void paintWhite(GLuint texture) {
  bindAsFramebuffer(texture);
  glClearColor(1, 1, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void expectFenceEvent(cl_event event, cl_command_type type, cl_command_queue queue) {
  EXPECT_EQ(info<cl_command_type>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE), type);
  EXPECT_EQ(info<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE), nullptr);
  EXPECT_CL_ERROR(clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr), CL_INVALID_EVENT);
  EXPECT_CL_ERROR(clSetUserEventStatus(event, CL_COMPLETE), CL_INVALID_EVENT);
  EXPECT_CL_SUCCESS(clWaitForEvents(1, &event));
  EXPECT_EQ(statusOf(event), CL_COMPLETE);
}

/// From a thread that has no context of OpenGL's, so that only the event orders it.
bool isWhiteAfter(cl_event fence, cl_command_queue queue, cl_mem image) {
  Bytes bytes(side * side);
  std::thread([&] {
    const size_t origin[3] = {}, region[] = {side, side, 1};
    EXPECT_CL_SUCCESS(clEnqueueAcquireGLObjects(queue, 1, &image, 1, &fence, nullptr));
    EXPECT_CL_SUCCESS(
        clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, bytes.data(), 0, nullptr, nullptr));
  }).join();
  return bytes == Bytes(side * side, 255);
}

TEST_P(EveryGl, AnAcquireFollowsTheThreadsDrawing) {
  const GLuint texture = makeTexture2d(GL_R8, side, side);
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  paintWhite(texture);
  EXPECT_TRUE(readImage(image, {side, side, 1}) == Bytes(side * side, 255));
}

TEST_P(EveryGl, TheThreadsDrawingFollowsARelease) {
  const GLuint name = makeGlBuffer({0});
  const auto buffer = shareBuffer(name, 1);
  const Kernel kernel = buildKernel("kernel void k(global int* a) { for (int i = 0; i < 9; ++i) *a += i; }");
  setArguments(kernel, buffer);
  Event acquired, released;
  check(clEnqueueAcquireGLObjects(queue, 1, buffer.address(), 0, nullptr, acquired.out()));
  enqueue(kernel, {{1}});
  check(clEnqueueReleaseGLObjects(queue, 1, buffer.address(), 0, nullptr, released.out()));
  EXPECT_EQ(readGlBuffer(name, 1), std::vector{36});
  EXPECT_EQ(info<cl_command_type>(clGetEventInfo, acquired, CL_EVENT_COMMAND_TYPE), 0U + CL_COMMAND_ACQUIRE_GL_OBJECTS);
  EXPECT_EQ(info<cl_command_type>(clGetEventInfo, released, CL_EVENT_COMMAND_TYPE), 0U + CL_COMMAND_RELEASE_GL_OBJECTS);
}

/// A frame that adds 5 to a buffer of OpenGL's, once its user events are set.
class GatedFrame : public GlTest {
 protected:
  void enqueueFrame(const std::vector<cl_event>& gates) {
    const Kernel kernel = buildKernel("kernel void k(global int* a) { *a += 5; }");
    buffer = shareBuffer(name, 1);
    setArguments(kernel, buffer);
    check(clEnqueueAcquireGLObjects(queue, 1, buffer.address(), gates.size(), gates.data(), nullptr));
    // A thread that is not held back would overtake this.
    enqueueCall(queue, [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    enqueue(kernel, {{1}});
    check(clEnqueueReleaseGLObjects(queue, 1, buffer.address(), 0, nullptr, released.out()));
  }

  const GLuint name = makeGlBuffer({1});
  Buffer<int> buffer;
  Event released;
};

TEST_F(GatedFrame, IsDrawnAfterTheThreadHasSetItsOwnUserEvents) {
  const Event first = userEvent(), second = userEvent();
  enqueueFrame({first, second});
  check(clSetUserEventStatus(first, CL_COMPLETE));
  check(clSetUserEventStatus(second, CL_COMPLETE));
  EXPECT_EQ(readGlBuffer(name, 1), std::vector{6});
  EXPECT_EQ(statusOf(released), CL_COMPLETE);
}

TEST_F(GatedFrame, FailsWithItsUserEvent) {
  const Event gate = userEvent();
  enqueueFrame({gate});
  check(clSetUserEventStatus(gate, -1));
  EXPECT_CL_ERROR(clFinish(queue), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(GatedFrame, IsReportedIfAnotherThreadLetsItGoAfterTheReleaseHasReturned) {
  static std::string heard;
  const auto hear = [](const char* message, const void*, size_t, void*) { heard = message; };
  context = Context(create(clCreateContext, propertiesOf(gl).data(), 1, &device, hear, nullptr));
  queue = makeQueue();
  const Event gate = userEvent();
  enqueueFrame({gate});
  std::thread([&] { check(clSetUserEventStatus(gate, CL_COMPLETE)); }).join();
  EXPECT_TRUE(heard.starts_with("clEnqueueReleaseGLObjects stopped waiting")) << heard;
  check(clFinish(queue));
  EXPECT_EQ(readGlBuffer(name, 1), std::vector{6});
}

TEST_P(EveryGl, AnEventFollowsAFenceThatIsDeletedAtOnce) {
  const GLuint texture = makeTexture2d(GL_R8, side, side);
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  paintWhite(texture);
  GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  const Event event(create(clCreateEventFromGLsyncKHR, context, sync));
  glDeleteSync(sync);
  EXPECT_TRUE(isWhiteAfter(event, queue, image));
  expectFenceEvent(event, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR, queue);
  EXPECT_CL_ERROR(clEnqueueReleaseGLObjects(queue, 1, image.address(), 1, event.address(), nullptr), CL_INVALID_EVENT);
  EXPECT_CL_ERROR(errorOf(clCreateEventFromGLsyncKHR, context, nullptr), CL_INVALID_GL_OBJECT);
}

TEST_F(GlOrdering, AnEventFollowsAFenceOfEgls) {
  const GLuint texture = makeTexture2d(GL_R8, side, side);
  const Memory image = shareTexture(GL_TEXTURE_2D, texture);
  paintWhite(texture);
  EGLSync sync = eglCreateSync(gl.display, EGL_SYNC_FENCE, nullptr);
  const Event event(create(clCreateEventFromEGLSyncKHR, context, sync, gl.display));
  const Session plain;
  const Event inPlainContext(create(clCreateEventFromEGLSyncKHR, plain.context, sync, gl.display));
  eglDestroySync(gl.display, sync);
  EXPECT_TRUE(isWhiteAfter(event, queue, image));
  expectFenceEvent(event, CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR, queue);
  expectFenceEvent(inPlainContext, CL_COMMAND_EGL_FENCE_SYNC_OBJECT_KHR, plain.queue);
  EXPECT_CL_ERROR(errorOf(clCreateEventFromEGLSyncKHR, context, nullptr, gl.display), CL_INVALID_EGL_OBJECT_KHR);
}

}  // namespace
}  // namespace weft::test
