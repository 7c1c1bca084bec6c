"""Prints the C library's footprint on each board, and fails if it is over budget."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from boards import BOARDS, CORTEX_M0, FIRMWARE, ROOT, Board, run
from machine_code import Image

PROBLEMS = ["uspon", "tolerant_uspon", "metoxes2", "prices", "pismo"]
# What `timing.c` pushes and parses.
SAMPLES, BYTES = 1024, 1200
ALLOWED_IMPORTS = re.compile(r"memcpy|memset|__aeabi_(lmul|memcpy[48]?|memclr[48]?)")
DIVISION_OR_FLOAT = re.compile(r"[su]?div.*|rem.*|[vf].*")


@dataclass(frozen=True)
class Use:
    """What some firmware calls, and its budgets on Cortex-M0."""

    title: str
    functions: list[str]
    flash_budget: int = sys.maxsize
    stack_budget: int = sys.maxsize


def uses() -> list[Use]:
    header = (ROOT / "include" / "dripfeed.h").read_text()
    parser = ["parser_init", "parser_error"]
    alone = [
        Use(
            f"{name}: `push`, `answer`",
            [f"{name}_push", f"{name}_answer"],
            *((640, 96) if name == "tolerant_uspon" else (512, 64)),
        )
        for name in PROBLEMS
    ]
    parsing = [
        Use(
            f"{name} and the parser",
            [*use.functions, f"{name}_feed", f"{name}_finish", *parser],
            3072,
            384,
        )
        for name, use in zip(PROBLEMS, alone, strict=True)
    ]
    buffers = [
        Use(f"{name}: `push_i16`, `answer`", [f"{name}_push_i16", f"{name}_answer"])
        for name in PROBLEMS
    ]
    everything = re.findall(r"^(?:int32_t |const char \*)dripfeed_(\w+)\(", header, re.MULTILINE)
    return [*alone, *buffers, *parsing, Use("every function", everything)]


def link(board: Board, functions: list[str]) -> Path:
    """An image that does nothing, but keeps these functions and all that they need."""
    source = board.prefix / "idle.c"
    source.write_text("int main(void) { for (;;) {} }\n")
    return board.link(
        "probe", source, *[f"-Wl,--require-defined=dripfeed_{name}" for name in functions]
    )


def flash(board: Board, image: Path) -> int:
    text, data = run(board.tools + "size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def disassemble(board: Board, image: Path) -> Image:
    return Image(run(board.tools + "objdump", "-d", "--no-show-raw-insn", image))


def instructions_run(board: Board, name: str, *defines: str) -> int:
    """How many instructions `timing.c` runs between its two marks, from QEMU's trace."""
    tolerance = ["-DTOLERANCE=10"] if name == "tolerant_uspon" else []
    sources = [FIRMWARE / "timing.c", FIRMWARE / f"{board.name}.c"]
    image = board.link("timing", f"-DMACHINE={name}", *tolerance, *defines, *sources)
    trace = board.prefix / "trace"
    with board.boot(image, "-singlestep", "-d", "exec,nochain", "-D", str(trace)) as qemu:
        if qemu.stdout is None or qemu.stdout.readline() != b"+\n":
            sys.exit(f"{board.core}: timing.c failed for {name}")
    steps = [line for line in trace.read_text().splitlines() if line.startswith("Trace")]
    marks = [number for number, line in enumerate(steps) if line.endswith(" mark")]
    return marks[-1] - marks[0]


def measure(board: Board, faults: list[str]) -> dict[str, str]:
    """One column of the table."""
    board.install_library()
    column = {}
    idle = flash(board, link(board, []))
    for use in uses():
        image = link(board, use.functions)
        code = disassemble(board, image)
        size = flash(board, image) - idle
        stack = max(code.stack(code.functions[f"dripfeed_{name}"]) for name in use.functions)
        column[use.title] = f"{size:,} / {stack}"
        if board == CORTEX_M0 and (size > use.flash_budget or stack > use.stack_budget):
            faults.append(f"{use.title} is over budget: {size} B of flash, {stack} B of stack")

    code = disassemble(board, link(board, [f"{name}_push" for name in PROBLEMS]))
    for name in PROBLEMS:
        length, mnemonics = code.longest_path(code.functions[f"dripfeed_{name}_push"])
        column[f"instructions in {name}'s `push`"] = str(length)
        faults += [
            f"{board.core}: push uses {word}"
            for word in mnemonics
            if DIVISION_OR_FLOAT.fullmatch(word)
        ]

    for name in PROBLEMS:
        for title, cost, budget in [
            (
                f"instructions a sample in {name}'s `push_i16`",
                instructions_run(board, name) / SAMPLES,
                28 if name == "tolerant_uspon" else 20,
            ),
            (
                f"instructions a byte in {name}'s `feed`",
                instructions_run(board, name, "-DPARSE") / BYTES,
                70,
            ),
        ]:
            column[title] = f"{cost:.1f}"
            if board == CORTEX_M0 and cost > budget:
                faults.append(f"{title}: {cost:.1f} is over the budget of {budget}")

    imports = re.findall(r"U (\S+)", run(board.tools + "nm", "-u", board.archive))
    column["undefined symbols"] = ", ".join(f"`{name}`" for name in imports)
    faults += [
        f"{board.core}: needs {name}" for name in imports if not ALLOWED_IMPORTS.fullmatch(name)
    ]
    return column


def main() -> None:
    faults: list[str] = []
    columns = [measure(board, faults) for board in BOARDS]
    print(run("rustc", "--version"))
    print("| flash / stack, in bytes |", " | ".join(board.core for board in BOARDS), "|")
    print("|---" * (1 + len(BOARDS)) + "|")
    for title in columns[0]:
        print(f"| {title} |", " | ".join(column[title] for column in columns), "|")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
