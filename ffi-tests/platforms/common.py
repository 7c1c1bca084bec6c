"""What the platform tests share."""

import os
import shutil
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path

from boards import ROOT, TARGET_DIR

HERE = Path(__file__).parent
HOSTED = ROOT / "ffi-tests" / "hosted"
STRICT = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"]
STATES = ROOT / "tests" / "data" / "states"
GOLDEN = {
    name: (STATES / f"{name}-v1.state").read_bytes().hex()
    for name in ["uspon", "metoxes2", "pismo", "prices", "tolerant-uspon", "fall", "percent-fall"]
} | {name: (STATES / f"{name}.bytes").read_bytes().hex() for name in ["climb32", "fall32"]}


def attempt(*command, env=None, **options):
    """The exit status, and all that the command printed. `None` in `env` unsets a variable."""
    merged = {k: v for k, v in {**os.environ, **(env or {})}.items() if v is not None}
    options.setdefault("input", "")
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=merged,
        timeout=900,
        check=False,
        **options,
    )
    return done.returncode, done.stdout


def sh(*command, **options):
    status, output = attempt(*command, **options)
    assert status == 0, f"{' '.join(map(str, command))}\n{output}"
    return output


@cache
def dist():
    """The paths of the bundle and of the Arduino library."""
    sh("make", "-C", ROOT, "dist")
    sh("sha256sum", "--check", "SHA256SUMS", cwd=TARGET_DIR / "dist")
    return [next((TARGET_DIR / "dist").glob(kind)) for kind in ["*.tar.gz", "*.zip"]]


@cache
def bundle():
    """The folder of the unpacked bundle."""
    folder = TARGET_DIR / "unpacked-bundle"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    sh("tar", "-xzf", dist()[0], "-C", folder, "--strip-components=1")
    return folder


class InFolder(unittest.TestCase):
    """Gives each test an empty folder outside the checkout."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_golden(self, output):
        self.assertEqual(dict(line.split() for line in output.splitlines()), GOLDEN)
