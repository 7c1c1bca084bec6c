"""Boots the firmware under QEMU and compares what it says with the command on this machine."""

import dataclasses
import json
import os
import random
import re
import subprocess
import threading
import unittest

from boards import ATMEGA328P, BOARDS, CORTEX_M0, FIRMWARE, ROOT, TARGET_DIR, run
from footprint import every_function, link
from machine_code import AvrImage, Image
from timing import readings

PROBLEMS = ["uspon", "metoxes2", "pismo"]
MIN, MAX = -(2**63), 2**63 - 1
LISTS = [
    "1 2 1 4 6",
    "12 20 1 3 4 4 11 1",
    "10 8 8 6 4 3",
    "12 3 5 7 10 6 1 11",
    "-1 3 -4 5 -1 4 0 -2",
    "5 -6 7 -8 14 12 -11 9 -5 4",
    "1 2 1 2 -10",
    "-5 3",
    "2 -2 3",
    "1 3",
    "1 1 1",
    "1 2 1 2 1",
    "1 1 5",
    "7",
    f"{MIN} {MAX}",
    f"{MAX}, {MIN}, {MIN}, {MAX}, {MAX}, 1\r\n",
    f"{MAX} {MAX} {MAX}",
]
NO_ANSWER = {"pismo": "fewer than two values", "metoxes2": "answer too large"}
RUST_EXAMPLE = ROOT / "examples" / "firmware"


def setUpModule():
    # A build of `core` from source is for the boards alone.
    environment = {k: v for k, v in os.environ.items() if k != "CARGO_UNSTABLE_BUILD_STD"}
    subprocess.run(["cargo", "build", "--locked", "--quiet"], cwd=ROOT, env=environment, check=True)
    for board in BOARDS:
        board.install_library()


def host(*arguments, stdin):
    command = [TARGET_DIR / "debug" / "dripfeed", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False).stdout


def host_report(text):
    """The lines that the firmware must write for a list without bad tokens."""
    lines = []
    for problem in PROBLEMS:
        state = host(problem, "--no-count", "--save-state", "-", stdin=text.encode())
        if result := host(problem, "--no-count", "--json", stdin=text.encode()):
            result = json.loads(result)
            start, end = (result["from"] or 1) - 1, result["to"] or 0
            lines.append(f"{problem} {state.hex()} {result['answer']} {start} {end - start}")
        else:
            lines.append(f"{problem} {state.hex()} {NO_ANSWER[problem]}")
    return lines


def board_reports(board, lists, program="main"):
    image = board.link(program, FIRMWARE / f"{program}.c", FIRMWARE / f"{board.name}.c")
    with board.boot(image) as qemu:
        assert qemu.stdout.readline() == b"ready\n"
        reports = []
        for text in lists:
            qemu.stdin.write(text.encode() + b"\x04")
            qemu.stdin.flush()
            reports.append([])
            while (line := qemu.stdout.readline()) != b"done\n":
                assert line, f"{board.name} fell silent"
                reports[-1].append(line.decode().rstrip())
        return reports


