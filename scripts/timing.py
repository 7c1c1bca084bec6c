"""Measures firmware: instructions under QEMU, and cycles under simavr."""

import sys

from boards import FIRMWARE, Board, Chip
from simavr import simulate

# What `timing.c` pushes and parses in each case.
SAMPLES, BYTES = 1024, 1200


def costs(chip: Chip, defines: list[str]) -> list[float]:
    """The cost of a sample, or of a byte of text, in each case that `timing.c` runs."""
    totals = readings(chip, ["timing.c", "by_hand.c"], defines)
    return [total / (BYTES if "PARSE" in defines else SAMPLES) for total in totals]


def readings(chip: Chip, sources: list[str], defines: list[str]) -> list[int]:
    """Runs a program that prints readings of the board's stopwatch, and then `ok`."""
    paths = [FIRMWARE / name for name in [*sources, f"{chip.name}.c"]]
    image = chip.link("timing", *(f"-D{define}" for define in defines), *paths)
    if isinstance(chip, Board):
        with chip.boot(image, "-icount", "shift=6,sleep=off") as qemu:
            line = qemu.stdout.readline().decode() if qemu.stdout else ""
    else:
        line = simulate(chip.cpu_flags.removeprefix("-mmcu="), image, 1)
    if not line.endswith(" ok\n"):
        sys.exit(f"{chip.core}: {sources[0]} failed with {defines}")
    return list(map(int, line.split()[:-1]))
