"""Times another tool's query alone, without starting Python or loading the tool."""

import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice

WARM_UP_LINES = 1000


def time_query(query: Callable[[str, str], float]) -> None:
    """Prints the answer for the command line's SHAPE and FILE, then the seconds that it took."""
    shape, path = sys.argv[1:]
    with open(path, "rb") as whole, tempfile.NamedTemporaryFile() as opening:
        opening.writelines(islice(whole, WARM_UP_LINES))
        opening.flush()
        query(shape, opening.name)
    started = time.perf_counter()
    answer = query(shape, path)
    print(answer, time.perf_counter() - started, sep="\n")
