"""Whole commands on Linux: memory against trials, the report's time, and the wait on Ctrl-C."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOB = Path(__file__).parent.parent / "data" / "mob.toml"
EXCHANGE = [
    *("bushido", "exchange", "melee 4, Combo Attack (0)", "melee 4, Critical Strike Attack (0)"),
    *("--play-a", "3/1 combo", "--play-b", "2/2 critical"),
]


def start(*arguments: str) -> subprocess.Popen[bytes]:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # an ignored one is inherited
    command = [sys.executable, "-m", "fairfight", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds_and_megabytes(*arguments: str) -> tuple[float, float]:
    began = time.perf_counter()
    _, status, usage = os.wait4(start(*arguments).pid, 0)
    if status:
        raise SystemExit(f"fairfight {' '.join(arguments)} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def seconds_to_stop(arguments: list[str]) -> float:
    endless = start(*arguments, "--trials", "1e12")
    time.sleep(3)
    began = time.perf_counter()
    endless.send_signal(signal.SIGINT)
    endless.wait()
    return time.perf_counter() - began


def main() -> None:
    _, few = seconds_and_megabytes(*EXCHANGE, "--trials", "1e6")
    seconds, many = seconds_and_megabytes(*EXCHANGE, "--trials", "1e9")
    print(f"10^9 exchanges: {seconds:.1f} s, {many:.0f} MB, {many / few:.2f} times the MB of 10^6")

    with tempfile.TemporaryDirectory() as folder:
        print(f"the report: {seconds_and_megabytes('report', '-o', folder)[0]:.1f} s")

    with tempfile.TemporaryDirectory() as folder:
        for name, arguments in (
            ("exchanges", EXCHANGE),
            ("fights", ["savage", "encounter", str(MOB)]),
            ("the report", ["report", "-o", folder]),
        ):
            print(f"Ctrl-C to exit, during {name}: {seconds_to_stop(arguments):.2f} s")


if __name__ == "__main__":
    main()
