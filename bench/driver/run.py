"""One run: measures the cases, and keeps all that came of them."""

import json
import sys
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from math import isfinite
from pathlib import Path
from statistics import median
from typing import Any

from . import nginx
from .cases import BenchError, Case, Result, Side, Speed, Work, summarise, versus, work
from .limits import Limit
from .targets import Target, target_of
from .tiers import NATIVE, TIERS, Tier
from .timer import Timer

# A result within this share of its must gets more processes, until it has this many. So does a
# miss of any size, at the first step. All are pooled, so more looks cannot favour a verdict.
DOUBTS = {3: 0.2, 6: 0.1, 12: 0.05, 24: 0.02}
STEADY_PROCESSES = (
    4  # With this many, a result that is far from its must for its spread is settled.
)
MOST_CROWDED = 12  # Processes of a case, before it stops waiting for a quiet core.


@dataclass
class Run:
    cpu: str = ""  # Whose targets apply.
    setup: dict[str, str] = field(default_factory=dict)
    results: dict[Case, Result] = field(default_factory=dict)
    limits: list[Limit] = field(default_factory=list)
    cliffs: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)  # By what failed.

    @property
    def ghz(self) -> float:
        return median(result.ghz for result in self.results.values())

    @property
    def tiers(self) -> list[Tier]:
        """Those on which AES was timed in bulk, the widest first."""
        return list(dict.fromkeys(result.case.tier for result in self.in_suite("bulk")))

    @property
    def stock_is_old(self) -> bool:
        """OpenSSL 3 is slower than the targets assume, and so flatters Tranche."""
        return self.setup.get("Stock", "").startswith("OpenSSL 3")

    def target(self, result: Result) -> Target | None:
        return target_of(result.case, self.cpu)

    def verdict(self, result: Result) -> str:
        target = self.target(result)
        return target.verdict(result.ratio) if target else ""

    def margin(self, result: Result) -> float:
        """The ratio as a share of its must, or of parity where it has none."""
        target = self.target(result)
        return result.ratio / (target.least if target else 1)

    def is_doubtful(self, result: Result) -> bool:
        if result.crowded >= MOST_CROWDED + result.processes:
            return False
        if not self.target(result):
            return result.processes == 0
        margin, (low, high) = self.margin(result), result.quartiles
        spread = (high - low) / result.ratio
        if result.processes >= STEADY_PROCESSES and abs(margin - 1) > 0.01 + 3 * spread:
            return False
        near = (
            result.processes < most and abs(margin - 1) < share for most, share in DOUBTS.items()
        )
        return any(near) or result.processes == 0 or (margin < 1 and result.processes < min(DOUBTS))

    def in_suite(self, suite: str) -> list[Result]:
        return [result for result in self.results.values() if result.suite == suite]

    def set_limits(self, limits: Iterable[Limit]) -> None:
        self.limits = list({limit.name: limit for limit in (*self.limits, *limits)}.values())

    @property
    def passed(self) -> bool:
        missed = any(self.verdict(result) == "MISSED" for result in self.results.values())
        return not (missed or self.errors) and all(limit.met for limit in self.limits)

    def save(self, path: Path) -> None:
        def encode(result: Result) -> dict[str, Any]:
            fields, target = asdict(result), self.target(result)
            fields["case"]["tier"] = result.case.tier.name
            goal = target.goal if target and isfinite(target.goal) else None
            judged = {"name": target.name, "must": target.must, "goal": goal} if target else None
            return fields | {"target": judged, "verdict": self.verdict(result)}

        fields = vars(self) | {
            "results": [encode(result) for result in self.results.values()],
            "limits": [asdict(limit) for limit in self.limits],
        }
        path.write_text(json.dumps(fields, indent=1) + "\n")


def load(path: Path) -> Run:
    def side(fields: Any) -> Side:
        job = Work(**fields["work"] | {"sizes": tuple(fields["work"]["sizes"])})
        return Side(**fields | {"work": job})

    def result(fields: Any) -> Result:
        case, (low, high) = fields["case"], fields["quartiles"]
        case = Case(TIERS[case["tier"]], side(case["ours"]), side(case["theirs"]))
        speeds = Speed(**fields["ours"]), Speed(**fields["theirs"])
        rest = (fields[name] for name in ("ghz", "processes", "crowded", "suite"))
        return Result(case, *speeds, fields["ratio"], (low, high), *rest)

    try:
        fields = json.loads(path.read_text())
        fields["results"] = {found.case: found for found in map(result, fields["results"])}
        fields["limits"] = [Limit(**limit) for limit in fields["limits"]]
        return Run(**fields)
    except (ValueError, KeyError, TypeError) as error:
        raise BenchError(f"{path} is not a saved run: {error!r}") from error


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text}\033[K", end="\r", file=sys.stderr, flush=True)


class Runner:
    def __init__(self, timer: Timer, run: Run) -> None:
        self.timer, self.run = timer, run
        self.measured: dict[
            Case, None
        ] = {}  # By this runner, and not only in a run that it amends.

    def runnable(self, cases: Iterable[Case]) -> list[Case]:
        """Those that can be measured, with all that they need built. The rest are noted."""
        obstacles = {case: self.timer.obstacle(case) for case in cases}
        self.run.skipped = list(
            dict.fromkeys(filter(None, [*self.run.skipped, *obstacles.values()]))
        )
        clear = [case for case, obstacle in obstacles.items() if not obstacle]
        for case in clear:
            self.timer.program(case)
            self.timer.module(case.ours.who)
            self.timer.module(case.theirs.who)
        return clear

    def timed(self, case: Case, processes: int) -> Result:
        if case.work.operation == "nginx" and self.timer.peers.nginx:
            ghz = self.timer.measure(versus(NATIVE, work("sha256", 64)), 1).ghz
            samples = nginx.samples(self.timer.build, self.timer.peers.nginx, case, processes)
            return summarise(case, samples, ghz, ["tranche run", "default"])
        return self.timer.measure(case, processes)

    def measure(self, suite: str, case: Case, processes: int) -> None:
        self.measured[case] = None
        try:
            self.run.results[case] = replace(self.timed(case, processes), suite=suite)
            self.run.errors.pop(str(case), None)
        except BenchError as error:
            self.run.results.pop(case, None)
            self.run.errors[str(case)] = str(error)

    def measure_all(self, suite: str, cases: list[Case], processes: int) -> None:
        for done, case in enumerate(cases):
            show_progress(f"{suite}: {done}/{len(cases)}")
            if case not in self.measured:
                self.measure(suite, case, processes)
        show_progress("")

    def look_again(self, deadline: float) -> None:
        """Adds a process to each doubtful result in turn, so that a busy moment spoils few."""
        run = self.run
        for case in list(self.timer.reports):  # The first cases may not have seen an idle core.
            if case in self.measured and case in run.results:
                self.measure(run.results[case].suite, case, 0)
        doubtful = [run.results[case] for case in self.measured if case in run.results]
        while doubtful := [result for result in doubtful if run.is_doubtful(result)]:
            doubtful.sort(key=lambda result: (result.processes > 0, abs(run.margin(result) - 1)))
            for done, result in enumerate(doubtful):
                show_progress(f"close to their musts: {done}/{len(doubtful)}")
                if time.monotonic() > deadline:
                    run.skipped.append(f"further looks at {len(doubtful)} cases: out of --minutes")
                    return show_progress("")
                self.measure(result.suite, result.case, 1)
            doubtful = [run.results[r.case] for r in doubtful if r.case in run.results]
        return show_progress("")
