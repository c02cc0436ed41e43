#!/usr/bin/env python3
"""Derives the constants of kernels/block/aes/shuffle.h, and prints shuffle_tables.h.

All arithmetic is in AES's field. Its subfield of 16 elements gives the nibbles their meaning.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

Table = int | Sequence["Table"]

INFINITY = 0x80  # A byte shuffle looks this up as 0, whatever nibble is added to it.


def multiply(a: int, b: int) -> int:
    product = 0
    for i in range(8):
        product ^= a * (b >> i & 1)
        a = a << 1 ^ (0x11B if a & 0x80 else 0)
    return product


def power(a: int, exponent: int) -> int:
    return reduce(multiply, [a] * exponent)


def divide(a: int, b: int) -> int:
    return multiply(a, power(b, 254))


def linear_part_of_sbox(x: int) -> int:
    return reduce(xor, ((x << i | x >> (8 - i)) & 0xFF for i in range(5)))


def shape(table: Table) -> str:
    return "" if isinstance(table, int) else f"[{len(table)}]{shape(table[0])}"


def initializer(table: Table) -> str:
    if isinstance(table, int):
        return f"{table:#04x}"
    ending = "}" if isinstance(table[0], int) else ",}"
    return "{" + ", ".join(map(initializer, table)) + ending


def main() -> None:
    # Nibble n stands for subfield[n], and the map is linear.
    subfield = [0]
    for x in range(256):
        if power(x, 16) == x and x not in subfield:
            subfield += [x ^ y for y in subfield]
    nibble = subfield.index

    # t is outside the subfield, and its trace and its norm are both a.
    t = next(x for x in range(256) if x not in subfield and power(x, 16) ^ x == power(x, 17))
    a = power(t, 17)
    from_tower = [multiply(subfield[n >> 4], t) ^ subfield[n & 15] for n in range(256)]
    to_tower = from_tower.index

    # 1/x = first/u + second/v, for the u and v that invert() leaves.
    second = divide(t, multiply(a, a))
    first = 1 ^ divide(t, a) ^ second

    def quotients(numerator: int) -> list[int]:
        return [nibble(divide(numerator, x)) if x else INFINITY for x in subfield]

    def of_halves(f: Callable[[int], int]) -> list[list[int]]:
        return [[f(n << shift) for n in range(16)] for shift in (0, 4)]

    def of_inverse(f: Callable[[int], int]) -> list[list[int]]:
        return [[f(divide(c, x)) for x in subfield] for c in (first, second)]

    def of_sbox(f: Callable[[int], int]) -> list[list[int]]:
        return of_inverse(lambda x: f(linear_part_of_sbox(x)))

    to_inverse = [linear_part_of_sbox(x) for x in from_tower].index

    def unmixing(
        tabulate: Callable[[Callable[[int], int]], Table], plain: Callable[[int], int]
    ) -> Table:
        def times(factor: int) -> Table:
            return tabulate(lambda x: to_inverse(multiply(plain(x), factor)))

        return [times(factor) for factor in (14, 11, 13, 9)]

    tables: dict[str, Table] = {
        "one_over": quotients(1),
        "a_over": quotients(a),
        "to_tower": of_halves(to_tower),
        "from_tower": of_halves(from_tower.__getitem__),
        "plain_sbox": of_sbox(lambda s: s),
        "tower_sbox": of_sbox(to_tower),
        "tower_sbox_doubled": of_sbox(lambda s: to_tower(multiply(s, 2))),
        "to_inverse": of_halves(to_inverse),
        "plain_inverted": of_inverse(lambda x: x),
        "unmix_inverted": unmixing(of_inverse, lambda x: x),
        "unmix_tower": unmixing(of_halves, from_tower.__getitem__),
    }
    print("/* Made by tools/aes/generate. shuffle.h says what these mean. */\n#pragma once\n")
    print("#include <stdint.h>\n")
    print(f"enum {{ TOWER_SBOX_CONSTANT = {to_tower(0x63):#04x},")
    print(f"INVERSE_SBOX_CONSTANT = {to_inverse(0x63):#04x} }};")
    for name, table in tables.items():
        print(f"\nstatic const uint8_t {name}{shape(table)} = {initializer(table)};")


if __name__ == "__main__":
    main()
