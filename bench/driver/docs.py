"""Rewrites what stands between <!-- bench:NAME --> and <!-- /bench --> in the docs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from . import charts, suites
from .cases import BULK, INTERNET_MIX, BenchError, Case, Result, Work, versus, work
from .published import HYBRID_PAPER, HYBRID_PAPER_COLUMNS, KASPER_SCHWABE
from .report import tally, worst_cases
from .run import Run, verdict
from .suites import HEADLINE, PACKETS
from .targets import BULK_RATIOS, NOISE
from .tiers import AES_TIERS, SHA_TIERS, TIERS, Tier

PAGES = ("README.md", "docs/performance.md")
REGION = re.compile(r"(<!-- bench:([\w-]+) -->\n).*?(<!-- /bench -->)", re.DOTALL)
ABSENT = "-"
Rows = Iterator[Sequence[str]]


def markdown(rows: Rows) -> str:
    """The first row is the heading, in which ">" marks figures. Empty columns are left out."""
    columns = [
        [title.lstrip(">"), "--:" if title.startswith(">") else "---", *cells]
        for title, *cells in zip(*rows, strict=True)
        if set(cells) != {ABSENT}
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in zip(*columns, strict=True))


def ratio(result: Result | None) -> str:
    if not result:
        return ABSENT
    return f"**{result.shown}**" if verdict(result) == "MISSED" else result.shown


def rate(result: Result | None) -> str:
    if not result or result.case.work.operation in ("tls-handshake", "hkdf", "pbkdf2"):
        return ABSENT
    return f"{result.ours.megabytes_per_second:,.0f}"


def find(run: Run, tier: Tier, job: Work, peer: str = "stock") -> Result | None:
    return run.results.get(versus(tier, job, peer))


def measured(run: Run, cases: Iterable[Case]) -> list[Result]:
    return [run.results[case] for case in dict.fromkeys(cases) if case in run.results]


def setup(run: Run) -> Rows:
    yield "Set-up", ""
    yield from run.setup.items()
    yield "Clock", f"{run.ghz:.2f} GHz"
    yield from (("Skipped", reason) for reason in run.skipped)
    yield "Outcome", tally(run)


def tiers(_: Run) -> Rows:
    yield "Tier", "`TRANCHE_DISABLE`", "`OPENSSL_ia32cap`"
    for tier in (*AES_TIERS, *SHA_TIERS):
        yield tier.name, *(f"`{text}`" if text else "" for text in (tier.disable, tier.mask))


def headline(run: Run) -> Rows:
    yield (
        "AES-128, 16 KiB",
        ">CTR MB/s",
        f">vs {run.setup['Stock']}",
        ">GCM MB/s",
        f">vs {run.setup['Stock']}",
    )
    for name, cpu in {
        "vaes-512": "VAES and AVX-512",
        "aesni": "AES-NI and AVX2",
        "no-clmul-avx2": "AES-NI without PCLMULQDQ",
        "bitsliced-256": "AVX2 alone: bitsliced",
        "bitsliced-sse2": "SSE2 alone: bitsliced",
    }.items():
        results = [find(run, TIERS[name], work(algorithm, BULK)) for algorithm in HEADLINE]
        yield cpu, *(cell for result in results for cell in (rate(result), ratio(result)))


def bulk(mode: str) -> Callable[[Run], Rows]:
    def rows(run: Run) -> Rows:
        yield (
            "Tier",
            ">MB/s",
            ">Stock MB/s",
            ">Ratio",
            ">Must",
            ">Goal",
            ">vs system",
            ">AES-192",
            ">AES-256",
            ">Decrypt",
        )
        for tier in AES_TIERS:
            job = work(f"aes-128-{mode}", BULK)
            if result := find(run, tier, job):
                others = [work(f"aes-{bits}-{mode}", BULK) for bits in (192, 256)]
                yield (
                    tier.name,
                    rate(result),
                    f"{result.theirs.megabytes_per_second:,.0f}",
                    ratio(result),
                    *(f"{bound:g}" for bound in BULK_RATIOS[tier.name][mode == "gcm"]),
                    ratio(find(run, tier, job, "system")),
                    *(
                        ratio(find(run, tier, other))
                        for other in (*others, replace(job, operation="decrypt"))
                    ),
                )

    return rows


def block_modes(run: Run) -> Rows:
    jobs = [
        work(f"aes-128-{mode}", BULK, way) for mode in ("ecb", "cbc") for way in suites.DIRECTIONS
    ]
    yield "Tier", *(f">{job.mode.upper()} {job.operation}" for job in jobs)
    for tier in suites.WITHOUT_AES:
        results = [find(run, tier, job) for job in jobs]
        yield tier.name, *(f"{ratio(result)} ({rate(result)})" for result in results)


def packets(algorithm: str) -> Callable[[Run], Rows]:
    def rows(run: Run) -> Rows:
        yield "Tier", *(">mix" if size == INTERNET_MIX else f">{size}" for size in PACKETS)
        for tier in AES_TIERS:
            cells = (
                [find(run, tier, work(algorithm, size, fresh=fresh)) for fresh in ("iv", "key")]
                for size in PACKETS
            )
            yield tier.name, *(" / ".join(map(ratio, cell)) for cell in cells)

    return rows


def comparisons(cases: Callable[[], Iterable[Case]]) -> Callable[[Run], Rows]:
    """A row for each case, with the system's OpenSSL beside stock where both were measured."""

    def rows(run: Run) -> Rows:
        yield "Work", "Tier", ">ns", ">MB/s", "Against", ">Ratio", ">vs system"
        for result in measured(run, cases()):
            case = result.case
            if case.theirs.who == "system" and find(run, case.tier, case.work):
                continue
            beside = (
                find(run, case.tier, case.work, "system") if case.theirs.who == "stock" else None
            )
            subject = case.subject.removesuffix(" (library)")
            ns = f"{result.ours.ns:,.0f}"
            yield (
                subject,
                case.tier.name,
                ns,
                rate(result),
                case.rival,
                ratio(result),
                ratio(beside),
            )

    return rows


