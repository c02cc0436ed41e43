"""The S-boxes and the permutation P, as SP 800-67 prints them. Bits count from the left."""

# A row of an S-box is 16 hexadecimal digits.
SBOXES = [
    ["e4d12fb83a6c5907", "0f74e2d1a6cb9538", "41e8d62bfc973a50", "fc8249175b3ea06d"],
    ["f18e6b34972dc05a", "3d47f28ec01a69b5", "0e7ba4d158c6932f", "d8a13f42b67c05e9"],
    ["a09e63f51dc7b428", "d709346a285ecbf1", "d6498f30b12c5ae7", "1ad069874fe3b52c"],
    ["7de3069a1285bc4f", "d8b56f03472c1ae9", "a690cb7df13e5284", "3f06a1d8945bc72e"],
    ["2c417ab6853fd0e9", "eb2c47d150fa3986", "421bad78f9c5630e", "b8c71e2d6f09a453"],
    ["c1af92680d34e75b", "af427c9561de0b38", "9ef528c3704a1db6", "432c95fabe17608d"],
    ["4b2ef08d3c975a61", "d0b7491ae35c2f86", "14bdc37eaf680592", "6bd814a7950fe23c"],
    ["d2846fb1a93e50c7", "1fd8a374c56b0e92", "7b419ce206adf358", "21e74a8dfc90356b"],
]

P = [
    *(16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10),
    *(2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25),
]


def sbox(box: int, index: int) -> int:
    """The outer bits of the index pick the row, and the inner four the column."""
    return int(SBOXES[box][index >> 4 & 2 | index & 1][index >> 1 & 15], 16)


def truth_table(box: int, output: int) -> int:
    """Bit i is the box's output, from 0 to 3, for index i."""
    return sum((sbox(box, index) >> 3 - output & 1) << index for index in range(64))


def destination(box: int, output: int) -> int:
    """The bit of a half, from 0, to which P moves the output."""
    return P.index(4 * box + output + 1)
