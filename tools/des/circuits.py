#!/usr/bin/env python3
"""Prints a file of eight S-box circuits as a C function.

In a circuit, wires 0 to 5 are the inputs, and each gate makes the next wire. A gate is a^b, a&b,
a|b, a&~b, ~a, the select a?b:c, or TABLE(a,b,c), whose value is bit 4a + 2b + c of the hexadecimal
table. The four outputs follow "=". Inputs and outputs count from the left, as in the standard.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INPUTS, OUTPUTS = 6, 4


@dataclass
class Circuit:
    gates: list[str]
    outputs: list[int]


def read_circuits(path: Path) -> list[Circuit]:
    text = re.sub(r"#.*", "", path.read_text())
    return [
        Circuit(gates.split(), [int(wire) for wire in outputs.split()])
        for gates, outputs in re.findall(r"([^=]+)=(.*)", text)
    ]


def operands(gate: str) -> list[int]:
    return [int(wire) for wire in re.findall(r"\d+", gate.rpartition("(")[2])]


def expression(gate: str) -> str:
    wires = ", ".join(f"w{wire}" for wire in operands(gate))
    if "(" in gate:
        return f"vec_ternary({wires}, 0x{gate.partition('(')[0]})"
    if "?" in gate:
        return f"vec_select({wires})"
    return re.sub(r"\d+", r"w\g<0>", gate)


def statements(box: int, circuit: Circuit) -> Iterator[str]:
    """Takes each input as late as it can, and gives each output as early, to spare registers."""
    waiting = set(range(INPUTS))
    for wire, gate in enumerate(circuit.gates, INPUTS):
        for operand in sorted(waiting.intersection(operands(gate))):
            waiting.remove(operand)
            yield f"vec w{operand} = sbox_input(round, {INPUTS * box + operand});"
        yield f"vec w{wire} = {expression(gate)};"
        if wire in circuit.outputs:
            yield f"sbox_output(round, {OUTPUTS * box + circuit.outputs.index(wire)}, w{wire});"


def main() -> None:
    path = Path(sys.argv[1])
    print(f"/* Made by tools/des/generate from {path.name}, which names the authors. */")
    print("#pragma once\n")
    print(f"INLINE void sboxes_of_{path.stem}(struct round round)\n{{")
    for box, circuit in enumerate(read_circuits(path)):
        print(f"{{ /* S{box + 1}: {len(circuit.gates)} gates. */")
        print(*statements(box, circuit), "}", sep="\n")
    print("}")


if __name__ == "__main__":
    main()
