"""haproxy, stunnel, curl, Python and Node.js on Tranche, each with a stock peer."""

import hashlib
import signal
import sys
from pathlib import Path

import pytest
from harness import free_port, run, s_server, serving, wait_until, worker_of, write

PAGE = 1_000_000

PYTHON_SERVER = """
import ssl, sys
from http.server import HTTPServer, SimpleHTTPRequestHandler
server = HTTPServer(("127.0.0.1", int(sys.argv[1])), SimpleHTTPRequestHandler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("cert.pem", "key.pem")
server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
"""

NODE_SERVER = """
const read = require("fs").readFileSync;
const identity = { cert: read("cert.pem"), key: read("key.pem") };
require("https")
  .createServer(identity, (_, reply) => reply.end(read("page")))
  .listen(process.argv[1], "127.0.0.1");
"""


@pytest.fixture(autouse=True)
def site_is_here(site, clean_slate):
    for name in ("page", "cert.pem", "key.pem"):
        Path(name).symlink_to(site / name)


@pytest.mark.parametrize(
    "program",
    [(sys.executable, "-c", PYTHON_SERVER), ("node", "-e", NODE_SERVER)],
    ids=["python", "node"],
)
def test_https_server(tier, program, protocol, fetch):
    port, (cipher, *options) = free_port(), protocol
    with tier.doing(cipher, PAGE) as ours, serving(port, *ours, *program, port):
        fetch(port, "page", *options)


def test_curl(tier, site, protocol, fetch):
    port, (cipher, *options) = free_port(), protocol
    with tier.doing(cipher, PAGE) as ours, serving(port, *s_server(port, site)):
        fetch(port, "page", *options, launcher=ours)


def test_haproxy_in_front_of_a_tls_server(tier, debian, site, protocol, fetch):
    cipher, *options = protocol
    write("both.pem", Path("cert.pem").read_text() + Path("key.pem").read_text())
    back = free_port()
    with serving(back, *s_server(back, site)):
        front = free_port()
        config = f"""
            global
                maxconn 20
            listen proxy
                timeout connect 30s
                timeout client 30s
                timeout server 30s
                bind 127.0.0.1:{front} ssl crt both.pem
                server origin 127.0.0.1:{back} ssl ca-file cert.pem\n"""
        haproxy = [debian / "usr/sbin/haproxy", "-W", "-f", write("haproxy.cfg", config)]
        with tier.doing(cipher, 2 * PAGE) as ours, serving(front, *ours, *haproxy) as master:
            fetch(front, "page", *options)
            old = worker_of(master.pid)
            master.send_signal(signal.SIGUSR2)  # It reloads by executing itself again.
            wait_until(lambda: not Path(f"/proc/{old}").exists(), "the old worker exits")
            fetch(front, "page", *options)


@pytest.mark.parametrize("ready_made", [False, True], ids=["run", "ready-made"])
def test_stunnel(tier, debian, protocol, fetch, ready_made):
    """It fetches with a query of its own, `provider!=fips`."""
    cipher, *options = protocol
    back = free_port()
    with serving(back, sys.executable, "-m", "http.server", "--bind", "127.0.0.1", back):
        front = free_port()
        config = f"""
            foreground = yes
            syslog = no
            [page]
            accept = 127.0.0.1:{front}
            connect = 127.0.0.1:{back}
            cert = cert.pem
            key = key.pem\n"""
        stunnel = [debian / "usr/bin/stunnel4", write("stunnel.conf", config)]
        tier = tier.ready_made() if ready_made else tier
        with tier.doing(cipher, PAGE) as ours, serving(front, *ours, *stunnel):
            fetch(front, "page", *options)


PYTHON_HASH = "import hashlib; print(hashlib.sha256(open('page', 'rb').read()).hexdigest())"
NODE_HASH = "crypto.createHash('sha256').update(fs.readFileSync('page')).digest('hex')"


@pytest.mark.parametrize(
    "program",
    [(sys.executable, "-c", PYTHON_HASH), ("node", "-p", NODE_HASH)],
    ids=["python", "node"],
)
@pytest.mark.parametrize("ready_made", [False, True], ids=["run", "ready-made"])
def test_hashing(tier, program, ready_made):
    with (tier.ready_made() if ready_made else tier).doing("SHA2-256", PAGE) as ours:
        digest = run(*ours, *program).stdout.strip()
    assert digest == hashlib.sha256(Path("page").read_bytes()).hexdigest()
