"""The tables in the docs. They are for users, so they give speeds and say nothing of targets."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from .cases import BULK, DIRECTIONS, INTERNET_MIX, Case, Result, Work, usual, versus, work
from .published import HYBRID_PAPER, HYBRID_PAPER_COLUMNS, KASPER_SCHWABE, MATSUI
from .run import Run
from .suites import HEADLINE, PACKETS, PORT_STEPS, charted
from .targets import NOISE, OTHER_CIPHERS
from .tiers import AES_TIERS, SHA_TIERS, TIERS, Tier

ABSENT = "-"
Rows = Iterator[Sequence[str]]
LIBRARIES = {
    "libgcrypt": ("libgcrypt", "system-libgcrypt"),
    "ipsec-mb": ("ipsec-mb",),
    "BearSSL": ("bearssl",),
}
KINDS_OF_CPU = ("AES instructions", "Byte shuffles, no AES", "SSE2 or portable")
# Each tier's features, and CPUs that have just those.
DESCRIPTIONS = {
    "vaes-512": ("VAES, GFNI and AVX-512", "Intel servers from Ice Lake; AMD from Zen 4"),
    "vaes-256": ("VAES and AVX2", "AMD Zen 3"),
    "aesni": ("AES-NI and AVX2", "Intel from Haswell; AMD Zen and Zen 2"),
    "aesni-sse": ("AES-NI without AVX2", "Intel Westmere to Ivy Bridge; older Atoms"),
    "no-clmul-avx2": ("AES-NI without PCLMULQDQ", "a guest that is given AES and AVX2 alone"),
    "no-clmul-sse": ("AES-NI without PCLMULQDQ or AVX2", "Proxmox's x86-64-v2-AES"),
    "bitsliced-512": ("AVX-512 alone", "a guest that is given no AES instructions"),
    "bitsliced-256": ("AVX2 alone", "a guest that is given no AES instructions"),
    "bitsliced-ssse3": ("SSSE3 alone", "Intel Core 2 and Nehalem"),
    "bitsliced-sse2": ("SSE2 alone", "QEMU's qemu64 and kvm64"),
    "portable": ("no vectors", "any CPU for which Tranche has only portable C"),
}
SHOWN_CIPHERS = {
    "camellia": "camellia-128",
    "aria": "aria-128",
    "sm4": "sm4",
    "des": "des-ede3",
}


def ratio(result: Result | None) -> str:
    return result.shown if result else ABSENT


def rate(result: Result | None) -> str:
    if not result or result.case.work.operation in ("tls-handshake", "hkdf", "pbkdf2"):
        return ABSENT
    speed = result.ours.megabytes_per_second
    return f"{speed:,.0f}" if speed >= 10 else f"{speed:.1f}"


def ratio_and_rate(result: Result | None) -> str:
    return f"{ratio(result)} ({rate(result)})" if result else ABSENT


def find(run: Run, tier: Tier, job: Work, peer: str = "stock") -> Result | None:
    return run.results.get(versus(tier, job, peer))


def against_libraries(run: Run, tier: Tier, job: Work) -> dict[str, Result]:
    """Against the fastest version of each."""
    found = {
        name: [result for peer in peers if (result := find(run, tier, job, peer))]
        for name, peers in LIBRARIES.items()
    }
    return {name: min(among, key=lambda r: r.ratio) for name, among in found.items() if among}


def against_best_library(run: Run, tier: Tier, job: Work) -> str:
    found = against_libraries(run, tier, job)
    best = min(found, key=lambda name: found[name].ratio, default=None)
    return f"{found[best].shown} ({best})" if best else ABSENT


def tiers_among(run: Run, *names: str) -> list[Tier]:
    """The widest, and these."""
    return [tier for tier in run.tiers if tier == run.tiers[0] or tier.name in names]


def setup(run: Run) -> Rows:
    yield "Set-up", ""
    for name in ("CPU", "Compiler", "Stock", "System", "libgcrypt", "ipsec-mb", "Cycles from"):
        if name in run.setup:
            yield name, run.setup[name]
    yield "Clock", f"{run.ghz:.2f} GHz"


def tiers(run: Run) -> Rows:
    yield "Tier", "Features", "For example"
    for tier in AES_TIERS:
        yield tier.name + " (not measured)" * (tier not in run.tiers), *DESCRIPTIONS[tier.name]


def masks(_: Run) -> Rows:
    yield "Tier", "`TRANCHE_DISABLE`", "`OPENSSL_ia32cap`"
    for tier in (*AES_TIERS, *SHA_TIERS):
        yield tier.name, *(f"`{text}`" if text else "" for text in (tier.disable, tier.mask))


def headline(run: Run) -> Rows:
    titles = (f">vs {run.setup['Stock']}", ">vs best other library")
    yield f"AES-128, 16 KiB, {run.cpu}".rstrip(", "), ">GCM MB/s", *titles, ">CTR MB/s", *titles
    for tier in tiers_among(run, "aesni", "no-clmul-avx2", "bitsliced-256", "bitsliced-sse2"):
        cells = []
        for job in map(usual, reversed(HEADLINE)):
            result = find(run, tier, job)
            cells += [rate(result), ratio(result), against_best_library(run, tier, job)]
        yield DESCRIPTIONS[tier.name][0], *cells


def headline_ciphers(run: Run) -> Rows:
    widest, stock = run.tiers[0], f">vs {run.setup['Stock']}"
    title = f"16 KiB, {DESCRIPTIONS[widest.name][0]}"
    yield title, ">CBC decryption MB/s", stock, ">vs libgcrypt", ">CBC encryption MB/s", stock
    for cipher, name in SHOWN_CIPHERS.items():
        job = usual(f"{name}-cbc", "decrypt")
        parallel, serial = find(run, widest, job), find(run, widest, usual(job.algorithm))
        cells = rate(parallel), ratio(parallel), ratio(find(run, widest, job, "libgcrypt"))
        yield OTHER_CIPHERS[cipher], *cells, rate(serial), ratio(serial)


def bulk(mode: str) -> Callable[[Run], Rows]:
    job = usual(f"aes-128-{mode}")
    others = usual(f"aes-256-{mode}"), usual(job.algorithm, "decrypt")

    def rows(run: Run) -> Rows:
        titles = (f">vs {peer}" for peer in ("system", *LIBRARIES))
        yield "Tier", ">MB/s", ">vs stock", *titles, ">AES-256 vs stock", ">Decryption vs stock"
        for tier in run.tiers:
            results = [find(run, tier, job, peer) for peer in ("stock", "system")]
            results += map(against_libraries(run, tier, job).get, LIBRARIES)
            results += [find(run, tier, other) for other in others]
            yield tier.name, rate(results[0]), *map(ratio, results)

    return rows


def packets(run: Run) -> Rows:
    yield "Tier", *(">mix" if size == INTERNET_MIX else f">{size}" for size in PACKETS)
    for tier in run.tiers:
        cells = (
            [find(run, tier, work("aes-128-gcm", size, fresh=fresh)) for fresh in ("iv", "key")]
            for size in PACKETS
        )
        yield tier.name, *(" / ".join(map(ratio, cell)) for cell in cells)


def aes_modes(run: Run) -> Rows:
    shown = tiers_among(run, "aesni", "bitsliced-256", "bitsliced-sse2")
    yield "AES-128", *(f">{tier.name}" for tier in shown), f">{shown[0].name} vs libgcrypt"
    jobs = (result.case.work for result in run.in_suite("modes"))
    for job in dict.fromkeys(j for j in jobs if j.is_usual and j.algorithm.startswith("aes-128")):
        # Decryption has a row where it is different work.
        if job.mode.startswith("wrap-") or (
            job.operation == "decrypt" and not job.mode.startswith(("cbc", "cfb"))
        ):
            continue
        cells = (ratio_and_rate(find(run, tier, job)) for tier in shown)
        name = f"{job.mode.upper()} {job.operation}ion"
        yield name, *cells, ratio(find(run, shown[0], job, "libgcrypt"))
    cmac = work("aes-128-cbc", BULK, "cmac")
    yield "CMAC", *(ratio_and_rate(find(run, tier, cmac)) for tier in shown), ABSENT


def other_ciphers(parallel: bool) -> Callable[[Run], Rows]:
    jobs = [usual(f"{name}-cbc", DIRECTIONS[parallel]) for name in SHOWN_CIPHERS.values()]

    def rows(run: Run) -> Rows:
        yield "Tier", *(f">{OTHER_CIPHERS[job.cipher]}" for job in jobs)
        for tier in run.tiers:
            if any(results := [find(run, tier, job) for job in jobs]):
                yield tier.name, *map(ratio_and_rate, results)
        widest = run.tiers[0]
        cells = (ratio(find(run, widest, job, "libgcrypt")) for job in jobs)
        yield f"{widest.name}, vs libgcrypt", *cells

    return rows


def kind_of_work(case: Case) -> str:
    job = case.work
    if not job.cipher:
        return f"SHA, {'no-sha' if case.tier.hides('sha') else 'sha-ni'} tier"
    if job.operation == "rand":
        return "Random bytes"
    if job.operation.startswith("tls"):
        return "TLS"
    name = OTHER_CIPHERS.get(job.cipher, "AES")
    if job.operation.startswith("set-"):
        return f"{name}, setting a key"
    return f"{name}, {'parallel' if job.is_parallel else 'serial'} modes"


def kind_of_cpu(tier: Tier) -> str:
    with_aes, with_shuffles, without = KINDS_OF_CPU
    return with_aes if tier.has_aes else with_shuffles if tier.has_shuffles else without


def worst_loss(results: list[Result]) -> str:
    lost = [result for result in results if result.ratio < 1 - NOISE]
    if not lost:
        return "none" if results else ABSENT
    worst = min(lost, key=lambda result: result.ratio).shown
    sized = [r.case.work.size for r in lost if not r.case.work.operation.startswith("set-")]
    if not sized:
        return worst
    return f"{worst}, " + ("in bulk too" if max(sized) >= BULK else f"to {max(sized):,} bytes")


def losses(run: Run) -> Rows:
    """Every case in which stock was faster, gathered by the kind of work and of CPU."""
    yield "Work", *KINDS_OF_CPU
    groups: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for case, result in run.results.items():
        if (case.theirs.who, case.ours.who, case.work.threads) == ("stock", "tranche", 1):
            groups[kind_of_work(case)][kind_of_cpu(case.tier)].append(result)
    for kind, by_cpu in sorted(groups.items()):
        cells = [worst_loss(by_cpu[cpu]) for cpu in KINDS_OF_CPU]
        if set(cells) - {"none", ABSENT}:
            yield kind, *cells


def comparisons(suite: str) -> Callable[[Run], Rows]:
    """A row for each case, with the system's OpenSSL beside stock where both were measured."""

    def rows(run: Run) -> Rows:
        yield "Work", "Tier", ">ns", ">MB/s", "Against", ">Ratio", ">vs system"
        for result in run.in_suite(suite):
            case = result.case
            if case.theirs.who == "system" or case.work.size == 1500:
                continue
            beside = run.results.get(replace(case, theirs=replace(case.theirs, who="system")))
            speed = f"{result.ours.ns:,.0f}", rate(result)
            subject = case.subject.removesuffix(" (library)")
            yield subject, case.tier.name, *speed, case.rival, ratio(result), ratio(beside)

    return rows


