"""Writes the tables of grammar.h from the grammar files of SPIRV-Headers."""

import json
import sys
from pathlib import Path
from typing import Any

# Instructions with a result that are newer than Debian 12's grammar.
NEWER = [
    {"opname": name, "opcode": opcode, "operands": [{"kind": "IdResultType"}, {"kind": "IdResult"}]}
    for name, opcode in [("OpConvertFToBF16INTEL", 6116), ("OpConvertBF16ToFINTEL", 6117)]
]


def table(signature: str, entries: list[Any], key: str, answer: Any, default: str) -> str:
    """A function that switches over the entries. Of several names for one number, the first counts."""
    answers: dict[int, str] = {}
    for entry in entries:
        answers.setdefault(entry[key], answer(entry))
    cases = "".join(f"    case {number}: return {text};\n" for number, text in answers.items())
    return f"{signature}(uint32_t number) {{\n  switch (number) {{\n{cases}    default: return {default};\n  }}\n}}\n"


def form(instruction: dict[str, Any]) -> str:
    kinds = [operand["kind"] for operand in instruction.get("operands", [])]
    return "{" + json.dumps([instruction["opname"], "IdResultType" in kinds, "IdResult" in kinds])[1:-1] + "}"


def main(folder: Path, output: Path) -> None:
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    opencl = json.loads((folder / "extinst.opencl.std.100.grammar.json").read_text())
    enumerants = {kind["kind"]: kind.get("enumerants", []) for kind in core["operand_kinds"]}
    parts = [
        '#include "compiler/spirv/grammar.h"\nnamespace weft::compiler::spirv {',
        table("Form formOf", core["instructions"] + NEWER, "opcode", form, "{}"),
        table("const char* openclStdName", opencl["instructions"], "opcode", lambda e: f'"{e["opname"]}"', '""'),
        table("const char* capabilityName", enumerants["Capability"], "value", lambda e: f'"{e["enumerant"]}"', '""'),
        "}\n",
    ]
    output.write_text("\n".join(parts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
