"""The AVR archive, under simavr."""

import re
import subprocess
import threading

from common import HERE, HOSTED, STRICT, InFolder, dist, sh

# The archive is built for the ATmega328P. This chip runs the same code, and has the RAM for the suite.
ROOMY = "atmega1284p"


def simulate(chip, image, lines):
    """The first lines from the UART, which simavr colours and ends with dots."""
    command = ["simavr", "-m", chip, "-f", "16000000", image]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as simavr:
        watchdog = threading.Timer(600, simavr.kill)
        watchdog.start()
        output = b"".join(simavr.stderr.readline() for _ in range(lines)).decode()
        watchdog.cancel()
        simavr.kill()
    return re.sub(r"\x1b\[\d*m|\.+$", "", output, flags=re.MULTILINE)


class Avr(InFolder):
    def setUp(self):
        super().setUp()
        sh("unzip", "-q", dist()[1], "-d", self.folder / "libraries")
        self.library = self.folder / "libraries" / "dripfeed"
        self.archive = self.library / "src" / "atmega328p" / "libdripfeed.a"

    def link(self, *arguments):
        flags = [f"-mmcu={ROOMY}", "-Os", "-Wl,--gc-sections", f"-I{self.library / 'src'}"]
        smaller = ["-DLONGEST_BUFFER=300", "-DSERIES_ROUNDS=56", "-DCORRUPT_ROUNDS=40"]
        image = self.folder / "image.elf"
        sh(
            "avr-gcc",
            *STRICT,
            *flags,
            *smaller,
            HERE / "avr" / "board.c",
            *arguments,
            self.archive,
            "-o",
            image,
        )
        return image

    def test_the_machine_suite(self):
        for name in ["uspon", "tolerant_uspon", "metoxes2", "prices", "pismo"]:
            with self.subTest(name):
                image = self.link(
                    f"-DSUITE=test_{name}", HERE / "avr" / "suite.c", HOSTED / f"{name}.c"
                )
                self.assertEqual(simulate(ROOMY, image, 1), "ok\n")

    def test_states_equal_the_golden_files(self):
        self.assert_golden(simulate(ROOMY, self.link(HERE / "golden.c"), 5))

    def test_the_arduino_sketch(self):
        (build := self.folder / "build").mkdir()
        # Debian's builder is too old for `precompiled`, so it is told where the archive is.
        sh(
            *["arduino-builder", "-compile", "-fqbn", "arduino:avr:uno", "-build-path", build],
            *[
                "-hardware",
                "/usr/share/arduino/hardware",
                "-hardware",
                "/usr/share/arduino-builder",
            ],
            *["-tools", "/usr/bin", "-libraries", self.library.parent],
            *["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"],
            *["-prefs", f"compiler.libraries.ldflags={self.archive}"],
            self.library / "examples" / "Altimeter" / "Altimeter.ino",
        )
        # The first hill alone: from its lowest sample on the way up to its highest.
        hill = [5000 - 3 * abs(tick - 60) + tick * tick % 7 for tick in range(1, 101)]
        lines = simulate("atmega328p", build / "Altimeter.ino.elf", 4).splitlines()
        self.assertEqual(lines[3], f"largest climb: {max(hill) - min(hill[:60])} dm")
