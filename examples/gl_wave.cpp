// Animates a vertex buffer and a texture from kernels, and draws them with OpenGL. It needs no display.
// With a file name, it saves the last frame as a PPM image.
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <CL/opencl.hpp>
#include <cmath>
#include <cstdio>
#include <fstream>

namespace {

constexpr int side = 256;
constexpr int vertices = 2 * (side + 1);
constexpr int frames = 30;

constexpr const char* source = R"(
// A strip of triangles from the bottom of the picture up to a wave.
kernel void wave(global float2* vertices, float time) {
  size_t i = get_global_id(0);
  float x = 2.0f * (i / 2) / (get_global_size(0) / 2 - 1) - 1;
  vertices[i] = (float2)(x, i % 2 ? 0.5f * sin(6 * x + time) : -1);
}

kernel void paint(write_only image2d_t texture, float time) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float2 place = convert_float2(at) / convert_float2(get_image_dim(texture));
  write_imagef(texture, at, (float4)(place, 0.5f + 0.5f * cos(time), 1));
})";

cl::Context openContexts() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  const EGLint wanted[] = {EGL_SURFACE_TYPE,
                           EGL_PBUFFER_BIT,
                           EGL_RENDERABLE_TYPE,
                           EGL_OPENGL_BIT,
                           EGL_COLOR_BUFFER_TYPE,
                           EGL_RGB_BUFFER,
                           EGL_ALPHA_SIZE,
                           8,
                           EGL_NONE};
  const EGLint size[] = {EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  eglChooseConfig(display, wanted, &config, 1, &count);
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
  if (!context || !eglMakeCurrent(display, surface, surface, context)) throw cl::Error(eglGetError(), "EGL");

  const cl_context_properties properties[] = {CL_GL_CONTEXT_KHR, reinterpret_cast<cl_context_properties>(context),
                                              CL_EGL_DISPLAY_KHR, reinterpret_cast<cl_context_properties>(display), 0};
  return cl::Context(cl::Device::getDefault(), properties);
}

cl::BufferGL shareVertices(const cl::Context& context) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, vertices * sizeof(cl_float2), nullptr, GL_DYNAMIC_DRAW);
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  // The texture fills the picture.
  glTexCoordPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glMatrixMode(GL_TEXTURE);
  glScalef(0.5, 0.5, 1);
  glTranslatef(1, 1, 0);
  return {context, CL_MEM_WRITE_ONLY, buffer};
}

cl::ImageGL shareTexture(const cl::Context& context) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, side, side);
  glEnable(GL_TEXTURE_2D);
  return {context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture};
}

using Picture = std::vector<std::array<unsigned char, 3>>;

/// Counts the pixels that differ from the host's own picture, away from the wave's edge.
int wrongPixels(const Picture& picture, float time) {
  int wrong = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const float height = side / 2.0F * (1 + 0.5F * std::sin(6 * ((2 * x + 1.0F) / side - 1) + time));
      if (std::abs(y - height) < 2) continue;
      const float color[] = {1.0F * x / side, 1.0F * y / side, 0.5F + 0.5F * std::cos(time)};
      bool differs = false;
      for (int channel = 0; channel < 3; ++channel)
        differs |= std::abs(picture[y * side + x][channel] - (y < height ? 255 * color[channel] : 0)) > 2;
      wrong += differs;
    }
  }
  return wrong;
}

}  // namespace

int main(int argc, char** argv) try {
  const cl::Context context = openContexts();
  const cl::CommandQueue queue(context);
  const cl::Program program(context, source, /*build=*/true);
  cl::Kernel wave(program, "wave"), paint(program, "paint");
  const std::vector<cl::Memory> shared{shareVertices(context), shareTexture(context)};
  wave.setArg(0, shared[0]);
  paint.setArg(0, shared[1]);

  Picture picture(side * side);
  int wrong = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const float time = 0.1F * frame;
    wave.setArg(1, time);
    paint.setArg(1, time);
    // These two calls order the kernels with this thread's drawing, so neither glFinish nor clFinish is needed.
    queue.enqueueAcquireGLObjects(&shared);
    queue.enqueueNDRangeKernel(wave, cl::NullRange, cl::NDRange(vertices));
    queue.enqueueNDRangeKernel(paint, cl::NullRange, cl::NDRange(side, side));
    queue.enqueueReleaseGLObjects(&shared);

    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, vertices);
    glReadPixels(0, 0, side, side, GL_RGB, GL_UNSIGNED_BYTE, picture.data());
    wrong += wrongPixels(picture, time);
  }

  if (argc > 1) {
    std::ofstream file(argv[1], std::ios::binary);
    file << "P6 " << side << ' ' << side << " 255\n";
    for (int y = side; y-- > 0;) file.write(reinterpret_cast<const char*>(&picture[y * side]), 3 * side);
  }
  std::printf("%d frames drawn by %s: %d wrong pixels\n", frames, glGetString(GL_RENDERER), wrong);
  return wrong != 0;
} catch (const cl::Error& error) {
  std::fprintf(stderr, "%s failed with %d\n", error.what(), error.err());
  return 1;
}
