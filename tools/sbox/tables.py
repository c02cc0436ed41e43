#!/usr/bin/env python3
"""Prints one of the headers in kernels/block/sbox/tables: tables.py NAME

Each version of the S-box has a header, which gives the same names to the same maps in its own form.
The header `layers` describes the ciphers' linear layers, and serves them all.
"""

import re
import sys
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from algebra import (
    AES_CONSTANT,
    AES_MATRIX,
    CIRCUITS,
    IDENTITY,
    Map,
    Sbox,
    add,
    chain,
    constant,
    rotation,
    rows_of,
    tabulate,
    undo,
)

AES_SHUFFLE_TABLES = Path(__file__).parents[2] / "kernels/block/aes/shuffle_tables.h"
NOTHING = 0x80  # A byte shuffle gives 0 for this index.

# For each byte of Camellia's F, first to last: the bits by which it is rotated before and after s1,
# and the bytes that the P-function sums to make it.
CAMELLIA_BEFORE = (0, 0, 0, 1, 0, 0, 1, 0)
CAMELLIA_AFTER = (0, 1, -1, 0, 1, -1, 0, 0)
CAMELLIA_P = ("134678", "124578", "123568", "234567", "12678", "23578", "34568", "14567")

# ARIA's diffusion makes these bytes from four shared terms and three of their own. The other twelve
# follow, since it commutes with adding 1, 2 or 3 to every index.
ARIA_SHARED = (3, 4, 9, 14)
ARIA_OWN = {0: (6, 8, 13), 5: (1, 10, 15), 11: (2, 7, 12), 14: (0, 5, 11)}

# SM4's L takes a byte to four: to itself through NEAR, to the next two through FAR, and to the last
# through their sum.
SM4_NEAR = tabulate(lambda x: (x ^ x << 2) & 0xFF)
SM4_FAR = rotation(2)


def braces(values: Iterable[object]) -> str:
    return "{" + ", ".join(f"{x:#04x}" if isinstance(x, int) else str(x) for x in values) + "}"


class Version:
    """A version of the S-box: how it writes a map and an S-box in C."""

    # What the inversion wants done to a byte of AES's field first. None if it can take any basis.
    entry: Map | None = IDENTITY

    def byte_map(self, f: Map) -> str:
        """By default, the tables of the low and the high nibble."""
        return braces([braces([braces(f[:16]), braces(x ^ f[0] for x in f[::16])])])

    def optional(self, name: str, f: Map) -> list[str]:
        return [] if f == IDENTITY else [f".has_{name} = true", f".{name} = {self.byte_map(f)}"]

    def members_back(self, box: Sbox) -> list[str]:
        """The same S-box, but undoing the other's scattering."""
        return self.members(box)

    def members(self, box: Sbox) -> list[str]:
        raise NotImplementedError


class Gfni(Version):
    def byte_map(self, f: Map) -> str:
        return "{0x" + bytes(rows_of(f)).hex() + "}"

    def members(self, box: Sbox) -> list[str]:
        return [*self.optional("before", box.before), f".after = {self.byte_map(box.after)}"]


class Aes(Version):
    """A map that is needed anyway also adds or removes AES's constant."""

    PLUS_CONSTANT = add(IDENTITY, constant(AES_CONSTANT))

    def members(self, box: Sbox) -> list[str]:
        if box.after == IDENTITY:
            return self.members_back(box)
        after = chain(undo(AES_MATRIX), box.after)
        after = after if after == IDENTITY else chain(self.PLUS_CONSTANT, after)
        maps = self.optional("before", box.before) + self.optional("after", after)
        return [".direction = FORWARD", *maps, *self.undoing(after)]

    def members_back(self, box: Sbox) -> list[str]:
        before = chain(box.before, AES_MATRIX)
        before = before if before == IDENTITY else chain(before, self.PLUS_CONSTANT)
        maps = self.optional("before", before) + self.optional("after", box.after)
        return [".direction = INVERSE", *maps, *self.undoing(box.after)]

    def undoing(self, after: Map) -> list[str]:
        linear = add(after, constant(after[0]))
        return [] if after == IDENTITY else [f".undo_after = {self.byte_map(undo(linear))}"]


class Shuffles(Version):
    """The tower field is AES's, so its basis is read from AES's tables."""

    def __init__(self) -> None:
        low, high = self.read("to_tower")
        self.tower = self.entry = tabulate(lambda x: low[x & 15] ^ high[x >> 4])

    @staticmethod
    def read(name: str) -> list[list[int]]:
        text = AES_SHUFFLE_TABLES.read_text().split(f" {name}[2][16]")[1].split(";")[0]
        values = [int(x, 16) for x in re.findall(r"0x\w+", text)]
        return [values[:16], values[16:]]

    def members(self, box: Sbox) -> list[str]:
        after = chain(undo(AES_MATRIX), box.after)
        tables = braces(braces(after[x] for x in table) for table in self.read("plain_sbox"))
        return [*self.optional("before", chain(box.before, self.tower)), f".after = {tables}"]


