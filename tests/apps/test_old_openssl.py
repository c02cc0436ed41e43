"""OpenSSL 1.1.1 cannot load Tranche, but may inherit OPENSSL_CONF. It keeps the host's policy."""

import os

import pytest
from harness import CONFIGS, write
from hosts import allowed_ciphers, extend, ready_made, usual

OLD = os.environ.get("TRANCHE_OLD_OPENSSL")
STRICT = usual("ssl_conf = site_ssl")
WITH_PROVIDERS = usual(
    "providers = provider_sect", "ssl_conf = site_ssl", sections="[provider_sect]"
)

pytestmark = pytest.mark.skipif(not OLD, reason="TRANCHE_OLD_OPENSSL is not set")


def assert_policy_holds(config):
    expected = allowed_ciphers(OLD, OPENSSL_CONF=write("strict.cnf", STRICT))
    assert "TLS_AES_128_GCM_SHA256" not in expected
    assert allowed_ciphers(OLD, OPENSSL_CONF=config) == expected


@pytest.mark.parametrize("make", [extend, ready_made])
@pytest.mark.parametrize("host", [STRICT, WITH_PROVIDERS], ids=["policy", "providers first"])
def test_the_providers_configs(make, host):
    assert_policy_holds(make(host))


def test_the_engines_config():
    if not (CONFIGS / "tranche-engine.cnf").exists():
        pytest.skip("this OpenSSL has no engines")
    assert_policy_holds(ready_made(STRICT, "tranche-engine.cnf"))
