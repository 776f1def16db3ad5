#include "runtime/process/topology.h"

#include <algorithm>
#include <bit>
#include <string>

#include "runtime/process/folder.h"
#include "runtime/process/machine.h"

namespace weft {
namespace {

/// Text that is the same for two CPUs exactly if they share the domain.
std::string domainOf(unsigned cpu, cl_device_affinity_domain domain) {
  const std::string folder = "/sys/devices/system/cpu/cpu" + std::to_string(cpu);
  const bool isNode = domain == CL_DEVICE_AFFINITY_DOMAIN_NUMA;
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

}  // namespace weft
