"""Where things are, and how to run and wait for them."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("GCZ_BUILD", "build-test")
IS_WINDOWS = (BUILD / "gcudaz-cli.exe").exists()
# Wine makes Ctrl+C of SIGINT, and Windows has no others.
REQUESTS_TO_END = [signal.SIGINT] if IS_WINDOWS else [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]
DATA = ROOT / "tests/data"
PATIENCE = int(os.environ.get("GCZ_PATIENCE", "60"))  # seconds


def posix_only(why):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"POSIX only: {why}")


def run(*command, cwd=ROOT, **options):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def wait_until(condition, what="", despite=()):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := condition():
                return result
        except despite:
            pass
        assert time.monotonic() < deadline, f"waited in vain for {what or condition}"
        time.sleep(0.05)
