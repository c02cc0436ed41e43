"""Debian's nginx on Tranche, with stock clients."""

import os
import re
import signal
import ssl
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from harness import (
    CONFIGS,
    TRANCHE,
    free_port,
    listening,
    run,
    s_client,
    wait_until,
    worker_of,
    write,
)


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def nginx(debian, site, port):
    """The command that starts it, as a daemon."""
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    config = f"""
        {"user root;" if os.geteuid() == 0 else ""}
        env OPENSSL_CONF;
        pid nginx.pid;
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path .;" for name in temporary)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_protocols TLSv1.2 TLSv1.3;
                ssl_certificate {site}/cert.pem;
                ssl_certificate_key {site}/key.pem;
                root {site};
            }}
        }}"""
    yield [debian / "usr/sbin/nginx", "-p", Path.cwd(), "-e", "log", "-c", write("conf", config)]
    assert Path("log").read_text() == ""


def master() -> int:
    pid = Path("nginx.pid")
    wait_until(lambda: pid.exists() and pid.read_text(), "nginx writes its pid")
    return int(pid.read_text())


@contextmanager
def daemon(port, *command):
    run(*command)
    masters = [master()]
    try:
        yield masters
    finally:
        for pid in masters:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
        wait_until(lambda: not listening(port), "nginx stops")


def test_100_megabytes(tier, nginx, port, protocol, big, fetch):
    cipher, *options = protocol
    with tier.doing(cipher, big.stat().st_size) as ours, daemon(port, *ours, *nginx):
        fetch(port, "big", *options)


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3"])
def test_resumed_sessions(tier, nginx, port, site, version):
    client, request = [*s_client(port, site), version], "GET /cert.pem HTTP/1.0\r\n\r\n"
    # Tickets are in CBC, which Tranche takes over only where there are no AES instructions.
    algorithm = "AES-256-CBC" if tier.bitsliced else "AES-256-GCM"
    with tier.doing(algorithm, 200) as ours, daemon(port, *ours, *nginx):
        assert "New, " in run(*client, "-sess_out", "session", feed=request).stdout
        reply = run(*client, "-sess_in", "session", feed=request).stdout
    assert "Reused, " in reply
    assert (site / "cert.pem").read_text() in reply.partition("200 OK")[2]


def test_reloads_under_load(tier, nginx, port, site, fetch):
    page, reloading = (site / "page").read_bytes(), True
    secure = urllib.request.HTTPSHandler(
        context=ssl.create_default_context(cafile=site / "cert.pem")
    )
    client = urllib.request.build_opener(urllib.request.ProxyHandler({}), secure)

    def download() -> None:
        while reloading:
            assert client.open(f"https://127.0.0.1:{port}/page", timeout=30).read() == page

    with (
        tier.doing("AES-256-GCM", 10 * len(page)) as ours,
        daemon(port, *ours, *nginx),
        ThreadPoolExecutor() as pool,
    ):
        downloads = [pool.submit(download) for _ in range(2)]
        try:
            for _ in range(10):
                old = Path(f"/proc/{worker_of(master())}")
                os.kill(master(), signal.SIGHUP)
                wait_until(lambda old=old: not old.exists(), "the old worker exits")
        finally:
            reloading = False
        for finished in downloads:
            finished.result()
        fetch(port, "page")
        run(TRANCHE, "status", "--pid", worker_of(master()))


def test_a_new_binary_loads_tranche_again(tier, nginx, port, fetch):
    nginx += ["-g", "env LD_LIBRARY_PATH;"]
    with daemon(port, *tier.launcher, *nginx) as masters:
        os.kill(masters[0], signal.SIGUSR2)
        wait_until(Path("nginx.pid.oldbin").exists, "the old master stands aside")
        masters.append(master())
        os.kill(masters[0], signal.SIGQUIT)
        wait_until(lambda: not Path("nginx.pid.oldbin").exists(), "the old master exits")
        fetch(port, "page")
        run(TRANCHE, "status", "--pid", worker_of(masters[1]))
    write("log", re.sub(r".*using inherited sockets.*\n", "", Path("log").read_text()))


@pytest.mark.skipif(not (CONFIGS / "tranche-engine.cnf").exists(), reason="no engines")
def test_on_the_engines_ciphers(nginx, port, protocol, fetch):
    opt_in = "[tranche_engine]\ndefault_algorithms = CIPHERS,DIGESTS\n"
    config = write("engine.cnf", f".include {CONFIGS}/tranche-engine.cnf\n{opt_in}")
    assert "AES-128-GCM engine tranche" in " ".join(
        run(TRANCHE, "status", "--all", OPENSSL_CONF=config).stdout.split()
    )
    with daemon(port, "env", f"OPENSSL_CONF={config}", *nginx):
        fetch(port, "page", *protocol[1:])
        status = run(TRANCHE, "status", "--pid", worker_of(master())).stdout
        assert "tranche-engine.so" in status and protocol[0] in status


def test_soak(tier, nginx, port):
    """Leaking one digest context in each handshake would add twice the allowance."""

    def load(seconds: int, *options: str) -> int:
        wrk = ["wrk", "-t1", "-c8", f"-d{seconds}", "--timeout", "30", *options]
        summary = run(*wrk, f"https://127.0.0.1:{port}/cert.pem").stdout
        assert "Socket errors" not in summary and "Non-2xx" not in summary, summary
        return int(re.search(r" ([1-9]\d*) requests in", summary)[1])

    def soak(connections: int) -> None:
        while connections > 0:
            connections -= load(2, "-H", "Connection: close")
            load(1)

    def kilobytes(pid: int) -> int:
        return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])

    with tier.doing("AES-256-GCM", 5_000_000) as ours, daemon(port, *ours, *nginx):
        worker = worker_of(master())
        soak(2000)
        warm = kilobytes(worker)
        soak(10_000)
        assert kilobytes(worker) - warm <= 512
        assert worker_of(master()) == worker
