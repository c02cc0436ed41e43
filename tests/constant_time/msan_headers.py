"""usage: msan_headers.py KERNELS OUT. Copies the kernels' headers for the MemorySanitizer build.

The sanitizer reports any secret that enters inline assembly, and takes what comes out for public.
So in the copies the optimiser barriers are gone, and real instructions pass secrecy on as those
in msan_shim.h do.
"""

import re
import sys
from pathlib import Path

# Only statements with an operand that is both read and written carry secrets.
STATEMENT = re.compile(r'__asm__(?: volatile)?\("([^"]*)"\s*:\s*"\+[^;]*;')
OPERAND = re.compile(r'"([+=]?)&?\w+"\(([^()]+)\)')


def shimmed(statement: re.Match[str]) -> str:
    if not statement[1]:
        return ";"
    operands = [(use, f"&({name}), sizeof({name})") for use, name in OPERAND.findall(statement[0])]
    taken = " | ".join(f"take_taint({operand})" for use, operand in operands if use != "=")
    given = " ".join(f"give_taint({operand}, tainted_);" for _, operand in operands)
    return f"{{ int tainted_ = {taken}; {statement[0]} {given} }}"


def main(kernels: Path, out: Path) -> None:
    for header in kernels.rglob("*.h"):
        copy = out / header.relative_to(kernels)
        text = STATEMENT.sub(shimmed, header.read_text())
        if not copy.exists() or copy.read_text() != text:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
