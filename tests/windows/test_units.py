"""The engine's unit tests, as Windows programs."""

import pytest
from places import BUILD, ROOT

NEED_A_GPU = {path.stem for path in ROOT.glob("tests/gpu/*.c")}
UNITS = sorted(path.stem for path in BUILD.glob("tests/test-*.exe") if path.stem not in NEED_A_GPU)


def test_they_were_built():
    assert {"test-engine", "test-check", "test-wddm"} <= set(UNITS)


@pytest.mark.parametrize("name", UNITS)
def test_unit(machine, name):
    # Without LANG, GLib warns of a process that has no console.
    settings = {"G_TEST_SRCDIR": str(ROOT / "tests"), "LANG": "C.UTF-8"}
    process = machine.start(program=f"tests/{name}", **settings)
    out, err = process.communicate(timeout=900)
    assert process.returncode == 0, out[-2000:] + err
    assert "\nok " in out
