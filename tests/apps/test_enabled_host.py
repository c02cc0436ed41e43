"""PostgreSQL and Postfix clear the environment, so only `tranche enable` reaches them."""

import json
import os
from pathlib import Path

import pytest
from harness import BUILD, run

PAGE = 1_000_000
UNCOUNTED = 2 * 65536  # A live context holds back its last bytes.


@pytest.mark.parametrize(
    ("server", "ciphers"),
    [("postgresql", ["AES-256-GCM", "AES-128-ECB"]), ("postfix", ["AES-256-GCM"])],
)
def test_a_server_started_by_its_own_command(debian, site, server, ciphers):
    script = Path(__file__).with_name("enabled_host.sh")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    bare = ["env", "-i", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"]
    status = json.loads(run(*as_root, *bare, script, BUILD, debian.resolve(), site, server).stdout)
    assert status["ok"]
    for cipher in ciphers:
        assert status["served"]["ciphers"][cipher] >= PAGE - UNCOUNTED
