#!/usr/bin/env python3
"""Prints ways to do MixColumns in place in eleven steps, three of which double a byte.

A step adds one byte of the column, or its double, to another. mix_rows() in
kernels/block/aes/sliced_round.h is one of these ways, up to the order of steps that commute.
"""

from itertools import permutations

# What each of the four bytes holds, as the coefficients of the first column's, one to a nibble.
Column = tuple[int, ...]
Steps = tuple[str, ...]

NAMES = "abcd"
BEFORE = (0x1000, 0x0100, 0x0010, 0x0001)
AFTER = (0x2311, 0x3112, 0x1123, 0x1231)  # The column ends in the order (a, d, c, b).


def extend(reached: dict[Column, Steps], most_doubles: int) -> dict[Column, Steps]:
    """Everything one step further. A step is its own inverse, so this also goes backwards."""
    further: dict[Column, Steps] = {}
    for column, steps in reached.items():
        may_double = sum("2" in step for step in steps) < most_doubles
        for to, source in permutations(range(4), 2):
            for doubled in range(2 if may_double and not column[source] & 0xEEEE else 1):
                changed = list(column)
                changed[to] ^= column[source] << doubled
                step = f"{NAMES[to]} += {'2' * doubled}{NAMES[source]}"
                further.setdefault(tuple(changed), (*steps, step))
    return further


def main() -> None:
    starts: dict[Column, Steps] = {BEFORE: ()}
    for most_doubles in (0, 0, 0, 0, 1):
        starts = extend(starts, most_doubles)
    ends: dict[Column, Steps] = {AFTER: ()}
    for most_doubles in (0, 0, 0, 2, 2, 2):
        ends = extend(ends, most_doubles)
    for middle in sorted(starts.keys() & ends.keys()):
        print(", ".join(starts[middle] + ends[middle][::-1]))


if __name__ == "__main__":
    main()
