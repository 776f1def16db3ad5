#pragma once

namespace bench {

/// Makes helper processes that detach themselves count. Call it before the driver starts.
void adoptOrphans();

/// The peak resident sets of this process and of its live descendants, such as a driver's compiler,
/// added up; or, if larger, that of a child that has ended, such as a driver's linker.
double peakRssBytes();

}  // namespace bench
