"""The commands of Weft, an OpenCL driver for CPUs. PyOpenCL finds the driver itself without this module."""

import os
import sys
from pathlib import Path
from typing import NoReturn


def _become(program: str) -> NoReturn:
    path = str(Path(__file__).parent / "bin" / program)
    os.execv(path, [path, *sys.argv[1:]])


def weftc() -> NoReturn:
    _become("weftc")


def weft_run() -> NoReturn:
    _become("weft-run")
