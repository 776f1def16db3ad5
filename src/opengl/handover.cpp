// Acquiring and releasing OpenGL's objects, in order with the commands of the calling thread's OpenGL context.
#include "src/entry/checks.h"
#include "src/entry/guarded.h"
#include "src/opengl/context.h"
#include "src/opengl/hold_back.h"
#include "src/opengl/objects.h"

using namespace weft;
using namespace weft::gl;

cl_int clEnqueueAcquireGLObjects(cl_command_queue handle, cl_uint count, const cl_mem* objects, cl_uint waitCount,
                                 const cl_event* events, cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    const auto proxy = checkedProxy(queue.context());
    Handover acquire{&SharedObject::acquire, checkedObjects<NamedObject>(queue, count, objects, CL_INVALID_GL_OBJECT)};
    const WaitList waits = checkedWaitList(queue, waitCount, events, Fences::Taken);
    if (count != 0) proxy->finishCaller();
    queue.submit(CL_COMMAND_ACQUIRE_GL_OBJECTS, std::move(acquire), waits, event);
  });
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue handle, cl_uint count, const cl_mem* objects, cl_uint waitCount,
                                 const cl_event* events, cl_event* event) {
  return guarded([&] {
    Queue& queue = checkedHostQueue(handle);
    const auto proxy = checkedProxy(queue.context());
    Handover release{&SharedObject::release, checkedObjects<NamedObject>(queue, count, objects, CL_INVALID_GL_OBJECT)};
    const WaitList waits = checkedWaitList(queue, waitCount, events, Fences::Taken);
    for (const cl_event wait : waits)
      require(checked<Event>(wait).type() != CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR, CL_INVALID_EVENT,
              "only an acquire can wait for a fence of OpenGL's");
    cl_event released = nullptr;
    queue.submit(CL_COMMAND_RELEASE_GL_OBJECTS, std::move(release), waits, &released);
    if (count != 0 && proxy->callerHasContext()) holdBackDrawing(checked<Event>(released));
    if (event)
      *event = released;
    else
      releaseHandle<Event>(released);
  });
}
