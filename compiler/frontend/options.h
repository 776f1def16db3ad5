// The option strings of clBuildProgram, clCompileProgram and clLinkProgram.
#pragma once

#include <string>
#include <vector>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace weft::compiler {

struct Standard {
  llvm::StringRef name;       ///< The value of -cl-std.
  llvm::StringRef clangName;  ///< The nearest that Clang knows.
  unsigned version;           ///< Of the OpenCL C that it is, or is built on.
  bool cxx = false;
};

struct BuildOptions {
  Standard standard{"CL1.2", "CL1.2", 120};
  std::vector<std::string> clangFlags;  ///< Macros and warnings, in their order.
  std::vector<std::string> includeFolders;
  std::string log;  ///< A warning for each option that is not standard.
  bool singlePrecisionConstants = false;
  bool strictAliasing = false;
  bool uniformGroups = false;
  bool argumentInfo = false;
  bool debugLines = false;
  bool forDebugger = false;
  bool disableOptimization = false;
  bool madEnable = false;
  bool flushDenormals = false;
  bool finiteMath = false;
  bool unsafeMath = false;
  bool fastRelaxedMath = false;
  bool armNonUniformGroups = false;
  bool armSvm = false;

  bool relaxesMath() const { return unsafeMath || fastRelaxedMath; }
  /// For source.
  bool needsUniformGroups() const { return uniformGroups || (standard.version < 200 && !armNonUniformGroups); }
  bool showsWarnings() const { return !llvm::is_contained(clangFlags, "-w"); }
};

struct LinkOptions {
  bool createLibrary = false;
  std::string log;
};

/// Null if -cl-std has no such value.
const Standard* findStandard(llvm::StringRef name);

/// Whether the next word belongs to this one, as after `-I`.
bool takesValue(llvm::StringRef word);

llvm::Expected<BuildOptions> parseBuildOptions(llvm::StringRef text);
llvm::Expected<LinkOptions> parseLinkOptions(llvm::StringRef text);

}  // namespace weft::compiler
