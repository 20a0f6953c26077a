#!/usr/bin/env python3
"""window.py GCUDAZ STALL_METER

Measures the window on this machine's GPU: how soon it shows what, how long its main loop stalls,
and what each state costs. Needs an X display with no other window, and xdotool.
"""

import os
import re
import subprocess
import sys
import threading
import time
from pathlib import Path
from statistics import mean, median


class Window:
    def __init__(self, *command, **environment):
        self.started = time.monotonic()
        self.lines = []
        self.process = subprocess.Popen(
            command,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "GSETTINGS_BACKEND": "memory", **environment},
        )
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stderr:
            self.lines.append((time.monotonic(), line))

    def since(self, start, pattern):
        return [(t, m) for t, line in self.lines if t > start and (m := re.search(pattern, line))]

    def wait_for(self, start, pattern):
        while not (found := self.since(start, pattern)):
            assert time.monotonic() < start + 20, f"never saw {pattern}"
            time.sleep(0.01)
        return found[0][0] - start

    def press(self, key):
        pressed = time.monotonic()
        subprocess.run(["xdotool", "mousemove", "640", "30", "key", key], check=True)
        return pressed

    def cpu_share(self, seconds):
        def used():
            tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
            return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

        before = used()
        time.sleep(seconds)
        return (used() - before) / seconds

    def resident_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024

    def close(self):
        self.process.terminate()
        self.process.wait(10)


def start_up(program):
    runs = []
    for _ in range(5):
        window = Window(program, "--verbose")
        shown = window.wait_for(window.started, "window: on screen")
        filled = window.wait_for(window.started, "window: properties")
        time.sleep(0.4)
        resident = window.resident_mib()
        runs.append(
            (shown, filled, window.wait_for(window.press("alt+3"), "window: rates"), resident)
        )
        window.close()
    names = ["on screen, s", "Core filled, s", "first rate, s", "resident before a context, MiB"]
    for name, figures in zip(names, zip(*runs)):
        print(f"{name}: median {median(figures):.3f}, most {max(figures):.3f}")


def stalls(program, meter):
    """Returns the figures that Live gives in a second."""
    window = Window(program, "--verbose", LD_PRELOAD=meter)
    window.wait_for(window.started, "window: on screen")
    steps = [
        ("start", None, 1),
        ("Memory", "alt+2", 0.5),
        ("Live", "alt+3", 5),
        ("Heavy Load", "ctrl+h", 3),
    ]
    steps += [
        ("Sensors under it", "alt+4", 3),
        ("Health", "alt+5", 0.5),
        ("Performance", "alt+3", 0.5),
    ]
    steps += [("Curves", "ctrl+u", 3)]
    for name, key, seconds in steps:
        start = window.press(key) if key else time.monotonic()
        time.sleep(seconds)
        worst = max((float(m[1]) for _, m in window.since(start, r"stall: (\S+)")), default=10)
        print(f"longest stall, {name}: {worst:.0f} ms or less")
        if name == "Live":
            passes = [t for t, _ in window.since(start + 1.5, "compute.int32: ")]
            rows = len({m[1] for _, m in window.since(start, r"(\w+\.\w+): work")})
            interval = max(later - earlier for earlier, later in zip(passes, passes[1:]))
            print(f"Live: {rows} rows, at most {interval:.2f} s apart")
    window.close()
    return rows / interval


def costs(program, figures_a_second):
    window = Window(program)
    time.sleep(1.5)
    window.press("alt+3")
    time.sleep(2)
    command = [
        program,
        "-cli",
        "watch",
        "--only=sensor.load",
        "--interval=0.1",
        "--count=95",
        "-f",
        "csv",
    ]
    watch = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    share = window.cpu_share(9.5)
    loads = [float(line.split(",")[2] or "nan") for line in watch.communicate()[0].splitlines()[1:]]
    print(
        f"Live: {share:.2%} of a core, {1000 * share / figures_a_second:.2f} ms a figure, GPU load {mean(loads):.1%}"
    )
    window.press("ctrl+l")
    time.sleep(4)
    print(f"paused: {window.cpu_share(4):.3%} of a core")
    window.press("alt+4")
    time.sleep(2)
    print(f"Sensors: {window.cpu_share(10):.2%} of a core")
    window.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    start_up(sys.argv[1])
    costs(sys.argv[1], stalls(sys.argv[1], str(Path(sys.argv[2]).resolve())))
