"""What `tranche speed` reports. How fast anything is, is no concern of a test."""

import json

import pytest
from harness import BUILD, MODULE, TRANCHE, report, run
from hosts import extend


def speed(*words, **env):
    return json.loads(run(TRANCHE, "speed", "--json", *words, **env).stdout)


def test_the_common_work_fits_a_screen_and_owns_up_to_losses():
    lines = run(TRANCHE, "speed", "--disable=simd").stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert {"AES-128-GCM", "AES-256-CBC", "SHA256"} <= {line.split()[0] for line in lines[3:-2]}
    for words in map(str.split, lines[3:-2]):
        ratios = [float(word[:-1]) for word in words if word.endswith("x")]
        assert [ratio < 0.975 for ratio in ratios] in ([], [words[-1] == "slower"])


def test_every_algorithm_can_be_timed():
    status = report(TRANCHE, "run", "--algorithms=all")
    results = speed("all")["results"]
    assert {each["name"] for each in results} == {each["name"] for each in status["algorithms"]}
    on_stock, usual = report(), report(TRANCHE, "run")
    for each in results:
        name, stock, ours = each["name"], each["stock_ns"], each["tranche_ns"]
        assert (stock is not None) == (on_stock[name]["served_by"] == "default")
        assert (ours is not None) == (usual[name]["served_by"] == "tranche")
        assert each["stock_uses_tables"] == on_stock[name]["tables"]
        expected = pytest.approx(stock / ours, rel=0.01, abs=0.001) if stock and ours else None
        assert each["ratio"] == expected


def test_the_hosts_settings_apply_to_tranche_alone():
    found = speed("--algorithms", "Aes-128-Ctr", OPENSSL_CONF=extend("", "--disable=aes"))
    assert found["module"] == str(MODULE)
    assert " aes=bitsliced" in f" {found['kernels']}"
    assert {each["name"] for each in found["results"]} == {"AES-128-CTR"}


@pytest.mark.parametrize(
    ("words", "status", "mention"),
    [
        (["aes-128-gcm", "rot13"], 2, "rot13"),
        (["--algorithms", " ,"], 2, "Name ciphers"),
        (["--module", BUILD / "tests/cli/other_cpu.so"], 1, "cannot load"),
    ],
)
def test_refusals(words, status, mention):
    done = run(TRANCHE, "speed", *words, status=status)
    assert mention in done.stderr
    assert not done.stdout
