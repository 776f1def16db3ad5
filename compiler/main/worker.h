#pragma once

namespace weft::compiler {

/// Answers the driver's requests until it closes the socket. Returns the exit status.
int runWorker();

}  // namespace weft::compiler
