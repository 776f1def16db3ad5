#include "benchmarks/harness/opencl.h"

#include <stdexcept>
#include <string_view>

namespace bench {

void check(cl_int status, std::source_location where) {
  if (status == CL_SUCCESS) return;
  const std::string_view path = where.file_name();
  const std::string file(path.substr(path.rfind('/') + 1));
  throw std::runtime_error("OpenCL error " + std::to_string(status) + " at " + file + ":" +
                           std::to_string(where.line()));
}

}  // namespace bench
