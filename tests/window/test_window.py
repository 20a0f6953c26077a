import json
import random
import subprocess
import sys

import pytest
from places import DATA, wait_until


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


@pytest.mark.parametrize("card", ["h100", "rtx5090", "gtx1050ti", "nano", "mig", "future"])
def test_live_shows_rates_and_a_summary(open_window, card):
    window = open_window(fake=f"gpus={card}")
    window.press("Performance")
    assert window.wait_for_value("FP32", "FLOP/s")
    assert window.wait_for_value("To GPU, Pinned", "GB/s")
    assert window.wait_for("These figures are normal")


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
    window = open_window(fake="load=100")
    window.press("Performance")
    window.wait_for("Another program is working on this GPU")
    assert "context 0" not in machine.events()
    window.press("Measure Anyway")
    assert window.wait_for("Another program was using the GPU")


def test_run_once_findings_and_curves(open_window):
    window = open_window(fake="link_width=1;link_gbs=3;corrupt=int64")
    window.press("Performance")
    window.press("Run Once")
    assert window.wait_for("x1 of the card's x16")
    assert window.wait_for_value("INT64", "Failed")
    assert not window.is_pressed("Live")
    window.press("Curves")
    window.wait_for("Operations per byte needed")
    charts = [widget for widget in window.widgets() if widget.role == "chart"]
    assert len(charts) == 3
    assert "4 KiB → 17.6 ns" in charts[1].description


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


def test_check_can_be_stopped_refused_and_passed(open_window, machine):
    window = open_window(fake="gpus=gtx1050ti,v100;load@=100")
    window.press("Health")
    window.press("Start Check")
    window.wait_for_value("Vector Addition", "Passed")
    window.press("Stop")
    window.wait_for_value("Verdict", "Incomplete")
    assert window.wait_for("Not tested: GPU 1, Tesla V100")
    (duration,) = [widget for widget in window.widgets() if widget.role == "spin button"]
    duration.set_number(1)
    window.press("Start Check")
    window.wait_for("Every test ran and every result was correct.")
    machine.write("now", "")
    window.press("Start Check")
    window.press("Check Anyway")
    assert window.wait_for_value("Verdict", "Warning")


def test_without_a_gpu_reports_still_open(open_window):
    window = open_window(driver="none")
    window.wait_for("libcuda.so.1, was not found")
    window.press("Copy Diagnosis")
    wait_until(lambda: "The first broken link" in window.clipboard())
    window.press("View Sample")
    window.wait_for("This is a recording of NVIDIA H100 80GB HBM3 (20")
    window.press("Performance")
    assert window.wait_for_value("Tensor FP16", "TFLOP/s")
    window.press("Close Report")
    window.press("Open Report…")
    window.choose_file(DATA / "cudaz-0.10.txt", "Open")
    window.press("Memory")
    assert window.wait_for_value("L2 Cache Size", "(48 KiB)")


def test_retry_finds_a_gpu_that_has_come(open_window, machine):
    machine.write("now", "")
    window = open_window(fake="fail@=cuInit:802")
    window.wait_for("fabricmanager")
    (machine.folder / "now").unlink()
    window.press("Retry")
    assert window.wait_for("Hopper")


def test_paste_pick_and_compare(open_window):
    def copy(text):
        subprocess.run(
            ["xclip", "-selection", "clipboard"],
            input=text,
            text=True,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    window = open_window()
    window.wait_for("Hopper")
    copy("no report")
    window.keys("ctrl+v")
    window.wait_for("It holds no report")
    copy(
        (DATA / "cudaz-0.11.txt").read_text().replace("1080", "<b>&")
        + (DATA / "cudaz-0.5.txt").read_text()
    )
    window.keys("ctrl+v")
    window.press("Open")
    assert window.wait_for("This is a recording of GeForce GTX <b>&")
    window.press("Menu")
    window.press("Compare with a Recorded H100")
    assert "0.14×, slower" in window.wait_for("FP32, ")


DRAG_SOURCE = """
import gi, sys
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk, Gdk
window = Gtk.Window(type=Gtk.WindowType.POPUP, width_request=60, height_request=60)
window.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, None, Gdk.DragAction.COPY)
window.drag_source_add_uri_targets()
window.connect("drag-data-get", lambda widget, context, data, *_: data.set_uris([sys.argv[1]]))
window.connect("map-event", lambda *_: print("ready", flush=True))
window.show()
Gtk.main()
"""


def test_drag_and_drop(open_window, request):
    window = open_window(driver="none")
    window.wait_for("No Usable GPU")
    source = subprocess.Popen(
        [sys.executable, "-c", DRAG_SOURCE, (DATA / "example.json").as_uri()],
        stdout=subprocess.PIPE,
    )
    request.addfinalizer(source.kill)
    source.stdout.readline()
    path = [
        word
        for step in range(1, 11)
        for word in ("mousemove", str(60 * step), str(30 * step), "sleep", "0.15")
    ]
    window.xdotool("mousemove", "20", "20", "mousedown", "1", *path, "sleep", "0.5", "mouseup", "1")
    window.wait_for("This is a recording of Example GPU")
    assert window.wait_for_value("future.rate", "12.5 qubit/s")
    window.press("Sensors")
    assert window.wait_for("64 °C")


def test_lost_gpu_keeps_results_and_restarts(open_window, machine):
    window = open_window(fake="fail@=cuLaunchKernel:719")
    window.press("Performance")
    window.wait_for("These figures are normal")
    machine.write("now", "")
    window.wait_for("A kernel crashed on the GPU")
    window.keys("ctrl+shift+m")
    wait_until(lambda: "| Memory Read | 3.1" in window.clipboard())
    (machine.folder / "now").unlink()
    window.press("Restart")
    window.wait_for("This is a recording of NVIDIA H100")
    assert window.wait_for_value("Memory Read", "TB/s")


@pytest.mark.parametrize("call", ["cuInit", "cuEventSynchronize"])
def test_hung_driver_leaves_the_window_alive(open_window, call):
    window = open_window(fake=f"hang={call}")
    if call != "cuInit":
        window.press("Performance")
    assert window.wait_for("stopped answering")


def test_search_finds_rows_of_every_tab(open_window):
    window = open_window()
    window.wait_for("Hopper")
    window.keys("ctrl+f")
    window.xdotool("type", "l2")
    window.wait_for("L2 Read")
    assert {"L2 Cache Size", "L2 Cache"} <= set(window.names())
    assert "Warp Size" not in window.names()


@pytest.mark.parametrize("keys", ["alt+3", "ctrl+h", "ctrl+k", "ctrl+u", "ctrl+shift+c"])
def test_quitting_in_the_middle(open_window, machine, keys):
    window = open_window()
    window.wait_for("Hopper")
    window.keys(keys)
    wait_until(lambda: "context 0" in machine.events())
    window.keys("ctrl+q")
    assert window.process.wait(60) == 0


def test_two_thousand_random_actions(open_window):
    actions = [f"alt+{tab}" for tab in range(1, 6)] + [f"ctrl+{key}" for key in "glhrukbnvww"]
    actions += [
        "ctrl+period",
        "ctrl+shift+c",
        "ctrl+shift+m",
        "ctrl+shift+o",
        "ctrl+shift+k",
        "ctrl+shift+l",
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
