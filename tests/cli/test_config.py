"""`tranche config` and the ready-made configs add Tranche and take nothing away."""

import shutil
from pathlib import Path

import pytest
from harness import CONFIGS, MODULE, OPENSSL, TRANCHE, report, run, write
from hosts import POLICY, RELEASED, allowed_ciphers, extend, ready_made


def test_the_hosts_policy_providers_and_properties_are_kept():
    config = extend(POLICY)
    assert report(OPENSSL_CONF=config)["ok"]
    assert allowed_ciphers(OPENSSL_CONF=config) == allowed_ciphers(OPENSSL_CONF="host.cnf")
    assert "TLS_AES_128_GCM_SHA256" not in allowed_ciphers(OPENSSL_CONF=config)
    assert "Base Provider" in run(OPENSSL, "list", "-providers", OPENSSL_CONF=config).stdout
    assert not report(OPENSSL_CONF=config)["warnings"]


@pytest.mark.parametrize("name", ["tranche.cnf", "tranche-bitsliced.cnf"])
def test_a_ready_made_config_keeps_the_systems_policy(name):
    assert report(OPENSSL_CONF=CONFIGS / name)["ok"]
    assert allowed_ciphers(OPENSSL_CONF=CONFIGS / name) == allowed_ciphers()


@pytest.mark.parametrize(
    "host",
    ["", "# Only a comment", POLICY.replace("\n", "\r\n"), POLICY.replace(" = ", "=").rstrip()],
    ids=["empty", "comment", "crlf", "terse"],
)
def test_hosts_as_people_write_them(host):
    assert report(OPENSSL_CONF=extend(host))["ok"]


def test_awkward_paths_survive_a_change_of_folder(monkeypatch):
    folder = Path('it\'s $HOME #1 "a\\b"')
    folder.mkdir()
    shutil.copy(MODULE, folder)
    config = extend(write(folder / "host.cnf ", POLICY), "--module", folder / "tranche.so")
    module = str(folder.absolute() / "tranche.so")
    monkeypatch.chdir("/")
    assert report(OPENSSL_CONF=config)["module"] == module
    assert "TLS_AES_128_GCM_SHA256" not in allowed_ciphers(OPENSSL_CONF=config)


def test_options_reach_the_provider():
    found = report(OPENSSL_CONF=extend("", "--disable", "AES, clmul", "--algorithms", "gcm"))
    assert found["AES-128-GCM"]["kernel"].startswith("bitsliced")
    assert found["SHA256"]["served_by"] == "default"


def test_a_repeated_list_adds_up():
    options = "--disable aes --disable clmul --algorithms gcm --algorithms sha"
    text = extend("", *options.split()).read_text()
    assert "disable = aes,clmul\nalgorithms = gcm,sha\n" in text


def test_mistakes_show_when_the_config_is_written():
    for option in ("--disable", "--algorithms"):
        assert run(TRANCHE, "config", option, "aesni").stderr.count('"aesni"') == 1
    done = run(TRANCHE, "config", "--module", write("text.so", "no library"), status=1)
    assert "cannot load the module" in done.stderr
    assert not done.stdout


def test_a_list_without_gcm_is_allowed():
    assert report(OPENSSL_CONF=extend("", "--algorithms", "sha"))["SHA1"]["served_by"] == "tranche"


def test_a_host_that_has_tranche_under_another_key():
    ours = f"[site_providers]\nfast = mine\n[mine]\nidentity = tranche\nmodule = {MODULE}\n"
    found = report(OPENSSL_CONF=extend(POLICY + ours + "activate = 1", "--disable", "aes"))
    assert found["AES-128-CTR"]["kernel"].startswith("bitsliced")


@pytest.mark.parametrize("query", ["fips = no", "-fips", "?fips!=yes"])
def test_a_host_that_turns_fips_off_is_not_refused(query):
    assert "tranche" in extend(POLICY.replace("?flavour=mild", query)).read_text()


def test_a_generator_that_the_host_names_is_kept():
    host = "openssl_conf = a\n[a]\nrandom = b\n[b]\nrandom = CTR-DRBG\ncipher = AES-128-CTR\n"
    config = extend(host, "--disable", "aes")
    assert report(OPENSSL_CONF=config)["random"]["name"] == "CTR-DRBG on AES-128-CTR"


@pytest.mark.parametrize(
    ("host", "complaint"),
    [
        (POLICY.replace("base = ", "fips = "), "FIPS"),
        (POLICY.replace("base = ", "1.fips = "), "FIPS"),
        (POLICY.replace("[site_base]", "[site_base]\nidentity = fips"), "FIPS"),
        (POLICY.replace("?flavour=mild", "FIPS = yes"), "FIPS"),
        (POLICY + "fips_mode = yes\n", "FIPS"),
        (POLICY.replace("?flavour=mild", "?provider=other"), "another provider"),
        ("\ufeff" + POLICY.strip(), "byte-order mark"),
        (POLICY.replace("\n", "\r"), "CR alone"),
        ("\n[unclosed\n", "line 2"),
    ],
)
def test_hosts_that_are_refused(host, complaint):
    done = run(TRANCHE, "config", OPENSSL_CONF=write("host.cnf", host), status=1)
    assert complaint in done.stderr
    assert not done.stdout


