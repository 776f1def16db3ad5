// The launches that the simulation and the measurement both time, and the table in which they report them.
#pragma once

#include <array>
#include <cstdio>
#include <initializer_list>

namespace bench {

struct Case {
  double microseconds;  ///< On one thread.
  unsigned groups;
  bool isUneven;  ///< Whether a group's work grows in proportion to its number.

  double efficiency(unsigned threads, double took) const { return microseconds / (threads * took); }
};

/// The longest come first. They start every thread, and threads that only sleep can slow the short ones.
inline constexpr std::array<Case, 6> cases{{{100'000, 16384, false},
                                            {100'000, 16384, true},
                                            {1000, 4096, false},
                                            {1000, 4096, true},
                                            {20, 256, false},
                                            {20, 256, true}}};

inline void printHeading(std::initializer_list<const char*> counts) {
  std::printf("threads  kernel/us  work    launch         time/us  efficiency");
  for (const char* name : counts) std::printf("%17s", name);
  std::puts("");
}

inline void printRow(unsigned threads, const Case& what, bool afterPause, double microseconds,
                     std::initializer_list<double> counts) {
  std::printf("%7u %10.0f  %-7s %-12s %9.1f %10.1f%%", threads, what.microseconds, what.isUneven ? "uneven" : "even",
              afterPause ? "after-pause" : "back-to-back", microseconds, 100 * what.efficiency(threads, microseconds));
  for (const double count : counts) std::printf("%17.1f", count);
  std::puts("");
}

}  // namespace bench
