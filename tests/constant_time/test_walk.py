"""With Tranche loaded, none of the default provider's ciphers branches or indexes by a secret."""

import platform
import re
from collections import Counter
from pathlib import Path

import pytest
from harness import BUILD, STOCK_SSE2, STOCK_SSSE3, TRANCHE, run

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="masks x86 features")

CPU = Path("/proc/cpuinfo").read_text()
EVERYWHERE = "CAMELLIA|ARIA|SM4|DES|WRAP"
# For each tier: OpenSSL's mask, Tranche's, and the ciphers for which OpenSSL then uses tables.
TIERS = {
    "aes-ni": ("~0:~0", ",", EVERYWHERE),
    "no-clmul": ("~0x200000000:~0x40000000000", "clmul", f"{EVERYWHERE}|GCM"),
    "ssse3": (STOCK_SSSE3, "aes,clmul,avx2", f"{EVERYWHERE}|GCM|XTS|SIV|CTR|CBC"),
    "sse2": (STOCK_SSE2, "aes,clmul,ssse3", f"{EVERYWHERE}|AES"),
}


def walk(mask, *launcher):
    """Who served each cipher, the names of those that leak, and what valgrind said."""
    valgrind = ["valgrind", "-q", "--error-limit=no", "--num-callers=6"]
    program = BUILD / "tests/constant_time/walk"
    done = run(*launcher, *valgrind, program, timeout=600, OPENSSL_ia32cap=mask)
    rows = [line.split() for line in done.stdout.splitlines()]
    assert len(rows) > 100
    leaks = {name for name, _, verdict in rows if verdict != "clean"}
    print(len(leaks), "of", len(rows), "leak;", dict(Counter(row[1] for row in rows)))
    return {name: provider for name, provider, _ in rows}, leaks, done.stderr


@pytest.mark.parametrize("tier", TIERS)
def test_none_with_tranche(tier):
    mask, disable, _ = TIERS[tier]
    served, leaks, log = walk(mask, TRANCHE, "run", f"--disable={disable}")
    assert leaks == set(), log[:5000]
    left_to_stock = {name for name in served if served[name] != "tranche"}
    assert left_to_stock == {name for name in served if re.search("ChaCha20|HMAC", name)}


@pytest.mark.parametrize("tier", TIERS)
def test_control_stock_is_caught(tier):
    mask, _, with_tables = TIERS[tier]
    if tier in ("aes-ni", "no-clmul") and not re.search(r"\baes\b", CPU):
        pytest.skip("this CPU lacks AES-NI")
    served, leaks, _ = walk(mask)
    assert set(served.values()) == {"default"}
    expected = {name for name in served if re.search(with_tables, name)}
    # OpenSSL's SIV tests its tag in line, where the verdict cannot be released.
    assert expected <= leaks <= expected | {name for name in served if name.endswith("SIV")}
