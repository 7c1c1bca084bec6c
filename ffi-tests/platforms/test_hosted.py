"""The hosted suite on other systems, and the command on Windows."""

from common import HERE, HOSTED, STRICT, InFolder, attempt, sh

from boards import ROOT, TARGET_DIR

WINDOWS = "x86_64-pc-windows-gnu"
MINGW = "x86_64-w64-mingw32-gcc"
WINE = {"WINEDEBUG": "-all", "WINEPREFIX": str(TARGET_DIR / "wine")}


def setUpModule():
    sh("wine", "wineboot", "--init", env=WINE)


class Hosted(InFolder):
    def suite_passes(self, target, compiler, runner, libraries):
        prefix, program = self.folder / "prefix", self.folder / "program.exe"
        sh("make", "-C", ROOT, "install", f"TARGET={target}", f"prefix={prefix}")
        self.assertEqual(sorted(path.name for path in prefix.glob("lib/lib*")), libraries)
        outputs = []
        for sources in [HOSTED.glob("*.c"), [HERE / "golden.c"]]:
            archive = prefix / "lib" / "libdripfeed.a"
            sh(
                compiler,
                *STRICT,
                "-O1",
                "-static",
                f"-I{prefix / 'include'}",
                *sources,
                archive,
                "-o",
                program,
            )
            outputs.append(sh(*runner, program, env=WINE))
        self.assertEqual(outputs[0], "ok\n")
        self.assert_golden(outputs[1])

    def test_big_endian_and_32_bit(self):
        libraries = ["libdripfeed.a", "libdripfeed.so", "libdripfeed.so.0"]
        for cpu, qemu in [("powerpc", "qemu-ppc"), ("i686", "qemu-i386")]:
            with self.subTest(cpu):
                self.suite_passes(
                    f"{cpu}-unknown-linux-gnu", f"{cpu}-linux-gnu-gcc", [qemu], libraries
                )

    def test_windows(self):
        self.suite_passes(WINDOWS, MINGW, ["wine"], ["libdripfeed.a"])

    def test_the_command_on_windows(self):
        standard_library = {
            "CARGO_UNSTABLE_BUILD_STD": "std,panic_abort",
            "CARGO_PROFILE_DEV_PANIC": "abort",
        }
        sh("cargo", "build", "--locked", "--target", WINDOWS, cwd=ROOT, env=standard_library)
        (self.folder / "dripfeed.exe").write_bytes(
            (TARGET_DIR / WINDOWS / "debug" / "dripfeed.exe").read_bytes()
        )
        sh(
            MINGW,
            "-shared",
            HERE / "prng.c",
            "-ladvapi32",
            "-o",
            self.folder / "bcryptprimitives.dll",
        )
        (self.folder / "list").write_text("3000000\n" + "1\n2\n" * 1_499_999 + "1\n9\n")
        (self.folder / "table").write_text("t,v\r\n1,1.5\r\n2,4\r\n")

        def dripfeed(arguments, **options):
            return sh(
                "wine", "dripfeed.exe", *arguments.split(), cwd=self.folder, env=WINE, **options
            )

        self.assertEqual(dripfeed("uspon table --column v"), "2.5\n")
        self.assertEqual(dripfeed("metoxes2", input="2 -5 3"), "3\n")
        # Replacing a file copies its ACL.
        (self.folder / "out").write_text("an older result")
        self.assertEqual(dripfeed("uspon list --threads 4 --json -o out"), "")
        self.assertEqual(dripfeed("uspon --no-count", input="40 10 13"), "3\n")
        status, output = attempt(
            "wine", "dripfeed.exe", "uspon", "list", "-o", "LIST", cwd=self.folder, env=WINE
        )
        self.assertEqual((status, "would replace the input" in output), (2, True), output)
        self.assertIn(
            '"answer":8,"count":3000000,"from":2999999', (self.folder / "out").read_text()
        )

    def test_a_linux_target_gets_linux_tools(self):
        target = "TARGET=thumbv7neon-unknown-linux-gnueabihf"
        _, plan = attempt("make", "-n", "-C", ROOT, target, f"BUILD_DIR={self.folder}")
        self.assertIn("AR='arm-linux-gnueabihf-ar'", plan)
