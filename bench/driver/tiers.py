"""Classes of CPU, each imitated by hiding the same features from Tranche and from OpenSSL."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path


@cache
def cpu_info(field: str) -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        name, _, value = line.partition(":")
        if name.strip() == field:
            return value.strip()
    return ""


@dataclass(frozen=True)
class Tier:
    name: str
    disable: str  # TRANCHE_DISABLE
    mask: str  # OPENSSL_ia32cap
    needs: str  # Flags in /proc/cpuinfo.
    kernels: str  # What must run, as family=pattern.

    @property
    def runs_here(self) -> bool:
        return set(self.needs.split()) <= set(cpu_info("flags").split())

    @property
    def environment(self) -> dict[str, str]:
        settings = {"TRANCHE_DISABLE": self.disable, "OPENSSL_ia32cap": self.mask}
        return {name: value for name, value in settings.items() if value}

    @property
    def has_aes(self) -> bool:
        return not self.hides("aes", "simd")

    @property
    def has_shuffles(self) -> bool:
        return not self.hides("ssse3", "simd")

    def hides(self, *features: str) -> bool:
        return not set(features).isdisjoint(self.disable.split(","))


def others(sbox: str, des: str) -> str:
    """Camellia, ARIA and SM4 share their kernels' names."""
    return f" camellia={sbox} aria={sbox} sm4={sbox} des=bitsliced-{des}"


# fmt: off
AES_TIERS = [
    Tier("vaes-512", "", "",
         "vaes vpclmulqdq avx512_vbmi2 gfni sha_ni",
         "aes=vaes-avx512 gcm=vaes-avx512 shorthash=aesni+sha-ni shorthash-batch=vaes-avx512"
         " sha256-batch=avx512* trivium=vbmi2 trivium-sliced=bitsliced-avx512"
         + others("gfni-avx512", "avx512")),
    Tier("vaes-256", "avx512,gfni", "~0:~0x100d0230000",
         "vaes vpclmulqdq avx2 sha_ni",
         "aes=vaes-avx2 gcm=vaes-avx2 sha256-batch=sha-ni trivium=scalar"
         " trivium-sliced=bitsliced-avx2" + others("vaes-avx2", "avx2")),
    Tier("aesni", "avx512,gfni,vaes,vclmul", "~0:~0x700d0230000",
         "aes pclmulqdq avx2", "aes=aesni-avx2 gcm=aesni-avx2" + others("aesni-avx2", "avx2")),
    Tier("aesni-sse", "avx2,gfni", "~0x1000000000000000:~0x700d0230020",
         "aes pclmulqdq ssse3", "aes=aesni-ssse3 gcm=aesni-ssse3" + others("aesni-ssse3", "ssse3")),
    Tier("no-clmul-avx2", "clmul,vaes,avx512,gfni", "~0x200000000:~0x700d0230000",
         "aes avx2", "aes=aesni-avx2 ghash=shuffle-avx2" + others("aesni-avx2", "avx2")),
    Tier("no-clmul-sse", "clmul,avx2,gfni", "~0x1000000200000000:~0x700d0230020",
         "aes ssse3", "aes=aesni-ssse3 ghash=shuffle-ssse3" + others("aesni-ssse3", "ssse3")),
    Tier("bitsliced-512", "aes,clmul", "~0x200000200000000:~0x70000000000",
         "avx512vl",
         "aes=bitsliced-avx512 ghash=shuffle-avx512" + others("shuffle-avx512", "avx512")),
    Tier("bitsliced-256", "aes,clmul,avx512", "~0x200000200000000:~0x700d0230000",
         "avx2", "aes=bitsliced-avx2 ghash=shuffle-avx2" + others("shuffle-avx2", "avx2")),
    Tier("bitsliced-ssse3", "aes,clmul,avx2", "~0x1200000200000000:~0x700f0230020",
         "ssse3",
         "aes=bitsliced-ssse3 ghash=shuffle-ssse3" + others("bitsliced-ssse3", "ssse3")),
    Tier("bitsliced-sse2", "aes,clmul,ssse3", "~0x1200020200000000:~0x700f0230020",
         "sse2", "aes=bitsliced-sse2 ghash=multiply-sse2" + others("bitsliced-sse2", "sse2")),
    Tier("portable", "simd", "~0x1200020200000000:~0x700f0230020",
         "sse2",
         "aes=bitsliced-64 ghash=multiply-64 trivium=scalar" + others("bitsliced-64", "64")),
]
SHA_TIERS = [
    Tier("sha-ni", "", "", "sha_ni", "sha1=sha-ni sha256=sha-ni"),
    Tier("no-sha", "sha", "~0:~0x20000000", "avx2", "sha1=avx2 sha256=avx2"),
]
# fmt: on
NATIVE = Tier("native", "", "", "", "")
TIERS = {tier.name: tier for tier in [*AES_TIERS, *SHA_TIERS, NATIVE]}
