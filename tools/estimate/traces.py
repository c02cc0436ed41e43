"""Builds work.c with the product's own objects, and lists the instructions that it runs."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from pathlib import Path
from tempfile import NamedTemporaryFile

from cpus import Cpu

HERE = Path(__file__).resolve().parent
MESSAGE_BYTES = 16384
SOURCES = re.compile(
    r"kernels/(aes_gcm/|base/|block/aes/|block/\w+\.c|cpu/|ghash/|modes/(ctr|gcm))"
)
VECTOR = re.compile(r"%[xyz]mm|\b[vq]\d")


@dataclass(frozen=True)
class Trace:
    name: str  # Of the kernels, or of OpenSSL's release.
    instructions: list[str]


def output(*command: str | Path, given: str = "", environment: dict[str, str] | None = None) -> str:
    return subprocess.run(
        command, input=given, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def build_work(architecture: str, build: Path, openssl: Path) -> Path:
    commands = json.loads((build / "compile_commands.json").read_text())
    objects = [
        entry["output"]
        for entry in commands
        if SOURCES.search(entry["file"]) and entry["output"].startswith("kernels/")
    ]
    output("ninja", "-C", build, *objects)
    output(
        f"{architecture}-linux-gnu-gcc",
        *["-O2", "-Wall", "-Wextra", "-D_GNU_SOURCE", f"-DMESSAGE_BYTES={MESSAGE_BYTES}"],
        *[f"-I{HERE.parents[1]}/kernels", f"-I{openssl}/include", f"-o{build}/work"],
        *[HERE / "work.c", HERE / f"trace_{architecture}.c"],
        *[build / name for name in objects],
        *[f"-L{openssl}/lib", f"-Wl,-rpath,{openssl}/lib,--gc-sections", "-lcrypto"],
        *(["-lZydis"] if architecture == "x86_64" else []),
    )
    return build / "work"


def logged_code(log: Iterable[str]) -> Iterator[str]:
    """qemu lists a block of code when it translates it, and gives its address at each run."""
    blocks: dict[int, list[str]] = {}
    block: list[str] = []
    runs = []
    for line in log:
        if line.startswith("Trace"):
            runs.append(line)
        elif line.startswith("IN:"):
            block = []
        elif line.startswith("0x"):
            address, word = line.split()[:2]
            if not block:
                blocks[int(address.rstrip(":"), 16)] = block
            block.append(bytes.fromhex(word)[::-1].hex())
    started = dropwhile(lambda run: not run.endswith(" trace_start\n"), runs)
    for run in takewhile(lambda run: not run.endswith(" trace_stop\n"), started):
        yield from blocks[int(run.split("/")[1], 16)]


def run_work(cpu: Cpu, work: Path, arguments: list[str]) -> tuple[str, list[str]]:
    """Gives the name of what ran, and its machine code in hexadecimal."""
    variable = "OPENSSL_ia32cap" if cpu.architecture == "x86_64" else "OPENSSL_armcap"
    environment = {variable: cpu.capabilities, "OPENSSL_CONF": "/dev/null"}
    if cpu.architecture == "x86_64":
        name, *code = output(work, *arguments, environment=environment).splitlines()
        return name, code
    with NamedTemporaryFile("r") as log:
        qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-d", "in_asm,exec,nochain"]
        name = output(*qemu, "-D", log.name, work, *arguments, environment=environment)
        return name, list(logged_code(log))


def disassemble(architecture: str, code: list[str]) -> list[str]:
    distinct = sorted(set(code))
    listing = output(
        "llvm-mc-19",
        "--disassemble",
        f"--triple={architecture}",
        *(["--mattr=+all"] if architecture == "aarch64" else []),
        given="\n".join(" ".join(map(hex, bytes.fromhex(each))) for each in distinct),
    )
    lines = re.findall(r"^\t([a-z{].*)", listing, re.MULTILINE)
    text = dict(zip(distinct, lines, strict=True))
    return [text[each] for each in code]


def trace(cpu: Cpu, work: Path, library: str, mode: str) -> Trace:
    """From the first vector instruction to the last, so that neither library pays for its API."""
    name, code = run_work(cpu, work, [library, mode, cpu.lacks])
    instructions = disassemble(cpu.architecture, code)
    vector = [i for i, instruction in enumerate(instructions) if VECTOR.search(instruction)]
    return Trace(name.strip(), instructions[vector[0] : vector[-1] + 1])
