// Breadth-first search, a launch for each level, until the host reads that nothing was found.
#include "benchmarks/harness/workload.h"
#include "benchmarks/workloads/irregular/sparse_pattern.h"

namespace bench {
namespace {

constexpr int vertices = 400'000;
constexpr int source = 0;
constexpr int unvisited = -1;

void search(const SparsePattern& graph, std::vector<int>& depths) {
  std::vector<int> queue = {source};
  for (size_t next = 0; next < queue.size(); ++next) {
    const int vertex = queue[next];
    for (int edge = graph.rowStarts[vertex]; edge < graph.rowStarts[vertex + 1]; ++edge) {
      const int neighbour = graph.columns[edge];
      if (depths[neighbour] != unvisited) continue;
      depths[neighbour] = depths[vertex] + 1;
      queue.push_back(neighbour);
    }
  }
}

void bfs(Bench& bench) {
  Random random;
  const SparsePattern graph = makeSparsePattern(random, vertices);
  std::vector<int> depths(vertices, unvisited);
  depths[source] = 0;
  const auto edgeStarts = bench.input(graph.rowStarts);
  const auto targets = bench.input(graph.columns);
  const auto depthBuffer = bench.inOut(depths);
  const auto foundAny = bench.output<int>(1);
  const Kernel kernel(bench.build("bfs.cl"), "expand_frontier");

  bench.time([&] {
    int depth = 0;
    do {
      bench.fill(foundAny, 0);
      bench.launch(kernel, Grid({vertices}, {256}), edgeStarts, targets, depthBuffer, foundAny, vertices, depth++);
    } while (bench.read(foundAny).front() != 0);
  });

  search(graph, depths);
  expectEqual("depth", bench.read(depthBuffer), depths);
}

const Registration bfsWorkload("bfs", Group::Kernel, "irregular", bfs);

}  // namespace
}  // namespace bench
