// weft-simulate: prints how launches would scale on machines of up to 192 cores.
#include <numeric>

#include "benchmarks/many_cores/simulation.h"

int main() {
  using namespace bench;
  printHeading({"wake-ups", "locks", "shared-writes", "bytes"});
  for (const std::vector<unsigned>& nodes : {std::vector{2U}, {8}, {16}, {96, 96}})
    for (const Case& what : cases)
      for (const bool afterPause : {false, true}) {
        const Simulated launch = simulate(nodes, what, afterPause);
        printRow(std::reduce(nodes.begin(), nodes.end()), what, afterPause, launch.microseconds,
                 {launch.wakeUps, launch.locks, launch.sharedWrites, launch.bytes});
      }
}