def protocols(run: Run) -> Rows:
    shown = charted(run.tiers[0])
    yield "Work", *(f">{tier.name}" for tier in shown)
    records = product({"1.3": "tls-record", "1.2": "tls12-record"}.items(), (BULK, 576))
    jobs = {
        f"TLS {version} record of {size:,} bytes": work("aes-128-gcm", size, operation)
        for (version, operation), size in records
    }
    jobs["TLS 1.3 handshake"] = work("aes-128-gcm", 16, "tls-handshake")
    for size in (4 * BULK, 32):
        jobs[f"`RAND_bytes` of {size:,} bytes"] = work("aes-256-ctr", size, "rand")
    for title, job in jobs.items():
        results = (find(run, tier, job) for tier in shown)
        yield title, *(ratio(r) if rate(r) == ABSENT else ratio_and_rate(r) for r in results)
    served = {result.case.tier: result for result in run.in_suite("nginx")}
    yield "nginx, vs system", *(ratio_and_rate(served.get(tier)) for tier in shown)


def footprint(run: Run) -> Rows:
    yield "Cost", ">Most on any tier"
    for limit in run.limits:
        if limit.name.endswith((", bytes", ", ms", ", KiB")):
            yield limit.name, f"{limit.value:,.{2 * (limit.value < 10)}f}"


def bitsliced_papers(run: Run) -> Rows:
    names = [*KASPER_SCHWABE, *MATSUI]
    yield "Cycles a byte", *(f">{name.upper()}" for name in names)
    for authors, figures in (
        ("Käsper and Schwabe, 2009", KASPER_SCHWABE),
        ("Matsui, 2006", MATSUI),
    ):
        yield authors, *(f"{figures[name]:.2f}" if name in figures else ABSENT for name in names)
    for name in ("bitsliced-256", "bitsliced-ssse3", "bitsliced-sse2"):
        results = [find(run, TIERS[name], usual(algorithm)) for algorithm in names]
        yield name, *(f"{r.ours.cycles_per_byte:.2f}" if r else ABSENT for r in results)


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
    steps = [n for n in PORT_STEPS if f"ports-{n}" in cycles]
    yield "n", *(f">{n}" for n in steps)
    yield "Cycles", *(f"{32 * cycles[f'ports-{n}']:.0f}" for n in steps)
