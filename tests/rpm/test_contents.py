"""What the packages in build-rpm hold. `scripts/test rpm` builds them."""

import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]
VERSION = re.search(r" version: '(.+)'", (SOURCE / "meson.build").read_text())[1]


def output(*command):
    return subprocess.check_output(command, text=True).strip()


def query(name, *options):
    (package,) = (SOURCE / "build-rpm").glob(f"{name}-{VERSION}-*.{output('uname', '-m')}.rpm")
    return output("rpm", "--query", "--package", *options, package).splitlines()


LIB, MODULES, ENGINES = (
    output("pkg-config", f"--variable={name}", "libcrypto")
    for name in ("libdir", "modulesdir", "enginesdir")
)
FILES = {
    "tranche": {
        "/usr/bin/tranche",
        "/usr/bin/tranche-cube",
        f"{MODULES}/tranche.so",
        f"{ENGINES}/tranche-engine.so",
        f"{LIB}/libtranche.so.0",
        f"{LIB}/libtranche.so.{VERSION}",
        "/usr/share/tranche",
        *(f"/usr/share/tranche/{path.stem}" for path in SOURCE.glob("conf/*.cnf.in")),
    },
    "tranche-devel": {
        "/usr/include/tranche.h",
        f"{LIB}/libtranche.so",
        f"{LIB}/pkgconfig/tranche.pc",
    },
    "tranche-static": {f"{LIB}/libtranche.a"},
}


@pytest.mark.parametrize("name", FILES)
def test_holds_exactly_its_files(name):
    paths = query(name, "--list")
    aside = ("/usr/share/doc/", "/usr/share/licenses/", "/usr/share/man/", "/usr/lib/.build-id")
    assert {path for path in paths if not path.startswith(aside)} == FILES[name]


def test_has_the_manuals_and_the_licence():
    names = {Path(path).name.removesuffix(".gz") for path in query("tranche", "--docfiles")}
    assert {"tranche.1", "tranche-cube.1", "tranche.cnf.5", "deployment.md"} <= names
    assert [Path(path).name for path in query("tranche", "--licensefiles")] == ["LICENSE"]


def test_offers_the_library_but_not_the_modules():
    offered = {line.split("(")[0] for line in query("tranche", "--provides") if ".so" in line}
    assert offered == {"libtranche.so.0"}


def test_runs_no_script_but_before_erasing():
    scripts = [line for name in FILES for line in query(name, "--scripts", "--triggers")]
    assert [line.split()[0] for line in scripts if "scriptlet" in line] == ["preuninstall"]
