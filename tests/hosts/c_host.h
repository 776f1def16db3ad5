// What the applications in C share. They link no C++ library, so they cannot use tests/support/.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define EXPECT(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), _exit(1)))

/// Enough to bring the device's other threads in.
enum { itemCount = 1 << 20, byteCount = itemCount * sizeof(int) };

typedef struct {
  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_kernel increment;
  cl_mem data;
} Session;

static inline Session openSessionOn(cl_device_id device) {
  Session session = {.device = device};
  EXPECT(clGetPlatformIDs(1, &session.platform, NULL) == CL_SUCCESS);
  session.context = clCreateContext(NULL, 1, &session.device, NULL, NULL, NULL);
  session.queue = clCreateCommandQueueWithProperties(session.context, session.device, NULL, NULL);
  const char* source = "kernel void increment(global int* a) { a[get_global_id(0)] += 1; }";
  cl_program program = clCreateProgramWithSource(session.context, 1, &source, NULL, NULL);
  EXPECT(clBuildProgram(program, 0, NULL, "", NULL, NULL) == CL_SUCCESS);
  session.increment = clCreateKernel(program, "increment", NULL);
  clReleaseProgram(program);
  session.data = clCreateBuffer(session.context, 0, byteCount, NULL, NULL);
  return session;
}

static inline Session openSession(void) {
  cl_platform_id platform;
  cl_device_id device;
  EXPECT(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS);
  EXPECT(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS);
  return openSessionOn(device);
}

static inline void closeSession(const Session* session) {
  clReleaseMemObject(session->data);
  clReleaseKernel(session->increment);
  clReleaseCommandQueue(session->queue);
  clReleaseContext(session->context);
}

static inline cl_event enqueueIncrement(const Session* session, cl_mem data) {
  const size_t items = itemCount;
  cl_event event;
  EXPECT(clSetKernelArg(session->increment, 0, sizeof data, &data) == CL_SUCCESS);
  EXPECT(clEnqueueNDRangeKernel(session->queue, session->increment, 1, NULL, &items, NULL, 0, NULL, &event) == 0);
  return event;
}

static inline cl_int await(cl_event event) {
  const cl_int code = clWaitForEvents(1, &event);
  clReleaseEvent(event);
  return code;
}

/// A kernel's fault is contained, and then a write, a launch and a read give the right values.
static inline void expectToCompute(const Session* session) {
  EXPECT(await(enqueueIncrement(session, NULL)) != CL_SUCCESS);
  int* values = malloc(byteCount);
  for (int index = 0; index < itemCount; ++index) values[index] = index;
  EXPECT(clEnqueueWriteBuffer(session->queue, session->data, CL_FALSE, 0, byteCount, values, 0, NULL, NULL) == 0);
  clReleaseEvent(enqueueIncrement(session, session->data));
  EXPECT(clEnqueueReadBuffer(session->queue, session->data, CL_TRUE, 0, byteCount, values, 0, NULL, NULL) == 0);
  for (int index = 0; index < itemCount; ++index) EXPECT(values[index] == index + 1);
  free(values);
}
