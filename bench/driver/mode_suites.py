"""The cases that come from the catalogue of ciphers and from the kernels' tables."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

from .cases import BULK, DIRECTIONS, KIB, Case, Side, Work, usual, versus, work
from .machine import Machine
from .tiers import NATIVE, TIERS, Tier

SOFTWARE = TIERS["bitsliced-256"]
# Besides the least size, one is drawn between each two of these.
AES_SIZE_STEPS = (17, 64, 256, KIB, 4 * KIB, 64 * KIB)
OTHER_SIZE_STEPS = (17, 128, 512, KIB, 2 * KIB, 8 * KIB)
KERNEL_SIZES = (16, 64, 208, 576, 1504, 4 * KIB, BULK)
KEY_SETUP_BLOCKS = 4


def variants(machine: Machine) -> dict[tuple[str, str], list[str]]:
    """The names of each cipher in each mode. The first, such as AES-128's, stands for the rest."""
    names: dict[tuple[str, str], list[str]] = {}
    for name in machine.ciphers:
        names.setdefault((usual(name).cipher, usual(name).mode), []).append(name)
    return names


def tiers_for(machine: Machine, mode: str) -> list[Tier]:
    """Hiding CLMUL alone changes nothing for a mode that has no GHASH."""
    return [tier for tier in machine.tiers if "gcm" in mode or "no-clmul" not in tier.name]


def in_bulk(machine: Machine, mode: str, names: list[str]) -> Iterator[Case]:
    for name, direction in product(names, DIRECTIONS):
        job = usual(name, direction)
        for tier in tiers_for(machine, mode) if name == names[0] else (machine.widest, SOFTWARE):
            yield versus(tier, job)
            judged = job.cipher == "aes" and job.is_parallel and tier.has_aes
            if "libgcrypt" in machine.ciphers[name] and (tier == machine.widest or judged):
                yield versus(tier, job, "libgcrypt")


def at_size(job: Work, size: int) -> Work:
    """The work at the nearest size that its mode takes, with fewer bytes where each costs more."""
    if job.mode in ("ecb", "cbc"):
        size -= size % job.block_bytes
    elif job.mode in ("cfb1", "cfb8"):
        size = max(size * job.size // BULK, 1)
    elif "wrap" in job.mode:
        size = 16 + size // 64 if "pad" in job.mode else 16 + size // 512 * 8
    return replace(job, sizes=(size,))


def drawn_sizes(draw: random.Random, steps: tuple[int, ...]) -> list[int]:
    return [16, *(draw.randrange(low, high) for low, high in pairwise(steps))]


def own_yardstick(job: Work) -> Work | None:
    """With no AES instructions, a mode is held to our own speed at the work that it adds to."""
    if job.mode == "gcm-siv":
        return usual(job.algorithm.removesuffix("-siv"), job.operation)
    ecb = job.algorithm.replace(job.mode, "ecb")
    if job.mode in ("xts", "ocb"):
        return usual(ecb, job.operation)
    return usual(ecb) if (job.mode, job.operation) == ("cfb", "decrypt") else None


def aes_modes(machine: Machine, seed: int) -> Iterator[Case]:
    for (cipher, mode), names in variants(machine).items():
        if cipher != "aes" or mode in ("ctr", "gcm"):
            continue
        yield from in_bulk(machine, mode, names)
        for tier, direction in product(tiers_for(machine, mode), DIRECTIONS):
            job, draw = usual(names[0], direction), random.Random(f"{seed} {mode} {tier.name}")
            if tier.has_aes:
                for size in drawn_sizes(draw, AES_SIZE_STEPS):
                    yield versus(tier, at_size(usual(draw.choice(names), direction), size))
            elif yardstick := own_yardstick(job):
                yield Case(tier, Side("tranche", job), Side("tranche", yardstick))
    for tier in tiers_for(machine, "cmac"):
        for size in (16, 576, BULK) if tier.has_aes else (BULK,):
            yield versus(tier, work("aes-128-cbc", size, "cmac"))


def key_setups(tier: Tier, cbc: str) -> Iterator[Case]:
    blocks = work(cbc, KEY_SETUP_BLOCKS * usual(cbc).block_bytes)
    for direction in DIRECTIONS:
        setup = work(cbc, blocks.size, f"set-{direction}-key", "key")
        yield versus(tier, setup)
        yield Case(tier, Side("tranche", setup), Side("tranche", blocks))


def other_ciphers(machine: Machine, seed: int) -> Iterator[Case]:
    for (cipher, mode), names in variants(machine).items():
        if cipher == "aes":
            continue
        yield from in_bulk(machine, mode, names)
        for tier in tiers_for(machine, mode):
            draw = random.Random(f"{seed} {cipher} {mode} {tier.name}")
            job = usual(names[0], draw.choice(DIRECTIONS) if mode == "ecb" else "decrypt")
            sizes = drawn_sizes(draw, OTHER_SIZE_STEPS)
            if job.is_parallel and mode not in ("gcm", "xts"):
                sizes.append(KIB if cipher == "des" else 512)  # From here it must beat stock.
            else:
                job, sizes = usual(names[0], draw.choice(DIRECTIONS)), [draw.choice(sizes[:3])]
            yield from (versus(tier, at_size(job, size)) for size in sizes)
            if mode == "cbc":
                yield from key_setups(tier, names[0])


def kernel_jobs(machine: Machine, family: str) -> list[Work]:
    names = {mode: n[0] for (cipher, mode), n in variants(machine).items() if cipher == family}
    if names:
        sizes = [work(names.get("ctr", names["ecb"]), size) for size in KERNEL_SIZES]
        return [*sizes, work(names["cbc"], KIB), work(names["cbc"], BULK, "decrypt")]
    if family == "shorthash":
        return [work("areion256-dm", 32)]
    algorithm = "aes-128-gcm" if family in ("gcm", "ghash") else family
    return [work(algorithm, size, "authenticate" * (family == "ghash")) for size in KERNEL_SIZES]


def kernels(machine: Machine) -> Iterator[Case]:
    for family, choices in machine.kernels.items():
        for choice, job in product(choices, kernel_jobs(machine, family)):
            sides = (Side("tranche", job, f"{family}={name}") for name in choice.split(">"))
            yield Case(NATIVE, *sides)
