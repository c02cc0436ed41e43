"""Apache, Redis, socat and OpenVPN on Tranche, each with a stock peer."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from harness import free_port, run, serving, write

PAGE = 1_000_000
HERE = Path(__file__).parent


@pytest.fixture
def public(site):
    """A copy of the page that a server can read after it has dropped privileges."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        shutil.copy(site / "page", folder)
        yield folder


def test_apache(tier, debian, site, public, protocol, fetch):
    port, (cipher, *options) = free_port(), protocol
    modules = "".join(
        f"LoadModule {name}_module {debian}/usr/lib/apache2/modules/mod_{name}.so\n"
        for name in ("mpm_prefork", "authz_core", "ssl")
    )
    config = f"""{modules}
        ServerName 127.0.0.1
        Listen 127.0.0.1:{port}
        User #65534
        Group #65534
        PidFile pid
        ErrorLog errors
        DefaultRuntimeDir .
        DocumentRoot {public}
        SSLEngine on
        SSLCertificateFile {site}/cert.pem
        SSLCertificateKeyFile {site}/key.pem\n"""
    apache = [debian / "usr/sbin/apache2", "-X", "-d", Path.cwd(), "-f", write("conf", config)]
    with tier.doing(cipher, PAGE) as ours, serving(port, *ours, *apache):
        fetch(port, "page", *options)


def test_redis(tier, debian, site, monkeypatch):
    # The witness uses up the thread-local storage that its allocator counts on.
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.rtld.optional_static_tls=8192")
    port, page = free_port(), (site / "page").read_text()
    # The server is the same program as its tools, and goes by the name that it is called by.
    Path("redis-server").symlink_to(debian / "usr/bin/redis-check-rdb")
    server = [
        "./redis-server",
        "--bind",
        "127.0.0.1",
        "--port",
        0,
        "--tls-port",
        port,
        "--save",
        "",
    ]
    server += ["--tls-cert-file", site / "cert.pem", "--tls-key-file", site / "key.pem"]
    server += ["--tls-auth-clients", "no", "--tls-ciphersuites", "TLS_AES_128_GCM_SHA256"]
    client = [debian / "usr/bin/redis-cli", "-p", port, "--tls", "--cacert", site / "cert.pem"]
    with tier.doing("AES-128-GCM", 2 * PAGE) as ours, serving(port, *ours, *server):
        run(*client, "-x", "set", "page", feed=page)
        assert run(*client, "get", "page").stdout.strip() == page


def test_socat(tier, site, protocol, fetch):
    back, (cipher, *options) = free_port(), protocol
    origin = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "-d", site, back]
    with serving(back, *origin):
        front = free_port()
        listen = f"OPENSSL-LISTEN:{front},bind=127.0.0.1,verify=0"
        listen += f",cert={site}/cert.pem,key={site}/key.pem"
        socat = ["socat", listen, f"TCP:127.0.0.1:{back}"]
        with tier.doing(cipher, PAGE) as ours, serving(front, *ours, *socat):
            fetch(front, "page", *options)


@pytest.mark.parametrize("cipher", ["AES-256-GCM", "CAMELLIA-256-CBC"])
def test_openvpn(tier, debian, site, cipher):
    tunnel = [sys.executable, HERE / "openvpn_tunnel.py", debian / "usr/sbin/openvpn", site, cipher]
    with tier.doing(cipher, PAGE) as ours:
        run("unshare", "--map-root-user", "--net", *tunnel, *ours)
