"""The bundle's AVR archives, under simavr."""

import re

from common import GOLDEN, HERE, HOSTED, STRICT, InFolder, bundle, sh
from simavr import simulate

# The chip, its archive and the linker's flags. The ATmega1284P runs the ATmega328P's code, and has the
# RAM for the suites. Arduino links with relaxation for the Mega.
BUILDS = [
    ("atmega1284p", "avr-none", []),
    ("atmega1284p", "avr-none", ["-mrelax"]),
    ("atmega2560", "avr-none-atmega2560", ["-mrelax"]),
]
SUITES = re.findall(r"test_(\w+)\(\);", (HOSTED / "main.c").read_text())
SMALL_SIZES = {
    "LONGEST_BUFFER": 260,
    "SERIES_ROUNDS": 56,
    "CORRUPT_ROUNDS": 40,
    "GUARDED_SIZE": 256,
    "LONGEST_TEXT": 200,
}


class Avr(InFolder):
    def run_program(self, build, lines, *arguments):
        chip, target, flags = build
        image = self.folder / "image.elf"
        sh(
            *["avr-gcc", *STRICT, f"-mmcu={chip}", "-Os", "-fdata-sections", "-Wl,--gc-sections"],
            *[f"-D{name}={value}" for name, value in SMALL_SIZES.items()],
            *[f"-I{bundle() / 'include'}", *flags, HERE / "avr" / "board.c", *arguments],
            *[bundle() / "lib" / target / "libdripfeed.a", "-o", image],
        )
        return simulate(chip, image, lines)

    def test_the_hosted_suites(self):
        self.assertLessEqual({"uspon", "parser"}, set(SUITES))
        for build in BUILDS:
            for name in SUITES:
                with self.subTest(name, build=build):
                    sources = [HERE / "avr" / "suite.c", HOSTED / f"{name}.c"]
                    output = self.run_program(build, 1, f"-DSUITE=test_{name}", *sources)
                    self.assertEqual(output, "ok\n")

    def test_states_equal_the_golden_files(self):
        for build in BUILDS:
            with self.subTest(build=build):
                self.assert_golden(self.run_program(build, len(GOLDEN), HERE / "golden.c"))
