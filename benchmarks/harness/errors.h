// The two ways, other than a plain error, in which a workload ends without a measurement.
#pragma once

#include <stdexcept>

namespace bench {

/// The driver's result differs from the host reference.
class WrongAnswer : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The driver lacks an optional feature that the workload needs.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bench
