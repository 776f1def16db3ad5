// The table through which the loader reaches every entry point.
#include "icd/dispatch.h"

#include "runtime/objects/handle.h"

// It has to follow the version macros.
#include <CL/cl_icd.h>

#include <cstddef>
#include <tuple>
#include <type_traits>

#include <llvm/ADT/STLFunctionalExtras.h>

#include "src/kernel/launch.h"
#include "weft/cl_extensions.h"

namespace weft {
namespace {

/// Stands in for a function whose feature the device lacks.
template <cl_int Code, class Function>
struct Absent;

template <cl_int Code, class Result, class... Parameters>
struct Absent<Code, Result(Parameters...)> {
  static Result call([[maybe_unused]] Parameters... arguments) {
    if constexpr (std::is_same_v<Result, cl_int>) {
      return Code;
    } else {
      using Last = std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>;
      if constexpr (std::is_same_v<Last, cl_int*>)
        if (cl_int* errorCode = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...))) *errorCode = Code;
      return Result();
    }
  }
};

template <cl_int Code>
constexpr auto refuse = &Absent<Code, cl_int()>::call;

template <class... Parameters>
constexpr auto refuseToCreate = &Absent<CL_INVALID_CONTEXT, cl_mem(Parameters..., cl_int*)>::call;

#define WEFT_INDEX(name) (offsetof(cl_icd_dispatch, name) / sizeof(void*))
#define WEFT_FILL(name, ...) visit(#name, WEFT_INDEX(name), reinterpret_cast<void*>(__VA_ARGS__))
#define WEFT_SLOT(name) WEFT_FILL(name, &(name))

