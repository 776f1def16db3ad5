"""Schedules the runs, so that a slow spell of the machine does not favour a driver."""

import sys
from collections.abc import Sequence

from .drivers import Driver
from .program import Program, Run, Workload
from .scoring import Result


def run_rounds(program: Program, workloads: Sequence[Workload], drivers: Sequence[Driver], rounds: int) -> list[Result]:
    """Goes through all workloads in each round, with another driver going first each time."""
    runs: dict[Workload, dict[str, list[Run]]] = {
        workload: {driver.name: [] for driver in drivers} for workload in workloads
    }
    for round_index in range(rounds):
        print(f"round {round_index + 1} of {rounds} ", end="", file=sys.stderr, flush=True)
        first = round_index % len(drivers)
        for workload in workloads:
            for driver in [*drivers[first:], *drivers[:first]]:
                earlier = runs[workload][driver.name]
                is_lost = driver is drivers[0] and any(run.value is None for run in earlier)
                if not is_lost:
                    earlier.append(program.run(workload, driver))
            print(".", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)
    return [Result(workload, runs[workload]) for workload in workloads]
