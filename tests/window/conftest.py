"""Drives the real window on a private X display, reading and pressing it through AT-SPI."""

import os
import subprocess
import time

import accessibility
import places
import pytest
from gi.repository import GLib
from places import PATIENCE

# GLib abandons its first table of quarks when it needs a second, in frames that have no name.
OUTGROWN_QUARKS = "AddressSanitizer: 16384 byte(s) leaked in 1 allocation(s)"


def wait_until(condition, what=""):
    """A widget may go away while it is being read."""
    return places.wait_until(condition, what, despite=GLib.Error)


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    """The variables that lead to a display with a window manager, and to a session bus."""
    folder = tmp_path_factory.mktemp("desktop")
    session = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    processes = []

    def start(*command):
        processes.append(
            subprocess.Popen(
                command, env=session, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
        )
        return processes[-1].stdout

    session["DISPLAY"] = (
        ":"
        + start("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset")
        .readline()
        .strip()
    )
    session["DBUS_SESSION_BUS_ADDRESS"] = (
        start("dbus-daemon", "--session", "--print-address").readline().strip()
    )
    start("openbox", "--startup", "echo ready").readline()
    shared = {
        key: session[key] for key in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")
    }
    os.environ.update(shared)
    yield shared
    for process in reversed(processes):
        process.terminate()


class Window:
    def __init__(self, machine, process):
        self.machine = machine
        self.process = process
        self.desktop = accessibility.desktop_of(os.environ["DBUS_SESSION_BUS_ADDRESS"])

    def application(self):
        assert self.process.poll() is None, (self.machine.folder / "stderr").read_text()
        return next(
            (child for child in self.desktop.children() if child.process() == self.process.pid),
            None,
        )

    def widgets(self):
        """Every widget that is shown, or could be scrolled to."""
        application = self.application()
        pending = application.children() if application else []
        while pending:
            widget = pending.pop()
            if widget.has_state("visible"):
                yield widget
                pending += reversed(widget.children())

    def names(self):
        return [widget.name for widget in self.widgets()]

    def wait_for(self, text):
        return wait_until(lambda: [name for name in self.names() if text in name], text)[0]

    def wait_for_value(self, label, text=""):
        def shown():
            names = self.names()
            return [
                value for name, value in zip(names, names[1:]) if name == label and text in value
            ]

        return wait_until(shown, f"{label}: {text}")[0]

    def button(self, name):
        def found():
            return [
                widget
                for widget in self.widgets()
                if widget.name == name
                and ("button" in widget.role or widget.role == "check box")
                and widget.has_state("sensitive")
            ]

        return wait_until(found, name)[0]

    def press(self, name):
        self.button(name).press()

    def is_pressed(self, name):
        return self.button(name).has_state("checked")

    def xdotool(self, *arguments):
        return places.run("xdotool", *arguments, timeout=600).stdout

    def keys(self, *keys):
        self.xdotool("key", "--delay", "30", *keys)

    def choose_file(self, path, action):
        def entry():
            return [w for w in self.widgets() if w.role == "text" and w.has_state("focused")]

        self.wait_for("Cancel")
        if action == "Open":
            self.keys("ctrl+l")
        wait_until(entry)[0].set_text(str(path))
        wait_until(lambda: self.press(action) or time.sleep(0.3) or action not in self.names())

    def clipboard(self):
        return subprocess.run(
            ["xclip", "-o", "-selection", "clipboard"], capture_output=True, text=True
        ).stdout

    def close(self):
        self.process.terminate()
        code = self.process.wait(PATIENCE)
        complaints = (self.machine.folder / "stderr").read_text()
        assert code == 0 or OUTGROWN_QUARKS in complaints, complaints


@pytest.fixture
def open_window(machine, desktop, request):
    """Starts the program; at the end it must close cleanly, with no critical, leak or bad access."""
    suppressions = machine.write(
        "leaks", "leak:libfontconfig\nleak:libatk-bridge\nleak:libdbus\nleak:libatspi\n"
    )
    settings = {
        "GSETTINGS_BACKEND": "keyfile",
        "GIO_USE_VFS": "local",
        "LSAN_OPTIONS": f"suppressions={suppressions}",
    }

    def start(*arguments, fake="", **more):
        with (machine.folder / "stderr").open("w") as stderr:
            process = machine.start(
                *arguments,
                program="gcudaz",
                fake=f"realtime=1;log=events;when={machine.folder}/now;{fake}",
                popen={"stderr": stderr},
                **{**desktop, **settings, **more},
            )
        window = Window(machine, process)
        request.addfinalizer(window.close)
        wait_until(window.names, "the window")
        if "WAYLAND_DISPLAY" not in more:
            wait_until(
                lambda: subprocess.run(
                    ["xdotool", "getactivewindow"], capture_output=True
                ).returncode
                == 0
            )
        return window

    return start
