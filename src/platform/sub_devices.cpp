// Partitioning a device, by the core API, cl_ext_device_fission and cl_intel_device_partition_by_names.
#include <algorithm>
#include <array>

#include "runtime/process/topology.h"
#include "src/entry/guarded.h"
#include "src/platform/platform.h"

namespace weft {
namespace {

using Property = cl_device_partition_property;
using Cpus = std::vector<unsigned>;

struct Partition {
  std::vector<Cpus> parts;
  std::vector<Property> properties;  ///< As the sub-devices report them.
  bool isByNumber = false;           ///< The application does not mind which CPUs a part gets.
  bool isExclusive = false;
};

struct Domain {
  cl_device_affinity_domain core;
  cl_device_partition_property_ext extension;
};

/// From the widest to the narrowest.
constexpr std::array<Domain, 5> domains{{{CL_DEVICE_AFFINITY_DOMAIN_NUMA, CL_AFFINITY_DOMAIN_NUMA_EXT},
                                         {CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE, CL_AFFINITY_DOMAIN_L4_CACHE_EXT},
                                         {CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE, CL_AFFINITY_DOMAIN_L3_CACHE_EXT},
                                         {CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE, CL_AFFINITY_DOMAIN_L2_CACHE_EXT},
                                         {CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE, CL_AFFINITY_DOMAIN_L1_CACHE_EXT}}};

/// Those that split the device.
std::vector<Domain> domainsOf(const Device& device) {
  std::vector<Domain> splitting;
  std::ranges::copy_if(domains, std::back_inserter(splitting),
                       [&](const Domain& domain) { return groupByDomain(device.cpus(), domain.core).size() > 1; });
  return splitting;
}

std::vector<Cpus> cut(const Device& device, std::span<const Property> counts, cl_int tooMany) {
  std::vector<Cpus> parts;
  std::span<const unsigned> rest = device.cpus();
  for (const Property count : counts) {
    require(count > 0 && std::cmp_less_equal(count, rest.size()), tooMany,
            "the device has no such number of compute units");
    parts.emplace_back(rest.begin(), rest.begin() + count);
    rest = rest.subspan(count);
  }
  require(!parts.empty(), tooMany, "the list of counts is empty");
  return parts;
}

std::span<const Property> listUpTo(const Property* list, Property end) {
  size_t length = 0;
  while (list[length] != end) ++length;
  return {list, length};
}

Partition equally(const Device& device, const Property* properties, cl_int tooMany) {
  const Property units = properties[1];
  require(units > 0 && properties[2] == 0, CL_INVALID_VALUE, "the size of a part must be one positive number");
  require(units <= Property{device.computeUnits()}, tooMany, "a part is larger than the device");
  require(device.computeUnits() > 1, CL_DEVICE_PARTITION_FAILED, "the device has one compute unit");
  return {cut(device, std::vector(device.computeUnits() / units, units), tooMany), {properties, properties + 3}, true};
}

Partition byCounts(const Device& device, const Property* properties, cl_int tooMany) {
  const auto counts = listUpTo(properties + 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END);
  Partition partition{cut(device, counts, tooMany), {properties, properties + counts.size() + 2}, true};
  partition.properties.push_back(0);
  return partition;
}

Partition byNames(const Device& device, const Property* properties, cl_int badName) {
  const auto names = listUpTo(properties + 1, -1);
  require(!names.empty(), CL_INVALID_VALUE, "the list of compute units is empty");
  Partition partition{{Cpus()}, {properties, properties + names.size() + 2}};
  partition.properties.push_back(0);
  for (const Property name : names) {
    require(name >= 0 && name < Property{device.computeUnits()} && std::ranges::count(names, name) == 1, badName,
            "a compute unit does not exist or is named twice");
    partition.parts[0].push_back(device.cpus()[name]);
  }
  return partition;
}

Partition byDomain(const Device& device, const Property* properties) {
  require(properties[1] != 0 && properties[2] == 0, CL_INVALID_VALUE, "the list must name one affinity domain");
  const bool isCore = properties[0] == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
  const Property next = isCore ? CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE : CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT;
  for (const Domain& domain : domainsOf(device)) {
    const auto name = static_cast<Property>(isCore ? domain.core : domain.extension);
    if (properties[1] == name || properties[1] == next)
      return {groupByDomain(device.cpus(), domain.core), {properties[0], name, 0}};
  }
  fail(CL_INVALID_VALUE, "this affinity domain does not split the device");
}

Partition exclusivelyByNames(const Device& device, const Property* properties) {
  require(!device.parent(), CL_INVALID_VALUE, "a sub-device cannot be split by names");
  Partition partition = byNames(device, properties, CL_INVALID_VALUE);
  partition.isExclusive = true;
  return partition;
}

Partition partitionByCoreApi(const Device& device, const Property* properties) {
  switch (properties ? properties[0] : 0) {
    case CL_DEVICE_PARTITION_EQUALLY:
      return equally(device, properties, CL_INVALID_DEVICE_PARTITION_COUNT);
    case CL_DEVICE_PARTITION_BY_COUNTS:
      return byCounts(device, properties, CL_INVALID_DEVICE_PARTITION_COUNT);
    case CL_DEVICE_PARTITION_BY_NAMES_INTEL:
      return exclusivelyByNames(device, properties);
    case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN:
      return byDomain(device, properties);
    default:
      fail(CL_INVALID_VALUE, "unknown kind of partition");
  }
}

Partition partitionByExtension(const Device& device, const Property* properties) {
  switch (properties ? properties[0] : 0) {
    case CL_DEVICE_PARTITION_EQUALLY_EXT:
      return equally(device, properties, CL_INVALID_PARTITION_COUNT_EXT);
    case CL_DEVICE_PARTITION_BY_COUNTS_EXT:
      return byCounts(device, properties, CL_INVALID_PARTITION_COUNT_EXT);
    case CL_DEVICE_PARTITION_BY_NAMES_EXT:
      return byNames(device, properties, CL_INVALID_PARTITION_NAME_EXT);
    case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT:
      return byDomain(device, properties);
    default:
      fail(CL_INVALID_VALUE, "unknown kind of partition");
  }
}

void createSubDevices(Device& parent, const Partition& partition, cl_uint capacity, cl_device_id* devices,
                      cl_uint* count) {
  require(!parent.isExclusive, CL_INVALID_VALUE, "a sub-device that was made by names cannot be split");
  if (devices) {
    require(capacity >= partition.parts.size(), CL_INVALID_VALUE, "out_devices is too small");
    // One part may be the whole device. But a caller that expects several and takes no count could not tell.
    require(count || capacity == 1 || partition.parts.front().size() < parent.computeUnits(),
            CL_DEVICE_PARTITION_FAILED, "several parts are expected, but one is the whole device");
    std::vector<Ref<Device>> made;
    made.reserve(partition.parts.size());
    const bool keepToCpus = !partition.isByNumber || parent.hasItsCpus();
    for (const Cpus& cpus : partition.parts)
      made.push_back(make<Device>(&parent, cpus, partition.properties, keepToCpus));
    for (const Ref<Device>& each : made) each->isExclusive = partition.isExclusive;
    std::ranges::transform(made, devices, publish<Device>);
  }
  if (count) *count = partition.parts.size();
}

bool canSplit(const Device& device) { return device.computeUnits() > 1 && !device.isExclusive; }

std::vector<Property> kindsOfPartition(const Device& device, std::vector<Property> always, Property byDomain) {
  if (!canSplit(device)) return {0};
  if (!domainsOf(device).empty()) always.push_back(byDomain);
  return always;
}

std::vector<Property> coreKindsOfPartition(const Device& device) {
  std::vector<Property> always{CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS};
  if (!device.parent()) always.push_back(CL_DEVICE_PARTITION_BY_NAMES_INTEL);
  return kindsOfPartition(device, std::move(always), CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN);
}

cl_device_affinity_domain domainBits(const Device& device) {
  cl_device_affinity_domain bits = 0;
  for (const Domain& domain : domainsOf(device)) bits |= domain.core | CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE;
  return bits;
}

std::vector<Property> domainList(const Device& device) {
  std::vector<Property> list;
  for (const Domain& domain : domainsOf(device)) list.push_back(domain.extension);
  return list;
}

}  // namespace

void describePartitions(const Device& device, cl_device_info name, Reply reply) {
  switch (name) {
    case CL_DEVICE_PARENT_DEVICE:
    case CL_DEVICE_PARENT_DEVICE_EXT:
      return reply.put<cl_device_id>(device.parent());
    case CL_DEVICE_REFERENCE_COUNT:
    case CL_DEVICE_REFERENCE_COUNT_EXT:
      return reply.put<cl_uint>(device.parent() ? device.count() : 1);
    case CL_DEVICE_PARTITION_TYPE:
    case CL_DEVICE_PARTITION_STYLE_EXT:
      return reply.putAll<Property>(device.partition());
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES:
      return reply.put<cl_uint>(canSplit(device) ? device.computeUnits() : 0);
    case CL_DEVICE_PARTITION_PROPERTIES:
      return reply.putAll<Property>(coreKindsOfPartition(device));
    case CL_DEVICE_PARTITION_TYPES_EXT:
      return reply.putAll<Property>(kindsOfPartition(
          device,
          {CL_DEVICE_PARTITION_EQUALLY_EXT, CL_DEVICE_PARTITION_BY_COUNTS_EXT, CL_DEVICE_PARTITION_BY_NAMES_EXT},
          CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT));
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN:
      return reply.put<cl_device_affinity_domain>(domainBits(device));
    case CL_DEVICE_AFFINITY_DOMAINS_EXT:
      return reply.putAll<Property>(domainList(device));
    default:
      return describeLimits(device, name, reply);
  }
}

}  // namespace weft

