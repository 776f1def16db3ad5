// A correct application, in which a sanitizer must find nothing. With an argument, it has a race for one to find.
#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <unistd.h>

#include "c_host.h"

static Session session;
static int handedOver;
static int raced;
static sem_t calledBack;

static void hear(cl_event event, cl_int status, void* mapped) {
  EXPECT(status == CL_COMPLETE && ((int*)mapped)[itemCount - 1] == handedOver + 1);
  ++handedOver;
  ++raced;
  sem_post(&calledBack);
}

static void mapAndCallBack(int races) {
  handedOver = 7;
  cl_event gate = clCreateUserEvent(session.context, NULL);
  clEnqueueFillBuffer(session.queue, session.data, &handedOver, sizeof(int), 0, byteCount, 1, &gate, NULL);
  clReleaseEvent(enqueueIncrement(&session, session.data));
  cl_event mapping;
  int* mapped =
      clEnqueueMapBuffer(session.queue, session.data, CL_FALSE, CL_MAP_WRITE, 0, byteCount, 0, NULL, &mapping, NULL);
  clSetEventCallback(mapping, CL_COMPLETE, hear, mapped);
  clSetUserEventStatus(gate, CL_COMPLETE);
  if (races) ++raced;
  sem_wait(&calledBack);
  EXPECT(handedOver == 8);
  memset(mapped, 0, byteCount);
  clEnqueueUnmapMemObject(session.queue, session.data, mapped, 1, &mapping, NULL);
  clReleaseEvent(mapping);
  clReleaseEvent(gate);
}

static void addOne(void* unused) { ++handedOver; }

/// Polling leaves the native kernel to a thread of the driver's.
static void pollNativeKernel(void) {
  handedOver = 1;
  cl_event event;
  EXPECT(clEnqueueNativeKernel(session.queue, addOne, NULL, 0, 0, NULL, NULL, 0, NULL, &event) == CL_SUCCESS);
  for (cl_int status = CL_QUEUED; status != CL_COMPLETE;)
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  EXPECT(handedOver == 2);
  clReleaseEvent(event);
}

static void readOne(void* place) { EXPECT(**(int**)place == 1); }

/// The pauses let a thread of the driver's take each command, with nothing but the enqueue before it.
static void handOverThroughEnqueue(void) {
  int values[8];
  for (int* value = values; value != values + 8; ++value) {
    *value = 1;
    EXPECT(clEnqueueNativeKernel(session.queue, readOne, &value, sizeof value, 0, NULL, NULL, 0, NULL, NULL) == CL_SUCCESS);
    usleep(300);
  }
  clFinish(session.queue);
}

static void* writeAndSignal(void* gate) {
  handedOver = 3;
  clSetUserEventStatus(gate, CL_COMPLETE);
  return NULL;
}

static void handOverThroughUserEvent(void) {
  cl_event gate = clCreateUserEvent(session.context, NULL);
  pthread_t writer;
  pthread_create(&writer, NULL, writeAndSignal, gate);
  EXPECT(await(gate) == CL_SUCCESS && handedOver == 3);
  pthread_join(writer, NULL);
}

int main(int argc, char** argv) {
  sem_init(&calledBack, 0, 0);
  session = openSession();
  EXPECT(clFinish(NULL) == CL_INVALID_COMMAND_QUEUE && clSetKernelArg(session.increment, 9, 0, NULL) != CL_SUCCESS);
  for (int round = 0; round < 20; ++round) {
    expectToCompute(&session);
    mapAndCallBack(argc > 1);
    pollNativeKernel();
    handOverThroughEnqueue();
    handOverThroughUserEvent();
  }
  closeSession(&session);
}
