"""Programs get Tranche whatever their own queries say, unless they require another provider."""

from pathlib import Path

import pytest
from harness import CONFIGS, TRANCHE, report, run, write
from hosts import POLICY, RELEASED, extend, ready_made, usual, who_serves

LIST = "[provider_sect]\ndefault = default_sect\nbase = base_sect\n[base_sect]\nactivate = 1\n"
HOSTS = {
    "empty": "",
    "inactive": usual("providers = provider_sect", sections=f"{LIST}[default_sect]"),
    "active": usual("providers = provider_sect", sections=f"{LIST}[default_sect]\nactivate = 1"),
}


def assert_preferred(config: Path) -> None:
    assert who_serves(config) == "tranche"
    assert who_serves(config, "load", "null", "query", "provider!=fips") == "tranche"
    assert who_serves(config, "defaults", "-fips") == "tranche"
    assert who_serves(config, "query", "provider=default") == "default"
    assert who_serves(config, "defaults", "provider=default") == "default"
    assert report(OPENSSL_CONF=config)["warnings"] == []


@pytest.mark.parametrize("make", [extend, ready_made])
@pytest.mark.parametrize("host", HOSTS)
def test_on_a_usual_host(make, host):
    assert_preferred(make(HOSTS[host]))


@pytest.mark.parametrize("query", ["?flavour=mild", "-fips", "provider != fips", '""'])
def test_on_a_host_with_its_own_names_and_properties(query):
    assert_preferred(extend(POLICY.replace("?flavour=mild", query)))


@pytest.mark.parametrize("name", ["tranche.cnf", "tranche-bitsliced.cnf"])
def test_on_this_host(name):
    assert_preferred(CONFIGS / name)


def test_a_program_with_an_init_section_of_its_own():
    config = extend(f"app = app_init\n{POLICY}[app_init]\nssl_conf = site_ssl\n")
    assert_preferred(write("app.cnf", f".include {config}\n[default]\nopenssl_conf = app_init\n"))


def test_a_released_config_works_and_is_told_what_it_misses():
    config = write("old.cnf", RELEASED.format(host=write("host.cnf", POLICY), init="site"))
    found = report(OPENSSL_CONF=config)
    assert (found["ok"], found["random"]["name"]) == (True, "HASH-DRBG on SHA2-256")
    assert who_serves(config, "query", "provider!=fips") == "default"
    assert who_serves(config, "defaults", "-fips") == "default"
    assert [warning["id"] for warning in found["warnings"]] == ["weak-preference", "not-first"]
    assert "stunnel" in run(TRANCHE, "status", OPENSSL_CONF=config).stderr

    given = run(TRANCHE, "run", "printenv", "OPENSSL_CONF", OPENSSL_CONF=config).stdout
    assert_preferred(Path(given.strip()))
