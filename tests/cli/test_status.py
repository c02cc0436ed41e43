"""`tranche status` tells the truth, and names each way in which Tranche can fail to be used."""

import json
import os
import platform
import re
import subprocess
from pathlib import Path

import pytest
from harness import (
    BUILD,
    CONFIGS,
    MODULE,
    OPENSSL,
    STOCK_SSE2,
    STOCK_SSSE3,
    TRANCHE,
    report,
    run,
    write,
)

ENGINE = BUILD / "provider/engine/tranche-engine.so"
GOOD = f"""
openssl_conf = init
[init]
providers = providers
alg_section = algorithms
[algorithms]
default_properties = ?provider=tranche
[providers]
default = stock
tranche = ours
[stock]
activate = 1
[ours]
module = {MODULE}
activate=1
"""

needs_engine = pytest.mark.skipif(not ENGINE.exists(), reason="this OpenSSL has no engines")


def status_of(config: str, **env: object):
    return report(OPENSSL_CONF=write("test.cnf", config), **env)


def altered(original: Path, old: bytes, new: bytes) -> Path:
    """A copy of a module with some of its bytes changed."""
    assert old in original.read_bytes()
    copy = Path(original.name).absolute()
    copy.write_bytes(original.read_bytes().replace(old, new))
    return copy


def test_kernels_are_those_that_openssl_lists():
    found = status_of(GOOD)
    listed = run(OPENSSL, "list", "-providers", "-verbose", OPENSSL_CONF="test.cnf").stdout.split()
    assert (found["ok"], found["problem"], found["module"]) == (True, None, str(MODULE))
    assert f"aes={found['AES-256-CTR']['kernel']}" in listed
    assert f"sha256={found['SHA224']['kernel']}" in listed
    assert all(service["error"] is None for service in found["algorithms"])
    assert all(each["kernel"] for each in found["algorithms"] if each["served_by"] == "tranche")
    assert run(TRANCHE, "status", OPENSSL_CONF="test.cnf").stdout.endswith("serves AES-GCM.\n")


@pytest.mark.parametrize(
    ("problem", "config", "mention"),
    [
        ("config-unreadable", "[unclosed\n", "line 1"),
        ("config-rejected", GOOD.replace("[init]", "[init]\ntypo = x"), "typo"),
        ("not-configured", "", "tranche run"),
        ("not-configured", GOOD.replace("openssl_conf", "nodejs_conf"), "tranche run"),
        ("module-not-found", GOOD + "module = /no/tranche.so", "/no/tranche.so"),
        ("module-not-found", GOOD + "module = typo.so", "modules/typo.so"),
        ("module-not-loadable", GOOD + "module = /dev/null", "/dev/null"),
        ("not-activated", GOOD.replace("activate=1", ""), "`activate = 1` in [ours]"),
        ("not-offered", GOOD + "algorithms = sha", "`algorithms`"),
        ("config-rejected", GOOD + "algorithms = default", "write `default,`"),
        ("not-preferred", GOOD.replace("alg_section = algorithms", ""), "?tranche.preferred=yes"),
        ("no-default-provider", GOOD.replace("default = stock", ""), "`default`"),
        ("only-tranche", GOOD.replace("?provider", "provider"), "question mark"),
        ("no-random", GOOD + "[init]\nrandom = r\n[r]\nrandom = TYPO", "`random`"),
    ],
    ids=lambda value: value if value.islower() and "\n" not in value else "",
)
def test_each_failure_is_named(problem, config, mention):
    assert status_of(config)["problem"] == problem
    text = run(TRANCHE, "status", OPENSSL_CONF="test.cnf", status=1).stdout
    assert mention in text.partition(f"FAILED ({problem})")[2]


