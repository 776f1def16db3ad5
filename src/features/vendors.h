// What the table of features names of src/vendors/.
#pragma once

#include "weft/opencl.h"

// It has to follow the version macros.
#include "weft/cl_vendor_extensions.h"

extern "C" {
clCancelCommandsIMG_t clCancelCommandsIMG;
clCreateCommandQueueWithPropertiesAPPLE_t clCreateCommandQueueWithPropertiesAPPLE;
clCreateContextAndCommandQueueAPPLE_t clCreateContextAndCommandQueueAPPLE;
clCreateProgramAndKernelsWithSourceAPPLE_t clCreateProgramAndKernelsWithSourceAPPLE;
clReportLiveObjectsAltera_t clReportLiveObjectsAltera;
clSetContentSizeBufferPoCL_t clSetContentSizeBufferPoCL;
clSetKernelArgByNameAPPLE_t clSetKernelArgByNameAPPLE;
clSetKernelArgsListAPPLE_t clSetKernelArgsListAPPLE;
clSetKernelArgsVaListAPPLE_t clSetKernelArgsVaListAPPLE;
clTrackLiveObjectsAltera_t clTrackLiveObjectsAltera;
}

namespace weft {

struct Hooks;

namespace amd {
void addAtomicCounters(Hooks& hooks);
}  // namespace amd

namespace apple {
void addComputeUnits(Hooks& hooks);
void addKernelNames(Hooks& hooks);
void addLogging(Hooks& hooks);
void addPriority(Hooks& hooks);
}  // namespace apple

namespace arm {
void addCoreId(Hooks& hooks);
void addPrintf(Hooks& hooks);
void addScheduling(Hooks& hooks);
void addSharedMemory(Hooks& hooks);
void addTermination(Hooks& hooks);
}  // namespace arm

namespace intel {
void addDiagnostics(Hooks& hooks);
void addHostMemory(Hooks& hooks);
void addNamedPartitions(Hooks& hooks);
void addPlanarYuv(Hooks& hooks);
void addQueueFamilies(Hooks& hooks);
}  // namespace intel

}  // namespace weft
