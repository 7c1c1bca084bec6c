"""A project outside the checkout takes dripfeed through CMake, and runs."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from common import HERE, STRICT, InFolder, attempt, bundle, dist, sh

from boards import FIRMWARE, ROOT

ARM, RISCV = "arm-none-eabi-gcc", "riscv64-unknown-elf-gcc"
FOLDERS = os.environ["PATH"].split(":")
NO_RUST = {
    "PATH": ":".join(folder for folder in FOLDERS if not (Path(folder) / "cargo").exists()),
    "HOME": "/nonexistent",
}
# Building `core` from source is for the cross targets alone.
PREBUILT_CORE = {"CARGO_UNSTABLE_BUILD_STD": None}


def cross(compiler, flags=""):
    return [
        "-DCMAKE_SYSTEM_NAME=Generic",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        f"-DCMAKE_C_COMPILER={compiler}",
        f"-DCMAKE_C_FLAGS={flags}",
    ]


@dataclass(frozen=True)
class Board:
    compiler: str
    cpu_flags: str
    emulator: str
    code_start: int = 0
    stack_top: int = 0x2000_4000

    def options(self, with_cpu_flags=True):
        """The project's options. It must be dripfeed that asks the linker to drop unused code."""
        flags = " ".join(
            [*STRICT, "-Os", "-ffreestanding", "-nostdlib", "-Wl,--no-warn-rwx-segments"]
        )
        symbols = f"-Wl,--defsym=code_start={self.code_start},--defsym=stack_top={self.stack_top}"
        sources = ["start.c"] if self.compiler == ARM else ["start.c", "memory.c"]
        return [
            *cross(self.compiler, f"{self.cpu_flags} {flags}" if with_cpu_flags else flags),
            f"-DCMAKE_EXE_LINKER_FLAGS={self.cpu_flags} -T{FIRMWARE / 'link.ld'} {symbols}",
            f"-DBOARD_SOURCES={';'.join(str(FIRMWARE / name) for name in sources)}",
            f"-DBOARD_LIBRARIES={'c_nano;gcc' if self.compiler == ARM else 'gcc'}",
        ]

    def run(self, image):
        console = ["-display", "none", "-monitor", "none", "-serial", "none", "-semihosting"]
        return sh(*self.emulator.split(), *console, "-kernel", image)


M4 = "-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi="
M33 = "-mthumb -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=softfp"
VIRT = ("qemu-system-riscv32 -M virt -bios none", 0x8000_0000, 0x8010_0000)
CORTEX_M3 = Board(ARM, "-mthumb -mcpu=cortex-m3", "qemu-system-arm -M mps2-an385")
CORTEX_M4F = Board(ARM, M4 + "hard", "qemu-system-arm -M mps2-an386")
BOARDS = [
    Board(ARM, "-mthumb -mcpu=cortex-m0", "qemu-system-arm -M microbit"),
    CORTEX_M3,
    CORTEX_M4F,
    Board(ARM, M4 + "softfp", "qemu-system-arm -M mps2-an386"),
    Board(ARM, M33, "qemu-system-arm -M mps2-an505", 0x1000_0000, 0x3000_4000),
    Board(RISCV, "-march=rv32imc -mabi=ilp32", *VIRT),
    Board(RISCV, "-march=rv32imafc -mabi=ilp32f", *VIRT),
]


