// What WEFT_DUMP saves. Each program and each variant gets a response file, with which weftc compiles it again.
#pragma once

#include "weft/protocol.h"

namespace weft {

bool isDumping();

/// Saves what the build was given, and its log. Failed builds are saved too.
void dumpBuild(const Request& request, const BuildReply& reply);

/// Saves a module that came with no source.
void dumpBinary(const PortableModule& module);

void dumpVariant(const Digest& bitcodeDigest, const std::string& kernel, const Listing& listing);

}  // namespace weft
