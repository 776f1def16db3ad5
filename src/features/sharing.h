// What the table of features names of the extensions that share with other APIs and processes.
#pragma once

#include "weft/opencl.h"

// They have to follow the version macros.
#include <CL/cl_egl.h>
#include <CL/cl_gl.h>

namespace weft {

struct Hooks;

void addGlSharing(Hooks& hooks);
void addExternalMemory(Hooks& hooks);
void addExternalSemaphores(Hooks& hooks);

}  // namespace weft
