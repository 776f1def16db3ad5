#include "runtime/process/topology.h"

#include <algorithm>
#include <bit>
#include <filesystem>
#include <string>

#include "runtime/process/machine.h"

namespace weft {
namespace {

/// Text that is the same for two CPUs exactly if they share the domain.
std::string domainOf(unsigned cpu, cl_device_affinity_domain domain) {
  const std::string folder = "/sys/devices/system/cpu/cpu" + std::to_string(cpu);
  const bool isNode = domain == CL_DEVICE_AFFINITY_DOMAIN_NUMA;
  const std::string level = std::to_string(std::bit_width(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE / domain));
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(isNode ? folder : folder + "/cache", unreadable)) {
    std::string name = entry.path().filename();
    if (isNode && name.starts_with("node")) return name;
    if (!isNode && systemFile(entry.path() / "level") == level) return systemFile(entry.path() / "shared_cpu_list");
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
