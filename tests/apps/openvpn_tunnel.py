"""usage: openvpn_tunnel.py OPENVPN SITE CIPHER LAUNCHER...

In a network namespace of its own: sends the site's page, frame by frame, through a tunnel on
loopback whose first end is started by the launcher and whose second is stock.
"""

import hashlib
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

FRAME = 1000
EXPERIMENTAL_TYPE = 0x88B5

openvpn, site, cipher, *launcher = sys.argv[1:]
certificate = ssl.PEM_cert_to_DER_cert(Path(site, "cert.pem").read_text())
common = [openvpn, "--dev-type", "tap", "--local", "127.0.0.1", "--data-ciphers", cipher]
common += ["--cipher", cipher, "--cert", f"{site}/cert.pem", "--key", f"{site}/key.pem"]
common += ["--peer-fingerprint", hashlib.sha256(certificate).digest().hex(":"), "--ping-exit", "60"]
ends = {
    "ours": [*launcher, *common, "--lport", "1194", "--tls-server", "--dh", "none"],
    "stock": [*common, "--lport", "1195", "--tls-client", "--remote", "127.0.0.1", "1194"],
}

subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
with ExitStack() as stack:
    processes, taps = {}, []
    for name, command in ends.items():
        processes[name] = subprocess.Popen([*command, "--dev", name], stdout=subprocess.PIPE)
        stack.enter_context(processes[name])
        stack.callback(processes[name].terminate)
    for name, process in processes.items():
        assert any(b"Sequence Completed" in line for line in process.stdout), f"{name} gave up"
        subprocess.run(["ip", "link", "set", name, "up"], check=True)
        taps.append(stack.enter_context(socket.socket(socket.AF_PACKET, socket.SOCK_RAW)))
        taps[-1].bind((name, EXPERIMENTAL_TYPE))
        taps[-1].settimeout(30)

    page = Path(site, "page").read_bytes()
    header = b"\xff" * 6 + b"\x02" * 6 + EXPERIMENTAL_TYPE.to_bytes(2, "big")
    for at in range(0, len(page), FRAME):
        sender, receiver = taps if at // FRAME % 2 else reversed(taps)
        frame = header + page[at : at + FRAME]
        sender.send(frame)
        assert receiver.recv(2 * FRAME) == frame
