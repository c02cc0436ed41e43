"""What is compared with what, and what comes of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor
from statistics import median, quantiles

from .tiers import Tier

KIB = 1024
MIB = 1024 * KIB
BULK = 16 * KIB
INTERNET_MIX = (40,) * 7 + (576,) * 4 + (1500,)
DIRECTIONS = ("encrypt", "decrypt")
CIPHER_NAME = re.compile(r"(aes|aria|camellia|sm4|des)(?:-\d+|-ede3?|3)?-(.+)")
# CFB1 and CFB8 get as many bits or bytes as the other modes get blocks.
USUAL_SIZES = {"xts": 4 * KIB, "cfb1": BULK // 128, "cfb8": BULK // 16}
WRAPPED_KEY_BYTES = 32


@dataclass(frozen=True)
class Work:
    """One step of the timer: a `struct task`, less who does it."""

    algorithm: str
    operation: str
    sizes: tuple[int, ...]
    fresh: str = "nothing"
    count: int = 1
    offset: int = 0
    threads: int = 1

    @property
    def cipher(self) -> str:
        """aes, aria, camellia, des or sm4, which is its family of kernels; otherwise empty."""
        parts = CIPHER_NAME.fullmatch(self.algorithm)
        return parts[1] if parts else ""

    @property
    def mode(self) -> str:
        """Such as ctr or cbc-cts, for a block cipher used directly; otherwise empty."""
        parts = CIPHER_NAME.fullmatch(self.algorithm)
        return parts[2] if parts and self.operation in DIRECTIONS else ""

    @property
    def block_bytes(self) -> int:
        return 8 if self.cipher == "des" else 16

    @property
    def is_parallel(self) -> bool:
        """Whether its blocks can go through the cipher side by side."""
        chained = self.mode in ("cbc", "cfb") and self.operation == "decrypt"
        return chained or self.mode in ("ecb", "ctr", "gcm", "xts", "ocb", "gcm-siv")

    @property
    def needs_fresh(self) -> str:
        """What its mode must be given anew before it takes another message, if anything."""
        if self.mode == "siv":
            return "key"
        whole = self.mode in ("gcm", "ccm", "ocb", "gcm-siv", "xts", "cbc-cts")
        return "iv" if whole or "wrap" in self.mode else ""

    @property
    def is_usual(self) -> bool:
        return bool(self.mode) and self == usual(self.algorithm, self.operation)

    @property
    def size(self) -> int:
        return max(self.sizes)

    @property
    def bytes(self) -> int:
        return sum(self.sizes) * self.count

    @property
    def setup_apart(self) -> bool:
        """A batch of Trivium streams always starts afresh, so that has to be subtracted."""
        return self.operation in ("sliced", "streams") and self.fresh == "nothing"

    def __str__(self) -> str:
        size = "mix" if self.sizes == INTERNET_MIX else str(self.size)
        notes = {
            f"x{self.count}": self.count > 1,
            "new key": self.fresh == "key",
            "new IV": self.fresh == "iv" and not self.needs_fresh,
            f"at +{self.offset}": self.offset > 0,
            f"{self.threads} threads": self.threads > 1,
        }
        shown = [note for note, applies in notes.items() if applies]
        return " ".join([self.algorithm, self.operation, size, *shown])


def work(
    algorithm: str,
    size: int | tuple[int, ...],
    operation: str = "",
    fresh: str = "nothing",
    count: int = 1,
    offset: int = 0,
    threads: int = 1,
) -> Work:
    """By default a digest hashes, a stream goes on, and an AEAD seals a record under a new IV."""
    is_cipher = algorithm == "trivium" or CIPHER_NAME.fullmatch(algorithm)
    operation = operation or ("encrypt" if is_cipher else "digest")
    sizes = size if isinstance(size, tuple) else (size,)
    made = Work(algorithm, operation, sizes, fresh, count, offset, threads)
    return made if fresh == "key" else replace(made, fresh=made.needs_fresh or fresh)


def usual(algorithm: str, direction: str = "encrypt") -> Work:
    """The work that stands for a cipher's speed: 16 KiB, a disk sector, or one key to wrap."""
    job = work(algorithm, BULK, direction)
    if "wrap" in job.mode:
        fresh = "key" if job.cipher == "aes" else "nothing"
        return work(algorithm, WRAPPED_KEY_BYTES, direction, fresh)
    return replace(job, sizes=(USUAL_SIZES.get(job.mode, BULK),))


@dataclass(frozen=True)
class Side:
    who: str
    work: Work
    kernel: str = ""  # Such as "aes=aesni-avx2", to run in place of the tier's.


@dataclass(frozen=True)
class Case:
    tier: Tier
    ours: Side
    theirs: Side

    @property
    def work(self) -> Work:
        return self.ours.work

    @property
    def subject(self) -> str:
        who = self.ours.kernel or self.ours.who
        return f"{self.work}" + ("" if who == "tranche" else f" ({who})")

    @property
    def rival(self) -> str:
        theirs = self.theirs.work
        if theirs == self.work:
            return self.theirs.kernel or self.theirs.who
        if self.theirs.who == self.ours.who:
            return theirs.operation if theirs.algorithm == self.work.algorithm else theirs.algorithm
        return self.theirs.who

    def __str__(self) -> str:
        return f"{self.tier.name} {self.subject} / {self.rival}"


def versus(tier: Tier, job: Work, peer: str = "stock", ours: str = "tranche") -> Case:
    return Case(tier, Side(ours, job), Side(peer, job))


@dataclass(frozen=True)
class Speed:
    ns: float  # The median, for one step.
    megabytes_per_second: float
    cycles_per_byte: float
    served_by: str


@dataclass(frozen=True)
class Result:
    case: Case
    ours: Speed
    theirs: Speed
    ratio: float  # How many times faster ours is: the median over the processes.
    quartiles: tuple[float, float]
    ghz: float
    processes: int = 1  # That had the core to themselves. If none did, the others count.
    crowded: int = 0  # The others.
    suite: str = ""

    @property
    def shown(self) -> str:
        """The ratio, rounded down so that a miss never reads as its must."""
        return f"{floor(100 * self.ratio) / 100:.2f}"


def summarise(
    case: Case, samples: Sequence[Sequence[float]], ghz: float, served_by: Sequence[str]
) -> Result:
    """`samples` has our times and then theirs, in nanoseconds a step, one for each process."""
    scale = case.ours.work.bytes / case.theirs.work.bytes
    ratios = [scale * theirs / ours for ours, theirs in zip(*samples, strict=True)]
    low, ratio, high = quantiles(ratios, method="inclusive") if ratios[1:] else ratios * 3

    def speed(i: int, side: Side) -> Speed:
        ns, size = median(samples[i]), side.work.bytes
        return Speed(ns, 1e3 * size / ns, ns * ghz / size, served_by[i])

    speeds = speed(0, case.ours), speed(1, case.theirs)
    return Result(case, *speeds, ratio, (low, high), ghz)


class BenchError(Exception):
    """A measurement could not be made, or cannot be believed."""
