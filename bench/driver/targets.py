"""Every speed that Tranche is held to, on each CPU that has targets. Stock is OpenSSL 4.0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import inf

from .cases import BULK, KIB, Case
from .tiers import NATIVE, TIERS

WIDEST = {"Zen 5": "vaes-512", "Zen 3": "vaes-256"}
NO_GOAL = inf
NOISE = 0.02  # Allowed to a must that asks only for parity.


@dataclass(frozen=True)
class Target:
    name: str
    must: float
    goal: float
    covers: Callable[[Case], bool]

    @property
    def least(self) -> float:
        return self.must * (1 - NOISE) if 0.95 < self.must <= 1.05 else self.must

    def verdict(self, ratio: float) -> str:
        return "MISSED" if ratio < self.least else "goal" if ratio >= self.goal else "met"


def kept(measured: float) -> float:
    """The must for a speed that has been reached, and is not to be lost."""
    return 0.95 * measured


# fmt: off
# AES-128 encryption of 16 KiB against stock, as (CTR, GCM).
BULK_MUSTS = {
    "Zen 5": {
        "vaes-512":        (kept(4.18), kept(1.45)),
        "vaes-256":        (kept(2.14), kept(2.80)),
        "aesni":           (kept(1.09), kept(1.54)),
        "aesni-sse":       (kept(1.10), kept(1.82)),
        "no-clmul-avx2":   (kept(1.10), 8.0),
        "no-clmul-sse":    (kept(1.09), 5.2),
        "bitsliced-512":   (kept(9.29), kept(10.49)),
        "bitsliced-256":   (kept(3.74), kept(5.31)),
        "bitsliced-ssse3": (kept(1.87), kept(2.69)),
        "bitsliced-sse2":  (kept(5.17), kept(3.32)),
        "portable":        (kept(2.88), kept(2.02)),
    },
    "Zen 3": {
        "vaes-256":        (kept(2.16), 2.45),
        "aesni":           (kept(1.19), 1.3),
        "aesni-sse":       (kept(1.18), kept(1.40)),
        "no-clmul-avx2":   (kept(1.19), 7.6),
        "no-clmul-sse":    (kept(1.19), 5.2),
        "bitsliced-256":   (kept(2.71), kept(4.58)),
        "bitsliced-ssse3": (1.45,       kept(2.40)),
        "bitsliced-sse2":  (kept(6.00), kept(3.75)),
        "portable":        (kept(2.82), kept(1.92)),
    },
}
BULK_GOALS = {
    "vaes-512": (4.6, 1.7), "vaes-256": (2.3, 3.3), "aesni": (1.25, 1.8), "aesni-sse": (1.25, 2.1),
    "no-clmul-avx2": (1.25, 10), "no-clmul-sse": (1.25, 6.5), "bitsliced-512": (11, 13),
    "bitsliced-256": (4.5, 6.5), "bitsliced-ssse3": (2.2, 3.2), "bitsliced-sse2": (7, 4.5),
    "portable": (3.4, 2.5),
}
OTHER_KEYS_SHARE = 0.82

# Against stock, as (must, goal) for each of these, under the tiers that a row is for.
OTHER_CIPHERS = {"camellia": "Camellia", "aria": "ARIA", "sm4": "SM4", "des": "Triple-DES"}
Bounds = tuple[tuple[float, float], ...]
PARALLEL: dict[str, Bounds] = {
    "vaes-512":                                 ((16, 28), (16, 28), (14, 25), (35, 60)),
    "vaes-256":                                 ((8, 11), (11, 16), (6, 9), (18, 28)),
    "aesni":                                    ((6, 8), (8, 11), (5, 7), (18, 28)),
    "bitsliced-512 bitsliced-256":              ((4.5, 7), (4.5, 7), (5, 9), (18, 28)),
    "aesni-sse bitsliced-ssse3 bitsliced-sse2": ((2.5, 4), (2.5, 4), (3, 5), (9, 14)),
    "portable":                                 ((1.2, 2), (1.2, 2), (1.5, 2.5), (4, 7)),
}
SERIAL: dict[str, Bounds] = {
    "AES instructions and AVX2": ((0.6, 1), (1, 1.5), (0.55, 1), (0.6, 1.1)),
    "SSSE3":                     ((0.35, 0.6), (0.5, 0.9), (0.3, 0.5), (0.3, 0.7)),
    "SSE2 and portable":         ((0.1, 0.25), (0.15, 0.3), (0.1, 0.2), (0.3, 0.7)),
}
# fmt: on
HYBRIDS = {"7areion-20sha256": "areion256-dm", "10simpira-30sha256": "simpira256-dm"}


def pits(case: Case, ours: str = "tranche", theirs: str = "stock") -> bool:
    return (case.ours.who, case.theirs.who) == (ours, theirs) and case.work.threads == 1


def bulk(case: Case, *modes: str) -> bool:
    """AES, in its usual work."""
    return case.work.cipher == "aes" and case.work.mode in modes and case.work.is_usual


def decrypts(case: Case, *modes: str) -> bool:
    return bulk(case, *modes) and case.work.operation == "decrypt"


def serial_aes(case: Case) -> bool:
    job = case.work
    if job.operation == "cmac":
        return pits(case) and job.size == BULK
    chained = bulk(case, "cbc", "cbc-cts", "cfb") and job.operation == "encrypt"
    return pits(case) and (chained or bulk(case, "cfb1", "cfb8", "ofb", "ccm", "siv"))


def wraps(case: Case) -> bool:
    return pits(case) and "wrap" in case.work.mode and bulk(case, case.work.mode)


def against_libgcrypt(case: Case) -> bool:
    return pits(case, theirs="libgcrypt") and case.tier.has_aes


def against_ourselves(case: Case) -> bool:
    return pits(case, theirs="tranche") and case.theirs.work != case.work


def headline(case: Case) -> bool:
    return case.work.algorithm.startswith("aes-128") and case.work.operation == "encrypt"


def stream(case: Case) -> bool:
    return pits(case) and case.work.cipher == "aes" and case.work.mode in ("ctr", "gcm")


def short_without_clmul(case: Case) -> bool:
    return stream(case) and case.work.size < 2 * KIB and case.tier.hides("clmul", "simd")


def sha(case: Case, tier: str, size: int, *operations: str) -> bool:
    return (
        pits(case)
        and case.tier == TIERS[tier]
        and case.work.algorithm in ("sha1", "sha256")
        and case.work.operation in operations
        and case.work.sizes == (size,)
    )


def does(case: Case, operation: str, tier: str = "vaes-512") -> bool:
    return case.work.operation == operation and case.tier == TIERS[tier]


def bulk_targets(tier: str, mode: str, must: float, goal: float) -> Iterator[Target]:
    def covers(case: Case) -> bool:
        return pits(case) and case.tier.name == tier and bulk(case, mode)

    name = f"{mode.upper()}, 16 KiB, {tier}"
    yield Target(name, must, goal, lambda case: covers(case) and headline(case))
    must, goal = (max(OTHER_KEYS_SHARE * bound, 1) for bound in (must, goal))
    yield Target(f"{name}, other keys and decryption", must, goal, covers)


def library_targets(widest: str) -> Iterator[Target]:
    def covers(mode: str) -> Callable[[Case], bool]:
        return lambda case: (
            any(pits(case, theirs=peer) for peer in ("libgcrypt", "system-libgcrypt", "ipsec-mb"))
            and case.tier.name == widest
            and bulk(case, mode)
            and headline(case)
        )

    yield Target("GCM, 16 KiB, against the fastest other library", 1.08, 1.4, covers("gcm"))
    yield Target("CTR, 16 KiB, against the fastest other library", 0.98, 1.1, covers("ctr"))


def serial_row(case: Case) -> str:
    with_aes, with_shuffles, without = SERIAL
    if case.tier.has_aes and not case.tier.hides("avx2"):
        return with_aes
    return with_shuffles if case.tier.has_shuffles else without


def other_cipher_targets(cipher: str, cpu: str) -> Iterator[Target]:
    name, column = OTHER_CIPHERS[cipher], list(OTHER_CIPHERS).index(cipher)
    break_even = KIB if cipher == "des" else 512

    def parallel(case: Case) -> bool:
        job = case.work
        return job.cipher == cipher and job.is_parallel and job.mode not in ("gcm", "xts")

    def in_bulk(tiers: list[str], peer: str) -> Callable[[Case], bool]:
        return lambda c: (
            pits(c, theirs=peer) and parallel(c) and c.work.is_usual and c.tier.name in tiers
        )

    def any_work(row: str) -> Callable[[Case], bool]:
        return lambda c: (
            pits(c) and c.work.cipher == cipher and bool(c.work.mode) and serial_row(c) == row
        )

    for row, bounds in PARALLEL.items():
        if tiers := [tier for tier in row.split() if tier in BULK_MUSTS[cpu]]:
            title = f"{name}, parallel, {', '.join(tiers)}"
            yield Target(title, *bounds[column], in_bulk(tiers, "stock"))
    yield Target(
        f"{name}, parallel, against libgcrypt", 1, 1.3, in_bulk([WIDEST[cpu]], "libgcrypt")
    )
    yield Target(
        f"{name}, parallel, from {break_even} bytes",
        1,
        NO_GOAL,
        lambda c: pits(c) and parallel(c) and c.work.size >= break_even,
    )
    for row, bounds in SERIAL.items():
        yield Target(f"{name}, serial or short, {row}", *bounds[column], any_work(row))


# The first that covers a case applies to it. A row for vaes-512 holds only where that tier runs.
# fmt: off
COMMON_TARGETS = [
    Target("GCM record, 16 to 1,500 bytes, vaes-512", 1.5, 2.2,
           lambda c: stream(c) and c.tier.name == "vaes-512" and c.work.mode == "gcm"
           and c.work.fresh == "iv" and 16 <= c.work.size <= 1500),
    Target("CTR and GCM below 256 bytes, SSE2 and portable", 0.35, 1.2,
           lambda c: short_without_clmul(c) and not c.tier.has_shuffles and c.work.size < 256),
    Target("CTR and GCM below 2 KiB, SSE2 and portable", 0.7, 1.2,
           lambda c: short_without_clmul(c) and not c.tier.has_shuffles),
    Target("CTR and GCM below 2 KiB, other tiers without CLMUL", 0.8, 1.2, short_without_clmul),
    Target("CTR and GCM, any other tier and size", 1.0, 2.0, stream),

    Target("ECB, and CBC and CFB decryption, against libgcrypt", 0.97, NO_GOAL,
           lambda c: against_libgcrypt(c) and (bulk(c, "ecb") or decrypts(c, "cbc", "cfb"))),
    Target("XTS, against libgcrypt", 1.1, NO_GOAL,
           lambda c: against_libgcrypt(c) and bulk(c, "xts")),
    Target("OCB, against libgcrypt", 0.97, NO_GOAL,
           lambda c: against_libgcrypt(c) and bulk(c, "ocb")),
    Target("GCM-SIV, against libgcrypt", 1.25, NO_GOAL,
           lambda c: against_libgcrypt(c) and bulk(c, "gcm-siv")),
    Target("Key wrap, on AES instructions", 4, NO_GOAL, lambda c: wraps(c) and c.tier.has_aes),
    Target("CFB encryption, on AES instructions", 1.3, NO_GOAL,
           lambda c: serial_aes(c) and c.work.mode == "cfb" and c.tier.has_aes),
    Target("Serial AES modes, on AES instructions", 0.98, NO_GOAL,
           lambda c: serial_aes(c) and c.tier.has_aes),
    Target("Any AES mode at any size, on AES instructions", 0.98, NO_GOAL,
           lambda c: pits(c) and c.work.cipher == "aes" and c.tier.has_aes
           and c.work.operation in ("encrypt", "decrypt", "cmac")),

    Target("Bitsliced ECB and CBC decryption", 1.0, 2.0,
           lambda c: pits(c) and (bulk(c, "ecb") or decrypts(c, "cbc"))),
    Target("Bitsliced CFB decryption, against our ECB", 0.9, NO_GOAL,
           lambda c: against_ourselves(c) and bulk(c, "cfb")),
    Target("Bitsliced XTS and OCB, against our ECB", 0.8, NO_GOAL,
           lambda c: against_ourselves(c) and bulk(c, "xts", "ocb")),
    Target("Bitsliced GCM-SIV, against our GCM", 0.75, NO_GOAL,
           lambda c: against_ourselves(c) and bulk(c, "gcm-siv")),
    Target("Key wrap, with SSSE3", 1.3, NO_GOAL, lambda c: wraps(c) and c.tier.has_shuffles),
    Target("Serial AES modes, with SSSE3", 0.9, NO_GOAL,
           lambda c: serial_aes(c) and c.tier.has_shuffles),
    Target("Serial AES modes, SSE2 and portable", 0.25, 0.4, serial_aes),

    Target("A kernel against the next one down its table", 0.98, NO_GOAL,
           lambda c: bool(c.ours.kernel)),
    Target("Bulk AES against the baseline", 0.95, NO_GOAL, lambda c: pits(c, theirs="baseline")),
    Target("RAND_bytes of 64 KiB, bitsliced-256", 2.0, 3.5,
           lambda c: pits(c) and does(c, "rand", "bitsliced-256") and c.work.size == 64 * KIB),
    Target("The engine against the provider, 16 KiB", 0.9, 1.0,
           lambda c: pits(c, "engine", "tranche") and c.work.sizes == (BULK,)),
    Target("Another compiler's build against this one", 0.9, 1.0,
           lambda c: pits(c, "other-build", "tranche")),

    Target("SHA-1 and SHA-256, 16 KiB", 0.98, 1.03, lambda c: sha(c, "sha-ni", BULK, "digest")),
    Target("SHA-1, SHA-256 and HMAC, 64 bytes", 1.1, 1.3,
           lambda c: sha(c, "sha-ni", 64, "digest", "hmac")),
    Target("SHA-1 and SHA-256, 16 KiB, no SHA instructions", 0.9, 1.1,
           lambda c: sha(c, "no-sha", BULK, "digest")),
    Target("PBKDF2, 100,000 iterations", 1.6, 1.9,
           lambda c: pits(c) and does(c, "pbkdf2", "sha-ni")),
    Target("PBKDF2, 100,000 iterations, against OpenSSL 3.0", 2.7, 3.3,
           lambda c: pits(c, theirs="system") and does(c, "pbkdf2", "sha-ni")),
    Target("SHA-256 of many 4 KiB messages", 2.5, 4.0,
           lambda c: pits(c, "library") and does(c, "batch") and c.work.size == 4 * KIB),
    Target("SHA-256 of many 4 KiB messages, no AVX-512", 1.4, 4.0,
           lambda c: pits(c, "library") and does(c, "batch", "vaes-256")
           and c.work.size == 4 * KIB),

    Target("A hybrid hash's latency against its parent's", 1.3, 1.4,
           lambda c: pits(c, "library", "library") and does(c, "chain")
           and c.work.algorithm in HYBRIDS),
    Target("Areion256-DM and Simpira256-DM, batch against chain", 14, 20,
           lambda c: pits(c, "library", "library") and does(c, "batch")
           and c.work.algorithm in HYBRIDS.values()),
    Target("The hybrids, batch against chain", 3.5, 5,
           lambda c: pits(c, "library", "library") and does(c, "batch")
           and c.work.algorithm in HYBRIDS),

    Target("Trivium, one stream, with VBMI2", 1.4, 2.0,
           lambda c: pits(c, theirs="textbook") and does(c, "encrypt") and c.work.size == BULK),
    Target("Trivium, one stream, without VBMI2", 1.0, 2.0,
           lambda c: pits(c, theirs="textbook") and c.work.size == BULK),
    Target("Trivium, 512 streams, sliced", 14, 20,
           lambda c: pits(c, "library", "textbook") and does(c, "sliced") and c.work.setup_apart),
    Target("Trivium, 512 streams, in byte order", 6, 10,
           lambda c: pits(c, "library", "textbook") and does(c, "streams") and c.work.setup_apart),

    Target("TLS 1.3 records of 16 KiB", 1.2, 1.5,
           lambda c: pits(c) and does(c, "tls-record") and c.work.size == BULK),
    Target("TLS handshakes", 0.98, 1.05, lambda c: pits(c) and does(c, "tls-handshake")),
    Target("Scaling to two threads", 0.98, 1.05,
           lambda c: c.work.threads == 2 and (c.ours.who, c.theirs.who) == ("tranche", "stock")),
]
# fmt: on


def should_match_stock(case: Case) -> bool:
    """Whether the targets ask for stock's speed. A CPU with no tiers is taken for a slow one."""
    stand_in = TIERS["bitsliced-ssse3"] if case.tier == NATIVE else case.tier
    target = target_of(replace(case, tier=stand_in), "Zen 5")
    return pits(case) and target is not None and target.must >= 1 - NOISE


@cache
def targets_for(cpu: str) -> list[Target]:
    if cpu not in WIDEST:
        return [Target("No slower than stock", 1.0, NO_GOAL, should_match_stock)]
    targets: list[Target] = []
    for tier, musts in BULK_MUSTS[cpu].items():
        for mode, must, goal in zip(("ctr", "gcm"), musts, BULK_GOALS[tier], strict=True):
            targets += bulk_targets(tier, mode, must, goal)
    targets += library_targets(WIDEST[cpu])
    for cipher in OTHER_CIPHERS:
        targets += other_cipher_targets(cipher, cpu)
    return targets + COMMON_TARGETS


@cache
def target_of(case: Case, cpu: str) -> Target | None:
    return next((target for target in targets_for(cpu) if target.covers(case)), None)
