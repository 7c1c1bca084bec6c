"""A project outside the checkout takes dripfeed through CMake, and runs."""

import os
import shutil
from pathlib import Path

from common import HERE, InFolder, attempt, dist, sh

from boards import C_FLAGS, FIRMWARE, ROOT

ARM, RISCV = "arm-none-eabi-gcc", "riscv64-unknown-elf-gcc"
M4 = "-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi="
M33 = "-mthumb -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=softfp"
VIRT = ("qemu-system-riscv32 -M virt -bios none", 0x8000_0000, 0x8010_0000)
# The compiler, its flags, the emulator, and where the code starts and the stack ends.
BOARDS = [
    (ARM, "-mthumb -mcpu=cortex-m0", "qemu-system-arm -M microbit", 0, 0x2000_4000),
    (ARM, "-mthumb -mcpu=cortex-m3", "qemu-system-arm -M mps2-an385", 0, 0x2000_4000),
    (ARM, M4 + "hard", "qemu-system-arm -M mps2-an386", 0, 0x2000_4000),
    (ARM, M4 + "softfp", "qemu-system-arm -M mps2-an386", 0, 0x2000_4000),
    (ARM, M33, "qemu-system-arm -M mps2-an505", 0x1000_0000, 0x3000_4000),
    (RISCV, "-march=rv32imc -mabi=ilp32", *VIRT),
    (RISCV, "-march=rv32imafc -mabi=ilp32f", *VIRT),
]
FOLDERS = os.environ["PATH"].split(":")
NO_RUST = {
    "PATH": ":".join(folder for folder in FOLDERS if not (Path(folder) / "cargo").exists()),
    "HOME": "/nonexistent",
}


def cross(compiler, flags):
    return [
        "-DCMAKE_SYSTEM_NAME=Generic",
        "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        f"-DCMAKE_C_COMPILER={compiler}",
        f"-DCMAKE_C_FLAGS={flags}",
    ]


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

    def runs_everywhere(self, source, env):
        # Building `core` from source is for the cross targets alone.
        self.assertEqual(
            sh(self.build(*source, env={**env, "CARGO_UNSTABLE_BUILD_STD": None})), "67\n"
        )
        for compiler, flags, emulator, code_start, stack_top in BOARDS:
            with self.subTest(flags):
                script = f"-T{FIRMWARE / 'link.ld'} -Wl,--defsym=code_start={code_start},--defsym=stack_top={stack_top}"
                sources = [FIRMWARE / "start.c", *([FIRMWARE / "memory.c"] * (compiler == RISCV))]
                image = self.build(
                    *source,
                    *cross(compiler, f"{flags} {C_FLAGS}"),
                    f"-DCMAKE_EXE_LINKER_FLAGS={script}",
                    f"-DBOARD_SOURCES={';'.join(map(str, sources))}",
                    f"-DBOARD_LIBRARIES={'c_nano;gcc' if compiler == ARM else 'gcc'}",
                    env=env,
                )
                console = [
                    "-display",
                    "none",
                    "-monitor",
                    "none",
                    "-serial",
                    "none",
                    "-semihosting",
                ]
                self.assertEqual(sh(*emulator.split(), *console, "-kernel", image), "67\n")

    def from_git(self):
        """It takes the last commit."""
        return [
            f"-DGIT=file://{ROOT}",
            f"-DCOMMIT={sh('git', '-C', ROOT, 'rev-parse', 'HEAD').strip()}",
        ]

    def test_from_source(self):
        self.runs_everywhere(self.from_git(), {})

    def test_from_the_bundle_without_rust(self):
        self.assertIsNone(shutil.which("cargo", path=NO_RUST["PATH"]))
        bundle = f"-DBUNDLE={dist()[0]}"
        self.runs_everywhere([bundle], NO_RUST)
        image = self.build(
            bundle,
            "-DCMAKE_SYSTEM_NAME=Linux",
            "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc",
            env=NO_RUST,
        )
        self.assertEqual(sh("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", image), "67\n")
        self.assertNotIn(
            "__aarch64_", sh("nm", "-u", next(image.parent.glob("_deps/*-src/lib/aarch64*/*.a")))
        )

    def test_what_is_missing_is_named(self):
        bundle = f"-DBUNDLE={dist()[0]}"
        for options, env, words in [
            (self.from_git(), NO_RUST, "cargo is missing"),
            (
                [*self.from_git(), "-DDRIPFEED_TARGET=sparcv9-sun-solaris"],
                {"CARGO_UNSTABLE_BUILD_STD": None},
                "rustup target add sparcv9-sun-solaris",
            ),
            ([*self.from_git(), *cross(ARM, "-mcpu=cortex-r5")], {}, "set DRIPFEED_TARGET"),
            ([bundle, *cross(RISCV, "-march=rv32i -mabi=ilp32")], {}, "no prebuilt archive fits"),
            ([bundle, *cross("i686-linux-gnu-gcc", "")], {}, "no prebuilt archive fits"),
        ]:
            status, output = self.configure(*options, env=env)
            self.assertNotEqual(status, 0)
            self.assertIn(words, output)
