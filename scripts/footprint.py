"""Prints the C library's footprint on each chip, and fails if it is over budget."""

import math
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from boards import ATMEGA328P, BOARDS, CORTEX_M0, FIRMWARE, ROOT, Board, Chip, run
from machine_code import AvrImage, Image

PROBLEMS = ["uspon", "tolerant_uspon", "fall", "metoxes2", "prices", "pismo"]
# These take a tolerance, and have larger budgets.
TOLERANT = ["tolerant_uspon", "fall"]
# What `timing.c` pushes and parses.
SAMPLES, BYTES = 1024, 1200
ALLOWED_IMPORTS = re.compile(
    r"memcpy|memset|__aeabi_(lmul|memcpy[48]?|memclr[48]?)|__do_copy_data|__mul[sd]i3"
)
DIVISION_OR_FLOAT = re.compile(r"[su]?div.*|rem.*|[vf].*")


@dataclass(frozen=True)
class Use:
    """What some firmware calls, and the most flash and stack that it may take on some chips."""

    title: str
    functions: list[str]
    budgets: dict[Chip, tuple[int, int]] = field(default_factory=dict)


def uses() -> list[Use]:
    header = (ROOT / "include" / "dripfeed.h").read_text()
    parser = ["parser_init", "parser_error"]
    alone = [
        Use(
            f"{name}: `push`, `answer`",
            [f"{name}_push", f"{name}_answer"],
            {CORTEX_M0: (640, 96) if name in TOLERANT else (512, 64)},
        )
        for name in PROBLEMS
    ]
    parsing = [
        Use(
            f"{name} and the parser",
            [*use.functions, f"{name}_feed", f"{name}_finish", *parser],
            {CORTEX_M0: (3072, 384)},
        )
        for name, use in zip(PROBLEMS, alone, strict=True)
    ]
    buffers = [
        Use(f"{name}: `push_i16`, `answer`", [f"{name}_push_i16", f"{name}_answer"])
        for name in PROBLEMS
    ]
    sketch = Use(
        "the Arduino example: `init`, `push_i16`, `answer`",
        [f"tolerant_uspon_{name}" for name in ["init", "push_i16", "answer"]],
        {ATMEGA328P: (3500, 256)},
    )
    column = Use(
        "the column reader",
        [f"column_{name}" for name in ["init", "parse", "finish", "error"]],
        {CORTEX_M0: (3072, 384)},
    )
    everything = re.findall(r"^(?:int32_t |const char \*)dripfeed_(\w+)\(", header, re.MULTILINE)
    return [*alone, *buffers, sketch, *parsing, column, Use("every function", everything)]


def link(chip: Chip, functions: list[str]) -> Path:
    """An image that does nothing, but keeps these functions and all that they need."""
    source = chip.prefix / "idle.c"
    source.write_text("int main(void) { for (;;) {} }\n")
    kept = [f"-Wl,--require-defined=dripfeed_{name}" for name in functions]
    return chip.link("probe", source, *kept)


