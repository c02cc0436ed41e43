"""The openssl command under the ready-made configs, against itself with none."""

from contextlib import nullcontext
from pathlib import Path

import pytest
from harness import CONFIGS, OPENSSL, free_port, report, run, s_client, s_server, serving, write

KEY = "000102030405060708090a0b0c0d0e0f"
PAGE = 1_000_000


@pytest.fixture
def tier(tier):
    return tier.ready_made()


def objection():
    return pytest.raises(AssertionError, match="Tranche did not do")


def test_the_witness_objects_when_stock_does_the_work(tier, site):
    with objection(), tier.doing("SHA2-256", PAGE) as ours:
        run(*ours, OPENSSL, "dgst", "-sha256", "-propquery", "provider=default", site / "page")


@pytest.mark.parametrize(
    ("algorithm", "at_least", "command"),
    [
        ("AES-128-CTR", PAGE, f"enc -aes-128-ctr -K {KEY} -iv {KEY} -base64 -in page"),
        ("SHA2-256", PAGE, "dgst -sha256 page"),
        ("SHA1", PAGE, "dgst -sha1 -hmac key page"),
        (
            "AES-128-GCM",
            PAGE,
            f"mac -cipher AES-128-GCM -macopt hexkey:{KEY} -macopt hexiv:{KEY} -in page GMAC",
        ),
        ("SHA2-256", 0, "kdf -keylen 32 -digest SHA256 -kdfopt pass:a -kdfopt salt:b PBKDF2"),
        ("AES-128-CBC", PAGE, f"mac -cipher AES-128-CBC -macopt hexkey:{KEY} -in page CMAC"),
        ("AES-256-CBC", PAGE, "enc -aes-256-cbc -pbkdf2 -k a -S 00 -base64 -in page"),
        ("SM4-CTR", PAGE, f"enc -sm4-ctr -K {KEY} -iv {KEY} -base64 -in page"),
        ("SHA2-256", 3200, "kdf -keylen 3200 -digest SHA256 -kdfopt key:a HKDF"),
    ],
    ids=["enc", "dgst", "hmac", "gmac", "pbkdf2", "cmac", "password", "sm4", "hkdf"],
)
def test_same_output_as_stock(tier, site, algorithm, at_least, command):
    Path("page").symlink_to(site / "page")
    with tier.doing(algorithm, at_least) as ours:
        output = run(*ours, OPENSSL, *command.split()).stdout
    assert output == run(OPENSSL, *command.split()).stdout != ""


def test_speed(tier):
    speed = "speed -evp aes-128-gcm -bytes 1024 -seconds 1"
    with tier.doing("AES-128-GCM", PAGE) as ours:
        assert "error" not in run(*ours, OPENSSL, *speed.split()).stderr


def test_cms(tier, site):
    encrypt = [OPENSSL, "cms", "-encrypt", "-binary", "-aes-128-gcm", "-in", site / "page"]
    encrypt += ["-out", "sealed", site / "cert.pem"]
    decrypt = [OPENSSL, "cms", "-decrypt", "-binary", "-in", "sealed", "-inkey", site / "key.pem"]
    with tier.doing("AES-128-GCM", 2 * PAGE) as ours:
        for sender, receiver in (ours, []), ([], ours):
            run(*sender, *encrypt)
            assert run(*receiver, *decrypt).stdout == (site / "page").read_text()


def test_pkcs12(tier, site):
    export = [OPENSSL, "pkcs12", "-export", "-in", site / "cert.pem", "-inkey", site / "key.pem"]
    unpack = [OPENSSL, "pkcs12", "-in", "bundle", "-passin", "pass:a", "-noenc"]
    with tier.doing("SHA2-256", 2 * 2048 * 32) as ours:
        for sender, receiver in (ours, []), ([], ours):
            run(*sender, *export, "-out", "bundle", "-passout", "pass:a")
            assert (site / "key.pem").read_text() in run(*receiver, *unpack).stdout


def test_cms_with_key_wrap(tier, site):
    key = ["-secretkey", KEY, "-secretkeyid", "01", "-binary"]
    encrypt = [OPENSSL, "cms", "-encrypt", "-aes-128-cbc", *key, "-in", site / "page"]
    with tier.doing("AES-128-WRAP", 16 + 24) as ours:
        for sender, receiver in (ours, []), ([], ours):
            sealed = run(*sender, *encrypt).stdout
            opened = run(*receiver, OPENSSL, "cms", "-decrypt", *key, feed=sealed).stdout
            assert opened == (site / "page").read_text()


def test_a_triple_des_pkcs12_file_from_stock(tier, site):
    export = [OPENSSL, "pkcs12", "-export", "-in", site / "cert.pem", "-inkey", site / "key.pem"]
    export += ["-keypbe", "PBE-SHA1-3DES", "-certpbe", "PBE-SHA1-3DES"]
    run(*export, "-out", "bundle", "-passout", "pass:a")
    with tier.doing("DES-EDE3-CBC", 500) as ours:
        opened = run(*ours, OPENSSL, "pkcs12", "-in", "bundle", "-passin", "pass:a", "-noenc")
    assert (site / "key.pem").read_text() in opened.stdout


def test_the_list_of_suites_is_the_same(tier):
    suites = [OPENSSL, "ciphers", "-s", "ALL"]
    assert run(*tier.launcher, *suites).stdout == run(*suites).stdout != ""


