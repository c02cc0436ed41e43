#!/usr/bin/env python3
"""Turns the circuit of AES's S-box into that of another: fold.py NAME < circuit

The circuit is a linear top, a nonlinear middle and a linear bottom. The middle stays, and the
S-box's two maps are folded into a new top and bottom. Circuits are in anneal_sbox.c's notation.
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from operator import xor

from algebra import (
    AES_MATRIX,
    CIRCUITS,
    SQUARING,
    Sbox,
    chain,
    from_columns,
    multiply,
    rows_of,
    undo,
)

BITS = 8
FORMS_TRIED = 60
UNDO_AES_MATRIX = undo(AES_MATRIX)

Gate = tuple[int, str, int]


@dataclass
class Builder:
    gates: list[Gate] = field(default_factory=list)

    def add(self, a: int, operator: str, b: int) -> int:
        self.gates.append((a, operator, b))
        return BITS + len(self.gates) - 1


@dataclass
class Parts:
    """A sum is a bit mask: of the inputs in the top, and of the middle's wires in the bottom."""

    top: dict[int, int]  # The sum on each wire that the middle reads.
    middle: dict[int, Gate]
    bottom: list[int]  # The sum on each output.


def bits_in(mask: int) -> list[int]:
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def take_apart(text: str) -> Parts:
    listing, outputs = text.split("=")
    found = re.findall(r"(\d+)([&^~])(\d+)", listing)
    gates = {BITS + i: (int(a), operator, int(b)) for i, (a, operator, b) in enumerate(found)}

    feeds_a_product = set()
    for wire, (a, operator, b) in reversed(gates.items()):
        if operator == "&" or wire in feeds_a_product:
            feeds_a_product |= {wire, a, b}

    linear = {i: 1 << i for i in range(BITS)}
    middle, sums = {}, {}
    for wire, (a, operator, b) in gates.items():
        if operator == "^" and a in linear and b in linear:
            linear[wire] = linear[a] ^ linear[b]
        elif wire in feeds_a_product:
            middle[wire] = (a, operator, b)
            sums[wire] = 1 << wire
        else:
            sums[wire] = sums[a] ^ sums[b]  # This drops any NOT, and with it the constant.
    read = {wire for a, _, b in middle.values() for wire in (a, b)}
    top = {wire: mask for wire, mask in linear.items() if wire in read}
    return Parts(top, middle, [sums[int(wire)] for wire in outputs.split()])


def equivalent_forms(box: Sbox) -> list[Sbox]:
    """1/x is also c/(cx), and squaring commutes with inversion: 2,040 ways to write one S-box."""
    forms = []
    for _ in range(BITS):
        box = Sbox(chain(box.before, SQUARING), chain(undo(SQUARING), box.after))
        for c in range(1, 256):
            scale = from_columns([multiply(c, 1 << i) for i in range(BITS)])
            forms.append(Sbox(chain(box.before, scale), chain(scale, box.after)))
    return forms


def fold(aes: Parts, box: Sbox) -> Parts:
    def combine(rows: list[int], mask: int) -> int:
        return reduce(xor, (rows[i] for i in bits_in(mask)))

    before, after = rows_of(box.before), rows_of(chain(UNDO_AES_MATRIX, box.after))
    top = {wire: combine(before, mask) for wire, mask in aes.top.items()}
    return Parts(top, aes.middle, [combine(aes.bottom, row) for row in after])


def build_top(builder: Builder, wanted: set[int]) -> dict[int, int]:
    """Makes any sum that is one gate away, or else the one that brings the most within reach."""
    wires = {1 << i: i for i in range(BITS)}
    while missing := wanted - wires.keys():
        near = {a ^ b: (a, b) for a, b in combinations(wires, 2) if a ^ b not in wires}
        best = max(
            near,
            key=lambda x: (
                x in missing,
                sum(x ^ y in wires for y in missing),
                sum(x ^ y in near for y in missing),
            ),
        )
        wires[best] = builder.add(wires[near[best][0]], "^", wires[near[best][1]])
    return wires


def build_bottom(builder: Builder, sums: list[set[int]]) -> list[int]:
    """Paar's method: adds the pair of wires that the most sums have, until each is one wire."""
    while pairs := Counter(pair for terms in sums for pair in combinations(sorted(terms), 2)):
        (a, b), _ = pairs.most_common(1)[0]
        wire = builder.add(a, "^", b)
        sums = [terms - {a, b} | {wire} if {a, b} <= terms else terms for terms in sums]
    return [min(terms) for terms in sums]


def assemble(parts: Parts) -> tuple[list[Gate], list[int]]:
    builder = Builder()
    top = build_top(builder, set(parts.top.values()))
    moved = {wire: top[mask] for wire, mask in parts.top.items()}
    for wire, (a, operator, b) in parts.middle.items():
        moved[wire] = builder.add(moved[a], operator, moved[b])
    sums = [{moved[wire] for wire in bits_in(mask)} for mask in parts.bottom]
    return builder.gates, build_bottom(builder, sums)


def main() -> None:
    aes = take_apart(sys.stdin.read())
    folded = [fold(aes, form) for form in equivalent_forms(CIRCUITS[sys.argv[1]])]
    folded.sort(key=lambda parts: sum(mask.bit_count() for mask in parts.bottom))
    gates, outputs = min(map(assemble, folded[:FORMS_TRIED]), key=lambda made: len(made[0]))
    print(*(f"{a}{operator}{b}" for a, operator, b in gates), "=", *outputs)


if __name__ == "__main__":
    main()
