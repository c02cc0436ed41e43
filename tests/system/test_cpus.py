"""Emulated x86 CPUs, where an instruction that the model lacks traps."""

import platform
from pathlib import Path

import pytest
from harness import OPENSSL, STOCK_SSE2, TRANCHE, report, run, write

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="runs x86 programs")

# The kernels for GCM (fused, or AES + GHASH), and for SHA.
MODELS = {
    "qemu64": ("bitsliced-sse2 + multiply-sse2", "sse2"),
    "qemu64,+aes": ("aesni-sse2 + multiply-sse2", "sse2"),
    "core2duo": ("bitsliced-ssse3 + shuffle-ssse3", "ssse3"),
    "Westmere": ("aesni-ssse3", "ssse3"),
    "Haswell": ("aesni-avx2", "avx2"),
    "Haswell,-aes": ("bitsliced-avx2 + clmul-avx2", "avx2"),
    "Haswell,-pclmulqdq": ("aesni-avx2 + shuffle-avx2", "avx2"),
    "Haswell,-xsave": ("aesni-ssse3", "ssse3"),
    "max,-vaes": ("aesni-avx2", "avx2"),
}
KEY = "000102030405060708090a0b0c0d0e0f"


@pytest.fixture(params=MODELS)
def model(request) -> str:
    return request.param


@pytest.fixture
def emulated(model) -> list[object]:
    # OpenSSL's own AES-NI code assumes SSSE3, and traps without it.
    mask = [f"OPENSSL_ia32cap={STOCK_SSE2}"] * (model == "qemu64,+aes")
    qemu = [*mask, "qemu-x86_64", "-cpu", model]
    config = write("tranche.cnf", run("env", *qemu, TRANCHE, "config").stdout)
    return ["env", f"OPENSSL_CONF={config}", *qemu]


def test_kernels_picked(model, emulated):
    found = report(*emulated)
    gcm, sha = MODELS[model]
    assert found["ok"], found["cause"]
    assert found["AES-128-GCM"]["kernel"] == gcm
    assert found["SHA1"]["kernel"] == found["SHA256"]["kernel"] == sha
    assert found["AES-256-CBC"]["served_by"] == "tranche"
    if model != "qemu64,+aes":
        assert not any(each["tables"] for each in [found["random"], *found["algorithms"]])


def test_answers(emulated, site):
    Path("page").write_bytes(page := (site / "page").read_bytes()[:40_001])
    Path("block").write_bytes(page[:32])
    for command in (
        f"enc -aes-128-ctr -K {KEY} -iv {KEY} -base64 -in page",
        f"enc -aes-256-cbc -K {KEY}{KEY} -iv {KEY} -base64 -in page",
        "dgst -sha1 page",
        "dgst -sha256 page",
    ):
        words = [OPENSSL, *command.split()]
        assert run(*emulated, *words).stdout == run(*words).stdout != ""

    # OpenSSL has none of these, so the comparison is with Tranche on the real CPU.
    for command in (
        f"enc -trivium -K {KEY[:20]} -iv {KEY[:20]} -base64 -in page",
        "dgst -areion-md page",
        "dgst -10simpira-30sha256 block",
    ):
        words = [OPENSSL, *command.split()]
        assert run(*emulated, *words).stdout == run(TRANCHE, "run", *words).stdout != ""

    seal = [OPENSSL, "cms", "-encrypt", "-binary", "-aes-256-gcm", "-in", "page", "-out", "sealed"]
    unseal = [OPENSSL, "cms", "-decrypt", "-binary", "-in", "sealed", "-inkey", site / "key.pem"]
    for sender, receiver in (emulated, []), ([], emulated):
        run(*sender, *seal, site / "cert.pem")
        assert run(*receiver, *unseal).stdout == page.decode()
