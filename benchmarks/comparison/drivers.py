"""The drivers to compare. The first is the candidate, and the others are its peers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import SetupError


@dataclass(frozen=True)
class Driver:
    name: str
    icd: Path


def resolve_drivers(arguments: Sequence[str]) -> list[Driver]:
    """Parses `[NAME=]FILE.icd` arguments. The default name is that of the file."""
    drivers = [_parse(argument) for argument in arguments]
    if len({driver.name for driver in drivers}) != len(drivers):
        raise SetupError("every driver needs a name of its own: write NAME=FILE.icd")
    return drivers


def _parse(argument: str) -> Driver:
    name, path = argument.split("=", 1) if "=" in argument else (Path(argument).stem, argument)
    icd = Path(path).absolute()
    if icd.suffix != ".icd" or not icd.is_file():
        raise SetupError(f"not an .icd file: {path}")
    return Driver(name, icd)
