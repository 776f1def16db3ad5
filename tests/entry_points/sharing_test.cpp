// The slots for sharing with graphics APIs, in a process that has loaded none of them.
#include <dlfcn.h>

#include "tests/entry_points/table.h"

namespace weft::test {
namespace {

using Sharing = DeviceTest;

cl_int errorOfTransfer(auto* function, cl_command_queue queue) {
  using Transfer = cl_int(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*, cl_event*);
  return reinterpret_cast<Transfer*>(function)(queue, 0, nullptr, 0, nullptr, nullptr);
}

/// For a slot whose type the headers declare only on Windows.
template <class... Parameters>
cl_int errorOfImport(void* slot, cl_context context, Parameters... parameters) {
  using Import = cl_mem(cl_context, cl_mem_flags, Parameters..., cl_int*);
  cl_int code = CL_SUCCESS;
  EXPECT_EQ(reinterpret_cast<Import*>(slot)(context, 0, parameters..., &code), nullptr);
  return code;
}

TEST_F(Sharing, WithOpenGlNeedsOneOfItsContexts) {
  for (const cl_int code :
       {errorOf(clCreateFromGLBuffer, context, 0, 1), errorOf(clCreateFromGLRenderbuffer, context, 0, 1),
        errorOf(clCreateFromGLTexture, context, 0, 1, 0, 1), errorOf(clCreateFromGLTexture2D, context, 0, 1, 0, 1),
        errorOf(clCreateFromGLTexture3D, context, 0, 1, 0, 1), errorOf(clCreateEventFromGLsyncKHR, context, nullptr),
        errorOfTransfer(clEnqueueAcquireGLObjects, queue), errorOfTransfer(clEnqueueReleaseGLObjects, queue)})
    EXPECT_CL_ERROR(code, CL_INVALID_CONTEXT);
  const auto buffer = makeBuffer<int>(1);
  size_t size = 0;
  EXPECT_CL_ERROR(clGetGLObjectInfo(buffer, nullptr, nullptr), CL_INVALID_GL_OBJECT);
  EXPECT_CL_ERROR(clGetGLTextureInfo(buffer, CL_GL_MIPMAP_LEVEL, 0, nullptr, &size), CL_INVALID_GL_OBJECT);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, reinterpret_cast<intptr_t>(platform), 0};
  EXPECT_CL_ERROR(clGetGLContextInfoKHR(properties, CL_DEVICES_FOR_GL_CONTEXT_KHR, 0, nullptr, &size),
                  CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

TEST_F(Sharing, LoadsNoLibraryThatTheApplicationLacks) {
  void* const handle = &platform;
  const auto number = reinterpret_cast<cl_context_properties>(handle);
  for (const cl_context_properties display : {CL_EGL_DISPLAY_KHR, CL_GLX_DISPLAY_KHR}) {
    const cl_context_properties properties[] = {CL_GL_CONTEXT_KHR, number, display, number, 0};
    EXPECT_CL_ERROR(errorOf(clCreateContext, properties, 1, &device, nullptr, nullptr),
                    CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  }
  EXPECT_CL_ERROR(errorOf(clCreateFromEGLImageKHR, context, handle, handle, 0, nullptr), CL_INVALID_VALUE);
  EXPECT_CL_ERROR(errorOf(clCreateEventFromEGLSyncKHR, context, handle, handle), CL_INVALID_EGL_OBJECT_KHR);
  for (const char* library : {"libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libX11.so.6"})
    EXPECT_EQ(dlopen(library, RTLD_LAZY | RTLD_NOLOAD), nullptr) << library;
}

TEST_F(Sharing, WithDirectXIsRefused) {
  const cl_icd_dispatch& table = tableOf(platform);
  void* const resource = nullptr;
  for (void* slot : {table.clCreateFromD3D10BufferKHR, table.clCreateFromD3D11BufferKHR})
    EXPECT_CL_ERROR(errorOfImport(slot, context, resource), CL_INVALID_CONTEXT);
  for (void* slot : {table.clCreateFromD3D10Texture2DKHR, table.clCreateFromD3D10Texture3DKHR,
                     table.clCreateFromD3D11Texture2DKHR, table.clCreateFromD3D11Texture3DKHR})
    EXPECT_CL_ERROR(errorOfImport(slot, context, resource, 0U), CL_INVALID_CONTEXT);
  EXPECT_CL_ERROR(errorOfImport(table.clCreateFromDX9MediaSurfaceKHR, context, 0U, resource, 0U), CL_INVALID_CONTEXT);
  for (void* slot : {table.clEnqueueAcquireD3D10ObjectsKHR, table.clEnqueueReleaseD3D10ObjectsKHR,
                     table.clEnqueueAcquireD3D11ObjectsKHR, table.clEnqueueReleaseD3D11ObjectsKHR,
                     table.clEnqueueAcquireDX9MediaSurfacesKHR, table.clEnqueueReleaseDX9MediaSurfacesKHR})
    EXPECT_CL_ERROR(errorOfTransfer(slot, queue), CL_INVALID_CONTEXT);

  using Find = cl_int(cl_platform_id, cl_uint, void*, cl_uint, cl_uint, cl_device_id*, cl_uint*);
  using FindByAdapter = cl_int(cl_platform_id, cl_uint, cl_uint*, void*, cl_uint, cl_uint, cl_device_id*, cl_uint*);
  cl_uint count = 0;
  for (void* slot : {table.clGetDeviceIDsFromD3D10KHR, table.clGetDeviceIDsFromD3D11KHR})
    EXPECT_CL_ERROR(reinterpret_cast<Find*>(slot)(platform, 0, resource, 0, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
  const auto findByAdapter = reinterpret_cast<FindByAdapter*>(table.clGetDeviceIDsFromDX9MediaAdapterKHR);
  EXPECT_CL_ERROR(findByAdapter(platform, 0, nullptr, resource, 0, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
}

}  // namespace
}  // namespace weft::test
