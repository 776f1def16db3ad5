// The compiler as the driver sees it: an answer comes from the disk cache, or else from a worker. Both calls block.
#pragma once

#include <cstdint>
#include <string>

#include "weft/protocol.h"

namespace weft {

/// For a SourceRequest. Empty if the directory was deleted.
std::string workingDirectory();

/// Answers any request but a CodeRequest.
BuildReply buildModule(Request request);

struct CodeOrder {
  const std::string& bitcode;
  const Digest& bitcodeDigest;
  const KernelManifest& kernel;
  LaunchFacts facts;
  CodeMode mode;
  bool scalar = false;  ///< Width 1, whatever the settings say.
};

struct MachineCode {
  CodeResult result;
  uint64_t compileNanoseconds = 0;  ///< What it took when it was made.
};

MachineCode compileCode(const CodeOrder& order);

}  // namespace weft
