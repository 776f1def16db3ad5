// Runs a random kernel on the host, one work-item at a time. It shares no code with the compiler.
//
// It also decides whether a kernel is valid for its launch. So the generator may guess, and the shrinker may try any
// change: what has a race, an overflow, a stray index or a barrier that some work-items miss is found here.
#pragma once

#include <variant>

#include "tests/random_kernels/host/tickets.h"

namespace weft::fuzz {

struct Expectation {
  BufferImages buffers;
  Tickets tickets;
  bool leavesBeforeBarrier = false;  ///< Some work-item may return while others wait at a barrier.
};

std::variant<Expectation, Invalid> interpret(const Program& program, Leniency* leniency = nullptr);

}  // namespace weft::fuzz
