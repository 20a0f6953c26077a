#!/usr/bin/env python3
"""several.py BUILD

Times the command line on one GPU and on several, on the fake driver in real time, and compares
each GPU's figures with those that it gives alone. BUILD needs -Dtests=true. Exits 1 if a target
is missed.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 3
SAME_WITHIN = 0.01

# The command, the fake's profile, how many of it, and the most that they may take of one's time.
CASES = [
    ("bench", "h100", 8, 3),
    ("bench", "rtx5090", 8, 3),
    ("check --duration=10", "h100", 4, 1.2),
]


def run(build, command, profile, count):
    environment = {
        **os.environ,
        "LD_LIBRARY_PATH": str(build / "tests/fake"),
        "GCZ_FAKE": f"realtime=1;gpus={','.join([profile] * count)}",
    }
    arguments = [build / "gcudaz-cli", *command.split(), "--device=all", "--format=json"]
    started = time.monotonic()
    done = subprocess.run(arguments, env=environment, stdout=subprocess.PIPE, check=True)
    return time.monotonic() - started, json.loads(done.stdout)["devices"]


def timed(*case):
    runs = [run(*case) for _ in range(RUNS)]
    return median(seconds for seconds, _ in runs), runs[0][1]


def greatest_difference(alone, devices):
    return max(
        abs(device["values"][key]["value"] / value["value"] - 1)
        for device in devices
        for key, value in alone["values"].items()
        if "samples" in value
    )


def main(build):
    met = True
    for command, profile, count, most in CASES:
        one, (alone,) = timed(build, command, profile, 1)
        several, devices = timed(build, command, profile, count)
        difference = greatest_difference(alone, devices)
        print(
            f"{command}: 1 {profile} {one:.2f} s, {count} {several:.2f} s, {several / one:.2f} times"
            f" (at most {most}); figures within {difference:.2%}"
        )
        met &= several <= most * one and difference <= SAME_WITHIN
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
