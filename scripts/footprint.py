"""Prints the C library's footprint on each chip, and fails if it is over budget."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from boards import ATMEGA328P, BOARDS, CORTEX_M0, FIRMWARE, ROOT, Board, Chip, run
from machine_code import AvrImage, Image
from timing import costs

CHIPS = [*BOARDS, ATMEGA328P]
NARROW = ["climb32", "fall32"]
TOLERANT = ["tolerant_uspon", "fall"]
PLAIN = ["uspon", "metoxes2", "prices", "pismo"]
# It multiplies and divides, so it has budgets of its own.
PERCENT = ["percent_fall"]
ALLOWED_IMPORTS = re.compile(
    r"memcpy|memset|__aeabi_(lmul|memcpy[48]?|memclr[48]?)|__do_copy_data|__mul[sd]i3"
)
DIVISION_OR_FLOAT = re.compile(r"[su]?div.*|rem.*|[vf].*")

# One chip's cells, by the title of their row.
Column = dict[str, str]


@dataclass(frozen=True)
class Use:
    """What some firmware calls, and the most flash and stack that it may take on some chips."""

    title: str
    functions: list[str]
    budgets: dict[Chip, tuple[int, int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Work:
    """What `timing.c` does, and the most that a sample or a byte may cost on some chips."""

    title: str
    defines: list[str]
    budgets: dict[Chip, float] = field(default_factory=dict)


def calls(name: str, functions: str) -> list[str]:
    return [f"dripfeed_{name}_{function}" for function in functions.split()]


def every_function() -> list[str]:
    header = (ROOT / "include" / "dripfeed.h").read_text()
    return re.findall(r"(?:int32_t |const char \*)(dripfeed_\w+)\(", header)


def uses() -> list[Use]:
    def each(names: list[str], way: str, budgets: dict[Chip, tuple[int, int]]) -> list[Use]:
        return [
            Use(f"{name}: `{way}`", calls(name, f"init {way} answer"), budgets) for name in names
        ]

    def saving(name: str) -> list[str]:
        return calls(name, "init push answer save load")

    def parsing(name: str) -> list[str]:
        return calls(name, "init push answer feed finish") + calls("parser", "init error")

    return [
        Use("a 32-bit fall by hand in C", ["by_hand_init", "by_hand_push", "by_hand_answer"]),
        *each(NARROW, "push", {CORTEX_M0: (420, 64), ATMEGA328P: (700, 64)}),
        *each(TOLERANT, "push", {CORTEX_M0: (704, 96)}),
        *each(PLAIN, "push", {CORTEX_M0: (512, 64)}),
        *each(PERCENT, "push", {CORTEX_M0: (1280, 256)}),
        *each(TOLERANT, "push_i16", {CORTEX_M0: (1400, 384), ATMEGA328P: (3500, 256)}),
        *each(PLAIN + PERCENT, "push_i16", {}),
        Use("uspon: `push`, `save`, `load`", saving("uspon")),
        Use("tolerant_uspon: `push`, `save`, `load`", saving("tolerant_uspon")),
        Use(
            "tolerant_uspon and fall: `push`, `save`, `load`",
            saving("tolerant_uspon") + saving("fall"),
            {CORTEX_M0: (2400, 512)},
        ),
        *(
            Use(f"{name} and the parser", parsing(name), {CORTEX_M0: (3200, 384)})
            for name in TOLERANT + PLAIN
        ),
        Use(
            "the column reader",
            calls("column", "init set_format parse finish error"),
            {CORTEX_M0: (3584, 384), ATMEGA328P: (6144, 256)},
        ),
        Use("every function", every_function()),
    ]


def works() -> list[Work]:
    def machine(name: str) -> list[str]:
        return [f"MACHINE={name}", *(["TOLERANT"] if name in NARROW + TOLERANT else [])]

    def each(names: list[str], buffer: int, budgets: dict[Chip, float]) -> list[Work]:
        way = f"`push_i16`, in buffers of {buffer}" if buffer else "`push`"
        return [
            Work(f"{name}: {way}", [*machine(name), f"BUFFER={buffer}"], budgets) for name in names
        ]

    return [
        Work("a 32-bit fall by hand in C", ["BY_HAND", "TOLERANT"]),
        *each(NARROW, 0, {CORTEX_M0: 35, ATMEGA328P: 200}),
        *each(TOLERANT, 0, {CORTEX_M0: 76}),
        *each(PLAIN + PERCENT, 0, {}),
        *each(["fall"], 1, {}),
        *each(["fall", *PLAIN], 4, {}),
        *each(TOLERANT, 8, {CORTEX_M0: 50}),
        *each(TOLERANT, 32, {CORTEX_M0: 34}),
        *each(TOLERANT, 256, {CORTEX_M0: 28}),
        *each(PLAIN, 256, {CORTEX_M0: 20}),
        *(
            Work(f"{name}: a byte in `feed`", [*machine(name), "PARSE"], {CORTEX_M0: 70})
            for name in TOLERANT + PLAIN
        ),
        Work(
            "a byte in the column reader", [*machine("prices"), "PARSE", "COLUMN"], {CORTEX_M0: 220}
        ),
    ]


def link(chip: Chip, functions: list[str]) -> Path:
    """An image that does nothing, but keeps these functions and all that they need."""
    source = chip.prefix / "idle.c"
    source.write_text("int main(void) { for (;;) {} }\n")
    kept = [f"-Wl,--require-defined={name}" for name in functions]
    return chip.link("probe", source, FIRMWARE / "by_hand.c", *kept)


def flash(chip: Chip, image: Path) -> int:
    text, data = run(chip.tools + "size", image).splitlines()[1].split()[:2]
    return int(text) + int(data)


def disassemble(chip: Chip, image: Path) -> Image:
    listing = run(chip.tools + "objdump", "-d", "--no-show-raw-insn", image)
    return AvrImage(listing) if chip == ATMEGA328P else Image(listing)


def addresses(chip: Chip, image: Path, functions: list[str]) -> list[int]:
    """From the symbol table, since the listing has only one name for functions that are equal."""
    symbols = re.findall(r"(\w+) T (\w+)", run(chip.tools + "nm", image))
    # The lowest bit marks Thumb code.
    by_name = {name: int(address, 16) & ~1 for address, name in symbols}
    return [by_name[name] for name in functions]


def sizes(chip: Chip, faults: list[str]) -> Column:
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


def speeds(chip: Chip, faults: list[str]) -> Column:
    column = {}
    for work in works():
        worst = max(costs(chip, work.defines))
        column[work.title] = f"{worst:,.1f}" if isinstance(chip, Board) else f"{worst:,.0f}"
        if worst > work.budgets.get(chip, worst):
            faults.append(f"{chip.core}: {work.title} is over budget at {worst:.1f}")
    return column


def bounds(chip: Chip, faults: list[str]) -> Column:
    """What holds for any input. Paths are not analysed on AVR."""
    column = {}
    if isinstance(chip, Board):
        names = NARROW + TOLERANT + PLAIN + PERCENT
        pushes = [f"dripfeed_{name}_push" for name in names]
        image = link(chip, pushes)
        code = disassemble(chip, image)
        for name, address in zip(names, addresses(chip, image, pushes), strict=True):
            length, mnemonics = code.longest_path(address)
            column[f"instructions in {name}'s `push`"] = str(length)
            faults += [
                f"{chip.core}: {name}'s push uses {word}"
                for word in mnemonics
                if DIVISION_OR_FLOAT.fullmatch(word)
            ]
    data, bss = run(chip.tools + "size", link(chip, every_function())).splitlines()[1].split()[1:3]
    column["bytes of static RAM"] = str(int(data) + int(bss))
    column["undefined symbols"] = undefined_symbols(chip, faults)
    return column


def undefined_symbols(chip: Chip, faults: list[str]) -> str:
    imports = re.findall(r"U (\S+)", run(chip.tools + "nm", "-u", chip.archive))
    faults += [
        f"{chip.core}: needs {name}" for name in imports if not ALLOWED_IMPORTS.fullmatch(name)
    ]
    return ", ".join(f"`{name}`" for name in imports)


def print_table(
    heading: str, measure: Callable[[Chip, list[str]], Column], faults: list[str]
) -> None:
    columns = [measure(chip, faults) for chip in CHIPS]
    print(f"| {heading} |", " | ".join(chip.core for chip in CHIPS), "|")
    print("|---" * (1 + len(CHIPS)) + "|")
    for title in columns[0]:
        print(f"| {title} |", " | ".join(column.get(title, "") for column in columns), "|")
    print()


def main() -> None:
    faults: list[str] = []
    for chip in CHIPS:
        chip.install_library()
    print(run("rustc", "--version"))
    print_table("flash / stack, in bytes", sizes, faults)
    print_table("instructions a sample, or cycles on AVR", speeds, faults)
    print_table("at most", bounds, faults)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
