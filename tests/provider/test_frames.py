"""Bounds the stack of the AVX-512 and GFNI kernels from the module's machine code.

test_stack.c measures what this CPU can run. This reads every function's frame and callees from the
disassembly instead, so it needs no such CPU, but does need their frames to have fixed sizes.
"""

import os
import re
import subprocess
from dataclasses import dataclass, field
from functools import cache

import pytest

MODULE = os.environ.get("TRANCHE_MODULE") or os.environ["BUILT_MODULE"]

# What test_stack.c's 8 KiB leaves for a kernel, when OpenSSL and a mode are above it.
KERNEL_LIMIT = 6400
# scrub() wipes as deep as the workers went, rounded up, and wipe_frames() has a frame below that.
SCRUB_BYTES = 4 * 64 + 64 + 32

IS_WIDE = re.compile(r"%zmm|%k[0-7]|%[xy]mm(1[6-9]|[23]\d)|gf2p8|vpternlog")
# Epilogues, which only give stack back.
RESTORES = re.compile(r"add +\$0x\w{1,6},|sub +\$0xf{8}|mov +%rbp,|lea +-0x\w+\(%r(bp|1[03])\),")
# The end of the loop that probes a frame of several pages.
PROBES_TO = re.compile(r"lea +-0x(\w+)\(%rsp\),%r11$")


@dataclass
class Function:
    name: str
    is_wide: bool = False
    frame: int = 8  # The return address.
    is_bounded: bool = True
    calls: set[int] = field(default_factory=set)
    jumps: set[int] = field(default_factory=set)


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def source_functions(addresses):
    """The innermost function, inlined or not, that each instruction came from."""
    lines = run("addr2line", "-f", "-e", MODULE, text="\n".join(addresses)).splitlines()
    return lines[::2]


def add_to_frame(function, instruction):
    if size := re.match(r"sub +\$0x(\w+),", instruction):
        function.frame += int(size[1], 16)
    elif mask := re.match(r"(?:and|add) +\$0x(f{8}\w+),", instruction):
        function.frame += 2**64 - int(mask[1], 16)
    else:
        function.is_bounded = False


@cache
def functions():
    found, moves = {}, []
    saved = set()  # Registers that hold an earlier stack pointer.
    for line in run("objdump", "-d", "--no-show-raw-insn", "-j", ".text", MODULE).splitlines():
        if start := re.fullmatch(r"(\w+) <(.+)>:", line):
            function = found[int(start[1], 16)] = Function(start[2])
            saved.clear()
            continue
        address, _, instruction = line.strip().partition(":\t")
        if not instruction:
            continue
        function.is_wide |= bool(IS_WIDE.search(instruction))
        source, _, destination = instruction.split()[-1].rpartition(",")
        if instruction.startswith("mov ") and source == "%rsp":
            saved.add(destination)
        elif instruction.startswith("mov ") and destination == "%rsp" and source in saved:
            continue
        else:
            saved.discard(destination)

        if instruction.startswith("push"):
            function.frame += 8
        elif target := re.fullmatch(r"(call|j\w+) +(\w+) <[^+@]+>", instruction):
            (function.calls if target[1] == "call" else function.jumps).add(int(target[2], 16))
        elif pages := PROBES_TO.match(instruction):
            function.frame += int(pages[1], 16)
        elif destination == "%rsp" and not instruction.startswith("cmp"):
            moves.append((function, address, instruction))

    sources = source_functions(address for _, address, _ in moves)
    for (function, _, instruction), source in zip(moves, sources, strict=True):
        if source not in ("wipe_stack", "scrub") and not RESTORES.match(instruction):
            add_to_frame(function, instruction)
    return found


@cache
def reached(address):
    function = functions()[address]
    others = (function.calls | function.jumps) - {address}
    return frozenset([address]).union(*map(reached, others))


@cache
def depth(address):
    function = functions()[address]
    below = max(map(depth, function.calls), default=0)
    return max([function.frame + below, *map(depth, function.jumps - {address})])


@pytest.fixture(scope="module")
def wide():
    """Every function that can come to an AVX-512 or GFNI instruction by direct calls."""
    if ".debug_info" not in run("objdump", "-h", MODULE):
        pytest.skip("scrub()'s instructions are told from the others by debug information")
    found = [a for a in functions() if any(functions()[b].is_wide for b in reached(a))]
    assert len(found) > 50
    return found


def test_frames_have_fixed_sizes(wide):
    callees = (functions()[a] for a in set().union(*map(reached, wide)))
    assert sorted(function.name for function in callees if not function.is_bounded) == []


def test_no_kernel_goes_too_deep(wide):
    depths = sorted(((depth(a) + SCRUB_BYTES, functions()[a].name) for a in wide), reverse=True)
    assert depths[0][0] > 4096, "the bitsliced kernels' tiles were not seen"
    assert [entry for entry in depths if entry[0] > KERNEL_LIMIT] == []
