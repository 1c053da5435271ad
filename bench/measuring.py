"""Timing a command, and printing a ratio."""
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # Of all its processes.
    megabytes: float  # Of the largest process.


def measure(command: list[str], listing: str = "", repeats: int = 5, before: Callable[[], object] = lambda: None) -> Cost:
    """The quickest of several runs, which is the one least disturbed."""
    costs = []
    for _ in range(repeats):
        before()
        with tempfile.NamedTemporaryFile("r") as memory, tempfile.TemporaryFile("w+") as paths:
            paths.write(listing)
            paths.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(["time", "-q", "-f", "%M", "-o", memory.name, *command], stdin=paths, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, int(memory.read()) / 1024))
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 3):
            sys.exit(f"{command} exited with {process.returncode}")
    return min(costs, key=lambda cost: cost.seconds)


def hullcheck(command: str, path: Path, *flags: str) -> list[str]:
    return [str(BUILD / "hullcheck"), command, str(path), "--isolated", "--format", "json", *flags]


def audit(path: Path, *flags: str) -> list[str]:
    return hullcheck("audit", path, *flags)


def show(what: str, ours: float, theirs: float, target: str, unit: str = "s") -> None:
    print(f"{what:64} {ours / theirs:6.2f}x  ({ours:.3f} against {theirs:.3f} {unit}; target {target})", flush=True)