def test_a_config_that_includes_itself():
    """As `tranche config | tee "$OPENSSL_CONF"` leaves it, with the host's policy gone."""
    config = write("test.cnf", f".include test.cnf\n[default]{GOOD}")
    found = report("sh", "-c", 'ulimit -n 64; exec "$@"', "sh", OPENSSL_CONF=config)
    assert found["problem"] == "config-unreadable"
    assert "includes itself" in found["cause"]


def test_a_missing_include_gets_a_warning():
    assert "skips" not in run(TRANCHE, "status", OPENSSL_CONF=write("test.cnf", GOOD)).stderr
    config = write("test.cnf", f".include policy.cnf{GOOD}")
    for words in ("status", "config", "run true"):
        assert run(TRANCHE, *words.split(), OPENSSL_CONF=config).stderr.count("policy.cnf") == 1
    assert report(OPENSSL_CONF=config)["warnings"][0]["id"] == "include-skipped"


def test_a_kernel_that_fails_its_self_test():
    first_round_constant = (0x428A2F98).to_bytes(4, "little")
    found = status_of(f"{GOOD}module = {altered(MODULE, first_round_constant, bytes(4))}")
    assert found["problem"] == "self-test-failed"
    assert "sha256/" in found["cause"]
    assert found["SHA256"]["error"]


def with_engine(path: Path) -> str:
    engine = f"[engine]\ndynamic_path = {path}\ndefault_algorithms = CIPHERS\ninit = 1\n"
    return f"{GOOD}[init]\nengines = engines\n[engines]\nany = engine\n{engine}"


@needs_engine
def test_another_engine_in_the_way():
    found = status_of(with_engine(altered(ENGINE, b"tranche\0", b"another\0")))
    assert found["problem"] == "engine-in-the-way"
    assert found["AES-128-GCM"]["served_by"] == "engine another"


@needs_engine
def test_our_own_engine():
    found = status_of(with_engine(ENGINE), TRANCHE_DISABLE="aes")
    assert found["ok"]
    assert found["AES-128-GCM"]["kernel"].startswith("bitsliced")

    shipped = report(OPENSSL_CONF=CONFIGS / "tranche-engine.cnf")
    assert shipped["SHA256"]["served_by"] == "engine tranche"
    assert shipped["AES-128-GCM"]["served_by"] == "default"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="masks x86 features")
@pytest.mark.parametrize(
    ("mask", "modes", "verdict"),
    [
        ("0x200020206000000", "", "already constant-time"),
        ("0x200020006000000", "GCM", "GHASH indexes tables"),
        (STOCK_SSSE3, "GCM CTR CBC", "AES indexes tables"),
        (STOCK_SSE2, "GCM CTR CBC ECB", "AES indexes tables"),
    ],
)
def test_stocks_tables(mask, modes, verdict):
    if mask[0] != "~" and not {"aes", "pclmulqdq"} <= set(
        Path("/proc/cpuinfo").read_text().split()
    ):
        pytest.skip("needs AES-NI and PCLMULQDQ")
    found = status_of("", OPENSSL_ia32cap=mask)
    usual = ["GCM", "CTR", "CBC", "ECB"]
    assert [mode for mode in usual if found[f"AES-192-{mode}"]["tables"]] == modes.split()
    assert found["random"]["tables"] == ("CTR" in modes)
    assert verdict in run(TRANCHE, "status", OPENSSL_ia32cap=mask, status=1).stdout


@pytest.mark.parametrize("launcher", [(), (TRANCHE, "run", "--")], ids=["stock", "tranche"])
def test_the_text_opens_with_a_verdict_and_fits_a_screen(launcher):
    found = report(*launcher)
    counts = found["table_ciphers"]
    lines = run(*launcher, TRANCHE, "status", status=None).stdout.splitlines()
    assert f" {counts['on_stock']} of OpenSSL's ciphers " in lines[0]
    assert f", {counts['with_tranche']} " in lines[1]
    assert counts["now"] == sum(each["tables"] for each in found["algorithms"])
    assert counts["now"] == counts["with_tranche" if launcher else "on_stock"]
    assert counts["with_tranche"] < counts["on_stock"]
    assert len(lines) <= 25

    served = [each["name"] for each in found["algorithms"] if each["served_by"]]
    groups = lines[lines.index("", 4) + 2 : lines.index("", 8) - 1]
    servers = re.findall(r" (\d+) (?:tranche|default)", "".join(groups))
    assert sum(map(int, servers)) == len(served)
    rows = run(*launcher, TRANCHE, "status", "--all", status=None).stdout.splitlines()
    assert [row.split()[0] for row in rows[9 : 9 + len(served)]] == served


