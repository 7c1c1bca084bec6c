"""The Arduino library: its sketch runs, and each of its archives links."""

from common import HERE, InFolder, dist, sh

from boards import FIRMWARE
from simavr import simulate

ARM = "arm-none-eabi-gcc -mthumb --specs=nano.specs --specs=nosys.specs"
M4F = f"{ARM} -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi="
# Debian's RISC-V compiler has no C library.
RISCV = f"riscv64-unknown-elf-gcc -mabi=ilp32 -ffreestanding -nostdlib -emain {FIRMWARE}/memory.c"
AVR = ["168", "328", "328p", "32u4", "1280", "1284p", "2560"]
# For each folder under `src`, how its boards compile.
COMPILERS = {
    **{f"atmega{n}": f"avr-gcc -mmcu=atmega{n}" for n in AVR},
    **{f"cortex-m{n}": f"{ARM} -mcpu=cortex-m{n}" for n in ["0", "0plus", "3", "4", "23"]},
    "cortex-m4/fpv4-sp-d16-hard": M4F + "hard",
    "cortex-m4/fpv4-sp-d16-softfp": M4F + "softfp",
    "cortex-m7": f"{ARM} -mcpu=cortex-m7 -mfpu=fpv5-d16 -mfloat-abi=hard",
    "cortex-m33": f"{ARM} -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard",
    "esp32c3": f"{RISCV} -march=rv32imc",
    "esp32c6": f"{RISCV} -march=rv32imac",
    "rv32imac": f"{RISCV} -march=rv32imac",
}


class Arduino(InFolder):
    def setUp(self):
        super().setUp()
        sh("unzip", "-q", dist()[1], "-d", self.folder / "libraries")
        self.library = self.folder / "libraries" / "dripfeed"
        self.src = self.library / "src"

    def link_flags(self, processor):
        """What PlatformIO passes: the processor's folder, and only the library's own `ldflags`."""
        lines = (self.library / "library.properties").read_text().splitlines()
        properties = dict(line.split("=", 1) for line in lines)
        return [f"-L{self.src / processor}", properties["ldflags"]]

    def test_each_archive_links_for_its_processor(self):
        folders = {str(path.parent.relative_to(self.src)) for path in self.src.rglob("*.a")}
        self.assertEqual(folders, set(COMPILERS))
        for processor, compiler in COMPILERS.items():
            with self.subTest(processor):
                sh(
                    *[*compiler.split(), "-Os", "-Wl,--gc-sections", f"-I{self.src}"],
                    *[HERE / "user" / "main.c", *self.link_flags(processor), "-lgcc"],
                    *["-o", self.folder / "image.elf"],
                )

    def test_the_sketch_runs_on_the_uno_and_the_mega(self):
        # The first hill alone: from its lowest sample on the way up to its highest.
        hill = [5000 - 3 * abs(tick - 60) + tick * tick % 7 for tick in range(1, 101)]
        foot = min(hill[:60])
        for board, chip in [("uno", "atmega328p"), ("mega:cpu=atmega2560", "atmega2560")]:
            with self.subTest(board):
                lines = simulate(chip, self.build_sketch(board, chip), 4).splitlines()
                self.assertEqual(lines[3], f"largest climb: {max(hill) - foot} dm from {foot} dm")

    def build_sketch(self, board, chip):
        (build := self.folder / chip).mkdir()
        # Debian's builder is too old for `precompiled`, so it is given the flags.
        sh(
            *["arduino-builder", "-compile", "-fqbn", f"arduino:avr:{board}", "-build-path", build],
            *["-hardware", "/usr/share/arduino/hardware"],
            *["-hardware", "/usr/share/arduino-builder"],
            *["-tools", "/usr/bin", "-libraries", self.library.parent],
            *["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"],
            *["-prefs", f"compiler.libraries.ldflags={' '.join(self.link_flags(chip))}"],
            self.library / "examples" / "Altimeter" / "Altimeter.ino",
        )
        return build / "Altimeter.ino.elf"
