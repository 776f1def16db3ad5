// Stands in for a batch job on a machine with 192 CPUs, which may use 2 GiB of address space.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include "c_host.h"

enum { cpuCount = 192 };

int sched_getaffinity(pid_t thread, size_t bytes, cpu_set_t* mask) {
  CPU_ZERO_S(bytes, mask);
  for (int cpu = 0; cpu < cpuCount; ++cpu) CPU_SET_S(cpu, bytes, mask);
  return 0;
}

/// Other jobs have the same CPUs, so not even a sub-device may keep to the first few.
int pthread_setaffinity_np(pthread_t thread, size_t bytes, const cpu_set_t* mask) {
  EXPECT(CPU_COUNT_S(bytes, mask) == cpuCount);
  return 0;
}

int main(void) {
  const struct rlimit space = {2UL << 30, 2UL << 30};
  EXPECT(setrlimit(RLIMIT_AS, &space) == 0 && unsetenv("WEFT_THREADS") == 0);
  Session session = openSession();
  cl_uint units = 0;
  EXPECT(clGetDeviceInfo(session.device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL) == CL_SUCCESS);
  EXPECT(units <= 7);  // A CPU quota may allow fewer.
  expectToCompute(&session);
  if (units == 1) return 0;

  const cl_device_partition_property half[] = {CL_DEVICE_PARTITION_BY_COUNTS, (units + 1) / 2, 0, 0};
  cl_device_id part;
  EXPECT(clCreateSubDevices(session.device, half, 1, &part, NULL) == CL_SUCCESS);
  session = openSessionOn(part);
  expectToCompute(&session);
  EXPECT(malloc(256 << 20) != NULL);
}
