// What the table of features names of the extensions that share with other APIs and processes.
#pragma once

#include "weft/opencl.h"

// They have to follow the version macros.
#include <CL/cl_egl.h>
#include <CL/cl_gl.h>

// NOLINTNEXTLINE(readability-redundant-declaration): Older headers lack it.
extern "C" cl_int clReImportSemaphoreSyncFdKHR(cl_semaphore_khr, cl_properties*, int);

namespace weft {

struct Hooks;

void addGlSharing(Hooks& hooks);
void addExternalMemory(Hooks& hooks);
void addExternalSemaphores(Hooks& hooks);

}  // namespace weft
