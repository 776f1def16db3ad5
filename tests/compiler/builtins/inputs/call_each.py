"""Turns the preprocessed declarations of Clang's opencl-c.h into a kernel that calls every one of them."""

import re
import sys

DECLARATION = re.compile(r"^[\w ]+?\b(\w+) ?\(([^()]*)\);", re.MULTILINE)
ATTRIBUTE = re.compile(r"__attribute__ ?\(\(\w+\)\)")
TYPE_WORD = re.compile(
    r"const|volatile|unsigned|(__)?(global|local|constant|private|generic|read_only|write_only|read_write)|\w+_t|\*"
    r"|atomic_\w+|memory_(order|scope)|cl_mem_fence_flags|(u?(char|short|int|long)|half|float|double)\d*|void"
)
# Motion estimation, multisampling, and the functions of device-side enqueue and pipes.
ELSEWHERE = re.compile(r"_avc_|_ime_|msaa|ndrange|queue|clk_event|reserve_id|printf")
# The header has these, but the specifications do not.
MISDECLARED = re.compile(r"_ul16|block_write.*read_only|read_write.*sampler_t|write_image.*read_write.*,.*,.*,")


def parameter_types(parameters: str) -> list[str]:
    words = (filter(TYPE_WORD.fullmatch, re.findall(r"\w+|\*", each)) for each in parameters.split(","))
    return [each for each in map(" ".join, words) if each not in ("", "void")]


variables: dict[str, str] = {}
calls = []
for found in DECLARATION.finditer(ATTRIBUTE.sub("", sys.stdin.read())):
    if not ELSEWHERE.search(found[0]) and not MISDECLARED.search(found[0]):
        arguments = (variables.setdefault(each, f"v{len(variables)}") for each in parameter_types(found[2]))
        calls.append(f"{found[1]}({', '.join(arguments)});")
assert len(calls) > 10000

declarations = [f"{each} {name}" for each, name in variables.items()]
parameters = [each for each in declarations if re.search("image|sampler", each)]
print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
print(f"kernel void call_each({', '.join(parameters)}) {{")
print(*(f"{each};" for each in declarations if each not in parameters), *calls, "}", sep="\n")
