"""Stopwatches that the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from statistics import median

# A child inherits its parent's peak memory, so a small process has to start the one that is measured.
_WATCHER = """
import subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
print(status, time.perf_counter() - start)
print(0 if sys.platform == "win32" else (r := __import__("resource")).getrusage(r.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def times_faster(fast: Callable[[], object], slow: Callable[[], object], runs: int = 5) -> float:
    """The median ratio, with the two taking turns so that a busy moment slows both."""
    return median(seconds(slow) / seconds(fast) for _ in range(runs))


def run_euchre(*arguments: str, status: int = 0, environment: Mapping[str, str] | None = None) -> tuple[float, float]:
    """The seconds that a whole command takes, and its peak memory in MB (0 on Windows)."""
    command = [sys.executable, "-c", _WATCHER, sys.executable, "-P", "-m", "trainer.cli", *arguments]
    ended, took, peak = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=environment).stdout.split()
    if int(ended) != status:
        raise RuntimeError(f"euchre {' '.join(arguments)} ended with status {int(ended)}")
    return float(took), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