def flash(chip: Chip, image: Path) -> int:
    text, data = run(chip.tools + "size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def disassemble(chip: Chip, image: Path) -> Image:
    listing = run(chip.tools + "objdump", "-d", "--no-show-raw-insn", image)
    return AvrImage(listing) if chip == ATMEGA328P else Image(listing)


def addresses(chip: Chip, image: Path, functions: list[str]) -> list[int]:
    """From the symbol table, since the listing has only one name for functions that are equal."""
    symbols = re.findall(r"(\w+) T dripfeed_(\w+)", run(chip.tools + "nm", image))
    # The lowest bit marks Thumb code.
    by_name = {name: int(address, 16) & ~1 for address, name in symbols}
    return [by_name[name] for name in functions]


def instructions_run(board: Board, name: str, *defines: str) -> int:
    """How many instructions `timing.c` runs between its two marks, from QEMU's trace."""
    tolerance = ["-DTOLERANCE=10"] if name in TOLERANT else []
    sources = [FIRMWARE / "timing.c", FIRMWARE / f"{board.name}.c"]
    image = board.link("timing", f"-DMACHINE={name}", *tolerance, *defines, *sources)
    trace = board.prefix / "trace"
    with board.boot(image, "-singlestep", "-d", "exec,nochain", "-D", str(trace)) as qemu:
        if qemu.stdout is None or qemu.stdout.readline() != b"+\n":
            sys.exit(f"{board.core}: timing.c failed for {name}")
    steps = [line for line in trace.read_text().splitlines() if line.startswith("Trace")]
    marks = [number for number, line in enumerate(steps) if line.endswith(" mark")]
    return marks[-1] - marks[0]


def sizes(chip: Chip, faults: list[str]) -> dict[str, str]:
    """The chip's cells in the rows of flash and stack."""
    column = {}
    idle = flash(chip, link(chip, []))
    for use in uses():
        image = link(chip, use.functions)
        code = disassemble(chip, image)
        size = flash(chip, image) - idle
        stack = max(map(code.stack, addresses(chip, image, use.functions)))
        column[use.title] = f"{size:,} / {stack}"
        flash_budget, stack_budget = use.budgets.get(chip, (size, stack))
        if size > flash_budget or stack > stack_budget:
            faults.append(f"{chip.core}: {use.title} is over budget at {column[use.title]}")
    return column


def speeds(board: Board, faults: list[str]) -> dict[str, str]:
    """The board's cells in the rows of instructions."""
    column = {}
    code = disassemble(board, link(board, [f"{name}_push" for name in PROBLEMS]))
    for name in PROBLEMS:
        length, mnemonics = code.longest_path(code.functions[f"dripfeed_{name}_push"])
        column[f"instructions in {name}'s `push`"] = str(length)
        faults += [
            f"{board.core}: push uses {word}"
            for word in mnemonics
            if DIVISION_OR_FLOAT.fullmatch(word)
        ]

    costs: list[tuple[str, float, float]] = []
    for name in PROBLEMS:
        a_sample = instructions_run(board, name) / SAMPLES
        costs.append((f"a sample in {name}'s `push_i16`", a_sample, 28 if name in TOLERANT else 20))
        a_byte = instructions_run(board, name, "-DPARSE") / BYTES
        costs.append((f"a byte in {name}'s `feed`", a_byte, 70))
    a_byte = instructions_run(board, "prices", "-DPARSE", "-DCOLUMN") / BYTES
    costs.append(("a byte in the column reader", a_byte, 220))
    for length in [32, 8, 1, 0]:
        a_sample = instructions_run(board, "tolerant_uspon", f"-DBUFFER={length}") / SAMPLES
        way = f"buffers of {length}" if length else "single pushes"
        costs.append((f"a sample for tolerant_uspon, in {way}", a_sample, math.inf))
    for title, cost, budget in costs:
        column[f"instructions {title}"] = f"{cost:.1f}"
        if board == CORTEX_M0 and cost > budget:
            faults.append(f"{cost:.1f} instructions {title} is over the budget of {budget}")
    return column


def undefined_symbols(chip: Chip, faults: list[str]) -> str:
    imports = re.findall(r"U (\S+)", run(chip.tools + "nm", "-u", chip.archive))
    faults += [
        f"{chip.core}: needs {name}" for name in imports if not ALLOWED_IMPORTS.fullmatch(name)
    ]
    return ", ".join(f"`{name}`" for name in imports)


def measure(chip: Chip, faults: list[str]) -> dict[str, str]:
    """One column of the table. Instructions are counted only where QEMU can trace them."""
    chip.install_library()
    return {
        **sizes(chip, faults),
        **(speeds(chip, faults) if isinstance(chip, Board) else {}),
        "undefined symbols": undefined_symbols(chip, faults),
    }


def main() -> None:
    faults: list[str] = []
    chips = [*BOARDS, ATMEGA328P]
    columns = [measure(chip, faults) for chip in chips]
    print(run("rustc", "--version"))
    print("| flash / stack, in bytes |", " | ".join(chip.core for chip in chips), "|")
    print("|---" * (1 + len(chips)) + "|")
    for title in columns[0]:
        print(f"| {title} |", " | ".join(column.get(title, "") for column in columns), "|")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
