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


def readers_of_stack_arguments(path):
    """The functions that read above their own frame, through the frame pointer Y (r29:r28)."""
    found = []
    listing = sh("avr-objdump", "--disassemble", "--no-show-raw-insn", path)
    for name, body in re.findall(r"<(\w+)>:\n((?:.+\n)+)", listing):
        if "in\tr28, 0x3d" not in body:
            continue
        # Y, less the stack pointer after the pushes; and the same in the function's body.
        y, frame = 0, None
        steps = r"\t(adiw|sbiw|subi|sbci)\tr2[89], (\w+)|\tldd\t\w+, Y\+(\d+)|\t(out\t0x3d|ret)"
        for operation, constant, offset, boundary in re.findall(steps, body):
            if operation:
                y += int(constant, 0) * {"adiw": 1, "sbiw": -1, "subi": -1, "sbci": -256}[operation]
            elif boundary:
                y = frame = y if frame is None else frame
            elif 0 < (y + int(offset)) % 0x10000 < 0x8000:
                found.append(name)
                break
    return found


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

    def test_no_function_takes_arguments_on_the_stack(self):
        """LLVM looks for them as if return addresses had two bytes. On the Mega they have three."""
        control = self.folder / "control.o"
        source = "long long last(long long a, long long b, long long c) { return c; }"
        sh("avr-gcc", "-mmcu=atmega2560", "-Os", "-xc", "-c", "-", "-o", control, input=source)
        self.assertEqual(readers_of_stack_arguments(control), ["last"])
        archive = bundle() / "lib" / "avr-none-atmega2560" / "libdripfeed.a"
        self.assertEqual(readers_of_stack_arguments(archive), [])

    def test_states_equal_the_golden_files(self):
        for build in BUILDS:
            with self.subTest(build=build):
                self.assert_golden(self.run_program(build, len(GOLDEN), HERE / "golden.c"))
