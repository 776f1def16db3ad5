// Every WEFT_* environment variable. docs/settings.md describes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "weft/code_mode.h"
#include "weft/opencl.h"

namespace weft {

struct Settings {
  std::string cacheFolder;  ///< Empty if there is nowhere to keep a cache.
  bool namesCacheFolder = false;
  std::string siteCacheFolder;  ///< Empty for none.
  uint64_t cacheBytes = uint64_t{1} << 30;
  std::string buildOptions;
  bool wantsSourceLines = false;  ///< A tool is on that shows source, so every build keeps its lines.
  std::string cpu;                ///< Empty for the host's.
  uint32_t threads = 0;           ///< 0 follows the affinity mask and the CPU quota.
  uint32_t numaNodes = 0;         ///< 0 takes the system's.
  uint32_t vectorWidth = 0;       ///< 0 lets the compiler choose.
  std::string plan;               ///< For every kernel. Empty if none is set.
  bool tunes = true;
  cl_device_type deviceType = CL_DEVICE_TYPE_CPU;
  uint32_t devices = 1;
  std::string deviceName;  ///< Empty for the processor's.
  cl_version openclVersion = CL_MAKE_VERSION(3, 1, 0);
  bool drafts = true;
  bool specializesEagerly = false;
  bool abortsOnFault = false;
  bool writesPerfMap = false;
  bool writesJitDump = false;
  std::string temporaryFolder;
  bool logErrors = false;
  std::string contextLog;  ///< Apple's CL_LOG_ERRORS, in lower case.
  bool logsPlans = false;
  bool verifiesIr = false;
  std::string tracePath;   ///< Absolute, or empty for no trace.
  std::string dumpFolder;  ///< Likewise.
  Checks checks;
  std::string checkLog;                        ///< Absolute, or empty.
  std::string checkSuppressions;               ///< The same.
  std::vector<std::string> workerEnvironment;  ///< A copy, since the application may change its own at any time.
};

/// Read once, at the first use.
const Settings& settings();

/// Says once that the folder which the user named keeps nothing. The default one is given up silently.
void reportRefusedCacheFolder(std::string_view reason);
void reportRefusedSiteCache(std::string_view reason);

}  // namespace weft