@pytest.mark.parametrize(
    ("cipher", "manager", "key"),
    [("aes-128-ctr", "AES", KEY), ("chacha20", "GENERIC-SECRET", KEY * 2)],
)
def test_enc_with_a_key_object(tier, site, cipher, manager, key):
    if run(OPENSSL, "version").stdout.startswith("OpenSSL 3."):
        pytest.skip("its enc cannot import a key, even on the default provider")
    enc = [OPENSSL, "enc", f"-{cipher}", "-iv", KEY, "-base64", "-in", site / "page"]
    imported = ["-skeymgmt", manager, "-skeyopt", f"hexraw-bytes:{key}"]
    with (
        tier.doing("AES-128-CTR", PAGE) if manager == "AES" else nullcontext(tier.launcher) as ours
    ):
        assert run(*ours, *enc, *imported).stdout == run(*enc, "-K", key).stdout


def test_req_still_has_the_systems_sections(tier):
    request = "req -x509 -newkey rsa:2048 -noenc -keyout key -out cert -subj /CN=test"
    with tier.doing("SHA2-256", 300) as ours:
        run(*ours, OPENSSL, *request.split())
    run(OPENSSL, "verify", "-check_ss_sig", "-CAfile", "cert", "cert")
    assert "CA:TRUE" in run(OPENSSL, "x509", "-in", "cert", "-text").stdout


def test_rand_runs_on_tranche_with_no_config_line(tier):
    generator = report(*tier.launcher)["random"]
    assert (generator["name"], generator["served_by"]) == ("CTR-DRBG on AES-256-CTR", "tranche")
    with tier.doing("AES-256-CTR", PAGE, generator=True) as ours:
        text = run(*ours, OPENSSL, "rand", "-hex", PAGE).stdout.strip()
    assert len({text[i : i + 32] for i in range(0, len(text), 32)}) == PAGE // 16


@pytest.mark.parametrize(
    "lines",
    [
        "cipher = AES-128-CTR",
        "properties = provider=default",
        "properties = ?provider=default",
        "properties = ?provider=tranche",
        "properties = -fips",
        "random = HASH-DRBG\ndigest = SHA2-256",
        "random = HMAC-DRBG\ndigest = SHA2-256",
        "[tranche_provider]\nalgorithms = gcm,sha",
        "cipher = AES-128-CTR\n[tranche_provider]\nalgorithms = gcm,AES-128-CTR",
        "cipher = AES-128-CTR\n[tranche_provider]\nalgorithms = gcm,AES-256-CTR",
    ],
)
def test_rand_runs_where_status_says(tier, lines):
    ready_made = report(*tier.launcher)["config"]
    host = f".include {ready_made}\n[openssl_init]\nrandom = mine\n[mine]\n{lines}\n"
    tier.launcher = ["env", f"OPENSSL_CONF={write('random.cnf', host)}"]
    generator = report(*tier.launcher)["random"]
    expectation = nullcontext() if generator["served_by"] == "tranche" else objection()
    with expectation, tier.doing(generator["name"].split()[-1], PAGE, True) as ours:
        run(*ours, OPENSSL, "rand", "-hex", PAGE)


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3"])
def test_s_server(tier, site, version):
    Path("page").symlink_to(site / "page")
    port = free_port()
    with tier.doing("AES-256-GCM", PAGE) as ours, serving(port, *ours, *s_server(port, site)):
        reply = run(*s_client(port, site), "-quiet", version, feed="GET /page HTTP/1.0\r\n\r\n")
    assert reply.stdout.endswith((site / "page").read_text())


@pytest.fixture
def engine_config() -> Path:
    if not (CONFIGS / "tranche-engine.cnf").exists():
        pytest.skip("this OpenSSL has no engines")
    return CONFIGS / "tranche-engine.cnf"


def test_the_engines_config_leaves_gmac_and_cms_working(engine_config, site):
    assert report(OPENSSL_CONF=engine_config)["SHA256"]["served_by"] == "engine tranche"
    gmac = [OPENSSL, "mac", "-cipher", "AES-128-GCM", "-macopt", f"hexkey:{KEY}"]
    gmac += ["-macopt", f"hexiv:{KEY}", "-in", site / "page", "GMAC"]
    assert run(*gmac, OPENSSL_CONF=engine_config).stdout == run(*gmac).stdout

    encrypt = [OPENSSL, "cms", "-encrypt", "-binary", "-aes-256-gcm", "-in", site / "page"]
    run(*encrypt, "-out", "sealed", site / "cert.pem", OPENSSL_CONF=engine_config)
    decrypt = [OPENSSL, "cms", "-decrypt", "-binary", "-in", "sealed", "-inkey", site / "key.pem"]
    for env in {}, {"OPENSSL_CONF": engine_config}:
        assert run(*decrypt, **env).stdout == (site / "page").read_text()


def test_a_tls_service_opts_in_to_the_engines_ciphers(engine_config, site):
    opt_in = "[tranche_engine]\ndefault_algorithms = CIPHERS,DIGESTS\n"
    config = write("service.cnf", f".include {engine_config}\n{opt_in}")
    assert report(OPENSSL_CONF=config)["AES-256-GCM"]["served_by"] == "engine tranche"
    Path("page").symlink_to(site / "page")
    port = free_port()
    with serving(port, *s_server(port, site), OPENSSL_CONF=config):
        reply = run(*s_client(port, site), "-quiet", feed="GET /page HTTP/1.0\r\n\r\n")
    assert reply.stdout.endswith((site / "page").read_text())
