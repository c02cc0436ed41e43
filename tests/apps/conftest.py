import filecmp
import os
import random
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, ROOT, TRANCHE, report, run, write


@dataclass
class Tier:
    """One way to start a program on Tranche."""

    launcher: list[object]
    bitsliced: bool

    def ready_made(self) -> "Tier":
        name = "tranche-bitsliced.cnf" if self.bitsliced else "tranche.cnf"
        return Tier(["env", f"OPENSSL_CONF={CONFIGS / name}"], self.bitsliced)

    @contextmanager
    def doing(self, algorithm: str, at_least: int) -> Iterator[list[object]]:
        """Yields a launcher. Afterwards, checks that Tranche was given that many bytes."""
        record = write("witness", "")
        yield [
            *self.launcher,
            "env",
            f"LD_AUDIT={BUILD}/tests/apps/witness.so",
            f"WITNESS_FILE={record}",
            f"WITNESS_ALGORITHM={algorithm}",
        ]
        seen = record.read_bytes()
        assert int.from_bytes(seen[:8], "little") >= at_least, f"Tranche did not do {algorithm}"
        found = report(*self.launcher)
        kernel = found["AES-128-CTR"]["kernel"] or found["AES-256-CTR"]["kernel"]
        assert f"aes={kernel} ".encode() in seen
        assert kernel.startswith("bitsliced") or not self.bitsliced


@pytest.fixture(params=["fastest", "bitsliced"])
def tier(request) -> Tier:
    bitsliced = request.param == "bitsliced"
    return Tier([TRANCHE, "run", *["--disable=aes,clmul"] * bitsliced, "--"], bitsliced)


@pytest.fixture
def debian(monkeypatch) -> Path:
    """Where `scripts/test apps` unpacked the servers."""
    root = Path(os.environ.get("TRANCHE_CACHE", ROOT / ".cache")) / "debian"
    libraries = root / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libraries))
    return root


@pytest.fixture(scope="session")
def big(site) -> Iterator[Path]:
    """100 MB, beside the site's page."""
    (site / "big").write_bytes(random.Random(2).randbytes(100_000_000))
    yield site / "big"
    (site / "big").unlink()


@pytest.fixture
def fetch(site):
    """Has curl fetch a file of the site, and checks every byte."""

    def fetch(port: int, name: str, *options: str, launcher=()) -> None:
        curl = ["curl", "-fsS", "--noproxy", "*", "--cacert", site / "cert.pem", *options]
        run(*launcher, *curl, "-o", f"fetched-{name}", f"https://127.0.0.1:{port}/{name}")
        assert filecmp.cmp(f"fetched-{name}", site / name, shallow=False)
        os.unlink(f"fetched-{name}")

    return fetch


@pytest.fixture(
    params=[
        ("AES-128-GCM", "--tls-max", "1.2", "--ciphers", "ECDHE-ECDSA-AES128-GCM-SHA256"),
        ("AES-256-GCM", "--tlsv1.3", "--tls13-ciphers", "TLS_AES_256_GCM_SHA384"),
    ],
    ids=["tls1.2", "tls1.3"],
)
def protocol(request) -> tuple[str, ...]:
    """A cipher, and the options that make curl use it."""
    return request.param
