"""tranche-cube, run as a user runs it."""

import itertools
import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

COMMAND = Path(os.environ["TRANCHE_BUILD"]) / "cli/cube/tranche-cube"
KEY = "0053a6f94c9ff24598eb"
# Dinur and Shamir, EUROCRYPT 2009.
CUBE = "2,13,20,24,37,42,43,46,53,55,57,67"
ROW = f"675 {CUBE} 1+x0+x9+x50"
QUICK_SEARCH = ("search", "--rounds", "576", "--rows", "64", "--seed", "1", "--time", "250")


def run(*args: str | Path, table: str = "", **env: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [COMMAND, *args],
        input=table,
        env=os.environ | env,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def output_bit(key: str, iv_bits: set[int], index: int) -> int:
    """Trivium as its specification writes it."""
    number = int.from_bytes(bytes.fromhex(key), "little")
    s = [0] + [number >> (79 - i) & 1 for i in range(80)] + [0] * 13
    s += [int(i in iv_bits) for i in range(84)] + [0] * 108 + [1, 1, 1]
    for _ in range(index):
        t1 = s[66] ^ s[93] ^ s[91] & s[92] ^ s[171]
        t2 = s[162] ^ s[177] ^ s[175] & s[176] ^ s[264]
        t3 = s[243] ^ s[288] ^ s[286] & s[287] ^ s[69]
        s = [0, t3, *s[1:93], t1, *s[94:177], t2, *s[178:288]]
    return s[66] ^ s[93] ^ s[162] ^ s[177] ^ s[243] ^ s[288]


@pytest.fixture(scope="module")
def found() -> str:
    result = run(*QUICK_SEARCH)
    assert result.returncode == 0
    assert "\r" not in result.stderr
    return result.stdout


def test_sum_matches_the_specification() -> None:
    corners = [set(c) for size in range(4) for c in itertools.combinations((0, 13, 79), size)]
    for index in range(790, 806):
        expected = sum(output_bit(KEY, corner, index) for corner in corners) % 2
        result = run("sum", "--key", KEY, "--cube", "79, 0,13", "--output", str(index))
        assert (result.returncode, result.stdout) == (0, f"{expected}\n")


def test_a_cube_large_enough_to_be_shared_among_threads() -> None:
    expected = 0xC35B  # From reference_cube_sums(), for outputs 1000 and up.
    cube = ",".join(map(str, range(3, 79, 4)))
    for t in range(16):
        result = run("sum", "--key", KEY, "--cube", cube, "--output", str(1000 + t))
        assert result.stdout == f"{expected >> t & 1}\n"


@pytest.mark.parametrize("key", [KEY.upper(), f"0x{KEY}", bytes.fromhex(KEY).hex(":"), f" {KEY}\r"])
def test_recover_prints_the_given_key(found: str, key: str) -> None:
    result = run("recover", "-", "--key", key, table=found)
    assert (result.returncode, result.stdout) == (0, f"{KEY}\n")


def test_recover_draws_its_key_from_the_seed(found: str) -> None:
    first, again, other = (run("recover", "-", "--seed", s, table=found) for s in "112")
    assert f" and the key {first.stdout}" in first.stderr
    assert first.stdout == again.stdout != other.stdout


def test_search_finds_independent_rows_that_verify(found: str) -> None:
    result = run("verify", "-", "--seed", "2", table=found)
    assert result.stdout == "64 of 64 rows hold on 1000 random keys each; their rank is 64\n"
    assert result.returncode == 0


def test_search_gives_the_same_rows_on_one_thread(found: str) -> None:
    assert run(*QUICK_SEARCH, OMP_NUM_THREADS="1").stdout == found


def test_search_says_when_it_finds_nothing() -> None:
    result = run("search", "--rounds", "1152", "--dimension", "2", "--time", "1")
    assert result.returncode == 1
    assert "0 independent rows" in result.stderr


def test_an_interrupted_search_keeps_its_rows_and_showed_progress() -> None:
    screen, terminal = pty.openpty()
    command = [str(COMMAND), "search", "--rounds", "576", "--seed", "1", "--time", "250"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as search:
        assert search.stdout
        table = "".join(itertools.islice(search.stdout, 5))
        search.send_signal(signal.SIGINT)
        table += search.stdout.read()
    os.close(terminal)
    shown = os.read(screen, 65536).decode()
    assert search.returncode == -signal.SIGINT
    assert "\rsearching: " in shown
    rows = re.findall(r"interrupted: (\d+) independent rows", shown)[0]
    assert run("verify", "-", "--seed", "1", table=table).stdout.startswith(f"{rows} of {rows} ")


def test_verify_names_the_rows_that_fail() -> None:
    table = f"{ROW}\n\n675 {CUBE} x0+x9+x50\n{ROW}+x1\n"
    result = run("verify", "-", "--keys", "50", "--seed", "1", table=table)
    assert result.returncode == 1
    assert re.fullmatch(
        r".*:3: wrong for 50 of 50 keys\n.*:4: wrong for .. of 50 keys\n1 of 3 .*\n", result.stdout
    )


def test_recover_stops_when_too_many_bits_remain() -> None:
    result = run("recover", "-", table=ROW)
    assert (result.returncode, result.stdout) == (1, "")
    assert "79 remain" in result.stderr


def test_recover_reports_a_wrong_row(found: str) -> None:
    wrong = found.splitlines()[-1] + "+1\n"
    for table, cause in (found + wrong, ":67: this row contra"), (found[:-1] + "+1", "no key fits"):
        result = run("recover", "-", "--key", KEY, table=table)
        assert (result.returncode, result.stdout) == (1, "")
        assert cause in result.stderr


@pytest.mark.parametrize(
    "table",
    [
        f"\ufeff# a comment\r\n\r\n{ROW}\r\n",
        f"# a comment\r\r{ROW}\r",
        f"\t{ROW}\t10000/10000 anything\n \n",
        f"{ROW}# a comment",
        f"675  {{{CUBE.replace(',', ', ')}}}  X_50 + x9 ^ x0 + 1",
        f"675 {CUBE} 1 ⊕ x0 ⊕ x9⊕x50",
    ],
)
def test_tables_may_be_typed_loosely(table: str) -> None:
    result = run("verify", "-", "--keys", "50", table=table)
    assert result.stdout == "1 of 1 rows hold on 50 random keys each; their rank is 1\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("675 2,80 x1", "a cube index is from 0 to 79, not 80"),
        ("675 2,2 x1", "2 appears twice as a cube index"),
        ("675 2,-3 x1", 'expected a cube index, found "-3"'),
        ("675 2,3", "expected a superpoly such as 1+x0+x9, found nothing more"),
        ("675 2 13 20 x1", 'expected a superpoly such as 1+x0+x9, found "13"'),
        ("675 2,3 x1+", "expected a superpoly"),
        ("675 2,3 x80", "a key bit is from 0 to 79, not 80"),
        ("675 2,3 x1x2", "the superpoly has a product"),
        ("675 2,3 x1 * x2", "the superpoly has a product"),
        ("675 2,3 x_1 x_2", "the superpoly has a product"),
        ("675 2,3 x1 · x2", "the superpoly has a product"),
        ("675 2,3 x1-x2", 'expected a + or the end of the superpoly, found "-x2"'),
        ("4294967296 2,3 x1", "an output index is from 0 to 4294967295"),
        ("6\0007\0005\0", "found a NUL byte"),
        (f"675 {','.join(map(str, range(70)))} x1", "with this cube of 70 indices, the table"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(line: str, cause: str) -> None:
    result = run("verify", "-", table=f"# a comment\r\n{ROW}\r\n{line}\r\n")
    assert (result.returncode, result.stdout) == (2, "")
    assert f"standard input:3: {cause}" in result.stderr


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("cat /dev/zero", ":1: found a NUL byte"),
        ("tr '\\0' ' ' </dev/zero", ":1: a line has at most 65536 bytes"),
        ("yes '0 1 x1'", ":1000001: a table has at most 1000000 rows"),
        ("yes ''", ":10000001: a table has at most 10000000 lines"),
    ],
)
@pytest.mark.parametrize("subcommand", ["verify", "recover"])
def test_endless_input_is_refused(subcommand: str, source: str, complaint: str) -> None:
    # The input does end, so that a command with no limits fails here and spares the machine.
    pipeline = f'{source} | head -c 20000000 | "$0" {subcommand} - --time 1'
    result = subprocess.run(
        ["sh", "-c", pipeline, COMMAND], capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 2
    assert complaint in result.stderr


def test_a_nul_byte_is_refused_before_its_line_ends() -> None:
    with subprocess.Popen([COMMAND, "verify", "-"], stdin=subprocess.PIPE, bufsize=0) as command:
        assert command.stdin
        command.stdin.write(bytes(10))
        assert command.wait(timeout=30) == 2


def test_the_longest_line_is_read() -> None:
    assert run("verify", "-", "--keys", "1", table=f"{ROW} #".ljust(65536)).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Usage:"),
        ("attack", '"attack" is not one of'),
        ("verify", "verify needs a table"),
        ("verify -", "the table has no rows"),
        ("verify /", "/: Is a directory"),
        ("verify /no/such/table", "No such file"),
        ("verify - more", 'unexpected argument "more"'),
        ("verify - --rounds 5", "verify takes no --rounds"),
        ("verify - --keys 0", "--keys takes a whole number from 1"),
        ("verify - --seed -1", "--seed takes a whole number"),
        ("search", "search needs --rounds"),
        ("search --rounds 1000", "years, and the limit is 45 seconds"),
        ("search --rounds 1000 --time 1", "the limit is 1 second ("),
        ("sum --key 0123", "--key takes 20 hex digits, not 4"),
        ("sum --key 01g3", '--key takes hex digits, not "g3"'),
        ("sum --cube 1,80", "--cube: a cube index is from 0 to 79, not 80"),
        ("sum --cube 1;2", '--cube: expected a comma, found ";2"'),
        (
            f"sum --key {KEY} --output 675 --cube {','.join(map(str, range(80)))}",
            "a cube of 80 indices would take about",
        ),
    ],
)
def test_bad_arguments_are_explained(arguments: str, cause: str) -> None:
    result = run(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_help_has_a_working_example_and_version_a_number() -> None:
    example = re.findall(r"^  tranche-cube (sum .*)", run("--help").stdout, re.MULTILINE)[0]
    assert run(*example.split()).stdout in ("0\n", "1\n")
    assert re.fullmatch(r"tranche-cube \d+\.\d+\.\d+\n", run("--version").stdout)


def test_the_published_table_verifies_and_gives_the_key() -> None:
    if not os.environ.get("TRANCHE_VECTORS"):
        pytest.skip("TRANCHE_VECTORS is not set")
    table = Path(os.environ["TRANCHE_VECTORS"]) / "cubes_672.txt"
    assert run("verify", table, "--seed", "1").stdout.startswith("63 of 63 rows hold")
    assert run("recover", table, "--key", KEY).stdout == f"{KEY}\n"


def test_full_search_at_672_rounds() -> None:
    table = run("search", "--rounds", "672", "--rows", "55", "--seed", "1", "--time", "800").stdout
    assert run("verify", "-", "--seed", "2", table=table).stdout.endswith("their rank is 55\n")
    assert run("recover", "-", "--key", KEY, table=table).stdout == f"{KEY}\n"
