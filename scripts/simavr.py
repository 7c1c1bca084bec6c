"""Runs an AVR image under simavr."""

import re
import subprocess
import threading
from pathlib import Path

from boards import require


def simulate(chip: str, image: Path, lines: int) -> str:
    """The first lines from the UART, which simavr colours and ends with dots."""
    command = [require("simavr"), "-m", chip, "-f", "16000000", str(image)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as simavr:
        assert simavr.stderr is not None
        watchdog = threading.Timer(600, simavr.kill)
        watchdog.start()
        output = b"".join(simavr.stderr.readline() for _ in range(lines)).decode()
        watchdog.cancel()
        simavr.kill()
    return re.sub(r"\x1b\[\d*m|\.+$", "", output, flags=re.MULTILINE)
