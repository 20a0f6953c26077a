"""Where things are, and how long to wait for them."""

import os
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("GCZ_BUILD", "build-test")
DATA = ROOT / "tests/data"
PATIENCE = int(os.environ.get("GCZ_PATIENCE", "60"))  # seconds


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
