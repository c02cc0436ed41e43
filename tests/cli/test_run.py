"""`tranche run` becomes the command, and hands it a config that is safe to rely on."""

import os
import shutil
import signal
import struct
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import (
    CONFIGS,
    MODULE,
    TRANCHE,
    free_port,
    report,
    run,
    s_client,
    s_server,
    serving,
    write,
)

RUN = (TRANCHE, "run", "--")
NOBODY = 65534


def config_given(*launcher: object, **env: object) -> Path:
    return Path(run(*launcher, "printenv", "OPENSSL_CONF", **env).stdout.strip())


def test_input_arguments_and_exit_status_pass_through():
    done = run(TRANCHE, "run", "sh", "-c", 'cat; echo "$0"; exit 7', "--help", feed="a ", status=7)
    assert done.stdout == "a --help\n"


def test_signals_reach_the_command(site):
    port = free_port()
    with serving(port, *RUN, *s_server(port, site)) as server:
        server.send_signal(signal.SIGUSR1)
        assert server.wait() == -signal.SIGUSR1


def test_its_own_failures_have_the_statuses_that_env_uses():
    assert "needs a command" in run(*RUN, status=125).stderr
    assert "denied" in run(*RUN, write("text", ""), status=126).stderr
    assert "no-such-command" in run(*RUN, "no-such-command", status=127).stderr


def test_nothing_is_started_on_stock():
    module = write("tranche.so", "not a library")
    done = run(TRANCHE, "run", "--module", module, "touch", "started", status=125)
    assert "cannot load the module" in done.stderr
    assert not Path("started").exists()


def test_the_config_lasts_and_only_its_owner_may_write_it():
    for mask in ("000", "077"):
        launcher = ("sh", "-c", f'umask {mask}; exec "$@"', "sh", *RUN)
        config = config_given(*launcher, TRANCHE_RUN_DIR=f"{mask}/run")
        assert config.stat().st_mode & 0o777 == 0o644
        assert config.parent.stat().st_mode & 0o777 == 0o755
        assert report(OPENSSL_CONF=config)["ok"]


def test_repeated_and_nested_runs_share_one_config():
    config = config_given(*RUN)
    assert config_given(*RUN) == config_given(*RUN, *RUN, *RUN) == config
    assert list(config.parent.iterdir()) == [config]


def test_a_damaged_config_is_replaced():
    write(config_given(*RUN), "[")
    assert report(*RUN)["ok"]


def test_a_config_of_ours_is_used_as_it_is():
    ours = CONFIGS / "tranche-bitsliced.cnf"
    assert config_given(*RUN, OPENSSL_CONF=ours) == ours


def test_an_inner_run_adds_its_options():
    found = report(TRANCHE, "run", "--disable", "aes", TRANCHE, "run", "--algorithms", "gcm")
    assert found["AES-128-GCM"]["kernel"].startswith("bitsliced")
    assert found["SHA256"]["served_by"] == "default"


@pytest.mark.parametrize(
    ("mode", "folder"), [(0o777, "open"), (0o1777, "open"), (0o775, "open"), (0o777, "open/below")]
)
def test_a_folder_that_others_can_write_is_refused(mode, folder):
    Path("open").mkdir()
    Path("open").chmod(mode)
    assert "another user" in run(*RUN, "true", TRANCHE_RUN_DIR=folder, status=125).stderr
    assert not list(Path(folder).iterdir())


def test_a_setuid_command_is_refused():
    if os.geteuid() == 0:
        os.chown(shutil.copy("/bin/true", "su"), NOBODY, -1)
        Path("su").chmod(0o4700)
    assert "setuid" in run(*RUN, "su", "--version", PATH=".:/bin", status=125).stderr


@pytest.fixture
def as_nobody(monkeypatch) -> Iterator[list[object]]:
    """A launcher for another user, in a folder with `tranche` and `program`, a copy of it."""
    if os.geteuid() != 0:
        pytest.skip("needs root")
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.chdir(folder)
        for source, name in (TRANCHE, "tranche"), (TRANCHE, "program"), (MODULE, "tranche.so"):
            shutil.copy(source, name)
        os.chown(folder, NOBODY, NOBODY)
        monkeypatch.setenv("TRANCHE_RUN_DIR", f"{folder}/run")
        monkeypatch.setenv("PATH", f"{folder}/decoy:{folder}:{os.environ['PATH']}")
        Path("decoy/program").mkdir(parents=True)
        yield ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]


def give_capability(path: str) -> None:
    """As `setcap cap_net_bind_service=ep` does."""
    try:
        os.setxattr(path, "security.capability", struct.pack("<5I", 0x2000001, 1 << 10, 0, 0, 0))
    except OSError as error:
        pytest.skip(f"no file capabilities here: {error}")


PRIVILEGES = {
    "file capabilities": give_capability,
    "setuid": lambda path: os.chmod(path, 0o4755),
    "setgid": lambda path: os.chmod(path, 0o2755),
}
OUR_RUN = ("./tranche", "run", "--module", "tranche.so")


@pytest.mark.parametrize("privilege", PRIVILEGES)
@pytest.mark.parametrize("command", ["./program", "program", "./direct", "./by-env", "./nested"])
def test_a_command_that_would_ignore_the_config_is_refused(as_nobody, privilege, command):
    lines = {"direct": f" {os.getcwd()}/program -V", "by-env": "/usr/bin/env -S program -V"}
    for name, line in (lines | {"nested": f"{os.getcwd()}/direct"}).items():
        write(name, f"#!{line}\n").chmod(0o755)
    assert run(*as_nobody, *OUR_RUN, command, "-V").stdout.startswith("tranche ")
    PRIVILEGES[privilege]("program")
    assert privilege in run(*as_nobody, *OUR_RUN, command, "-V", status=125).stderr


@pytest.mark.parametrize("case", ["root", "script", "no new privileges"])
def test_privileges_that_linux_ignores_are_no_obstacle(as_nobody, case):
    command = "./program"
    if case == "root":
        give_capability(command)
        as_nobody.clear()
        os.chown(".", 0, 0)
    elif case == "script":
        command = write("script", '#!/bin/sh\nexec ./program "$@"\n')
        command.chmod(0o6755)
    else:
        os.chmod(command, 0o4755)
        as_nobody.append("--no-new-privs")
    assert "OK" in run(*as_nobody, *OUR_RUN, command, "status").stdout


def test_a_config_that_is_already_there_needs_no_room():
    config = config_given(*RUN)
    assert config_given("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *RUN) == config


def test_nor_a_folder_that_can_be_written(as_nobody):
    config = config_given(*as_nobody, *OUR_RUN)
    config.parent.chmod(0o555)
    assert config_given(*as_nobody, *OUR_RUN) == config


def test_a_config_that_others_can_write_is_replaced():
    config_given(*RUN).chmod(0o666)
    assert config_given(*RUN).stat().st_mode & 0o777 == 0o644


def test_a_forbidden_cipher_stays_forbidden(site):
    policy = "openssl_conf = a\n[a]\nssl_conf = b\n[b]\nsystem_default = c\n[c]\n"
    host = write("host.cnf", policy + "Ciphersuites = TLS_AES_256_GCM_SHA384\n")
    port = free_port()
    with serving(port, *RUN, *s_server(port, site), OPENSSL_CONF=host):
        client = [*s_client(port, site), "-tls1_3", "-ciphersuites"]
        run(*client, "TLS_AES_256_GCM_SHA384", feed="GET /host.cnf HTTP/1.0\r\n\r\n")
        assert "handshake failure" in run(*client, "TLS_AES_128_GCM_SHA256", status=1).stderr
