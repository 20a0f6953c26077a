"""Reports going out of the window."""

import json

import pytest


def test_export_measures_first(open_window, machine):
    window = open_window(fake="gpus=gtx1050ti,v100")
    window.wait_for("Pascal")
    window.keys("ctrl+shift+c")
    window.wait_for("Copied to the clipboard")
    assert "\tSingle-precision Float: 258" in window.clipboard()
    window.press("Export")
    window.press("All GPUs")
    window.press("Save as JSON…")
    window.choose_file(machine.folder / "all.json", "Save")
    window.wait_for("Saved as “all.json”")
    devices = json.loads((machine.folder / "all.json").read_text())["devices"]
    assert devices[1]["values"]["copy.peer_0"]["state"] == "ok"


def test_failed_export_says_why(open_window):
    window = open_window("--sample")
    window.wait_for("This is a recording")
    window.keys("ctrl+s")
    window.choose_file("/proc/report.html", "Save")
    assert window.wait_for("Cannot write “/proc/report.html”")


@pytest.fixture
def waiting_export(open_window, machine):
    """A window whose export of GPU 0 crawls until the file `now` is removed."""
    machine.write("now", "")
    window = open_window(fake="gpus=rtx5090,a100;first_launch_ms@=1500")
    window.wait_for("Blackwell")
    window.keys("ctrl+s")
    window.choose_file(machine.folder / "first.json", "Save")
    window.wait_for("Measuring for the Export")
    return window


def saved(machine, name="first.json"):
    (device,) = json.loads((machine.folder / name).read_text())["devices"]
    return device["values"]


@pytest.mark.parametrize(
    ("keys", "sign"),
    [("ctrl+shift+o", "This is a recording"), ("ctrl+r", "Waiting"), ("ctrl+g", "Ampere")],
)
def test_a_waiting_export_keeps_its_gpu(waiting_export, machine, keys, sign):
    waiting_export.keys(keys)
    waiting_export.wait_for(sign)
    (machine.folder / "now").unlink()
    waiting_export.wait_for("Saved as “first.json”")
    assert "RTX 5090" in saved(machine)["core.name"]["value"]
    assert saved(machine)["latency.launch"]["state"] == "ok"


def test_each_export_has_its_own_path_and_gpu(waiting_export, machine):
    waiting_export.keys("ctrl+g")
    waiting_export.wait_for("Ampere")
    waiting_export.keys("ctrl+s")
    waiting_export.choose_file(machine.folder / "second.md", "Save")
    (machine.folder / "now").unlink()
    waiting_export.wait_until(lambda: not waiting_export.find("Measuring for the Export"))
    assert "RTX 5090" in saved(machine)["core.name"]["value"]
    assert "A100" in (machine.folder / "second.md").read_text()


def test_a_stopped_export_saves_what_there_is_and_says_so(waiting_export, machine):
    waiting_export.press("Stop")
    assert "some rows are missing" in waiting_export.wait_for("Saved as “first.json”")
    assert "RTX 5090" in saved(machine)["core.name"]["value"]


@pytest.mark.parametrize("how", ["asked", "signal"])
def test_quitting_saves_a_waiting_export(waiting_export, machine, how):
    if how == "asked":
        waiting_export.keys("ctrl+q")
        waiting_export.wait_for("The export will have only")
        waiting_export.press("Stop and Quit")
        waiting_export.wait_for_exit()
    waiting_export.close()
    assert "RTX 5090" in saved(machine)["core.name"]["value"]
    assert "some rows are missing" in (machine.folder / "stderr").read_text()
