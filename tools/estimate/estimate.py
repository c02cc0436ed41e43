"""Estimates bulk AES-128 beside stock OpenSSL on other CPUs. See docs/estimates.md."""

import argparse
import re
import sys
from pathlib import Path

from cpus import CPUS, Cpu
from traces import MESSAGE_BYTES, Trace, build_work, output, trace

LEAST_RATIO = 0.95
# llvm-mca follows no branch, and would charge each call 100 cycles.
CALL = re.compile(r"(\w+\s+)?(callq|retq)\b|(bl|blr|ret)\b")
LAST_ROUND = re.compile(r"v?aesenclast\s.*%([xyz])mm\d+$")
REGISTER_BYTES = {"x": 16, "y": 32, "z": 64}


def check_whole(cpu: Cpu, code: Trace) -> None:
    """A trace that went astray, where the tracer skipped an instruction, would look fast."""
    if cpu.architecture == "x86_64":
        rounds = filter(None, map(LAST_ROUND.match, code.instructions))
        encrypted = sum(REGISTER_BYTES[last[1]] for last in rounds)
        if encrypted < MESSAGE_BYTES:
            sys.exit(f"error: the trace of {code.name} encrypts only {encrypted} bytes")


def cost(cpu: Cpu, code: Trace, report: Path) -> float:
    """Cycles a byte, or instructions a byte where there is no model. Leaves the working."""
    check_whole(cpu, code)
    source = "".join(f"{line}\n" for line in code.instructions if not CALL.match(line))
    report.with_suffix(".s").write_text(source)
    if not cpu.model:
        return len(code.instructions) / MESSAGE_BYTES
    summary = output(
        *["llvm-mca-19", f"-mtriple={cpu.architecture}", f"-mcpu={cpu.model}", "-iterations=1"],
        *["-all-views=false", "-summary-view"],
        given=source,
    )
    return int(re.findall(r"Total Cycles: +(\d+)", summary)[0]) / MESSAGE_BYTES


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/estimate", description=__doc__)
    parser.add_argument("words", nargs="*", help="only the CPUs with one of these in their name")
    parser.add_argument("--target", nargs=3, action="append", help=argparse.SUPPRESS)
    options = parser.parse_args()
    words = [word.lower() for word in options.words] or [""]
    for word in words:
        if not any(word in cpu.name.lower() for cpu in CPUS):
            parser.error(f"'{word}' is in none of: {'; '.join(cpu.name for cpu in CPUS)}")
    cpus = [cpu for cpu in CPUS if any(word in cpu.name.lower() for word in words)]
    works = {
        architecture: build_work(architecture, Path(build), Path(openssl))
        for architecture, build, openssl in options.target
        if any(cpu.architecture == architecture for cpu in cpus)
    }

    print("| CPU | Mode | Kernels | Against | Unit, a byte | Tranche | Stock | Speed ratio |")
    print("|---|---|---|---|---|--:|--:|--:|")
    misses = []
    for cpu in cpus:
        work = works[cpu.architecture]
        for mode in "ctr", "gcm":
            traces = {side: trace(cpu, work, side, mode) for side in ("tranche", "stock")}
            stem = re.sub(r"\W+", "-", cpu.name.lower())
            ours, stock = (
                cost(cpu, code, work.with_name(f"{stem}-{mode}-{side}"))
                for side, code in traces.items()
            )
            cells = [cpu.name, mode.upper(), traces["tranche"].name.replace(" ", ", ")]
            cells += [traces["stock"].name, "cycles" if cpu.model else "instructions"]
            cells += [f"{ours:.3f}", f"{stock:.3f}", f"{stock / ours:.2f}"]
            print(f"| {' | '.join(cells)} |", flush=True)
            if stock / ours < LEAST_RATIO:
                misses.append(f"{mode.upper()} on {cpu.name}")
    if misses:
        sys.exit(f"Under {LEAST_RATIO} of stock: {'; '.join(misses)}")


if __name__ == "__main__":
    main()
