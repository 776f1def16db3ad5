// Puts a kernel's source where a debugger or a profiler can read it, even after the process has ended.
#pragma once

#include <span>
#include <string>

#include "weft/debug_info.h"

namespace weft {

/// The user's own folder for such files, made if need be. Empty, with a warning, if there can be none.
std::string debuggingFolder();

/// Returns the folder that has the files, which is named after their contents; empty if there is none.
std::string saveSources(std::span<const SourceFile> files);

/// The file itself if its name leads to it, and else the copy in that folder.
std::string pathOfSource(const SourceFile& file, const std::string& folder);

}  // namespace weft
