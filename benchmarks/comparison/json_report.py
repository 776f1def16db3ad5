"""The comparison as a JSON document."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from .drivers import Driver
from .scoring import Result, Summary, by_family, by_group


def format_json(drivers: Sequence[Driver], results: Sequence[Result], shortfalls: Sequence[str]) -> str:
    document = {
        "passed": not shortfalls,
        "shortfalls": shortfalls,
        "drivers": {driver.name: str(driver.icd) for driver in drivers},
        "groups": {name: _group(group) for name, group in by_group(results).items()},
        "workloads": [_result(result) for result in results],
    }
    return json.dumps(document, indent=2)


def _group(group: Summary) -> dict[str, object]:
    families = {name: _summary(family) for name, family in by_family(group.results).items()}
    return {**_summary(group), "families": families}


def _summary(summary: Summary) -> dict[str, object]:
    return {
        "geomean": summary.geomean,
        "failures": summary.failures,
        "worst": {"name": summary.worst.workload.name, "speedup": summary.worst.speedup},
    }


def _result(result: Result) -> dict[str, object]:
    drivers = {
        driver: {**asdict(result.deciding_run(driver)), "rounds": [run.value for run in runs]}
        for driver, runs in result.runs.items()
    }
    return {**asdict(result.workload), "speedup": result.speedup, "drivers": drivers}
