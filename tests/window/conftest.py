"""Starts the real window on a private X display."""

import os
import subprocess

import pytest
from user import Window, wait_until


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
