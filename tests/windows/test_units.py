"""The engine's unit tests, as Windows programs."""

import pytest
from places import BUILD

UNITS = sorted(path.stem for path in BUILD.glob("tests/test-*.exe") if path.stem != "test-gpu")


def test_they_were_built():
    assert {"test-engine", "test-health", "test-wddm"} <= set(UNITS)


@pytest.mark.parametrize("name", UNITS)
def test_unit(machine, name):
    process = machine.start(program=f"tests/{name}", G_TEST_SRCDIR=str(BUILD.parent / "tests"))
    out, err = process.communicate(timeout=900)
    assert process.returncode == 0, out + err
    assert "\nok " in out