class CFirmware(unittest.TestCase):
    def test_every_board_agrees_with_the_host(self):
        expected = [host_report(text) for text in LISTS]
        for board in BOARDS:
            with self.subTest(board.name):
                self.assertEqual(board_reports(board, LISTS), expected)

    def test_a_long_stream_with_garbled_tokens(self):
        rng = random.Random(1)
        head, tail = (
            "".join(f"{rng.randint(-(10**9), 10**9)}\r\n" for _ in range(7500)) for _ in range(2)
        )
        self.assertGreater(len(head + tail), 10 * 16384)
        garbled = f"{head}12#4 {tail}1,5"
        expected = [
            f"dropped 7501 {len(head)} {b'12#4'.hex()} not a valid number",
            f"dropped 15001 {len(garbled) - 3} {b'1,5'.hex()} comma between digits",
            *host_report(head + tail),
        ]
        for board in BOARDS:
            with self.subTest(board.name):
                self.assertEqual(board_reports(board, [garbled]), [expected])

    def test_a_state_from_the_cortex_m0_merges_on_the_host(self):
        earlier, later = "40 -70 2 5", "9 30 29"
        for line in board_reports(CORTEX_M0, [earlier])[0]:
            problem, state = line.split()[:2]
            rest = host(problem, "--no-count", "--save-state", "-", stdin=later.encode())
            merged = host("merge", "--json", stdin=bytes.fromhex(state) + rest)
            whole = host(problem, "--no-count", "--json", stdin=f"{earlier} {later}".encode())
            self.assertEqual(json.loads(merged), json.loads(whole))

    def test_every_board_reads_a_column(self):
        tables = [
            '\ufeffday,close\r\n"a,""b\n",10.5\r\n\n5" pipe, "-.125" ,x\rc,\nd,7\x1a',
            'h\na,1 2,3\nb\nc,92233720368547758.07\nd,92233720368547758.08\ne,"4\n',
        ]
        expected = [
            ["value 1050", f"value {2**64 - 12}", "value 700"],
            [
                f"not a valid number 2 {b'1 2'.hex()}",
                "row too short 3",
                f"value {MAX}",
                f"value too large 5 {b'92233720368547758.08'.hex()}",
                "quote not closed 6",
            ],
        ]
        for board in BOARDS:
            with self.subTest(board.name):
                self.assertEqual(board_reports(board, tables, "column"), expected)

    def test_narrow_pushes_equal_single_ones(self):
        for board in BOARDS:
            image = board.link("samples", FIRMWARE / "samples.c", FIRMWARE / f"{board.name}.c")
            with self.subTest(board.name), board.boot(image) as qemu:
                self.assertEqual(qemu.stdout.readline(), b"+" * 72 + b"\n")
                # It then reads past the end of RAM on purpose, and must not survive that.
                threading.Timer(1, qemu.kill).start()
                self.assertEqual(qemu.stdout.read(1), b"")

    def test_the_shim_stands_in_for_a_c_library(self):
        libraries = (str(FIRMWARE / "memory.c"), "-lgcc")
        for board in BOARDS:
            with self.subTest(board.name):
                bare = dataclasses.replace(board, libraries=libraries)
                link(bare, every_function())
                self.assertEqual(board_reports(bare, LISTS[:1]), [host_report(LISTS[0])])

    def test_firmware_without_the_32_bit_machines_has_none_of_their_code(self):
        narrow = re.compile(r"(climb|fall)32", re.IGNORECASE)
        others = [name for name in every_function() if not narrow.search(name)]
        for board in BOARDS:
            with self.subTest(board.name):
                self.assertRegex(run(board.tools + "nm", link(board, every_function())), narrow)
                self.assertNotRegex(run(board.tools + "nm", link(board, others)), narrow)

    def test_no_panic_is_reachable(self):
        for board in BOARDS:
            with self.subTest(board.name):
                linker = [*board.compiler, "-nostdlib", "-ffreestanding", *board.libraries]
                self.assertIn("was caught", run("scripts/prove-no-panic", board.target, *linker))


