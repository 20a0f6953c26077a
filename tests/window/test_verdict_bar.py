"""The verdict above every page."""

import json

import pytest

TABS = ["Core", "Memory", "Performance", "Sensors", "Health"]


def test_counterfeit_shows_at_once_on_every_tab(open_window, machine):
    window = open_window(fake="gpus=gtx1050ti;name=NVIDIA GeForce RTX 4090")
    assert "4090" in window.wait_for_verdict("Faulty")
    assert "context 0" not in machine.events()
    for tab in TABS:
        window.show(tab)
        assert window.wait_for_verdict("Faulty")


def test_properties_alone_are_not_judged(open_window):
    window = open_window()
    window.wait_for("Hopper")
    window.wait_for_verdict("Not judged")
    window.press("Measure")
    assert window.wait_for_verdict("Normal")


def test_a_slow_clock_has_short_bars(open_window):
    window = open_window(fake="mhz=345")
    window.show("Performance")
    assert "clock" in window.wait_for_verdict("Faulty")
    assert window.wait_for("Clock: 345 MHz, rated 1980 MHz")
    names = window.names()
    assert names[names.index("FP32") + 2 :][:2].count("17%") == 1


def test_a_wrong_result_is_remembered(open_window, machine):
    window = open_window(fake="corrupt@=fp64")
    window.show("Performance")
    window.wait_for_verdict("Normal")
    with machine.meanwhile():
        window.wait_for_verdict("Faulty")
    window.show("Core")
    window.show("Performance")
    window.wait_for_value("FP64", "TFLOP/s")
    assert window.wait_for_verdict("Faulty")
    window.keys("ctrl+s")
    window.choose_file(machine.folder / "kept.json", "Save")
    window.wait_for("Saved as")
    assert (
        json.loads((machine.folder / "kept.json").read_text())["devices"][0]["verdict"] == "fault"
    )


def test_a_wrong_result_shows_on_sensors_and_over_a_recording(open_window, machine):
    window = open_window(fake="corrupt@=fp64")
    window.show("Sensors")
    window.press("Heavy Load")
    window.wait_for("Work Per Watt")
    with machine.meanwhile():
        assert window.wait_for_verdict("Faulty")
    window.keys("ctrl+shift+o")
    assert window.wait_for("GPU 0 of this computer has a fault")
    assert window.wait_for_verdict("Normal")


@pytest.mark.parametrize("tab", ["Performance", "Core"])
def test_a_failed_check_outweighs_normal_rates(open_window, machine, tab):
    window = open_window(fake="gpus=gtx1050ti;corrupt@=memory")
    with machine.meanwhile():
        window.check()
        window.wait_for_check("Fail")
    window.show("Performance")
    window.wait_for_value("Host Memory", "s")
    window.show(tab)
    assert window.wait_for_verdict("Faulty")


def test_every_gpu_has_its_verdict_the_worst_first(open_window):
    def chips():
        return [name for name in window.names() if name.startswith("GPU ") and ": " in name]

    window = open_window(fake="gpus=h100,h100,h100,h100;2.slowdown=3")
    window.show("Performance")
    window.press("Run on All GPUs")
    wanted = ["GPU 2: Faulty", "GPU 0: Normal", "GPU 1: Normal", "GPU 3: Normal"]
    window.wait_until(lambda: chips() == wanted)
    assert window.wait_for_verdict("Normal")
    window.press("GPU 2: Faulty")
    assert window.wait_for_verdict("Faulty")
