"""What each tab shows, and what it asks of the GPU."""

import random

import pytest
from places import wait_until


def released(machine):
    events = [event.split()[0] for event in machine.events()]
    return events.count("context") == events.count("release") and events.count(
        "nvml-open"
    ) == events.count("nvml-close")


def test_properties_need_no_context(open_window, machine):
    window = open_window(fake="gpus=h100,rtx3070laptop")
    assert window.wait_for_value("CUDA Cores", "16896")
    window.press("Memory")
    assert window.wait_for_value("Theoretical Bandwidth", "3.352 TB/s")
    assert window.wait_for("GiB free")
    window.keys("ctrl+g")
    assert window.wait_for_value("Bus Width", "256 bit")
    wait_until(lambda: released(machine))
    assert not [event for event in machine.events() if event.startswith("context")]


@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        ("h100", "Normal"),
        ("rtx5090", "Normal"),
        ("gtx1050ti", "Normal"),
        ("nano", "Normal"),
        ("mig", "Normal"),
        ("future", "Not judged"),
    ],
)
def test_live_shows_rates_and_a_verdict(open_window, card, verdict):
    window = open_window(fake=f"gpus={card}")
    window.press("Performance")
    assert window.wait_for_value("FP32", "FLOP/s")
    assert window.wait_for_value("To GPU, Pinned", "GB/s")
    assert window.wait_for_verdict(verdict)


@pytest.mark.parametrize("how", ["tab", "pause", "minimize"])
def test_gpu_is_released_when_nobody_looks(open_window, machine, how):
    window = open_window()
    window.press("Performance")
    window.wait_for_value("Host Memory", "µs")
    assert not released(machine)
    if how == "minimize":
        window.xdotool("getactivewindow", "windowminimize")
    else:
        window.press("Core" if how == "tab" else "Live")
    wait_until(lambda: released(machine))


def test_busy_gpu_waits_for_the_user(open_window, machine):
    window = open_window(fake="programs=1;load=100")
    window.press("Performance")
    window.wait_for("Another program is working on this GPU")
    assert "context 0" not in machine.events()
    window.press("Measure Anyway")
    window.wait_for("Another program was using the GPU")
    assert window.wait_for_verdict("Not judged")


def test_run_once_findings_and_curves(open_window):
    window = open_window(fake="link_width=1;link_gbs=3;corrupt=int64")
    window.press("Performance")
    window.press("Run Once")
    window.press("Details")
    assert window.wait_for("x1 of the card's x16")
    assert window.wait_for_value("INT64", "Failed")
    assert not window.is_pressed("Live")
    window.press("Curves")
    window.wait_for("Operations per byte needed")
    charts = [widget for widget in window.widgets() if widget.role == "chart"]
    assert len(charts) == 3
    assert "4 KiB → 17.6 ns" in charts[1].description


def test_sensors_heavy_load_and_log(open_window, machine):
    window = open_window()
    window.press("Sensors")
    assert window.wait_for_value("Fan", "Not available")
    assert window.wait_for("Clock Limited By: Idle")
    assert "context 0" not in machine.events()
    window.press("Log to CSV…")
    window.choose_file(machine.folder / "log.csv", "Save")
    window.press("Heavy Load")
    assert window.wait_for("Work Per Watt")
    assert window.wait_for(f"({window.process.pid}): 512 MiB")
    window.xdotool("getactivewindow", "windowminimize")
    log = machine.folder / "log.csv"
    before = len(log.read_text().splitlines())
    wait_until(lambda: len(log.read_text().splitlines()) > before + 5)
    assert float(log.read_text().splitlines()[-1].split(",")[2]) > 8e14


def test_load_and_log_go_on_while_another_gpu_is_shown(open_window, machine):
    def lines():
        return log.read_text().splitlines()

    log = machine.folder / "log.csv"
    window = open_window(fake="gpus=h100,v100")
    window.press("Sensors")
    window.press("Log to CSV…")
    window.choose_file(log, "Save")
    window.press("Heavy Load")
    window.wait_for("Work Per Watt")
    window.keys("ctrl+g")
    window.wait_for("GPU 0: Heavy Load")
    assert not window.is_pressed("Heavy Load")
    before = len(lines())
    wait_until(lambda: len(lines()) > before + 2)
    assert lines()[-1].split(",")[1] == "0"
    assert float(lines()[-1].split(",")[2]) > 8e14
    window.press("Stop")
    wait_until(lambda: "release 0" in machine.events())


def test_search_finds_rows_of_every_tab(open_window):
    window = open_window()
    window.wait_for("Hopper")
    window.keys("ctrl+f")
    window.xdotool("type", "l2")
    window.wait_for("L2 Read")
    assert {"L2 Cache Size", "L2 Cache"} <= set(window.names())
    assert "Warp Size" not in window.names()


def test_two_thousand_random_actions(open_window):
    actions = [f"alt+{tab}" for tab in range(1, 6)] + [f"ctrl+{key}" for key in "glhrukbnvww"]
    actions += [
        "ctrl+period",
        "ctrl+shift+c",
        "ctrl+shift+m",
        "ctrl+shift+o",
        "ctrl+shift+k",
        "ctrl+shift+l",
        "ctrl+shift+a",
        "ctrl+shift+h",
        "Tab",
    ]
    window = open_window(fake="gpus=h100,gtx1050ti,nano,k40;free_mib=900;3.load=100")
    window.wait_for("Hopper")
    keys = random.Random(1).choices(actions, k=2000)
    for start in range(0, len(keys), 50):
        window.keys(*keys[start : start + 50])
        assert wait_until(lambda: window.application().children())
    window.keys("ctrl+w", "ctrl+period", "alt+1")
    assert window.wait_for_value("Warp Size", "32")