def other_peers() -> Iterator[Case]:
    shown = {"ipsec-mb": (16, BULK), "bearssl": (BULK,), "nothing": (16,), "tranche": (BULK,)}
    for peer, sizes in shown.items():
        yield from (c for c in suites.peers() if c.theirs.who == peer and c.work.size in sizes)


def targets(run: Run) -> Rows:
    yield "Target", ">Worst ratio", ">Must", ">Goal", "", "Worst case"
    for target, result in worst_cases(run).items():
        if not target.name.startswith(("CTR, 16 KiB", "GCM, 16 KiB")) or "against" in target.name:
            bounds = f"{target.must:g}", f"{target.goal:g}"
            case = f"{result.case.tier.name}, {result.case.subject}"
            yield target.name, ratio(result), *bounds, verdict(result).lower(), case


def limits(run: Run) -> Rows:
    yield "Limit", ">Measured", ">At most", "Worst case"
    for limit in run.limits:
        value = f"{limit.value:.4g}"
        yield limit.name, value if limit.met else f"**{value}**", f"{limit.most:g}", limit.where


def losses(run: Run) -> Rows:
    """Every case in which a peer was faster, gathered by peer and tier."""
    yield "Against", "Tier", ">Cases lost", "Which, and at what sizes", ">Worst", "Worst case"
    for peer, tier in product(("stock", "system", "ipsec-mb", "bearssl", "textbook"), TIERS):
        results = [
            result
            for case, result in run.results.items()
            if (case.theirs.who, case.tier.name, case.work.threads) == (peer, tier, 1)
        ]
        lost = [result for result in results if result.ratio < 1 - NOISE]
        sizes = defaultdict(list)
        for job in (result.case.work for result in lost):
            sizes[job.mode.upper() or job.operation].append(job.size)
        if lost:
            which = "; ".join(f"{kind} {span(among)}" for kind, among in sizes.items())
            worst = min(lost, key=lambda result: result.ratio)
            yield (
                peer,
                tier,
                f"{len(lost)} of {len(results)}",
                which,
                ratio(worst),
                str(worst.case.work),
            )


def span(sizes: list[int]) -> str:
    return " to ".join(f"{size:,}" for size in sorted({min(sizes), max(sizes)}))


# Zen 5's cycles for 16 bytes. docs/bitslicing.md and docs/ghash.md have the counts.
AES_ROUNDS = 9 * 0.5
MULTIPLIES = 26 / 8 * 2.0
BITSLICED = {  # Operations in a round, how many start in a cycle, and blocks.
    "bitsliced-512": (107, 4, 32),
    "bitsliced-256": (158, 4, 16),
    "bitsliced-ssse3": (158, 4, 8),
    "bitsliced-sse2": (145.25, 4, 8),
    "portable": (155.25, 6, 4),
}
SOFTWARE_GHASH = {  # Operations for a block. They share their units with AES.
    "no-clmul-avx2": 642 / 32,
    "no-clmul-sse": 642 / 16,
    "bitsliced-512": 592 / 64,
    "bitsliced-256": 642 / 32,
    "bitsliced-ssse3": 642 / 16,
    "bitsliced-sse2": 121.5,
    "portable": 144,
}


def software_limits() -> Iterator[tuple[str, str, str, float]]:
    for tier, ghash in SOFTWARE_GHASH.items():
        ctr, at_once = AES_ROUNDS, 4
        if tier in BITSLICED:
            count, at_once, blocks = BITSLICED[tier]
            ctr = 8.5 * count / at_once / blocks
            yield tier, "aes-128-ctr", f"8.5 rounds of {count} operations, {at_once} a cycle", ctr
        yield (
            tier,
            "aes-128-gcm",
            f"CTR, then {ghash:.0f} operations a block",
            ctr + ghash / at_once,
        )