void forEachSlot(llvm::function_ref<void(std::string_view name, size_t index, void* function)> visit) {
  // Platform and devices
  WEFT_SLOT(clGetPlatformIDs);
  WEFT_SLOT(clGetPlatformInfo);
  WEFT_SLOT(clGetDeviceIDs);
  WEFT_SLOT(clGetDeviceInfo);
  WEFT_SLOT(clGetExtensionFunctionAddress);
  WEFT_SLOT(clCreateSubDevicesEXT);
  WEFT_SLOT(clRetainDeviceEXT);
  WEFT_SLOT(clReleaseDeviceEXT);
  WEFT_SLOT(clCreateSubDevices);
  WEFT_SLOT(clRetainDevice);
  WEFT_SLOT(clReleaseDevice);
  WEFT_SLOT(clGetExtensionFunctionAddressForPlatform);
  WEFT_SLOT(clGetDeviceAndHostTimer);
  WEFT_SLOT(clGetHostTimer);

  // Contexts
  WEFT_SLOT(clCreateContext);
  WEFT_SLOT(clCreateContextFromType);
  WEFT_SLOT(clRetainContext);
  WEFT_SLOT(clReleaseContext);
  WEFT_SLOT(clGetContextInfo);
  WEFT_SLOT(clSetContextDestructorCallback);

  // Queues
  WEFT_SLOT(clCreateCommandQueue);
  WEFT_SLOT(clRetainCommandQueue);
  WEFT_SLOT(clReleaseCommandQueue);
  WEFT_SLOT(clGetCommandQueueInfo);
  WEFT_SLOT(clSetCommandQueueProperty);
  WEFT_SLOT(clFlush);
  WEFT_SLOT(clFinish);
  WEFT_SLOT(clCreateCommandQueueWithProperties);
  WEFT_SLOT(clSetDefaultDeviceCommandQueue);
  WEFT_SLOT(clEnqueueNativeKernel);

  // Events
  WEFT_SLOT(clWaitForEvents);
  WEFT_SLOT(clGetEventInfo);
  WEFT_SLOT(clRetainEvent);
  WEFT_SLOT(clReleaseEvent);
  WEFT_SLOT(clGetEventProfilingInfo);
  WEFT_SLOT(clEnqueueMarker);
  WEFT_SLOT(clEnqueueWaitForEvents);
  WEFT_SLOT(clEnqueueBarrier);
  WEFT_SLOT(clSetEventCallback);
  WEFT_SLOT(clCreateUserEvent);
  WEFT_SLOT(clSetUserEventStatus);
  WEFT_SLOT(clEnqueueMarkerWithWaitList);
  WEFT_SLOT(clEnqueueBarrierWithWaitList);

  // Buffers
  WEFT_SLOT(clCreateBuffer);
  WEFT_SLOT(clRetainMemObject);
  WEFT_SLOT(clReleaseMemObject);
  WEFT_SLOT(clGetMemObjectInfo);
  WEFT_SLOT(clEnqueueReadBuffer);
  WEFT_SLOT(clEnqueueWriteBuffer);
  WEFT_SLOT(clEnqueueCopyBuffer);
  WEFT_SLOT(clEnqueueMapBuffer);
  WEFT_SLOT(clEnqueueUnmapMemObject);
  WEFT_SLOT(clCreateSubBuffer);
  WEFT_SLOT(clSetMemObjectDestructorCallback);
  WEFT_SLOT(clEnqueueReadBufferRect);
  WEFT_SLOT(clEnqueueWriteBufferRect);
  WEFT_SLOT(clEnqueueCopyBufferRect);
  WEFT_SLOT(clEnqueueFillBuffer);
  WEFT_SLOT(clEnqueueMigrateMemObjects);
  WEFT_SLOT(clCreateBufferWithProperties);

  // Shared virtual memory
  WEFT_SLOT(clSVMAlloc);
  WEFT_SLOT(clSVMFree);
  WEFT_SLOT(clEnqueueSVMFree);
  WEFT_SLOT(clEnqueueSVMMemcpy);
  WEFT_SLOT(clEnqueueSVMMemFill);
  WEFT_SLOT(clEnqueueSVMMap);
  WEFT_SLOT(clEnqueueSVMUnmap);
  WEFT_SLOT(clEnqueueSVMMigrateMem);

  // Images
  WEFT_SLOT(clCreateImage2D);
  WEFT_SLOT(clCreateImage3D);
  WEFT_SLOT(clGetSupportedImageFormats);
  WEFT_SLOT(clGetImageInfo);
  WEFT_SLOT(clEnqueueReadImage);
  WEFT_SLOT(clEnqueueWriteImage);
  WEFT_SLOT(clEnqueueCopyImage);
  WEFT_SLOT(clEnqueueCopyImageToBuffer);
  WEFT_SLOT(clEnqueueCopyBufferToImage);
  WEFT_SLOT(clEnqueueMapImage);
  WEFT_SLOT(clCreateImage);
  WEFT_SLOT(clEnqueueFillImage);
  WEFT_SLOT(clCreateImageWithProperties);

  // Samplers
  WEFT_SLOT(clCreateSampler);
  WEFT_SLOT(clRetainSampler);
  WEFT_SLOT(clReleaseSampler);
  WEFT_SLOT(clGetSamplerInfo);
  WEFT_SLOT(clCreateSamplerWithProperties);

  // Pipes
  WEFT_SLOT(clCreatePipe);
  WEFT_SLOT(clGetPipeInfo);

  // Programs
  WEFT_SLOT(clCreateProgramWithSource);
  WEFT_SLOT(clCreateProgramWithBinary);
  WEFT_SLOT(clRetainProgram);
  WEFT_SLOT(clReleaseProgram);
  WEFT_SLOT(clBuildProgram);
  WEFT_SLOT(clUnloadCompiler);
  WEFT_SLOT(clGetProgramInfo);
  WEFT_SLOT(clGetProgramBuildInfo);
  WEFT_SLOT(clCreateKernelsInProgram);
  WEFT_SLOT(clCreateProgramWithBuiltInKernels);
  WEFT_SLOT(clCompileProgram);
  WEFT_SLOT(clLinkProgram);
  WEFT_SLOT(clUnloadPlatformCompiler);
  WEFT_SLOT(clCreateProgramWithIL);
  WEFT_SLOT(clSetProgramReleaseCallback);
  WEFT_SLOT(clSetProgramSpecializationConstant);

  // Kernels
  WEFT_SLOT(clCreateKernel);
  WEFT_SLOT(clRetainKernel);
  WEFT_SLOT(clReleaseKernel);
  WEFT_SLOT(clSetKernelArg);
  WEFT_SLOT(clGetKernelInfo);
  WEFT_SLOT(clGetKernelWorkGroupInfo);
  WEFT_SLOT(clEnqueueNDRangeKernel);
  WEFT_SLOT(clEnqueueTask);
  WEFT_SLOT(clGetKernelArgInfo);
  WEFT_SLOT(clSetKernelArgSVMPointer);
  WEFT_SLOT(clSetKernelExecInfo);
  WEFT_FILL(clGetKernelSubGroupInfoKHR, &clGetKernelSubGroupInfo);
  WEFT_SLOT(clCloneKernel);
  WEFT_SLOT(clGetKernelSubGroupInfo);

  // OpenGL and EGL
  WEFT_SLOT(clCreateFromGLBuffer);
  WEFT_SLOT(clCreateFromGLTexture2D);
  WEFT_SLOT(clCreateFromGLTexture3D);
  WEFT_SLOT(clCreateFromGLRenderbuffer);
  WEFT_SLOT(clGetGLObjectInfo);
  WEFT_SLOT(clGetGLTextureInfo);
  WEFT_SLOT(clEnqueueAcquireGLObjects);
  WEFT_SLOT(clEnqueueReleaseGLObjects);
  WEFT_SLOT(clGetGLContextInfoKHR);
  WEFT_SLOT(clCreateEventFromGLsyncKHR);
  WEFT_SLOT(clCreateFromGLTexture);
  WEFT_SLOT(clCreateFromEGLImageKHR);
  WEFT_SLOT(clEnqueueAcquireEGLObjectsKHR);
  WEFT_SLOT(clEnqueueReleaseEGLObjectsKHR);
  WEFT_SLOT(clCreateEventFromEGLSyncKHR);

  // Direct3D and DirectX, whose types the headers declare only on Windows.
  WEFT_FILL(clGetDeviceIDsFromD3D10KHR, refuse<CL_DEVICE_NOT_FOUND>);
  WEFT_FILL(clCreateFromD3D10BufferKHR, refuseToCreate<cl_context, cl_mem_flags, void*>);
  WEFT_FILL(clCreateFromD3D10Texture2DKHR, refuseToCreate<cl_context, cl_mem_flags, void*, cl_uint>);
  WEFT_FILL(clCreateFromD3D10Texture3DKHR, refuseToCreate<cl_context, cl_mem_flags, void*, cl_uint>);
  WEFT_FILL(clEnqueueAcquireD3D10ObjectsKHR, refuse<CL_INVALID_CONTEXT>);
  WEFT_FILL(clEnqueueReleaseD3D10ObjectsKHR, refuse<CL_INVALID_CONTEXT>);
  WEFT_FILL(clGetDeviceIDsFromD3D11KHR, refuse<CL_DEVICE_NOT_FOUND>);
  WEFT_FILL(clCreateFromD3D11BufferKHR, refuseToCreate<cl_context, cl_mem_flags, void*>);
  WEFT_FILL(clCreateFromD3D11Texture2DKHR, refuseToCreate<cl_context, cl_mem_flags, void*, cl_uint>);
  WEFT_FILL(clCreateFromD3D11Texture3DKHR, refuseToCreate<cl_context, cl_mem_flags, void*, cl_uint>);
  WEFT_FILL(clCreateFromDX9MediaSurfaceKHR, refuseToCreate<cl_context, cl_mem_flags, cl_uint, void*, cl_uint>);
  WEFT_FILL(clEnqueueAcquireD3D11ObjectsKHR, refuse<CL_INVALID_CONTEXT>);
  WEFT_FILL(clEnqueueReleaseD3D11ObjectsKHR, refuse<CL_INVALID_CONTEXT>);
  WEFT_FILL(clGetDeviceIDsFromDX9MediaAdapterKHR, refuse<CL_DEVICE_NOT_FOUND>);
  WEFT_FILL(clEnqueueAcquireDX9MediaSurfacesKHR, refuse<CL_INVALID_CONTEXT>);
  WEFT_FILL(clEnqueueReleaseDX9MediaSurfacesKHR, refuse<CL_INVALID_CONTEXT>);

  // OpenCL 3.1, which older headers lack.
  visit("clGetKernelSuggestedLocalWorkSize", std::tuple_size_v<DispatchTable> - 1,
        reinterpret_cast<void*>(&clGetKernelSuggestedLocalWorkSize));
}

DispatchTable fill() noexcept {
  DispatchTable table{};
  forEachSlot([&](std::string_view, size_t index, void* function) { table[index] = function; });
  // No loader calls through these two. The tag tells one of cl_khr_icd 2.0 to ask for each function by its name.
  table[WEFT_INDEX(clGetPlatformIDs)] = table[WEFT_INDEX(clUnloadCompiler)] = reinterpret_cast<void*>(CL_ICD2_TAG_KHR);
  return table;
}

}  // namespace

const DispatchTable dispatchTable = fill();

void* findDispatchedFunction(std::string_view name) {
  void* found = nullptr;
  forEachSlot([&](std::string_view each, size_t, void* function) {
    if (each == name) found = function;
  });
  return found;
}

}  // namespace weft
