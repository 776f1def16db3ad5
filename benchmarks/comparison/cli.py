"""The command line of `compare`."""

import argparse
import math
import sys
from pathlib import Path

from . import BENCH_FOLDER, SetupError
from .build import build_program, default_build_folder
from .drivers import resolve_drivers
from .json_report import format_json
from .program import Program
from .rounds import run_rounds
from .scoring import shortfalls
from .selection import select
from .text_report import format_text


def main() -> int:
    options = _parse_options()
    try:
        return _compare(options)
    except (SetupError, OSError) as error:
        print(f"compare: {error}", file=sys.stderr)
        return 2


def _compare(options: argparse.Namespace) -> int:
    drivers = [] if options.list else resolve_drivers(options.drivers)
    folders = [] if options.only_extra else [BENCH_FOLDER / "workloads"]
    folders += [folder.resolve(strict=True) for folder in options.extra]
    build_folder = (options.build_dir or default_build_folder(folders)).resolve()
    program = Program(build_program(build_folder, folders), options.seconds, options.timeout)
    workloads = select(program.workloads(), name=options.name, family=options.family, group=options.group)
    if options.list:
        for workload in workloads:
            print(f"{workload.group:<10}{workload.family:<11}{workload.name}")
        return 0

    results = run_rounds(program, workloads, drivers, options.rounds)
    missed = list(shortfalls(results, options.min_geomean, options.min_each))
    print(format_json(drivers, results, missed) if options.json else format_text(results, missed))
    return 1 if missed else 0


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Prints the speed-up of the first driver over the faster of the others.",
        epilog="Exit status: 0 if all went well, 1 if a workload failed or a minimum was missed, "
        "2 if the comparison could not start.",
    )
    add = parser.add_argument
    add("drivers", nargs="*", metavar="[NAME=]FILE.icd", help="the candidate, then its peers")
    add("--list", action="store_true", help="list the chosen workloads and stop")
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--build-dir", type=Path, metavar="FOLDER", help="default: in the user's cache folder")

    add = parser.add_argument_group("choosing workloads").add_argument
    for field in ("name", "family", "group"):
        help_text = f"keep those whose {field} matches one of these comma-separated patterns"
        add(f"--{field}", type=_patterns, action="extend", default=[], help=help_text)
    add("--extra", type=Path, action="append", default=[], help="add the workloads of this folder")
    add("--only-extra", action="store_true", help="leave out the built-in workloads")

    add = parser.add_argument_group("measuring").add_argument
    add("--rounds", type=int, default=3, help="the best one counts (default: %(default)s)")
    add("--seconds", type=_amount, default=0.15, help="of sampling per run (default: %(default)s)")
    add("--timeout", type=_amount, default=120, help="seconds for a run (default: %(default)s)")

    add = parser.add_argument_group("passing").add_argument
    add("--min-geomean", type=_amount, default=0, metavar="X", help="for each chosen group")
    add("--min-each", type=_amount, default=0, metavar="Y", help="for each chosen workload")

    options = parser.parse_intermixed_args()
    if len(options.drivers) < 2 and not options.list:
        parser.error("name at least two drivers")
    if options.only_extra and not options.extra:
        parser.error("--only-extra needs --extra")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def _patterns(text: str) -> list[str]:
    return text.split(",")


def _amount(text: str) -> float:
    value = float(text)
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"not a finite, non-negative number: {text}")
    return value
