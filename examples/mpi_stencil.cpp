// Heat spreads over a grid whose rows are dealt out to MPI ranks. Each rank steps its own rows with OpenCL, and trades
// its first and last with its neighbours. Rank 0 checks the result against that of one rank alone.
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <mpi.h>

#include <CL/opencl.hpp>
#include <algorithm>
#include <cstdio>
#include <random>
#include <utility>
#include <vector>

namespace {

constexpr int columns = 640;
constexpr int innerRows = 501;
constexpr int steps = 50;

// The cells at the border keep their temperature.
constexpr const char* source = R"(
kernel void relax(global const float* from, global float* to, int columns) {
  int i = (get_global_id(1) + 1) * columns + get_global_id(0) + 1;
  to[i] = 0.25f * (from[i - columns] + from[i - 1] + from[i + 1] + from[i + columns]);
})";

using Grid = std::vector<float>;

Grid randomGrid() {
  std::minstd_rand random(1);
  std::uniform_real_distribution<float> temperature(0, 100);
  Grid grid((innerRows + 2) * columns);
  std::generate(grid.begin(), grid.end(), [&] { return temperature(random); });
  return grid;
}

struct Team {
  explicit Team(MPI_Comm communicator) : communicator(communicator) {
    MPI_Comm_rank(communicator, &rank);
    MPI_Comm_size(communicator, &size);
  }

  int firstRowOf(int member) const { return 1 + innerRows * member / size; }
  int rowsOf(int member) const { return firstRowOf(member + 1) - firstRowOf(member); }
  int above() const { return rank > 0 ? rank - 1 : MPI_PROC_NULL; }
  int below() const { return rank + 1 < size ? rank + 1 : MPI_PROC_NULL; }

  MPI_Comm communicator;
  int rank = 0;
  int size = 0;
};

/// A slab is a rank's rows between two halo rows. On a CPU, mapping it copies nothing, so MPI works on it in place.
void exchangeHalos(const Team& team, const cl::Buffer& slab) {
  const int rows = team.rowsOf(team.rank);
  auto* cells = static_cast<float*>(
      cl::enqueueMapBuffer(slab, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, slab.getInfo<CL_MEM_SIZE>()));
  const auto shift = [&](int sentRow, int to, int receivedRow, int from) {
    MPI_Sendrecv(&cells[sentRow * columns], columns, MPI_FLOAT, to, 0, &cells[receivedRow * columns], columns,
                 MPI_FLOAT, from, 0, team.communicator, MPI_STATUS_IGNORE);
  };
  shift(1, team.above(), rows + 1, team.below());
  shift(rows, team.below(), 0, team.above());
  cl::enqueueUnmapMemObject(slab, cells);
}

/// Puts every rank's rows into each rank's grid.
void gather(const Team& team, Grid& grid) {
  std::vector<int> counts, starts;
  for (int member = 0; member < team.size; member++) {
    counts.push_back(team.rowsOf(member) * columns);
    starts.push_back(team.firstRowOf(member) * columns);
  }
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_FLOAT, grid.data(), counts.data(), starts.data(), MPI_FLOAT, team.communicator);
}

Grid relaxOnDevices(const Team& team, Grid grid) {
  const int rows = team.rowsOf(team.rank);
  const auto begin = grid.begin() + (team.firstRowOf(team.rank) - 1) * columns, end = begin + (rows + 2) * columns;
  cl::Buffer from(begin, end, /*readOnly=*/false), to(begin, end, /*readOnly=*/false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, int> relax(cl::Program(source, /*build=*/true), "relax");
  for (int step = 0; step < steps; step++) {
    relax(cl::NDRange(columns - 2, rows), from, to, columns);
    exchangeHalos(team, to);
    std::swap(from, to);
  }
  cl::copy(from, begin, end);
  gather(team, grid);
  return grid;
}

/// It adds in the kernel's order, so the results have the same bits.
Grid relaxOnHost(Grid from) {
  Grid to = from;
  for (int step = 0; step < steps; step++) {
    for (int row = 1; row <= innerRows; row++)
      for (int i = row * columns + 1; i < (row + 1) * columns - 1; i++)
        to[i] = 0.25f * (from[i - columns] + from[i - 1] + from[i + 1] + from[i + columns]);
    std::swap(from, to);
  }
  return from;
}

bool relaxAndCheck() {
  const Team world(MPI_COMM_WORLD);
  std::printf("Rank %d has %d rows and %u compute units\n", world.rank, world.rowsOf(world.rank),
              cl::Device::getDefault().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  const Grid start = randomGrid();
  const Grid result = relaxOnDevices(world, start);
  if (world.rank != 0) return true;

  const bool right = result == relaxOnDevices(Team(MPI_COMM_SELF), start) && result == relaxOnHost(start);
  std::printf("The result %s one rank's and the host's\n", right ? "equals" : "DIFFERS FROM");
  return right;
}

}  // namespace

int main() {
  MPI_Init(nullptr, nullptr);
  try {
    const bool right = relaxAndCheck();
    MPI_Finalize();
    return right ? 0 : 1;
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s gave error %d\n", error.what(), error.err());
    return MPI_Abort(MPI_COMM_WORLD, 1);
  }
}
