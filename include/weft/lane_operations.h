// How the builtin library asks the vectorizer to fold the lanes of a sub-group. This file is both C++ and OpenCL C.
#pragma once

#ifndef __OPENCL_C_VERSION__
namespace weft {
#endif

/// Add, multiply, signed minimum and signed maximum also serve floating-point types.
enum LaneOperation {
  LaneAdd,
  LaneMultiply,
  LaneSignedMin,
  LaneSignedMax,
  LaneUnsignedMin,
  LaneUnsignedMax,
  LaneAnd,
  LaneOr,
  LaneXor
};

enum LaneFold { LaneReduce, LaneInclusiveScan, LaneExclusiveScan };

#ifndef __OPENCL_C_VERSION__
}  // namespace weft
#endif