class BikeComputer(unittest.TestCase):
    """`examples/bike-computer`, built by its own Makefile."""

    DISPLAY = re.compile(r"(\d+) samples, current climb (\d+) dm, largest (\d+) dm from (\d+) dm")

    @staticmethod
    def altitude(now):
        along = now % 360
        return 5000 + (1 + now // 360) * min(along, 2 * (360 - along)) + now * now % 7

    def climbs(self, start, end):
        """The current climb by its definition, and the command's largest with its foot."""
        samples = [self.altitude(now) for now in range(start, end)]
        suffix = []
        while len(suffix) < len(samples):
            earlier = samples[-1 - len(suffix)]
            if earlier - min(suffix, default=earlier) > 10:
                break
            suffix.append(earlier)
        since_foot = suffix[: suffix.index(min(suffix)) + 1] if suffix else [0]
        text = " ".join(map(str, samples)).encode()
        result = host("uspon", "--no-count", "--tolerance", "10", "--json", stdin=text)
        largest = json.loads(result) if samples else {"answer": 0}
        first = samples[largest["from"] - 1] if largest["answer"] else 0
        return max(since_foot) - since_foot[-1], largest["answer"], first

    def test_every_display_is_right_across_laps_and_a_reset(self):
        folder = CORTEX_M0.prefix
        run(
            "make", "-s", f"DRIPFEED={folder}", f"OUT={folder}", cwd=ROOT / "examples/bike-computer"
        )
        with CORTEX_M0.boot(folder / "bike.bin") as qemu:
            lines = []
            while (line := qemu.stdout.readline()) != b"the ride is over\n":
                self.assertTrue(line, f"it fell silent after {lines}")
                lines.append(line.decode().rstrip())
        events = [line for line in lines if not line.startswith("ride:")]
        self.assertEqual(events, ["new ride", "resumed after a reset"])

        # Sampling goes on while the main loop works, so the counts differ between runs.
        lap_starts = set()
        for line in (line for line in lines if line not in events):
            (count, *ride), (lap_count, *lap) = (
                map(int, row) for row in self.DISPLAY.findall(line)
            )
            self.assertEqual(tuple(ride), self.climbs(0, count), line)
            self.assertEqual(tuple(lap), self.climbs(count - lap_count, count), line)
            lap_starts.add(count - lap_count)
        self.assertEqual(count, 1000)
        self.assertGreater(len(lap_starts), 1)


class RustFirmware(unittest.TestCase):
    def boot(self, *features):
        command = ["timeout", "300", "cargo", "run", "--locked", "--quiet", "--release", *features]
        return run(*command, cwd=RUST_EXAMPLE).splitlines()

    def test_it_agrees_with_the_host(self):
        samples = " ".join(str(5000 - 2 * abs(t - 1500) + t * t % 7) for t in range(2048))
        arguments = ["uspon", "--no-count", "--tolerance", "10", "--json"]
        result = json.loads(host(*arguments, stdin=samples.encode()))
        climb = f"{result['answer']} dm, from sample {result['from']} to {result['to']}"
        self.assertEqual(
            self.boot(),
            ["reset: going on after sample 1024", f"2048 samples: the largest climb is {climb}"],
        )

    def test_it_reports_an_overrun(self):
        self.assertRegex(
            self.boot("--features", "stall")[0], r"^overrun: [1-9]\d* samples lost after sample 64$"
        )


class Analysis(unittest.TestCase):
    """The footprint's bounds are only as good as this."""

    LISTING = """
00000000 <outer>:
   0:\tpush\t{r4, lr}
   2:\tsub\tsp, #16
   4:\tbeq.n\ta <outer+0xa>
   6:\tbl\te <inner>
   a:\tadd\tsp, #16
   c:\tpop\t{r4, pc}
0000000e <inner>:
   e:\tpush\t{lr}
  10:\tpop\t{pc}
"""

    def test_the_stopwatches(self):
        ATMEGA328P.install_library()
        for chip in [*BOARDS, ATMEGA328P]:
            with self.subTest(chip.name):
                self.assertEqual(
                    [round(n, -3) for n in readings(chip, ["stopwatch.c"], [])], [10**5] * 2
                )

    def test_bounds(self):
        image = Image(self.LISTING)
        self.assertEqual((image.stack(0), image.longest_path(0)[0]), (28, 8))

    def test_a_loop_or_an_indirect_call_is_refused(self):
        with self.assertRaisesRegex(ValueError, "loop"):
            Image(self.LISTING.replace("a <outer+0xa>", "2 <outer+0x2>")).longest_path(0)
        with self.assertRaisesRegex(ValueError, "cannot bound"):
            Image(self.LISTING.replace("bl\te <inner>", "blx\tr3")).stack(0)

    def test_the_stack_on_avr(self):
        listing = """
00000000 <outer>:
   0:\tpush\tr28
   2:\tin\tr28, 0x3d
   4:\tin\tr29, 0x3e
   6:\tsubi\tr28, 0x10
   8:\tsbci\tr29, 0x01
   a:\tcall\t0x10\t; 0x10 <inner>
   e:\tret
00000010 <inner>:
  10:\tin\tr30, 0x3d
  12:\tin\tr31, 0x3e
  14:\tsbiw\tr30, 0x08
  16:\tsbiw\tr30, 0x01
  18:\tret
"""
        self.assertEqual(AvrImage(listing).stack(0), 2 + 1 + 0x110 + 2 + 8)
        with self.assertRaisesRegex(ValueError, "cannot bound"):
            AvrImage(listing.replace("sbiw\tr30, 0x01", "icall")).stack(0)
