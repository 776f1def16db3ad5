#include "runtime/process/topology.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <string>

#include "runtime/base/cancellation.h"
#include "runtime/base/limits.h"
#include "runtime/base/settings.h"
#include "runtime/process/machine.h"
#include "weft/folder.h"

namespace weft {
namespace {

std::string folderOf(unsigned cpu) { return "/sys/devices/system/cpu/cpu" + std::to_string(cpu); }

/// Text that is the same for two CPUs exactly if they share the domain.
std::string domainOf(unsigned cpu, cl_device_affinity_domain domain) {
  const bool isNode = domain == CL_DEVICE_AFFINITY_DOMAIN_NUMA;
  if (const std::vector<unsigned>& all = machine().cpus; isNode && settings().numaNodes != 0)
    return std::to_string((std::ranges::find(all, cpu) - all.begin()) * settings().numaNodes / all.size());
  const std::string folder = folderOf(cpu);
  const std::string level = std::to_string(std::bit_width(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE / domain));
  const std::string caches = folder + "/cache/";
  for (const std::string& name : namesIn(isNode ? folder : caches)) {
    if (isNode && name.starts_with("node")) return name;
    if (!isNode && systemFile(caches + name + "/level") == level) return systemFile(caches + name + "/shared_cpu_list");
  }
  return {};
}

}  // namespace

std::vector<std::vector<unsigned>> groupByDomain(std::span<const unsigned> cpus, cl_device_affinity_domain domain) {
  std::vector<std::string> domains;
  const DeferredCancellation deferred;
  std::vector<std::vector<unsigned>> groups;
  for (const unsigned cpu : cpus) {
    const std::string own = domainOf(cpu, domain);
    if (own.empty()) return {};
    const size_t index = std::ranges::find(domains, own) - domains.begin();
    if (index == domains.size()) {
      domains.push_back(own);
      groups.emplace_back();
    }
    groups[index].push_back(cpu);
  }
  return groups;
}

bool hasSeveralNodes() {
  if (settings().numaNodes != 0) return settings().numaNodes > 1;
  return systemFile("/sys/devices/system/node/online").find_first_of(",-") != std::string::npos;
}

// sysconf gives the whole socket's on AMD's processors, whose cores each reach only a part of it.
uint64_t lastLevelCacheBytes() {
  static const uint64_t bytes = [] {
    uint64_t kibibytes = 0;
    for (const auto& group : groupByDomain(machine().cpus, CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE))
      kibibytes += std::strtoull(systemFile(folderOf(group.front()) + "/cache/index3/size").c_str(), nullptr, 10);
    return kibibytes * limits::kib;
  }();
  return bytes;
}

}  // namespace weft
