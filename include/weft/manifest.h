// What the driver knows of a program without reading its IR.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "weft/kernel_abi.h"

namespace weft {

/// In the argument block a value is its own bytes, and a local argument is a 64-bit offset from Worker::localBegin,
/// a multiple of 128. Every other kind is a pointer: to the data, or to a descriptor.
enum class ArgumentKind : uint8_t { Value, Global, Constant, Local, Image, Sampler, Pipe, Queue };

struct ArgumentManifest {
  ArgumentKind kind = ArgumentKind::Value;
  uint32_t offset = 0;  ///< In the argument block.
  uint32_t size = 0;
  std::string name;
  std::string typeName;
  std::string baseTypeName;      ///< With typedefs resolved, such as "image2d_t".
  uint32_t accessQualifier = 0;  ///< A cl_kernel_arg_access_qualifier.
  uint64_t typeQualifiers = 0;   ///< A cl_kernel_arg_type_qualifier.
};

struct KernelManifest {
  std::string name;
  std::vector<ArgumentManifest> arguments;
  uint32_t argumentBytes = 0;
  std::string attributes;
  std::array<uint32_t, 3> requiredLocalSize{};  ///< Zeros if any size will do.
  uint32_t subGroupSize = defaultSubGroupSize;
  bool requiresSubGroupSize = false;
  uint32_t requiredSubGroups = 0;  ///< In each work-group; zero if any number will do. Only SPIR-V can say.
  /// Room for the local variables that the kernel can reach, in any order, each at its alignment.
  uint64_t localBytes = 0;
  uint64_t privateBytes = 0;
  bool uniformGroupsOnly = true;
  /// False if nothing that the kernel does depends on where groups begin and end: it reaches no local id, group id,
  /// local size, group count, barrier, local memory or group function. The runtime may then cut the range as it likes.
  bool seesGroups = true;
  bool usesPrintf = false;
  bool optimize = true;  ///< False under -cl-opt-disable.
  bool flushesDenormals = false;
};

struct Manifest {
  std::vector<KernelManifest> kernels;
  uint64_t variableBytes = 0;  ///< The size of Launch::variables.
};

}  // namespace weft
