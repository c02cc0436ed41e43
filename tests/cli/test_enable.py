"""`tranche enable` and `tranche disable`, always on a copy that --config names."""

import os
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import MODULE, OPENSSL, TRANCHE, report, run, write
from hosts import POLICY, RELEASED, TLS, allowed_ciphers, extend, ready_made, usual, who_serves

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root may enable Tranche")

HOST = Path("host.cnf")
DROP_IN = Path("openssl.d/tranche.cnf")
STRICT = "config_diagnostics = 1\n" + usual("ssl_conf = site_ssl")
ONLY_STRONG = "TLS_AES_256_GCM_SHA384"
LATE_LINE = "CipherString = AES256-SHA256\n"
LATE_CIPHERS = [ONLY_STRONG, "AES256-SHA256"]

# The shape of Fedora's: the folder is included in the middle, and the policy after it.
WITH_FOLDER = f"""
openssl_conf = openssl_init
[openssl_init]
providers = provider_sect
ssl_conf = site_ssl
alg_section = evp_properties
[evp_properties]
[provider_sect]
default = default_sect
[default_sect]
.include = FOLDER # Providers go here.
activate = 1
{TLS}
[openssl_init]
alg_section = evp_properties
"""


@pytest.fixture
def module():
    """A copy that all may read, as `enable` requires."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        copy = Path(shutil.copy(MODULE, folder))
        copy.chmod(0o644)
        yield copy


@pytest.fixture
def enable(module):
    def command(*options, status=0):
        return run(TRANCHE, "enable", "--config", HOST, "--module", module, *options, status=status)

    return command


@pytest.fixture
def folder(module, monkeypatch):
    monkeypatch.chdir(module.parent)
    DROP_IN.parent.mkdir()
    DROP_IN.parent.chmod(0o755)
    return str(DROP_IN.parent.absolute())


def disable(*options):
    return run(TRANCHE, "disable", "--config", HOST, *options).stdout


def assert_on_tranche(config=HOST):
    found = report(OPENSSL_CONF=config)
    assert (found["problem"], found["warnings"]) == (None, [])


def assert_strict(config=HOST):
    assert [name for name in allowed_ciphers(OPENSSL_CONF=config) if "TLS" in name] == [ONLY_STRONG]


HOSTS = {
    "usual": STRICT,
    "own names and query": POLICY,
    "empty": "",
    "no last newline": STRICT.rstrip(),
    "CRLF": POLICY.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + STRICT,
    "odd last section": STRICT + "[ two words ]\nkey = value\n",
    "pragmas": ".pragma dollarid:on\n.pragma abspath:on\n" + POLICY,
}


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_there_and_back(enable, module, host):
    HOST.write_bytes(host.encode())
    ciphers = allowed_ciphers(OPENSSL_CONF=HOST)
    shown = enable("--dry-run").stdout.splitlines()[1:]
    assert HOST.read_bytes() == host.encode()

    enable()
    enabled = HOST.read_bytes()
    lines = HOST.read_text(encoding="utf-8-sig").splitlines()
    assert shown == [f"+{line}" for line in lines if "# tranche enable" in line]
    assert_on_tranche()
    assert allowed_ciphers(OPENSSL_CONF=HOST) == ciphers
    assert "already" in enable().stdout
    assert disable("--dry-run").splitlines()[1:] == [f"-{line[1:]}" for line in shown]
    assert HOST.read_bytes() == enabled

    module.unlink()
    assert who_serves(HOST) == "default"
    assert allowed_ciphers(OPENSSL_CONF=HOST) == ciphers
    disable()
    assert HOST.read_bytes() == host.encode()
    assert "not enabled" in disable()


def test_the_file_is_replaced_whole_and_keeps_its_attributes(enable):
    real = write("real.cnf", STRICT)
    HOST.symlink_to(real)
    os.chown(real, 1, 2)
    real.chmod(0o640)
    os.setxattr(real, "user.label", b"kept")
    with real.open() as reader:
        enable()
        assert reader.read() == STRICT
    assert_on_tranche(real)
    disable()
    assert (real.stat().st_uid, real.stat().st_gid, real.stat().st_mode & 0o777) == (1, 2, 0o640)
    assert os.getxattr(real, "user.label") == b"kept"
    assert sorted(os.listdir()) == ["host.cnf", "real.cnf"]


def test_a_full_disk_loses_nothing(module):
    write(HOST, STRICT)
    limit = ["sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh"]
    done = run(*limit, TRANCHE, "enable", "--config", HOST, "--module", module, status=1)
    assert "cannot change" in done.stderr
    assert (os.listdir(), HOST.read_text()) == (["host.cnf"], STRICT)


def test_several_at_once_take_turns(enable):
    write(HOST, POLICY)
    with ThreadPoolExecutor() as pool:
        said = [done.stdout for done in pool.map(lambda _: enable(), range(3))]
    assert sum("already" in each for each in said) == 2


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: f"# Mine.\nHOME = /\n{text}",
        lambda text: text.replace("ECDHE+AES256", "ECDHE+AES128"),
        lambda text: f"{text}{LATE_LINE}",
        lambda text: f"{text}[mine]\nkey = value\n[unparsable\n",
        lambda text: text.replace("\n", "\r\n"),
    ],
    ids=["top", "middle", "end", "broken", "CRLF"],
)
def test_later_edits_are_kept(enable, edit):
    write(HOST, STRICT)
    enable()
    write(HOST, edit(HOST.read_text()))
    disable()
    assert HOST.read_bytes() == edit(STRICT).encode()


def test_a_line_added_at_the_end_joins_the_hosts_last_section(enable):
    write(HOST, STRICT.rstrip())
    enable()
    write(HOST, HOST.read_text() + LATE_LINE)
    assert allowed_ciphers(OPENSSL_CONF=HOST) == LATE_CIPHERS
    disable()
    assert HOST.read_text() == STRICT.rstrip() + f"\n{LATE_LINE}"


def test_a_line_added_among_ours_stays_in_its_section(enable):
    write(HOST, usual())
    enable()
    before, line, after = HOST.read_text().partition("providers.tranche")
    write(HOST, f"{before}ssl_conf = site_ssl\n{line}{after}{LATE_LINE}")
    disable()
    assert "tranche" not in HOST.read_text()
    assert allowed_ciphers(OPENSSL_CONF=HOST) == LATE_CIPHERS


def test_a_policy_added_after_our_lines(enable):
    write(HOST, usual())
    enable()
    write(HOST, HOST.read_text() + "[openssl_init]\nssl_conf = site_ssl\n")
    assert_strict()
    assert report(OPENSSL_CONF=HOST)["warnings"][0]["id"] == "after-enable"
    enable()
    assert_on_tranche()


def test_a_host_that_later_names_its_own_sections_or_turns_on_fips(enable):
    write(HOST, "")
    enable()
    before, line, after = HOST.read_text().partition(": end\n")
    write(HOST, before + line + POLICY + after)
    assert_strict()
    write(HOST, HOST.read_text().replace("?flavour=mild", "fips=yes"))
    assert "FIPS" in report(OPENSSL_CONF=HOST)["cause"]


def test_new_options_replace_the_old(enable):
    write(HOST, POLICY)
    enable()
    plain = HOST.read_text()
    enable("--disable", "aes", "--algorithms", "aes-ctr")
    found = report(OPENSSL_CONF=HOST)
    assert found["AES-128-CTR"]["kernel"].startswith("bitsliced")
    assert found["AES-128-GCM"]["served_by"] == "default"
    enable()
    assert HOST.read_text() == plain


@pytest.mark.parametrize("host", [STRICT, POLICY], ids=["no query", "a query"])
def test_generated_configs_work_whether_or_not_the_host_is_enabled(enable, host):
    earlier = extend(host).rename("earlier.cnf")
    enable()
    later = extend(HOST.absolute()).rename("later.cnf")
    slower = report(TRANCHE, "run", "--disable=aes", OPENSSL_CONF=HOST)
    assert slower["AES-128-CTR"]["kernel"].startswith("bitsliced")
    assert report(TRANCHE, "run", OPENSSL_CONF=HOST)["config"] == str(HOST.absolute())
    for _ in range(2):
        for config in (earlier, later):
            assert_on_tranche(config)
            assert_strict(config)
        disable()


def test_released_and_ready_made_configs_work_on_an_enabled_host(enable):
    shipped = ready_made(POLICY)
    released = write("old.cnf", RELEASED.format(host=HOST.absolute(), init="site"))
    enable()
    for config in (shipped, released):
        assert report(OPENSSL_CONF=config)["problem"] is None
        assert_strict(config)


def test_the_drop_in_folder(enable, folder):
    host = write(HOST, WITH_FOLDER.replace("FOLDER", folder)).read_text()
    other = "[provider_sect]\nbase = base_sect\n[base_sect]\nactivate = 1\n[default_sect]\n"
    write(f"{folder}/other.conf", other)
    assert "Created" in enable().stdout
    assert "already" in enable().stdout
    assert HOST.read_text() == host
    assert who_serves(HOST, "query", "provider!=fips") == "tranche"
    assert_strict()
    assert "Base Provider" in run(OPENSSL, "list", "-providers", OPENSSL_CONF=HOST).stdout

    write(HOST, f"nodejs_conf = openssl_init\n{host}")
    assert "nodejs_conf" in report(OPENSSL_CONF=HOST)["cause"]
    write(HOST, "")
    disable()
    assert os.listdir(folder) == ["other.conf"]


def test_an_administrators_lines_in_the_drop_in(enable, folder):
    write(HOST, WITH_FOLDER.replace("FOLDER", folder))
    enable()
    write(DROP_IN, DROP_IN.read_text() + "# Mine.\n")
    assert "Not using" in enable().stdout
    assert_on_tranche()
    disable()
    assert DROP_IN.read_text() == "# Mine.\n"


@pytest.mark.parametrize("host", [STRICT, POLICY], ids=["policy", "query"])
def test_a_folder_that_is_included_too_early(enable, folder, host):
    write(HOST, f".include {folder}\n{host}")
    assert "Not using" in enable().stdout
    assert not DROP_IN.exists()
    assert_on_tranche()


@pytest.mark.parametrize(
    ("host", "mention"),
    [
        (POLICY.replace("?flavour=mild", "fips=yes"), "FIPS"),
        (POLICY.replace("?flavour=mild", "provider=default"), "another provider"),
        (POLICY.replace("[site]", "[site]\ntypo = x"), "typo"),
        (f"algorithms = mine\n{POLICY}", "`algorithms = mine`"),
        ("[unclosed\n", "line 1"),
        (f"{POLICY}\0more", "not a text file"),
    ],
    ids=["FIPS", "other provider", "rejected", "clash", "unparsable", "binary"],
)
def test_a_host_that_is_refused(enable, host, mention):
    write(HOST, host)
    assert mention in enable(status=1).stderr
    assert HOST.read_text() == host


@pytest.mark.parametrize(
    ("spoil", "mention"),
    [
        (lambda module: module.write_text("text"), "cannot load"),
        (lambda module: module.unlink(), "cannot read"),
        (lambda module: os.chown(module, 1, 1), "other than root"),
        (lambda module: module.parent.chmod(0o777), "other than root"),
        (lambda module: module.parent.chmod(0o700), "some users cannot read"),
    ],
)
def test_a_module_that_is_refused(enable, module, spoil, mention):
    write(HOST, POLICY)
    spoil(module)
    assert mention in enable(status=1).stderr
    assert HOST.read_text() == POLICY


@pytest.mark.parametrize("command", ["enable", "disable"])
def test_only_root_may(module, command):
    host = write(module.parent / HOST, POLICY)
    words = ["setpriv", "--reuid=65534", shutil.copy(TRANCHE, module.parent), command]
    assert "only root" in run(*words, "--config", host, status=1).stderr
    options = ["--module", module] if command == "enable" else []
    run(*words, "--config", host, "--dry-run", *options)