def test_every_algorithm_of_the_provider_is_reported():
    found = status_of(GOOD)
    command = [OPENSSL, "list", "-cipher-algorithms", "-digest-algorithms"]
    text = run(*command, "-verbose", OPENSSL_CONF="test.cnf").stdout
    listed = text.count("@ tranche") - text.count("borrowed from")
    assert sum(each["served_by"] == "tranche" for each in found["algorithms"]) == listed


def test_the_verdict_counts_what_a_narrow_list_leaves():
    config = write("test.cnf", GOOD + "algorithms = gcm")
    masks = {"OPENSSL_ia32cap": STOCK_SSE2, "OPENSSL_armcap": 0}
    left = report(OPENSSL_CONF=config, **masks)["table_ciphers"]["now"]
    assert f"leaves {left}." in run(TRANCHE, "status", OPENSSL_CONF=config, **masks).stdout


S390X = "OPENSSL_s390xcap=stfle:0x0:0x0:kimd:0xf000000000000000:{}:klmd:0x0:0x0:km:{}:0x0"


@pytest.mark.parametrize(
    ("settings", "ctr_tables", "gcm_tables"),
    [
        ("", True, True),
        ("OPENSSL_riscvcap=", True, True),
        ("OPENSSL_riscvcap=ZBA_ZBB env:rv64gc_ZKND_ZKNE_ZBC", True, True),
        ("OPENSSL_riscvcap=ZBKB_ZBKC_ZKND_ZKNE", False, True),
        ("OPENSSL_riscvcap=RV64GC_ZBC_ZKND_ZKNE vlen:0", False, False),
        ("OPENSSL_riscvcap=V_ZVKB_ZVKG_ZVKNED", False, False),
        ("OPENSSL_ppccap=0x3", True, True),
        ("OPENSSL_ppccap=0x2f", False, False),
        (S390X.format("0x0", "0xf000000000000000"), True, True),
        (S390X.format("0x4000000000000000", "0xf070383800002828"), False, False),
    ],
)
def test_stock_is_constant_time_only_on_openssls_own_word(settings, ctr_tables, gcm_tables):
    """An OpenSSL with no code for a CPU's instructions reports no settings at all."""
    other = {
        "LD_PRELOAD": BUILD / "tests/cli/other_cpu.so",
        "CPU_SETTINGS": settings,
        "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0",
    }
    found = status_of("", **other)
    assert (found["AES-128-CTR"]["tables"], found["stock_uses_tables"]) == (ctr_tables, gcm_tables)
    assert ("does not say" in run(TRANCHE, "status", status=1, **other).stdout) == (not settings)


@pytest.mark.parametrize(
    "bad", [b"\xff", b"\xe2\x82", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf5\x80\x80\x80"]
)
def test_json_is_always_utf8(bad):
    config = write(os.fsdecode("é€😀".encode() + bad + b".cnf"), GOOD)
    env = os.environ | {"OPENSSL_CONF": str(config)}
    output = subprocess.run([TRANCHE, "status", "--json"], env=env, capture_output=True).stdout
    assert re.search("/é€😀\ufffd+.cnf$", json.loads(output.decode())["config"])


def test_json_quotes_any_path():
    config = write('a "b"\\\t.cnf', GOOD)
    assert report(OPENSSL_CONF=config)["config"] == str(config)
