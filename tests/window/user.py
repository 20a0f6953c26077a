"""Reads and presses the window through AT-SPI, and types at it. Whatever looks, waits."""

import os
import subprocess
import time

import accessibility
import places
from gi.repository import GLib
from places import PATIENCE

# GLib abandons its first table of quarks when it needs a second, in frames that have no name.
OUTGROWN_QUARKS = "AddressSanitizer: 16384 byte(s) leaked in 1 allocation(s)"


def wait_until(condition, what=""):
    """A widget may go away while it is being read."""
    return places.wait_until(condition, what, despite=GLib.Error)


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
        trees = accessibility.visible_trees(application.children() if application else [])
        return [widget for tree in trees for widget in tree]

    def names(self):
        return [widget.name for widget in self.widgets()]

    def widget(self, role):
        return wait_until(lambda: [w for w in self.widgets() if w.role == role], role)[0]

    def charts(self):
        return [widget for widget in self.widgets() if widget.role == "chart"]

    def find(self, text):
        return [name for name in self.names() if text in name]

    def wait_until(self, condition, what=""):
        """A failure says what the window showed instead."""
        try:
            return wait_until(condition, what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}, among {[n for n in self.names() if n]}") from None

    def wait_for(self, text):
        return self.wait_until(lambda: self.find(text), text)[0]

    def wait_for_verdict(self, label):
        """Returns all the words of the bar at the top."""

        def shown():
            bars = [widget for widget in self.widgets() if widget.name == "Verdict"]
            text = "\n".join(w.name for tree in accessibility.visible_trees(bars[:1]) for w in tree)
            return f"\n{label}  " in text and text

        return self.wait_until(shown, label)

    def wait_for_check(self, verdict):
        """Waits until the check has ended, too."""
        self.wait_until(lambda: {verdict, "Duration"} <= set(self.names()), verdict)

    def wait_for_value(self, label, text=""):
        def shown():
            names = self.names()
            return [
                value for name, value in zip(names, names[1:]) if name == label and text in value
            ]

        return self.wait_until(shown, f"{label}: {text}")[0]

    def button(self, name):
        def found():
            return [
                widget
                for widget in self.widgets()
                if widget.name == name
                and ("button" in widget.role or widget.role == "check box")
                and widget.has_state("sensitive")
            ]

        return self.wait_until(found, name)[0]

    def press(self, name):
        self.button(name).press()

    def is_pressed(self, name):
        return self.button(name).has_state("checked")

    def show(self, tab):
        self.press(tab)
        self.wait_until(lambda: self.is_pressed(tab), tab)

    def check(self, length="Quick", seconds=None):
        self.show("Health")
        self.press(length)
        if seconds:
            self.widget("spin button").set_number(seconds)
        self.press("Start Check")

    def fits_a_small_screen(self):
        width, height = self.xdotool("getactivewindow", "getwindowgeometry").split()[-1].split("x")
        return int(width) <= 1366 and int(height) <= 768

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

    def wait_for_exit(self):
        self.process.wait(PATIENCE)

    def close(self):
        self.process.terminate()
        code = self.process.wait(PATIENCE)
        complaints = (self.machine.folder / "stderr").read_text()
        assert code == 0 or OUTGROWN_QUARKS in complaints, complaints
