import filecmp
import os
import random
import struct
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import BUILD, CONFIGS, ROOT, TRANCHE, report, run, write

COUNT_INTERVAL = 65536
UNFREED_CONTEXTS = 4


@dataclass
class Tier:
    """One way to start a program on Tranche."""

    launcher: list[object]
    bitsliced: bool

    def ready_made(self) -> "Tier":
        name = "tranche-bitsliced.cnf" if self.bitsliced else "tranche.cnf"
        return Tier(["env", f"OPENSSL_CONF={CONFIGS / name}"], self.bitsliced)

    @contextmanager
    def doing(self, algorithm: str, at_least: int, generator=False) -> Iterator[list[object]]:
        """Yields a launcher. Afterwards, checks that Tranche was given that many bytes.

        The witness counts them, and so does the module. Its count of a digest only says that it was
        used, and that of a cipher lacks the last bytes of each context that was never freed.
        """
        record = write("witness", "")
        yield [
            *self.launcher,
            "env",
            f"LD_AUDIT={BUILD}/tests/apps/witness.so",
            f"WITNESS_FILE={record}",
            f"WITNESS_ALGORITHM={algorithm}",
        ]
        seen = record.read_bytes()
        witnessed, slot, generator_slot, slots = struct.unpack_from("4Q", seen.ljust(32, b"\0"))
        assert slots and witnessed >= at_least, f"Tranche did not do {algorithm}"
        amounts = memoryview(seen[1024:]).cast("Q")
        counted = sum(amounts[slot::slots]) + generator * sum(amounts[generator_slot::slots])
        lag = at_least if algorithm.startswith("SHA") else UNFREED_CONTEXTS * COUNT_INTERVAL
        assert counted >= max(1, at_least - lag), f"Tranche did not count {algorithm}"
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
    triplet = sysconfig.get_config_var("MULTIARCH")
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{root}/usr/lib/{triplet}:{root}/lib/{triplet}")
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
