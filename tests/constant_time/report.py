"""Runs the constant-time and residue checks on every kernel, and prints a row for each."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
LEAKS = ("control/load", "control/branch")
STOCK = "control/stock-openssl"
RESIDUES = ("control/stack", "control/byte", "control/heap", "control/register", "control/word")

# Only the default provider heeds these. They leave it without AES and carry-less multiplies.
MASKS = {"OPENSSL_ia32cap": "~0x200000200000000:~0x60000000000", "OPENSSL_armcap": "0"}


@dataclass(frozen=True)
class Check:
    name: str
    command: tuple[str, ...]
    controls: tuple[str, ...]

    def run(self, *rows: str) -> dict[str, str]:
        """The verdict on each row. What the check found is shown unless all is as it should be."""
        done = subprocess.run(
            (*self.command, *rows), capture_output=True, text=True, env=os.environ | MASKS
        )
        if done.returncode != 0:
            print(f"{self.name}: {' '.join(rows)}\n{done.stderr}", file=sys.stderr)
        verdicts = dict(line.split() for line in done.stdout.splitlines())
        return verdicts if "--list" in rows else {row: verdicts.get(row, "BROKEN") for row in rows}


def known_checks(build: Path, msan_build: Path) -> list[Check]:
    programs = build / "tests/constant_time"
    valgrind = ("valgrind", "-q", "--error-limit=no", f"--suppressions={HERE}/libcrypto.supp")
    return [
        Check("memcheck", (*valgrind, f"{programs}/memcheck"), (*LEAKS, STOCK)),
        Check("step", (f"{programs}/step",), (*LEAKS, STOCK)),
        Check("msan", (f"{msan_build}/tests/constant_time/msan",), LEAKS),
        Check("residue", (f"{programs}/residue",), RESIDUES),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("checks", nargs="+", choices=("memcheck", "step", "msan", "residue"))
    parser.add_argument("--msan-build", type=Path, default=Path("build-msan"))
    parser.add_argument("--step-all", action="store_true", help="also step what valgrind can run")
    options = parser.parse_args()
    checks = {check.name: check for check in known_checks(options.build, options.msan_build)}

    # Outside valgrind, which hides some of the CPU's features.
    kernels = Check("list", checks[options.checks[0]].command[-1:], ()).run("--list")
    here = [row for row, state in kernels.items() if state == "runs"]
    if not here:
        sys.exit("error: the checks list no kernel")
    columns: dict[str, dict[str, str]] = {name: {} for name in options.checks}

    jobs = [(name, checks[name].controls) for name in columns]
    jobs += [(name, tuple(here)) for name in columns if name != "step"]
    if "step" in columns:
        in_valgrind = {} if options.step_all else checks["memcheck"].run("--list")
        jobs += [("step", (row,)) for row in here if in_valgrind.get(row) != "runs"]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        running = [(name, pool.submit(checks[name].run, *rows)) for name, rows in jobs]
    for name, job in running:
        columns[name] |= job.result()

    controls = dict.fromkeys(row for name in columns for row in checks[name].controls)
    print(f"{'':34}", *(f"{name:11}" for name in columns))
    for row in (*kernels, *controls):
        cells = [
            column.get(row, "-").replace("skipped", "cannot run") for column in columns.values()
        ]
        if kernels.get(row) == "skipped":
            cells = ["not checked: this CPU lacks its instructions"]
        print(f"{row:34}", *(f"{cell:11}" for cell in cells))
    return int(any(verdict.isupper() for column in columns.values() for verdict in column.values()))


if __name__ == "__main__":
    sys.exit(main())