def test_missing_files_are_named():
    assert "typo.cnf" in run(TRANCHE, "config", OPENSSL_CONF="typo.cnf", status=1).stderr
    assert "folder" in run(TRANCHE, "config", OPENSSL_CONF=".", status=1).stderr
    assert "typo.so" in run(TRANCHE, "config", "--module", "typo.so", status=1).stderr


def test_a_pipe_is_refused_since_its_policy_would_be_lost():
    done = run(TRANCHE, "config", OPENSSL_CONF="/dev/stdin", feed=POLICY, status=1)
    assert "pipe" in done.stderr


def test_a_config_is_not_made_to_include_itself():
    done = run("sh", "-c", '"$0" config >x.cnf', TRANCHE, OPENSSL_CONF="x.cnf", status=1)
    assert "include itself" in done.stderr


@pytest.mark.parametrize("before", ["", POLICY], ids=["emptied", "intact"])
def test_nor_through_a_pipe(before):
    """With `sleep`, the host's file is read before tee empties it."""
    host = write("x.cnf", before)
    pipeline = '"$0" config | { sleep 0.5; tee x.cnf; }; exit "${PIPESTATUS[0]}"'
    done = run("bash", "-c", pipeline, TRANCHE, OPENSSL_CONF=host, status=1)
    assert "would include itself" in done.stderr
    assert ".include" not in host.read_text()
    assert host.read_text().endswith(before)


@pytest.mark.parametrize("released", [False, True])
def test_a_generated_config_may_be_replaced_by_its_own_extension(released):
    config = extend(POLICY)
    if released:
        write(config, RELEASED.format(host=Path("host.cnf").absolute(), init="site"))
    write(config, run(TRANCHE, "config", "--disable=aes", OPENSSL_CONF=config).stdout)
    found = report(OPENSSL_CONF=config)
    assert (found["ok"], found["warnings"]) == (True, [])
    assert found["AES-128-CTR"]["kernel"].startswith("bitsliced")
    assert allowed_ciphers(OPENSSL_CONF=config) == allowed_ciphers(OPENSSL_CONF="host.cnf")
    assert run(TRANCHE, "config", OPENSSL_CONF=config).stdout == config.read_text()


@pytest.mark.parametrize("name", ["a b", "a#b", "a]b", "a$b", "a\nb", "a\\", "a::b", "'a'", "a "])
def test_section_names_stay_text(name):
    spelt = "".join(r"\n" if c == "\n" else c if c.isalpha() else "\\" + c for c in name)
    host = POLICY
    for old, prefix in ("site", "1"), ("site_providers", "2"), ("site_algorithms", "3"):
        host = host.replace(f"= {old}\n", f'= {prefix}{spelt}""\n')
        host = host.replace(f"[{old}]", f"[{prefix}{spelt}]")
    config = extend(host)
    found = report(OPENSSL_CONF=config)
    assert (found["ok"], found["warnings"]) == (True, [])
    assert "TLS_AES_128_GCM_SHA256" not in allowed_ciphers(OPENSSL_CONF=config)


def test_a_list_is_not_taken_for_a_section():
    assert report(OPENSSL_CONF=extend(POLICY, "--algorithms", "default"))["ok"]
    assert report(TRANCHE, "run", "--algorithms", "default")["ok"]
    host = f"{POLICY}[gcm]\na = b\n[aes]\na = b\n"
    found = report(OPENSSL_CONF=extend(host, "--algorithms", "gcm", "--disable", "aes"))
    assert found["AES-128-GCM"]["kernel"].startswith("bitsliced")
    assert found["SHA256"]["served_by"] == "default"


@pytest.mark.parametrize("make", [extend, ready_made])
def test_algorithms_default_may_be_typed_into_our_configs(make):
    config = make("")
    write(config, config.read_text().replace("\nmodule =", "\nalgorithms = default\nmodule ="))
    assert report(OPENSSL_CONF=config)["ok"]


def test_a_full_disk_is_an_error():
    assert "No space" in run("sh", "-c", '"$0" config >/dev/full', TRANCHE, status=1).stderr


def test_help_and_version():
    assert run(TRANCHE, "run", "--help").stdout == run(TRANCHE, "--help").stdout != ""
    assert run(TRANCHE, "--version").stdout.startswith("tranche ")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("", "subcommand"),
        ("statsu", "statsu"),
        ("config --json", "--json"),
        ("config extra", "extra"),
        ("status --pid", "needs a value"),
        ("status --pid nginx", "nginx"),
    ],
)
def test_bad_usage(words, complaint):
    assert complaint in run(TRANCHE, *words.split(), status=2).stderr
