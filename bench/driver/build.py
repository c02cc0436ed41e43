"""A meson build directory, and the programs and modules in it."""

import json
import shlex
import shutil
import subprocess
from collections.abc import Iterator
from itertools import cycle, takewhile
from pathlib import Path

from .cases import BenchError

COPIES = 7  # Prime, so that no order of cases keeps one side on one copy.


def output_of(*command: str | Path, env: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        said = (done.stdout + done.stderr).strip() or f"exit status {done.returncode}"
        raise BenchError(f"{Path(command[0]).name}: {said}")
    return done.stdout


class Build:
    def __init__(self, root: Path, openssl: Path | None = None) -> None:
        self.root = root.resolve()
        self.info = self.root / "meson-info"
        if not self.info.is_dir():
            raise BenchError(f"{root} is not a build directory: run `meson setup {root}`")
        if openssl and not (openssl / "include/openssl/evp.h").is_file():
            raise BenchError(f"{openssl} is not an OpenSSL prefix: it has no include/openssl")
        output_of("ninja", "-C", self.root, "build.ninja")
        if openssl and self.option("bench_openssl") != str(openssl.resolve()):
            output_of("meson", "configure", self.root, f"-Dbench_openssl={openssl.resolve()}")
            output_of("ninja", "-C", self.root, "build.ninja")
        targets = json.loads((self.info / "intro-targets.json").read_text())
        files = [Path(file) for target in targets for file in target["filename"]]
        self.files = {file.name: file for file in files}
        self.made: set[str] = set()
        self.copies: dict[Path, Iterator[Path]] = {}

    def option(self, name: str) -> str:
        options = json.loads((self.info / "intro-buildoptions.json").read_text())
        return str(next(option["value"] for option in options if option["name"] == name))

    def make(self, name: str) -> Path:
        """The file of that name, brought up to date."""
        if name not in self.files:
            raise BenchError(f"{self.root} does not build {name}")
        if name not in self.made:
            output_of("ninja", "-C", self.root, self.files[name].relative_to(self.root))
            self.made.add(name)
        return self.files[name]

    def on_stock(self, program: str) -> str:
        """The name of that program's build on the OpenSSL that is stock."""
        return f"{program}-reference" if f"{program}-reference" in self.files else program

    def copy_of(self, module: Path) -> Path:
        """A few copies in turn: the pages that a file lands on can slow its code by a fifth."""
        if module not in self.copies:
            folder = self.root / "bench/copies" / str(len(self.copies))
            paths = [folder / str(i) / module.name for i in range(COPIES)]
            for path in paths:
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(module, path)
            self.copies[module] = cycle(paths)
        return next(self.copies[module])

    @property
    def compiler(self) -> str:
        commands = json.loads((self.root / "compile_commands.json").read_text())
        words = shlex.split(commands[0]["command"])
        program = takewhile(lambda word: not word.startswith("-"), words)
        return output_of(*program, "--version").splitlines()[0]
