#pragma once

#include <dlfcn.h>

#include "runtime/base/error.h"

namespace weft::gl {

/// A library that the application has loaded. If it has not, it can have none of that library's handles either.
class Library {
 public:
  /// Takes the first of the names that is loaded. It then stays so. Throws `code` if it or a function is missing.
  Library(std::initializer_list<const char*> names, cl_int code) : code_(code) {
    for (const char* name : names)
      if (!handle_) handle_ = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    require(handle_, code, "the application has not loaded the library that the handle would belong to");
  }

  template <class Function>
  Function* find(const char* name) const {
    void* address = dlsym(handle_, name);
    require(address, code_, "the window system's library lacks a function");
    return reinterpret_cast<Function*>(address);
  }

 private:
  void* handle_ = nullptr;
  cl_int code_;
};

/// Declares a member that points to the library's function of the same name.
// NOLINTNEXTLINE(bugprone-macro-parentheses): It is a name.
#define WEFT_LOADED(library, name) decltype(&::name) name = (library).find<decltype(::name)>(#name)

}  // namespace weft::gl