def from_git():
    """It takes the last commit."""
    commit = sh("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    return [f"-DGIT=file://{ROOT}", f"-DCOMMIT={commit}"]


def from_bundle():
    return [f"-DBUNDLE={dist()[0]}"]


class CMakeUser(InFolder):
    def configure(self, *options, env=None):
        shutil.rmtree(self.folder / "user", ignore_errors=True)
        project = shutil.copytree(HERE / "user", self.folder / "user")
        status, output = attempt("cmake", "-S", project, "-B", project / "build", *options, env=env)
        return status, " ".join(output.split())

    def build(self, *options, env=None):
        status, output = self.configure(*options, env=env)
        self.assertEqual(status, 0, output)
        sh("cmake", "--build", self.folder / "user" / "build", env=env)
        return self.folder / "user" / "build" / "user"

    def assert_runs_and_is_small(self, board, image):
        self.assertEqual(board.run(image), "67\n")
        symbols = sh("nm", image)
        self.assertIn("dripfeed_tolerant_uspon_answer", symbols)
        self.assertNotIn("dripfeed_pismo_answer", symbols)

    def runs_everywhere(self, source, env):
        program = self.build(*source, env={**env, **PREBUILT_CORE})
        self.assertEqual(sh(program), "67\n")
        self.assertNotIn("dripfeed_pismo_answer", sh("nm", program))
        self.exports_a_library({**env, **PREBUILT_CORE})
        for board in BOARDS:
            with self.subTest(board.cpu_flags):
                self.assert_runs_and_is_small(board, self.build(*source, *board.options(), env=env))

    def exports_a_library(self, env):
        """The project's own static library is installed, and then linked without its build."""
        prefix, build = self.folder / "prefix", self.folder / "downstream"
        sh("cmake", "--install", self.folder / "user" / "build", "--prefix", prefix, env=env)
        shutil.rmtree(self.folder / "user")
        sh("cmake", "-S", HERE / "downstream", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
        sh("cmake", "--build", build)
        self.assertEqual(sh(build / "downstream"), "67\n")
        self.assertNotIn("dripfeed_pismo_answer", sh("nm", build / "downstream"))

    def test_from_source(self):
        self.runs_everywhere(from_git(), {})

    def test_from_source_below_a_cargo_workspace_for_another_target(self):
        (self.folder / "Cargo.toml").write_text("[workspace]\n")
        (self.folder / ".cargo").mkdir()
        (self.folder / ".cargo" / "config.toml").write_text(
            '[build]\ntarget = "thumbv7em-none-eabihf"\n'
        )
        self.assertEqual(sh(self.build(*from_git(), env=PREBUILT_CORE)), "67\n")

    def test_from_the_bundle_without_rust(self):
        self.assertIsNone(shutil.which("cargo", path=NO_RUST["PATH"]))
        self.runs_everywhere(from_bundle(), NO_RUST)
        for cpu, qemu in [("aarch64", "qemu-aarch64"), ("i686", "qemu-i386")]:
            linux = ["-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_C_COMPILER={cpu}-linux-gnu-gcc"]
            image = self.build(*from_bundle(), *linux, "-DCMAKE_C_FLAGS=-static", env=NO_RUST)
            self.assertEqual(sh(qemu, image), "67\n")

    def test_from_an_install_for_a_chip(self):
        prefix = self.folder / "prefix"
        sh("make", "-C", ROOT, "install", "TARGET=thumbv6m-none-eabi", f"prefix={prefix}")
        image = self.build(f"-Ddripfeed_DIR={prefix}/lib/cmake/dripfeed", *CORTEX_M3.options())
        self.assert_runs_and_is_small(CORTEX_M3, image)

        search = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}
        flags = sh("pkg-config", "--cflags", "--libs", "dripfeed", env=search).split()
        own = [*CORTEX_M3.cpu_flags.split(), "-ffreestanding", "--specs=nosys.specs"]
        sh(ARM, *own, HERE / "user" / "main.c", *flags, "-o", image)
        self.assertNotIn("dripfeed_pismo_answer", sh("nm", image))

    def test_the_archives_ask_for_nothing_that_a_toolchain_may_lack(self):
        libraries = bundle() / "lib"
        aarch64 = libraries / "aarch64-unknown-linux-gnu" / "libdripfeed.a"
        self.assertNotIn("__aarch64_", sh("nm", "-u", aarch64))
        sections = sh("readelf", "--sections", "--wide", *libraries.glob("riscv*/*.a"))
        self.assertIn(".text.dripfeed_", sections)
        self.assertNotIn(".riscv.attributes", sections)

    def test_arm_flags_may_stand_anywhere(self):
        flags = CORTEX_M4F.cpu_flags
        as_list = flags.replace(" ", ";")
        for option in [
            f"-DDIRECTORY_OPTIONS={as_list}",
            f"-DDIRECTORY_OPTIONS=SHELL:{flags}",
            f"-DDIRECTORY_OPTIONS=$<$<COMPILE_LANGUAGE:C>:{as_list}>",
            f"-DINTERFACE_OPTIONS={as_list}",
        ]:
            with self.subTest(option):
                image = self.build(
                    *from_bundle(), *CORTEX_M4F.options(with_cpu_flags=False), option
                )
                self.assertEqual(CORTEX_M4F.run(image), "67\n")

    def test_the_choice_is_always_told(self):
        for options, target in [
            (["-DINTERFACE_OPTIONS=-m32"], "x86_64-unknown-linux-gnu"),
            (["-DDIRECTORY_OPTIONS=-m32"], "i686-unknown-linux-gnu"),
            (["-DDRIPFEED_TARGET=i686-unknown-linux-gnu"], "i686-unknown-linux-gnu"),
            (cross("avr-gcc", "-mmcu=atmega1280"), "avr-none"),
            (cross("avr-gcc", "-mmcu=atmega2560"), "avr-none-atmega2560"),
            (
                [*cross(RISCV), "-DDIRECTORY_OPTIONS=SHELL:-march=rv32imac -mabi=ilp32"],
                "riscv32imc-unknown-none-elf",
            ),
        ]:
            status, output = self.configure(*from_bundle(), *options)
            self.assertEqual(status, 0, output)
            self.assertIn(f"using the archive for {target}; set DRIPFEED_TARGET", output)

    def test_an_unknown_system_gets_its_own_archive(self):
        status, output = self.configure(*from_git(), "-DCMAKE_C_FLAGS=-U__linux__")
        self.assertEqual(status, 0, output)
        self.assertIn(f"the archive for {sh('rustc', '--print', 'host-tuple').strip()};", output)

    def test_what_is_missing_is_named(self):
        solaris = "sparcv9-sun-solaris"
        for options, env, words in [
            (from_git(), NO_RUST, "cargo is missing"),
            (
                [*from_git(), f"-DDRIPFEED_TARGET={solaris}"],
                PREBUILT_CORE,
                f"rustup target add {solaris}",
            ),
            ([*from_git(), *cross(ARM, "-mcpu=cortex-r5")], {}, "set DRIPFEED_TARGET"),
            # Nothing tells CMake that this compiler is for another system.
            ([*from_git(), *cross(ARM, "-mcpu=cortex-r5")[1:]], {}, "set DRIPFEED_TARGET"),
            ([*from_git(), "-DMSVC=1"], {}, "Use MinGW-w64"),
            ([*from_bundle(), "-DMSVC=1"], {}, "Use MinGW-w64"),
            ([*from_git(), "-DDRIPFEED_TARGET=x86_64-pc-windows-msvc"], {}, "use MinGW-w64"),
            ([*from_bundle(), *cross(ARM, "-mcpu=arm7tdmi")], {}, "no prebuilt archive fits"),
            ([*from_bundle(), *cross("avr-gcc", "-mmcu=attiny85")], {}, "no prebuilt archive fits"),
            (
                [*from_bundle(), *cross(RISCV, "-march=rv32i -mabi=ilp32")],
                {},
                "no prebuilt archive fits",
            ),
        ]:
            status, output = self.configure(*options, env=env)
            self.assertNotEqual(status, 0)
            self.assertIn(words, output)

    def test_an_esp32_build_asks_for_espressifs_rust(self):
        """Its tools are not packaged, so stand-ins show what `make` and CMake would ask of them."""
        (tools := self.folder / "tools").mkdir()
        for name, script in {
            "xtensa-esp32s3-elf-gcc": 'exec cc "$@"',
            "xtensa-esp32s3-elf-ar": 'exec ar "$@"',
            "rustc": "",
            "cargo": 'echo "$RUSTUP_TOOLCHAIN $CARGO_UNSTABLE_BUILD_STD $*" >&2; exit 1',
        }.items():
            (tools / name).write_text(f"#!/bin/sh\n{script}\n")
            (tools / name).chmod(0o755)
        env = {"PATH": f"{tools}:{NO_RUST['PATH']}", "RUSTUP_TOOLCHAIN": None, **PREBUILT_CORE}
        target = "xtensa-esp32s3-none-elf"

        status, output = self.configure(*from_git(), *cross("xtensa-esp32s3-elf-gcc"), env=env)
        self.assertEqual(status, 0, output)
        for command in [
            ["cmake", "--build", self.folder / "user" / "build"],
            ["make", "-C", ROOT, f"TARGET={target}", f"BUILD_DIR={self.folder}", "CARGO=cargo"],
        ]:
            _, output = attempt(*command, env=env)
            self.assertRegex(output, f"esp core rustc .* --profile firmware .* --target {target}")
            self.assertIn("Xtensa needs Espressif's Rust", output)
