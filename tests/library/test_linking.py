"""What libtranche.so and libtranche.a offer to the linker, and what they ask of it."""

import os
import re
import subprocess
from pathlib import Path

BUILD = Path(os.environ["TRANCHE_BUILD"])
SOURCE = Path(__file__).parents[2]
SHARED = BUILD / "lib/libtranche.so"
STATIC = BUILD / "lib/libtranche.a"
DECLARED = set(
    re.findall(r"^TRANCHE_API .*?(\w+)\(", (SOURCE / "lib/tranche.h").read_text(), re.MULTILINE)
)


def output(*command):
    return subprocess.check_output(command, text=True)


def defined(*arguments):
    return set(re.findall(r"^\w+ \w (\w+)$", output("nm", *arguments), re.MULTILINE))


def needed(path):
    return set(re.findall(r"\(NEEDED\).*\[([\w-]+)", output("readelf", "-d", path)))


def test_exports_exactly_what_the_header_declares():
    # musl's start files add the two.
    assert defined("--dynamic", SHARED) - {"_init", "_fini"} == DECLARED


def test_needs_only_libc():
    assert needed(SHARED) - {"libasan", "libubsan", "libtsan"} == {"libc"}


def test_the_static_library_has_no_other_global_symbol():
    assert defined("--extern-only", STATIC) == DECLARED


def test_a_static_program_may_use_every_internal_name(tmp_path):
    internal = {name for name in defined(STATIC) - DECLARED if not name.startswith("_")}
    assert {"cpu_detect", "kernel_pick"} <= internal
    rivals = tmp_path / "rivals.c"
    rivals.write_text("".join(f"char {name} = 1;\n" for name in internal))
    flags = output(
        "pkg-config",
        f"--define-variable=libdir={STATIC.parent}",
        f"--define-variable=includedir={SOURCE / 'lib'}",
        *("--static", "--cflags", "--libs"),
        BUILD / "meson-private/tranche.pc",
    )
    program = tmp_path / "merkle"
    sources = [SOURCE / "examples/merkle.c", rivals]
    output(*os.environ["CC"].split(), "-static", *sources, *flags.split(), "-o", program)
    assert not needed(program)
    # test_library.c compares the dynamic one's root with the reference.
    assert output(program) == output(BUILD / "tests/library/merkle")
