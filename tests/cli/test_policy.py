"""A host's policy stays in force as the host changes. Where it cannot, `tranche` says so."""

from pathlib import Path

import pytest
from harness import CONFIGS, OPENSSL, TRANCHE, report, run, write
from hosts import POLICY, RELEASED, allowed_ciphers, extend, ready_made, usual, who_serves

STRICT = usual("ssl_conf = site_ssl")


def assert_policy_holds(config: Path) -> None:
    assert allowed_ciphers(OPENSSL_CONF=config) == allowed_ciphers(OPENSSL_CONF="host.cnf")
    assert "TLS_AES_128_GCM_SHA256" not in allowed_ciphers(OPENSSL_CONF=config)


@pytest.mark.parametrize("host", [STRICT, POLICY], ids=["usual names", "other names"])
def test_a_ready_made_config_yields_to_a_stricter_system(host):
    assert_policy_holds(ready_made(host))


@pytest.mark.parametrize("before", ["", "openssl_conf = old\n[old]\n"], ids=["none", "renamed"])
@pytest.mark.parametrize("after", [STRICT, POLICY], ids=["usual names", "other names"])
def test_a_host_that_gains_an_init_section(before, after):
    config = extend(before)
    write("host.cnf", after)
    assert_policy_holds(config)
    merged = (before, after) == ("", STRICT)
    assert report(OPENSSL_CONF=config)["problem"] == (None if merged else "not-configured")


@pytest.mark.parametrize("make", [extend, ready_made])
def test_a_key_outside_any_section_stays_unused(make):
    assert report(OPENSSL_CONF=make(f"providers = nowhere\nalgorithms = rsa\n{STRICT}"))["ok"]


@pytest.mark.parametrize("host", [STRICT, POLICY], ids=["usual names", "other names"])
def test_a_ready_made_config_can_be_extended(host):
    config = extend(ready_made(host), "--disable=aes")
    assert_policy_holds(config)
    found = report(OPENSSL_CONF=config)
    assert (found["ok"], found["warnings"]) == (True, [])


def test_an_unused_init_section_stays_unused():
    config = extend(STRICT.replace("openssl_conf", "# openssl_conf"))
    assert allowed_ciphers(OPENSSL_CONF=config) == allowed_ciphers(OPENSSL_CONF="host.cnf")
    assert report(OPENSSL_CONF=config)["ok"]


@pytest.mark.parametrize(
    "before", [POLICY, "openssl_conf = site\n[site]\n"], ids=["had", "had none"]
)
def test_a_host_that_changes_its_providers_and_properties(before):
    config = extend(before)
    write(
        "host.cnf", POLICY.replace("?flavour=mild", "provider=default").replace("base =", "null =")
    )
    assert who_serves(config) == "default"
    assert "Null Provider" in run(OPENSSL, "list", "-providers", OPENSSL_CONF=config).stdout

    write("host.cnf", POLICY.replace("?flavour=mild", "fips=yes"))
    assert who_serves(config) == "none"
    assert "FIPS" in report(OPENSSL_CONF=config)["cause"]


@pytest.mark.parametrize(
    ("init", "change", "mention"),
    [
        ("tranche_init", ("", ""), "`openssl_conf = site`"),
        ("site", ("site_providers", "others"), "`providers = others`"),
        ("site", ("?flavour=mild", "flavour!=hot"), "flavour!=hot"),
        ("site", ("base =", "fips ="), "FIPS"),
    ],
)
def test_a_released_config_that_now_overrides_its_host(init, change, mention):
    host = write("host.cnf", POLICY.replace(*change))
    config = write("old.cnf", RELEASED.format(host=host, init=init))
    found = report(OPENSSL_CONF=config)
    assert found["problem"] == "policy-lost"
    assert mention in found["cause"]
    assert mention in run(TRANCHE, "run", "true", OPENSSL_CONF=config, status=125).stderr
    assert mention in run(TRANCHE, "config", OPENSSL_CONF=config, status=1).stderr


@pytest.mark.parametrize(("make", "problem"), [(extend, "policy-lost"), (ready_made, None)])
def test_a_host_whose_file_disappears(make, problem):
    config = make(POLICY)
    Path("host.cnf").unlink()
    run(OPENSSL, "rand", "-hex", 16, OPENSSL_CONF=config)
    assert who_serves(config) == "tranche"
    found = report(OPENSSL_CONF=config)
    assert (found["problem"], found["warnings"][0]["id"]) == (problem, "include-skipped")


@pytest.mark.parametrize("make", [extend, ready_made])
@pytest.mark.parametrize(
    "lines",
    [
        "vendors-key = yes",
        "vendors-key = yes\ndefault_properties = -fips",
        "default_properties = -fips\nvendors-key = yes",
    ],
)
def test_a_key_that_only_the_vendors_openssl_knows(make, lines):
    init = ["ssl_conf = site_ssl", "alg_section = evp_properties"]
    config = make(usual(*init, sections=f"[evp_properties]\n{lines}"))
    assert_policy_holds(config)
    assert who_serves(config, "query", "provider!=fips") == "tranche"
    assert "vendors-key" in report(OPENSSL_CONF=config)["cause"]


def test_a_ready_made_config_on_a_fips_host_gets_a_warning():
    fips = "[provider_sect]\nfips = fips_sect\n[fips_sect]\nactivate = 1\nmodule = /no/fips.so"
    config = ready_made(usual("providers = provider_sect", sections=fips))
    assert "fips-displaced" in [each["id"] for each in report(OPENSSL_CONF=config)["warnings"]]


def test_an_engine_that_cannot_be_loaded_leaves_the_policy():
    if not (CONFIGS / "tranche-engine.cnf").exists():
        pytest.skip("this OpenSSL has no engines")
    config = ready_made(STRICT, "tranche-engine.cnf")
    assert_policy_holds(write(config, config.read_text().replace("tranche-engine.so", "gone.so")))
