"""The window as a citizen of the desktop: settings, screen readers, languages, themes, Wayland."""

import subprocess
import sys
from pathlib import Path

import pytest
from places import DATA, wait_until


def test_choices_are_remembered_but_heavy_load_is_not(open_window):
    fake = "gpus=h100,v100"
    window = open_window(fake=fake)
    window.wait_for("Hopper")
    window.keys("ctrl+g", "ctrl+b", "alt+3")
    window.press("Heavy Load")
    window.xdotool("getactivewindow", "windowsize", "--sync", "1100", "500")
    window.wait_for_value("Memory Read", "GiB/s")
    window.close()
    window = open_window(fake=fake)
    assert window.wait_for_value("Memory Read", "77").endswith("GiB/s")
    assert not window.is_pressed("Heavy Load")
    assert "1100x500" in window.xdotool("getactivewindow", "getwindowgeometry")


@pytest.mark.parametrize("tab", ["Core", "Memory", "Performance", "Sensors", "Health"])
def test_everything_is_named_and_every_row_explained(open_window, tab):
    window = open_window(DATA / "example.json")
    window.wait_for("This is a recording")
    window.show(tab)
    for widget in window.widgets():
        role = widget.role
        if "button" in role or role in ("chart", "combo box", "level bar"):
            assert widget.name or widget.has_relation("labelled by"), role
        if role == "label" and widget.has_relation("labelled by") and tab != "Core":
            assert len(widget.description) > 25, widget.name


@pytest.mark.parametrize(
    ("keys", "text"), [("F1", "how fast it really runs"), ("ctrl+question", "Next GPU")]
)
def test_about_and_shortcuts(open_window, keys, text):
    # GTK's shortcuts window leaks a list node of its own.
    window = open_window(ASAN_OPTIONS="detect_leaks=0")
    window.keys(keys)
    assert window.wait_for(text)


@pytest.mark.parametrize(
    ("language", "tab"),
    [("de_DE", "Sensoren"), ("ja_JP", "センサー"), ("th_TH", "เซ"), ("zh_CN", "传感器")],
)
def test_translations_load_and_fit_a_small_screen(open_window, language, tab):
    window = open_window(language=language, fake="gpus=h100,h100")
    window.wait_for("Hopper")
    assert window.wait_for(tab)
    for page in "531":
        window.keys(f"alt+{page}")
        window.names()
        assert window.fits_a_small_screen()


@pytest.fixture
def wayland(desktop):
    command = [
        "weston",
        "--backend=x11-backend.so",
        "--use-pixman",
        "--socket=test",
        "--width=1366",
        "--height=768",
    ]
    weston = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    wait_until(Path(desktop["XDG_RUNTIME_DIR"], "test").exists)
    yield {"WAYLAND_DISPLAY": "test", "GDK_BACKEND": "wayland"}
    weston.terminate()


def test_wayland(wayland, open_window):
    window = open_window(**wayland)
    window.press("Performance")
    assert window.wait_for_verdict("Normal")


PORTAL = """
import sys
from gi.repository import Gio, GLib
name, path = "org.freedesktop.portal.Settings", "/org/freedesktop/portal/desktop"
node = Gio.DBusNodeInfo.new_for_xml(f'''<node><interface name="{name}"><method name="Read">
<arg type="s"/><arg type="s"/><arg type="v" direction="out"/></method></interface></node>''')
dark = GLib.Variant("(v)", [GLib.Variant("v", GLib.Variant("u", 1))])
light = GLib.Variant("(ssv)", ["org.freedesktop.appearance", "color-scheme", GLib.Variant("u", 2)])
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object(path, node.interfaces[0], lambda *call: call[-1].return_value(dark))
Gio.bus_own_name_on_connection(bus, "org.freedesktop.portal.Desktop", 0, lambda *_: print("ready", flush=True))
GLib.io_add_watch(0, 0, GLib.IO_HUP, lambda *_: bus.emit_signal(None, path, name, "SettingChanged", light) and False)
GLib.MainLoop().run()
"""

BRIGHTNESS = """
import gi
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk
Gdk.init([])
pixels = Gdk.pixbuf_get_from_window(Gdk.get_default_root_window(), 400, 200, 500, 400).get_pixels()
print(sum(pixels) / len(pixels) / 255)
"""


def test_follows_the_dark_preference(open_window, request):
    def brightness():
        return float(subprocess.check_output([sys.executable, "-c", BRIGHTNESS]))

    portal = subprocess.Popen(
        [sys.executable, "-c", PORTAL], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    request.addfinalizer(portal.kill)
    portal.stdout.readline()
    open_window().wait_for("Hopper")
    assert wait_until(lambda: 0.1 < brightness() < 0.35)
    portal.stdin.close()
    assert wait_until(lambda: brightness() > 0.8)
