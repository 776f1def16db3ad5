// The one table of what the device offers. The extension and capability queries, the compiler's macros and the
// addresses of extension functions all derive from it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/opencl.h"

namespace weft {

struct Hooks;

struct Function {
  std::string_view name;
  void* address;
};

struct Feature {
  /// An extension ("cl_...") or an optional feature of OpenCL C ("__opencl_c_...").
  std::string_view name;
  cl_version version = CL_MAKE_VERSION(1, 0, 0);
  /// Whether kernels see `name` as a macro. Features of OpenCL C always are.
  bool inLanguage = false;
  std::vector<Function> functions = {};
  /// False for what works but is left out of the device's lists.
  bool advertised = true;
  /// Further macros that kernels see.
  std::vector<std::string_view> macros = {};
  void (*addHooks)(Hooks&) = nullptr;
  /// For a name that programs take as proof of a vendor's GPU.
  bool onlyAsGpu = false;

  bool isExtension() const { return name.starts_with("cl_"); }
};

std::span<const Feature> features();
bool offers(std::string_view name);

/// The names that kernels see as macros.
std::vector<std::string> languageMacros();

}  // namespace weft
