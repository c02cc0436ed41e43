"""PHP, Ruby, Perl, pyca/cryptography, borg and sqlcipher on Tranche, against stock's output."""

import sys
from pathlib import Path

import pytest
from harness import free_port, run, s_server, serving

PAGE = 1_000_000

PHP = """
[$key, $iv] = [str_repeat("k", 32), str_repeat("i", 16)];
echo md5(openssl_encrypt(file_get_contents("page"), "%s", $key, 0, $iv));
"""

RUBY = """
cipher = OpenSSL::Cipher.new("%s").encrypt
cipher.key, cipher.iv = "k" * cipher.key_len, "i" * cipher.iv_len
print OpenSSL::Digest.hexdigest("MD5", cipher.update(File.binread("page")) + cipher.final)
"""

PYCA = """
import hashlib
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes
key, nonce, page = bytes(range(32)), bytes(12), open("page", "rb").read()
print(hashlib.md5(%s).hexdigest())
"""

PROGRAMS = {
    "php": ["php", "-r", PHP],
    "ruby": ["ruby", "-ropenssl", "-e", RUBY],
    "pyca": [sys.executable, "-c", PYCA],
}


@pytest.fixture(autouse=True)
def page(site, clean_slate):
    Path("page").symlink_to(site / "page")
    return (site / "page").read_text()


@pytest.mark.parametrize(
    ("program", "algorithm", "work"),
    [
        ("php", "AES-256-CBC", "aes-256-cbc"),
        ("php", "ARIA-256-CTR", "aria-256-ctr"),
        ("ruby", "AES-256-CFB", "aes-256-cfb"),
        ("ruby", "DES-EDE3-CBC", "des3"),
        ("pyca", "AES-256-CCM", "aead.AESCCM(key).encrypt(nonce, page, b'header')"),
        ("pyca", "AES-128-SIV", "aead.AESSIV(key).encrypt(page, [b'header'])"),
        ("pyca", "AES-256-OCB", "aead.AESOCB3(key).encrypt(nonce, page, b'header')"),
        (
            "pyca",
            "AES-128-XTS",
            "Cipher(algorithms.AES(key), modes.XTS(bytes(16))).encryptor().update(page)",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_same_ciphertext_as_stock(tier, program, algorithm, work):
    *interpreter, script = PROGRAMS[program]
    with tier.doing(algorithm, PAGE) as ours:
        digest = run(*ours, *interpreter, script % work).stdout
    assert digest == run(*interpreter, script % work).stdout != ""


PERL = """
my $server = IO::Socket::SSL->new(PeerAddr => "127.0.0.1:$ARGV[0]", SSL_ca_file => $ARGV[1]) or die;
print $server "GET /page HTTP/1.0\\r\\n\\r\\n";
print while <$server>;
"""


def test_perl(tier, site, page):
    port = free_port()
    with tier.doing("AES-256-GCM", PAGE) as ours, serving(port, *s_server(port, site)):
        reply = run(*ours, "perl", "-MIO::Socket::SSL", "-e", PERL, port, site / "cert.pem")
    assert reply.stdout.endswith(page)


def test_borg(tier, page, monkeypatch):
    monkeypatch.setenv("BORG_BASE_DIR", str(Path.cwd()))
    monkeypatch.setenv("BORG_PASSPHRASE", "a")
    run("borg", "init", "--encryption", "repokey", "backups")
    with tier.doing("AES-256-CTR", 2 * PAGE) as ours:
        for name, (writer, reader) in enumerate([(ours, []), ([], ours)]):
            archive, text = f"backups::{name}", f"{name}{page[::-1] if name else page}"
            run(*writer, "borg", "create", "--compression", "none", archive, "-", feed=text)
            assert run(*reader, "borg", "extract", "--stdout", archive).stdout == text


def test_sqlcipher(tier, page):
    store = f"pragma key = 'a'; create table pages (text); insert into pages values ('{page}');"
    with tier.doing("AES-256-CBC", 2 * PAGE) as ours:
        for name, (writer, reader) in enumerate([(ours, []), ([], ours)]):
            run(*writer, "sqlcipher", f"{name}.db", feed=store)
            assert page[:32].encode() not in Path(f"{name}.db").read_bytes()
            found = run(
                *reader, "sqlcipher", f"{name}.db", "pragma key = 'a'; select * from pages;"
            )
            assert found.stdout.split()[-1] == page