using namespace weft;

cl_int clCreateSubDevices(cl_device_id handle, const cl_device_partition_property* properties, cl_uint capacity,
                          cl_device_id* devices, cl_uint* count) {
  return guarded([&] {
    auto& parent = checked<Device>(handle);
    createSubDevices(parent, partitionByCoreApi(parent, properties), capacity, devices, count);
  });
}

cl_int clCreateSubDevicesEXT(cl_device_id handle, const cl_device_partition_property_ext* properties, cl_uint capacity,
                             cl_device_id* devices, cl_uint* count) {
  const cl_int code = guarded([&] {
    auto& parent = checked<Device>(handle);
    // The extension's properties are the unsigned twins of the core's.
    createSubDevices(parent, partitionByExtension(parent, reinterpret_cast<const Property*>(properties)), capacity,
                     devices, count);
  });
  return code == CL_DEVICE_PARTITION_FAILED ? CL_DEVICE_PARTITION_FAILED_EXT : code;
}

cl_int clRetainDevice(cl_device_id handle) {
  return guarded([&] {
    if (checked<Device>(handle).parent()) retainHandle<Device>(handle);
  });
}

cl_int clReleaseDevice(cl_device_id handle) {
  return guarded([&] {
    if (checked<Device>(handle).parent()) releaseHandle<Device>(handle);
  });
}

cl_int clRetainDeviceEXT(cl_device_id handle) { return clRetainDevice(handle); }

cl_int clReleaseDeviceEXT(cl_device_id handle) { return clReleaseDevice(handle); }
