#pragma once

#include <string>

#include "tests/random_kernels/host/interpreter.h"
#include "tests/support/session.h"

namespace weft::fuzz {

/// A valid program with what it must compute, or a faulty one with what the checker must find.
struct Case {
  Program program;
  Expectation expected;
  std::string source;
  std::set<Fault> faults;  ///< If there are any, one must be reported, and the results may be anything.
};

/// Nothing if the program is not valid.
std::optional<Case> caseOf(Program program);
/// For a program that may be faulty, on these buffers. Nothing unless it is valid or has a fault that is certain.
std::optional<Case> caseOfMutant(Program program, const BufferImages& buffers);

/// The source, under a comment that gives the launch and the arguments.
std::string describe(const Case& tested);

/// Runs the case on the device. Returns what went wrong, or nothing if nothing did.
std::string runOnDevice(const test::Session& session, const Case& tested, const std::string& moreOptions = "");

}  // namespace weft::fuzz
