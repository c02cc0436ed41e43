"""What there is to time on this machine, as the timer reports it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .build import output_of
from .tiers import AES_TIERS, NATIVE, Tier, cpu_info


@dataclass(frozen=True)
class Machine:
    widest: Tier
    contenders: list[str]
    ciphers: dict[str, list[str]]  # The catalogue's standard ones, with the peers that have each.
    kernels: dict[str, list[str]]  # Of each family, "better>worse" for each choice of dispatch's.

    @property
    def tiers(self) -> list[Tier]:
        return AES_TIERS if self.widest in AES_TIERS else [self.widest]


@cache
def survey(timer: Path, library_path: str = "") -> Machine:
    said = output_of(timer, "inventory", env={"LD_LIBRARY_PATH": library_path})
    lines = [line.lower().split() for line in said.splitlines()]

    def listed(wanted: str) -> dict[str, list[str]]:
        return {name: rest for kind, name, *rest in lines if kind == wanted}

    widest = next((tier for tier in AES_TIERS if tier.runs_here), NATIVE)
    return Machine(widest, list(listed("contender")), listed("cipher"), listed("family"))


def core_name() -> str:
    """The design of this CPU's cores, if there are targets for it; otherwise empty."""
    if cpu_info("vendor_id") != "AuthenticAMD":
        return ""
    family, flags = cpu_info("cpu family"), cpu_info("flags").split()
    if family == "26" and "avx512vl" in flags:
        return "Zen 5"
    # Zen 4 shares the family, and has the models 0x10 to 0x1f and those from 0x60.
    if family == "25" and "vaes" in flags and int(cpu_info("model")) // 16 in (0, 2, 3, 4, 5):
        return "Zen 3"
    return ""
