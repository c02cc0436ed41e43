#!/usr/bin/env python3
"""Prints truth_tables.h, for kernels/block/des/round_words.h."""

from standard import destination, truth_table


def rotated_table(box: int, output: int) -> int:
    table, place = truth_table(box, output), -destination(box, output) % 32
    return (table << place | table >> 64 - place) % 2**64


def main() -> None:
    print("/* Made by tools/des/generate. */\n#pragma once\n")
    print('#include "base/bytes.h"\n')
    print("/* By box and output. Bit i is for index i, before a left rotation by its place. */")
    print("static _Alignas(CACHE_LINE) const uint64_t ROTATED_TABLES[8][4] = {")
    for box in range(8):
        print("{", ", ".join(f"{rotated_table(box, output):#018x}" for output in range(4)), "},")
    print("};")


if __name__ == "__main__":
    main()
