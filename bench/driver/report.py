"""Results as tables for the terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .cases import Result
from .limits import Limit
from .run import Run
from .targets import NO_GOAL, Target, targets_for


def aligned(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A heading that starts with ">" marks a column of figures."""
    lines = [[title.lstrip(">") for title in heading], *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    formats = [
        f"{'>' if title[:1] == '>' else '<'}{width}"
        for title, width in zip(heading, widths, strict=True)
    ]
    return "\n".join("  ".join(map(format, line, formats)).rstrip() for line in lines)


def bound(value: float) -> str:
    return "" if value == NO_GOAL else f"{value:.3g}"


def results_table(run: Run, results: Iterable[Result]) -> str:
    def row(result: Result) -> list[str]:
        case, target = result.case, run.target(result)
        return [
            case.tier.name,
            case.subject,
            f"{result.ours.ns:,.1f}",
            f"{result.ours.megabytes_per_second:,.0f}",
            f"{result.ours.cycles_per_byte:.3f}",
            case.rival,
            f"{result.theirs.ns:,.1f}",
            f"{result.theirs.megabytes_per_second:,.0f}",
            result.shown,
            "{:.2f}-{:.2f}".format(*result.quartiles),
            str(result.processes),
            f"{target.must:.3g}/{bound(target.goal)}".rstrip("/") if target else "",
            run.verdict(result),
        ]

    heading = ["tier", "work", ">ns", ">MB/s", ">c/B", "against", ">ns", ">MB/s", ">ratio"]
    return aligned(
        [*heading, ">quartiles", ">runs", ">must/goal", ""],
        map(row, sorted(results, key=run.margin)),
    )


def worst_cases(run: Run) -> dict[Target, Result]:
    """Each measured target's worst result, in the targets' order."""
    worst = {run.target(r): r for r in sorted(run.results.values(), key=run.margin, reverse=True)}
    return {target: worst[target] for target in targets_for(run.cpu) if target in worst}


def targets_table(run: Run) -> str:
    def row(target: Target, result: Result) -> list[str]:
        case = result.case
        beside = run.results.get(replace(case, theirs=replace(case.theirs, who="system")))
        return [
            run.verdict(result),
            target.name,
            result.shown,
            f"{target.must:.3g}",
            bound(target.goal),
            beside.shown if beside else "",
            f"{case.tier.name} {case.subject}",
        ]

    worst = sorted(worst_cases(run).items(), key=lambda item: run.margin(item[1]))
    heading = ["", "target", ">ratio", ">must", ">goal", ">system", "worst case"]
    return aligned(heading, (row(*item) for item in worst))


def limits_table(limits: Iterable[Limit]) -> str:
    rows = (
        [
            "met" if limit.met else "MISSED",
            limit.name,
            f"{limit.value:.4g}",
            f"{limit.most:g}",
            limit.where,
        ]
        for limit in sorted(limits, key=lambda limit: limit.met)
    )
    return aligned(["", "limit", ">value", ">at most", "worst case"], rows)


def tally(run: Run) -> str:
    verdicts = [run.verdict(result) for result in worst_cases(run).values()]
    missed = verdicts.count("MISSED") + sum(not limit.met for limit in run.limits)
    return (
        f"{len(run.results)} cases; {len(verdicts)} targets for {run.cpu or 'any CPU'} and "
        f"{len(run.limits)} limits measured; musts missed: {missed}; "
        f"goals reached: {verdicts.count('goal')}; failed measurements: {len(run.errors)}."
    )


def render(run: Run, every_case: bool, targets: bool) -> str:
    listed = [r for r in run.results.values() if every_case or run.verdict(r) == "MISSED"]
    notes = [
        *(f"cliff: {cliff}" for cliff in run.cliffs),
        *(f"skipped {reason}" for reason in run.skipped),
        *(f"FAILED {what}: {error}" for what, error in run.errors.items()),
        "; ".join(f"{name}: {value}" for name, value in run.setup.items()),
    ]
    if crowded := sum(result.processes == 0 for result in run.results.values()):
        notes.append(f"{crowded} cases (with 0 runs) never had the core to themselves.")
    if run.stock_is_old:
        notes.append("The targets are set against OpenSSL 4.0, which is faster: see --openssl.")
    parts = [
        results_table(run, listed) if listed else "",
        targets_table(run) if targets and worst_cases(run) else "",
        limits_table(run.limits) if run.limits else "",
        "\n".join([*notes, tally(run)] if targets else notes),
    ]
    return "\n\n".join(filter(None, parts))
