"""The S-boxes of Camellia, ARIA and SM4, each as an inversion in AES's field between two maps.

A map of bytes is the tuple of its 256 values.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

Map = tuple[int, ...]

AES_POLYNOMIAL = 0x11B


def tabulate(f: Callable[[int], int]) -> Map:
    return tuple(map(f, range(256)))


def chain(*maps: Map) -> Map:
    """The map that applies these from left to right."""
    return reduce(lambda first, second: tuple(second[x] for x in first), maps)


def undo(f: Map) -> Map:
    return tabulate(f.index)


def add(*maps: Map) -> Map:
    return tuple(reduce(xor, values) for values in zip(*maps, strict=True))


def constant(value: int) -> Map:
    return (value,) * 256


def from_columns(columns: Sequence[int]) -> Map:
    """The linear map that takes bit i to columns[i]."""
    values = [0]
    for column in columns:
        values += [x ^ column for x in values]
    return tuple(values)


def from_rows(rows: Sequence[int]) -> Map:
    """The linear map whose bit i is the parity of the bits in rows[i]."""
    return tabulate(lambda x: sum((x & row).bit_count() % 2 << i for i, row in enumerate(rows)))


def rows_of(f: Map) -> list[int]:
    return [sum((f[1 << j] >> i & 1) << j for j in range(8)) for i in range(8)]


def rotation(bits: int) -> Map:
    """To the left."""
    return tabulate(lambda x: (x << bits % 8 | x >> (8 - bits % 8)) & 0xFF)


def multiply(a: int, b: int) -> int:
    product = 0
    for i in range(8):
        product ^= a * (b >> i & 1)
        a = a << 1 ^ (AES_POLYNOMIAL if a & 0x80 else 0)
    return product


def power(a: int, exponent: int) -> int:
    if exponent == 0:
        return 1
    return multiply(power(multiply(a, a), exponent // 2), a if exponent % 2 else 1)


def root_of(polynomial: int) -> int:
    """An element of AES's field that plays the part of x in the polynomial's own field."""
    terms = [i for i in range(9) if polynomial >> i & 1]
    return next(x for x in range(256) if reduce(xor, (power(x, i) for i in terms)) == 0)


IDENTITY = rotation(0)
INVERSION = tabulate(lambda x: power(x, 254))
SQUARING = tabulate(lambda x: power(x, 2))
AES_MATRIX = add(*map(rotation, range(5)))
AES_CONSTANT = 0x63


@dataclass(frozen=True)
class Sbox:
    """after(1 / before(x)). Both maps are linear: the ciphers put the constants in their keys."""

    before: Map
    after: Map

    def then(self, *maps: Map) -> "Sbox":
        return Sbox(self.before, chain(self.after, *maps))

    def following(self, f: Map) -> "Sbox":
        return Sbox(chain(f, self.before), self.after)

    def inverse(self) -> "Sbox":
        return Sbox(undo(self.after), undo(self.before))


def camellia_s1() -> Sbox:
    """From the designers' specification, which numbers bits from 1 at the top."""

    def sums(*bits: str) -> Map:
        return from_rows([sum(0x100 >> int(n) for n in row) for row in reversed(bits)])

    f = sums("62", "71", "853", "83", "74", "52", "81", "64")
    h = sums("562", "62", "74", "82", "73", "81", "51", "63")
    beta = root_of(0x169)
    alpha = power(beta, 238)
    field = from_columns([multiply(power(alpha, i % 4), power(beta, i // 4)) for i in range(8)])
    return Sbox(chain(f, field), chain(undo(field), h))


def aria_s2() -> Sbox:
    """A matrix times x^247, which is the inverse squared three times."""
    matrix = from_rows([0x7A, 0xBC, 0xEB, 0xB9, 0x34, 0x81, 0xBA, 0xCB])
    return Sbox(IDENTITY, chain(SQUARING, SQUARING, SQUARING, matrix))


def sm4_s() -> Sbox:
    """The standard gives only a table. The tests check this structure against it."""
    matrix = add(*map(rotation, (0, 1, 3, 6, 7)))
    root = root_of(0x1F5)
    field = from_columns([power(root, i) for i in range(8)])
    return Sbox(chain(matrix, field), chain(undo(field), matrix))


# The S-boxes that have a circuit. Every other is one of these with its bits rotated.
CIRCUITS = {
    "inversion": Sbox(IDENTITY, IDENTITY),
    "camellia": camellia_s1(),
    "aria_s1": Sbox(IDENTITY, AES_MATRIX),
    "aria_s2": aria_s2(),
    "aria_x1": Sbox(IDENTITY, AES_MATRIX).inverse(),
    "aria_x2": aria_s2().inverse(),
    "sm4": sm4_s(),
}
