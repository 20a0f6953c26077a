"""Reports coming into the window."""

import json
import subprocess
import sys

from places import DATA, wait_until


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


def test_a_long_name_does_not_stretch_the_window(open_window, machine):
    report = json.loads((DATA / "example.json").read_text())
    report["devices"][0]["values"]["core.name"]["value"] = "GPU " * 75_000
    window = open_window(machine.write("long.json", json.dumps(report)))
    window.wait_until(lambda: window.find("This is a recording") or window.find("long.json"))
    assert window.fits_a_small_screen()


def test_a_flood_of_reports_is_refused(open_window, machine):
    line = '{"format_version":1,"system":{},"devices":[{"index":0,"values":{}}]}\n'
    window = open_window(machine.write("flood.json", line * 20_000))
    assert "1000" in window.wait_for("flood.json").replace(",", "")
    assert window.wait_for("Hopper")


def test_a_report_opens_at_its_worst_gpu(open_window, machine):
    fake = "gpus=h100,h100,h100;1.corrupt=fp64"
    machine.run("bench", "-d", "all", "-o", "node.json", fake=fake, code=1)
    window = open_window("node.json", driver="none")
    assert window.wait_for_verdict("Faulty")
    assert window.is_pressed("GPU 1: Faulty")
