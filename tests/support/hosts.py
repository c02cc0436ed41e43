"""Hosts' configs, and the ways to add Tranche to them."""

from pathlib import Path

from harness import BUILD, CONFIGS, MODULE, OPENSSL, TRANCHE, run, write

TLS = """
[site_ssl]
system_default = site_tls
[site_tls]
Ciphersuites = TLS_AES_256_GCM_SHA384
CipherString = ECDHE+AES256+AESGCM
"""

POLICY = f"""
openssl_conf = site
[site]
ssl_conf = site_ssl
providers = site_providers
alg_section = site_algorithms
{TLS}
[site_providers]
default = site_default
base = site_base
[site_default]
activate = 1
[site_base]
activate = 1
[site_algorithms]
default_properties = ?flavour=mild
"""

# What version 0.1.0 of `tranche config` wrote on a CPU with no AES instructions.
RELEASED = f"""\
# Written by tranche, for use as OPENSSL_CONF. See tranche.cnf(5).
.include {{host}}

[default]
openssl_conf = {{init}}

[{{init}}]
providers = site_providers
alg_section = site_algorithms
random = tranche_random

[site_providers]
default = site_default
tranche = tranche_provider

[site_default]
activate = 1

[tranche_provider]
activate = 1
module = {MODULE}

[site_algorithms]
default_properties = ?flavour=mild, ?provider=tranche

[tranche_random]
random = HASH-DRBG
digest = SHA2-256
"""


def usual(*lines: str, sections: str = "") -> str:
    """A host with a TLS policy and the usual name for its init section, which has these lines."""
    return "\n".join(["openssl_conf = openssl_init", "[openssl_init]", *lines, TLS, sections, ""])


def extend(host: str | Path, *options: object, **env: object) -> Path:
    path = write("host.cnf", host) if isinstance(host, str) else host
    text = run(TRANCHE, "config", *options, OPENSSL_CONF=path, **env).stdout
    return write("extended.cnf", text)


def ready_made(host: str, name: str = "tranche.cnf") -> Path:
    """A ready-made config, as it would be on a system with that config."""
    before, _, after = (CONFIGS / name).read_text().partition("\n.include ")
    after = after.partition("\n")[2]
    return write("ready-made.cnf", f"{before}\n.include {write('host.cnf', host)}\n{after}")


def allowed_ciphers(openssl: object = OPENSSL, **env: object) -> list[str]:
    return run(openssl, "ciphers", "-s", **env).stdout.strip().split(":")


def who_serves(config: Path, *steps: str) -> str:
    """The provider of AES-GCM for a program that takes these steps. See who_serves.c."""
    return run(BUILD / "tests/cli/who_serves", *steps, OPENSSL_CONF=config).stdout.strip()