INSTRUCTION_LIMITS = [
    *(
        (tier, algorithm, bound, cycles / lanes)
        for tier, lanes in (("vaes-512", 4), ("vaes-256", 2), ("aesni", 1), ("aesni-sse", 1))
        for algorithm, bound, cycles in (
            ("aes-128-ctr", "9 `aesenc` a vector, 2 a cycle", AES_ROUNDS),
            ("aes-128-gcm", "26 `pclmulqdq` for 8 vectors, 1 in 2 cycles", MULTIPLIES),
        )
    ),
    *software_limits(),
    ("sha-ni", "sha1", "20 `sha1rnds4` a block, latency 6", 20 * 6 / 4),
    ("sha-ni", "sha256", "32 `sha256rnds2` a block, latency 4", 32 * 4 / 4),
]


def instruction_limits(run: Run) -> Rows:
    yield "Tier", "Work", "Bound", ">Limit", ">Measured", ">Share of the limit"
    for tier, algorithm, bound, cycles in INSTRUCTION_LIMITS:
        if result := find(run, TIERS[tier], work(algorithm, BULK)):
            limit, ours = cycles / 16, result.ours.cycles_per_byte
            yield tier, algorithm, bound, f"{limit:.3f}", f"{ours:.3f}", f"{limit / ours:.0%}"


def kasper_schwabe(run: Run) -> Rows:
    yield "Cycles a byte", ">AES-128-CTR", ">AES-128-GCM"
    yield (
        "Käsper and Schwabe, SSSE3, CPUs of 2009",
        *(str(KASPER_SCHWABE[name]) for name in HEADLINE),
    )
    for tier in suites.WITHOUT_AES:
        results = [find(run, tier, work(name, BULK)) for name in HEADLINE]
        yield tier.name, *(f"{r.ours.cycles_per_byte:.2f}" if r else ABSENT for r in results)


def chain_cycles(run: Run) -> dict[str, float]:
    """Cycles a byte, of each algorithm that was timed as a chain."""
    return {
        side.work.algorithm: speed.cycles_per_byte
        for result in run.results.values()
        for side, speed in ((result.case.ours, result.ours), (result.case.theirs, result.theirs))
        if side.work.operation == "chain"
    }


def hybrid_paper(run: Run) -> Rows:
    ours = chain_cycles(run)
    yield "Cycles a byte", ">Here", *(f">Paper, {cpu}" for cpu in HYBRID_PAPER)
    for name, title in HYBRID_PAPER_COLUMNS.items():
        columns = (ours, *HYBRID_PAPER.values())
        yield title, *(f"{column[name]:.3f}" if name in column else ABSENT for column in columns)


def ports(run: Run) -> Rows:
    cycles = chain_cycles(run)
    steps = [n for n in suites.PORT_STEPS if f"ports-{n}" in cycles]
    yield "n", *(f">{n}" for n in steps)
    yield "Cycles", *(f"{32 * cycles[f'ports-{n}']:.0f}" for n in steps)


def compilers(run: Run) -> Rows:
    yield "Tier", ">Best", ">Worst", "Worst case"
    for tier in TIERS.values():
        if results := measured(run, (case for case in suites.compilers() if case.tier == tier)):
            results.sort(key=lambda result: result.ratio)
            yield tier.name, ratio(results[-1]), ratio(results[0]), str(results[0].case.work)


TABLES: dict[str, Callable[[Run], Rows]] = {
    "setup": setup,
    "tiers": tiers,
    "headline": headline,
    "ctr": bulk("ctr"),
    "gcm": bulk("gcm"),
    "block-modes": block_modes,
    "ctr-packets": packets("aes-128-ctr"),
    "gcm-packets": packets("aes-128-gcm"),
    "peers": comparisons(other_peers),
    "hashes": comparisons(lambda: (case for case in suites.hashes() if case.work.size != 1500)),
    "protocols": comparisons(lambda: (*suites.protocols(), *suites.nginx())),
    "library": comparisons(suites.library),
    "targets": targets,
    "limits": limits,
    "losses": losses,
    "instruction-limits": instruction_limits,
    "kasper-schwabe": kasper_schwabe,
    "hybrid-paper": hybrid_paper,
    "ports": ports,
    "compilers": compilers,
}


def update(project: Path, run: Run) -> None:
    def rewrite(region: re.Match[str]) -> str:
        opening, name, closing = region.groups()
        if name not in TABLES:
            raise BenchError(f"the docs ask for an unknown table, {name}")
        return f"{opening}{markdown(TABLES[name](run))}{closing}"

    if run.stock_is_old:
        raise BenchError("the docs' figures are against OpenSSL 4.0 or later: see --openssl")
    if run.errors or not measured(run, suites.bulk()) or not measured(run, suites.hashes()):
        raise BenchError("the docs are rewritten only from a full run with no failed measurement")
    pages = [project / page for page in PAGES if (project / page).exists()]
    texts = [REGION.sub(rewrite, page.read_text()) for page in pages]
    charts.draw(run, project / "docs")
    for page, text in zip(pages, texts, strict=True):
        page.write_text(text)
