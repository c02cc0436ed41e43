"""The CPUs that are estimated, as each library sees them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cpu:
    name: str
    architecture: str
    model: str | None  # llvm-mca's. With none, instructions are counted instead.
    lacks: str  # What cpu_detect() would not report, in the words of TRANCHE_DISABLE.
    capabilities: str  # OPENSSL_ia32cap or OPENSSL_armcap.


def bits(*positions: int) -> int:
    return sum(1 << position for position in positions)


# CPUID's leaf 1. EDX: MMX, FXSR, SSE and SSE2; OpenSSL marks Intel's CPUs in a spare bit.
# ECX: PCLMULQDQ, SSSE3, SSE4.1, SSE4.2, MOVBE, AES, XSAVE, OSXSAVE and AVX.
AMD = bits(23, 24, 25, 26) | bits(1, 9, 19, 20, 22, 25, 26, 27, 28) << 32
INTEL = AMD | bits(30)
# Leaf 7. EBX: BMI1, AVX2, BMI2, and AVX-512 F, DQ, BW and VL. ECX: GFNI, VAES and VPCLMULQDQ.
AVX512 = bits(3, 5, 8, 16, 17, 30, 31)
VAES = AVX512 | bits(8, 9, 10) << 32
# From OpenSSL's arm_arch.h.
NEON, AES, PMULL = bits(0), bits(2), bits(5)
EOR3 = bits(11, 12, 16)  # SHA-3, and the loops that OpenSSL picks for Neoverse V1 and V2.


def x86(name: str, model: str, lacks: str, leaf_1: int, leaf_7: int) -> Cpu:
    return Cpu(name, "x86_64", model, lacks, f"{leaf_1:#x}:{leaf_7:#x}")


def arm(name: str, model: str | None, lacks: str, capabilities: int) -> Cpu:
    return Cpu(name, "aarch64", model, lacks, str(capabilities))


CPUS = [
    x86("Skylake", "skylake-avx512", "avx512,vaes,vclmul,gfni", INTEL, AVX512),
    x86("Ice Lake", "icelake-server", "", INTEL, VAES),
    x86("Sapphire Rapids", "sapphirerapids", "", INTEL, VAES),
    x86("Zen 5", "znver5", "", AMD, VAES),
    x86("Zen 3", "znver3", "avx512,gfni", AMD, VAES & ~bits(16, 17, 30, 31, 40)),
    arm("Cortex-A72, no crypto", "cortex-a72", "aes,clmul", NEON),
    arm("Armv8 crypto", None, "", NEON | AES | PMULL),
    arm("Armv8 crypto, EOR3", None, "", NEON | AES | PMULL | EOR3),
]
