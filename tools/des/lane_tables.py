#!/usr/bin/env python3
"""Prints lane_tables.h, for the layout that kernels/block/des/round_lanes.h explains."""

from collections.abc import Iterable
from functools import reduce
from operator import xor

from standard import destination, sbox

INNER, OUTER = 0, 1
POLYNOMIAL_INPUTS = (2, 3, 0)  # From the lowest bit of a coefficient's number.
ONE_HOT_INPUTS = (1, 4, 5)  # From the lowest bit of a bit's number in its byte.
ONE_HOT_PATTERNS = dict(zip(ONE_HOT_INPUTS, (0x55, 0x33, 0x0F), strict=True))
NOTHING = 0x80  # A byte shuffle makes this zero.


def kind_of(bit: int) -> int:
    return INNER if bit % 4 in (1, 2) else OUTER


def expansion(box: int, position: int) -> int:
    """The bit of a half that E gives to a box's input."""
    return (4 * box + position - 1) % 32


# For each kind, the box and the output that each lane holds, and so its bit of a half.
OUTPUTS = [
    [(box, out) for box in range(8) for out in range(4) if kind_of(destination(box, out)) == kind]
    for kind in (INNER, OUTER)
]
BITS = [[destination(box, out) for box, out in outputs] for outputs in OUTPUTS]


def source_lane(box: int, position: int) -> int:
    bit = expansion(box, position)
    return BITS[kind_of(bit)].index(bit)


def index_of(term: int, place: int) -> int:
    inputs = POLYNOMIAL_INPUTS + ONE_HOT_INPUTS
    return sum(((place << 3 | term) >> i & 1) << 5 - position for i, position in enumerate(inputs))


def coefficient(box: int, output: int, term: int) -> int:
    """The Möbius transform of the output's complement, for all eight places of a byte."""
    values = (
        sum((~sbox(box, index_of(point, place)) >> 3 - output & 1) << place for place in range(8))
        for point in range(8)
        if point & ~term == 0
    )
    return reduce(xor, values)


def key_users(pair: int) -> list[tuple[int, int]]:
    """The box and the input that each lane goes to, among inputs 2 pair and 2 pair + 1."""
    users = [(box, position) for box in range(8) for position in (2 * pair, 2 * pair + 1)]
    return sorted(users, key=lambda user: source_lane(*user))


def byte_in_block(bit: int) -> int:
    """IP takes this bit of both halves from the same byte."""
    return 7 - bit % 8


def gathering(kind: int, part: int) -> list[int]:
    """A byte of a block is in four lanes. Each part puts two of them in its two words."""
    lanes = [
        [lane for lane, bit in enumerate(BITS[kind]) if byte_in_block(bit) == byte] or [NOTHING] * 4
        for byte in range(8)
    ]
    return [lanes[byte][2 * part + word] for word in range(2) for byte in range(8)]


def print_table(comment: str, name: str, rows: Iterable[list[int]]) -> None:
    lines = ["{" + ", ".join(f"{byte:#04x}" for byte in row) + "}," for row in rows]
    print(f"\n/* {comment} */")
    print(f"static _Alignas(LANE_BYTES) const uint8_t {name}[{len(lines)}][LANE_BYTES] = {{")
    print(*lines, "};", sep="\n")


def main() -> None:
    print("/* Made by tools/des/generate. */\n#pragma once\n")
    print('#include "base/bytes.h"')
    print_table(
        "Eight for the inner bits, and eight for the outer bits.",
        "COEFFICIENTS",
        ([coefficient(*lane, term) for lane in lanes] for lanes in OUTPUTS for term in range(8)),
    )
    print_table(
        "P and E: the lane that each of a box's six inputs comes from.",
        "INPUT_LANES",
        ([source_lane(lane // 2, position) for lane in range(16)] for position in range(6)),
    )

    pairs = [key_users(pair) for pair in range(3)]
    print_table(
        "For each pair of inputs, the bit of a round key that is added to each lane.",
        "KEY_BITS",
        ([6 * box + position for box, position in users] for users in pairs),
    )
    print_table(
        "The bits of a coefficient that a zero input leaves in the running, if it chooses any.",
        "KEY_PATTERNS",
        ([ONE_HOT_PATTERNS.get(position, 0) for _, position in users] for users in pairs),
    )

    print_table(
        "IP: the byte of a block that each inner and each outer lane comes from.",
        "IP_BYTES",
        ([byte_in_block(bit) for bit in bits] for bits in BITS),
    )
    print_table(
        "The bit of that byte: two rows for the left half, and two for the right.",
        "IP_BITS",
        ([64 << half >> 2 * (bit // 8) for bit in bits] for half in range(2) for bits in BITS),
    )
    print_table(
        "The way back: two shuffles of the inner lanes and two of the outer, whose words add up.",
        "GATHERINGS",
        (gathering(kind, part) for kind in (INNER, OUTER) for part in range(2)),
    )


if __name__ == "__main__":
    main()
