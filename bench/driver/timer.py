"""Runs the timer on one case, checks what it ran, and reduces its samples."""

import json
import os
import re
import shlex
import sys
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from .build import Build, output_of
from .cases import BenchError, Case, Result, Side, Work, summarise
from .tiers import Tier

PROCESS_MILLISECONDS = 6
# Of a stream whose time stands for the setup. Less than a vector would take a slower way out,
# and so overstate it.
SETUP_BYTES = 64
MODULES = {"tranche": "tranche.so", "engine": "tranche-engine.so", "nothing": "nothing.so"}
CONTENDERS = {
    "tranche": "provider",
    "other-build": "provider",
    "nothing": "provider",
    "system": "stock",
}


def environment(tier: Tier) -> dict[str, str]:
    """Neither the caller's settings nor the system's config may change what is measured."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("OPENSSL_", "TRANCHE_"))}
    return inherited | {"OPENSSL_CONF": os.devnull} | tier.environment


@cache
def contenders(program: Path) -> set[str]:
    return set(output_of(program, "contenders").split())


def families(job: Work) -> list[str]:
    """Those of the provider's kernels that the work runs on."""
    if job.algorithm.startswith("aes-"):
        return ["aes", "ghash", "gcm"] if job.algorithm.endswith("gcm") else ["aes"]
    return [job.algorithm.replace("sha224", "sha256")]


def check_kernels(tier: Tier, side: Side, served_by: str) -> None:
    if side.who not in ("tranche", "engine", "other-build", "library"):
        return
    if served_by == "default":
        raise BenchError(f"Tranche does not serve {side.work.algorithm} on this tier")
    picked, expected = (
        dict(re.findall(r"([\w-]+)=([^ )]+)", text)) for text in (served_by, tier.kernels)
    )
    for family in expected.keys() & (picked if side.who == "library" else families(side.work)):
        if not fnmatch(kernel := picked.get(family, "not named"), expected[family]):
            raise BenchError(f"the {family} kernel is {kernel}, and should be {expected[family]}")


def computes_the_same(case: Case) -> bool:
    return case.theirs.work == case.work and case.theirs.who != "nothing"


class Timer:
    def __init__(self, build: Build, other: Build | None = None, verbose: bool = False) -> None:
        self.build, self.other, self.verbose = build, other, verbose
        self.setup: dict[str, str] = {}  # What the timer has said of itself.

    def program(self, case: Case) -> Path:
        on_system = case.theirs.who == "system" or case.ours.who == "engine"
        has_reference = "timer-reference" in self.build.files
        return self.build.make("timer-reference" if has_reference and not on_system else "timer")

    def obstacle(self, case: Case) -> str:
        """Why the case must be skipped, if it must."""
        sides = {case.ours.who, case.theirs.who}
        if "other-build" in sides and not self.other:
            return "other-build: no --other-build was given"
        if "engine" in sides and MODULES["engine"] not in self.build.files:
            return "engine: this OpenSSL has no engines"
        for peer in sides & {"ipsec-mb", "bearssl"} - contenders(self.program(case)):
            return f"{peer}: it was not installed when the build was configured"
        return ""

    def words(self, side: Side) -> list[str]:
        words = [f"who={CONTENDERS.get(side.who, side.who)}"]
        if side.who in MODULES:
            words.append(f"module={self.build.copy_of(MODULES[side.who])}")
        elif side.who == "other-build" and self.other:
            words.append(f"module={self.other.copy_of(MODULES['tranche'])}")
        words += [f"{name}={value}" for name, value in vars(side.work).items() if name != "sizes"]
        return words + [f"size={size}" for size in side.work.sizes]

    def run(self, case: Case, sides: list[Side]) -> Any:
        long_samples = case.work.threads > 1 or case.work.operation == "tls-handshake"
        milliseconds = PROCESS_MILLISECONDS * (20 if long_samples else 1)
        command = [str(self.program(case)), str(milliseconds)]
        command += [word for side in sides for word in self.words(side)]
        if self.verbose:
            settings = [f"{name}={value}" for name, value in case.tier.environment.items()]
            print(shlex.join(["env", *settings, *command]), file=sys.stderr)
        report = json.loads(output_of(*command, env=environment(case.tier)))

        for side, timed in zip(sides, report["sides"], strict=True):
            check_kernels(case.tier, side, timed["served_by"])
        if computes_the_same(case) and len({timed["checksum"] for timed in report["sides"]}) > 1:
            raise BenchError("the two sides computed different bytes")
        if case.theirs.who in ("stock", "system"):
            self.setup[case.theirs.who.title()] = f"OpenSSL {report['openssl']}"
        elif case.theirs.who == "ipsec-mb":
            self.setup["ipsec-mb"] = report["sides"][1]["served_by"]
        self.setup["Cycles from"] = report["cycles_from"]
        return report

    def measure(self, case: Case, processes: int) -> Result:
        """Pools several processes, since each has its own luck with addresses."""
        sides = [case.ours, case.theirs]
        if case.work.threads > 1:
            sides += [replace(side, work=replace(side.work, threads=1)) for side in sides]
        elif case.work.setup_apart:
            sides.append(replace(case.ours, work=replace(case.work, sizes=(SETUP_BYTES,))))
        reports = [self.run(case, sides) for _ in range(processes)]
        ours, theirs, *more = (
            [ns for report in reports for ns in report["sides"][i]["ns"]] for i in range(len(sides))
        )
        if case.work.setup_apart:
            share, setup = 1 - SETUP_BYTES / case.work.size, median(more[0])
            ours = [(ns - setup) / share for ns in ours]
        ghz = median(ghz for report in reports for ghz in report["ghz"])
        served_by = [side["served_by"] for side in reports[0]["sides"]]
        result = summarise(case, [ours, theirs], ghz, served_by)
        if case.work.threads > 1:  # Compare what each side gains from its second thread.
            alone = summarise(case, more, ghz, served_by).ratio
            low, high = result.quartiles
            return replace(
                result, ratio=result.ratio / alone, quartiles=(low / alone, high / alone)
            )
        return result
