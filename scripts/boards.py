"""The emulated boards, and how to build for each."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRMWARE = ROOT / "ffi-tests" / "firmware"
TARGET_DIR = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
C_FLAGS = "-std=c99 -Wall -Wextra -Werror -pedantic -Os -ffunction-sections -Wl,--gc-sections"
DEBIAN_PACKAGES = {
    "arm-none-eabi-gcc": "gcc-arm-none-eabi libnewlib-arm-none-eabi",
    "riscv64-unknown-elf-gcc": "gcc-riscv64-unknown-elf",
    "avr-gcc": "gcc-avr avr-libc",
    "simavr": "simavr",
    "qemu-system-arm": "qemu-system-arm",
    "qemu-system-riscv32": "qemu-system-misc",
}


def require(tool: str) -> str:
    if shutil.which(tool) is None:
        sys.exit(f"{tool} is missing: install it (Debian: {DEBIAN_PACKAGES[tool]})")
    return tool


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """Returns what the command printed, or exits if it fails."""
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}failed: {' '.join(map(str, command))}")
    return done.stdout


@dataclass(frozen=True)
class Chip:
    """A CPU, and the C toolchain that builds for it."""

    name: str
    core: str
    target: str
    tools: str
    cpu_flags: str

    @property
    def prefix(self) -> Path:
        return TARGET_DIR / "boards" / self.name

    @property
    def archive(self) -> Path:
        return self.prefix / "lib" / "libdripfeed.a"

    @property
    def compiler(self) -> list[str]:
        return [require(self.tools + "gcc"), *self.cpu_flags.split()]

    def install_library(self) -> None:
        run("make", "-s", "install", f"TARGET={self.target}", f"PREFIX={self.prefix}")

    def link(self, name: str, *arguments: str | Path) -> Path:
        """Links with the toolchain's own start-up code and C library."""
        return self.compile(name, *arguments, self.archive)

    def compile(self, name: str, *arguments: str | Path) -> Path:
        image = self.prefix / f"{name}.elf"
        include = f"-I{self.prefix / 'include'}"
        run(*self.compiler, *C_FLAGS.split(), include, *arguments, "-o", image)
        return image


@dataclass(frozen=True)
class Board(Chip):
    """A chip on a board that QEMU emulates."""

    libraries: tuple[str, ...]
    code_start: int
    stack_top: int
    ram_end: int
    emulator: str

    def link(self, name: str, *arguments: str | Path) -> Path:
        """Links with our own start-up code and linker script."""
        return self.compile(
            name,
            *["-ffreestanding", "-nostdlib", "-Wl,--no-warn-rwx-segments"],
            f"-Wl,--defsym=code_start={self.code_start},--defsym=stack_top={self.stack_top}",
            f"-Wl,--defsym=ram_end={self.ram_end}",
            f"-T{FIRMWARE / 'link.ld'}",
            FIRMWARE / "start.c",
            *arguments,
            self.archive,
            *self.libraries,
        )

    def qemu(self, image: Path) -> list[str]:
        program, *options = self.emulator.split()
        console = ["-display", "none", "-monitor", "none", "-serial", "stdio"]
        return [require(program), "-M", self.name, *options, *console, "-kernel", str(image)]

    @contextmanager
    def boot(self, image: Path, *options: str) -> Iterator[subprocess.Popen[bytes]]:
        """Runs the image, with its UART on pipes, for five minutes at most."""
        pipe = subprocess.PIPE
        command = [*self.qemu(image), *options]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as qemu:
            watchdog = threading.Timer(300, qemu.kill)
            watchdog.start()
            try:
                yield qemu
            finally:
                watchdog.cancel()
                qemu.terminate()


CORTEX_M0 = Board(
    name="microbit",
    core="Cortex-M0",
    target="thumbv6m-none-eabi",
    tools="arm-none-eabi-",
    cpu_flags="-mcpu=cortex-m0 -mthumb",
    libraries=("-lc_nano", "-lgcc"),
    code_start=0,
    stack_top=0x2000_4000,
    # More RAM than the real board has, for buffers of over 65,536 samples.
    ram_end=0x2010_0000,
    emulator="qemu-system-arm -global nrf51-soc.sram-size=0x100000",
)
CORTEX_M4F = Board(
    name="mps2-an386",
    core="Cortex-M4F",
    target="thumbv7em-none-eabihf",
    tools="arm-none-eabi-",
    cpu_flags="-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16",
    libraries=("-lc_nano", "-lgcc"),
    code_start=0,
    stack_top=0x2000_4000,
    ram_end=0x2080_0000,
    emulator="qemu-system-arm",
)
RV32IMC = Board(
    name="virt",
    core="RV32IMC",
    target="riscv32imc-unknown-none-elf",
    tools="riscv64-unknown-elf-",
    cpu_flags="-march=rv32imc -mabi=ilp32",
    libraries=(str(FIRMWARE / "memory.c"), "-lgcc"),
    code_start=0x8000_0000,
    stack_top=0x8010_0000,
    ram_end=0x8800_0000,
    emulator="qemu-system-riscv32 -bios none",
)
BOARDS = [CORTEX_M0, CORTEX_M4F, RV32IMC]
ATMEGA328P = Chip(
    name="atmega328p",
    core="ATmega328P",
    target="avr-none",
    tools="avr-",
    # It runs the same code, and has the flash to link every function at once.
    cpu_flags="-mmcu=atmega1284p",
)