class Circuit(Version):
    entry = None

    def byte_map(self, f: Map) -> str:
        return braces([braces(rows_of(f))])

    def members(self, box: Sbox) -> list[str]:
        for name, before, after in product(CIRCUITS, range(8), range(8)):
            if CIRCUITS[name].following(rotation(before)).then(rotation(after)) == box:
                return [f"CIRCUIT_{name.upper()}", str(before), str(after)]
        raise LookupError("an S-box has no circuit")


def named_maps(entry: Map | None) -> dict[str, Map | Sbox]:
    """A state that is kept in the basis which the inversion takes needs no map before it."""
    camellia, sm4 = CIRCUITS["camellia"], CIRCUITS["sm4"]
    into_sm4 = chain(sm4.before, entry) if entry else IDENTITY
    sm4_in_basis = sm4.following(undo(into_sm4))
    named: dict[str, Map | Sbox] = {
        **{name: box for name, box in CIRCUITS.items() if name.startswith("aria")},
        "camellia_s1": camellia,
        "camellia_s2": camellia.then(rotation(1)),
        "camellia_s3": camellia.then(rotation(-1)),
        "camellia_s4": camellia.following(rotation(1)),
        "sm4_s": sm4,
        "sm4_into_basis": into_sm4,
        "sm4_out_of_basis": undo(into_sm4),
        "sm4_far": sm4_in_basis.then(SM4_FAR, into_sm4),
        "sm4_far_to_near": chain(undo(into_sm4), undo(SM4_FAR), SM4_NEAR, into_sm4),
    }
    if not entry:
        return named | {"inversion": CIRCUITS["inversion"]}

    into_camellia = chain(camellia.before, entry)
    named["sm4_near"] = sm4_in_basis.then(SM4_NEAR, into_sm4)
    named["sm4_near_and_far"] = sm4_in_basis.then(add(SM4_NEAR, SM4_FAR), into_sm4)
    for name, into in {"s1": into_camellia, "s4": chain(rotation(1), into_camellia)}.items():
        named[f"camellia_into_{name}_basis"] = into
        named[f"camellia_out_of_{name}_basis"] = undo(into)
    for bits in camellia_terms():
        turned = camellia.following(undo(into_camellia)).then(rotation(bits), into_camellia)
        named[f"camellia_turned_{bits}"] = turned
    return named


def camellia_terms() -> dict[int, list[list[int]]]:
    """The terms of P, by the rotation between one s1 and the next. Byte 0 is the last."""
    terms: dict[int, list[list[int]]] = {}
    for to, sources in enumerate(CAMELLIA_P):
        for source in (int(digit) - 1 for digit in sources):
            bits = (CAMELLIA_AFTER[source] + CAMELLIA_BEFORE[to]) % 8
            terms.setdefault(bits, [[] for _ in range(8)])[7 - to].append(7 - source)
    return dict(sorted(terms.items()))


def print_version(version: Version) -> None:
    for name, f in named_maps(version.entry).items():
        if isinstance(f, Sbox):
            print(f"static const struct sbox {name} = {braces(version.members(f))};")
            if re.fullmatch(r"camellia_s\d", name):
                print(f"static const struct sbox {name}_back = {braces(version.members_back(f))};")
        else:
            print(f"static const struct byte_map {name} = {version.byte_map(f)};")


def diagonals(even: Map, odd: Map) -> str:
    """Word d has the bits of eight bytes that take the bit d - 7 places below them."""
    rows = (rows_of(even) + rows_of(odd)) * 4
    words = [
        sum((row << 7 >> (i % 8 + 14 - d) & 1) << i for i, row in enumerate(rows))
        for d in range(15)
    ]
    return braces(f"{word:#018x}" for word in words)


def print_layers() -> None:
    print("#include <stdint.h>\n")
    for bits, terms in camellia_terms().items():
        depth = max(map(len, terms))
        padded = [sources + [NOTHING] * depth for sources in terms]
        halves = [[sources[n] for sources in padded] for n in range(depth)]
        gathers = braces(braces(halves[n] + halves[n + 1]) for n in range(0, depth, 2))
        print(f"static const uint8_t camellia_terms_{bits}[][16] = {gathers};")

    sums = {
        to ^ shift: [source ^ shift for source in ARIA_SHARED + own]
        for to, own in ARIA_OWN.items()
        for shift in range(4)
    }
    rows = braces(braces(str(sums[to][n]) for to in range(16)) for n in range(7))
    print(f"\nstatic const uint8_t aria_terms[7][16] = {rows};")
    s1, s2, x1, x2 = (CIRCUITS[f"aria_{name}"] for name in ("s1", "s2", "x1", "x2"))
    print(f"\nstatic const uint64_t aria_before_x[15] = {diagonals(x1.before, x2.before)};")
    print(f"\nstatic const uint64_t aria_after_s[15] = {diagonals(s1.after, s2.after)};")


def main() -> None:
    versions = {"gfni": Gfni, "aes": Aes, "shuffles": Shuffles, "circuit": Circuit}
    if sys.argv[1] == "layers":
        print_layers()
    else:
        print_version(versions[sys.argv[1]]())


if __name__ == "__main__":
    main()
