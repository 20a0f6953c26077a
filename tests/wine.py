"""Runs the programs of a build for Windows under Wine."""

import contextlib
import os
import shutil
import subprocess

from places import BUILD

WINE = "/usr/lib/wine/wine64"
SERVER = "/usr/lib/wine/wineserver64"
FONTS = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts"
# Or Wine would offer to fetch .NET and a browser, and add entries to the host's menu.
WITH_DESKTOP = "mscoree,mshtml,winemenubuilder.exe=d"
# Wine starts its desktop from whichever program first asks, whose pipes then stay open.
WITHOUT_DESKTOP = f"{WITH_DESKTOP};explorer.exe=d"

# What System32 holds, from the build's tests/fake.
DRIVERS = {
    "current": {"nvcuda.dll": "nvcuda.dll", "nvml.dll": "nvml.dll"},
    "without NVML": {"nvcuda.dll": "nvcuda.dll"},
    "old": {"nvcuda.dll": "libcuda-old.dll", "nvml.dll": "libnvidia-ml-old.dll"},
    "ancient": {"nvcuda.dll": "libcuda-ancient.dll"},
    "none": {},
}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """A Wine prefix, which has one driver at a time."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.system = prefix / "drive_c/windows/system32"
        self.driver = None
        self.settings = {
            "WINEPREFIX": str(prefix),
            "DISPLAY": "",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": WITHOUT_DESKTOP,
        }
        self.start()
        self.call(WINE, "winecfg", "-v", "win10")
        self.set(FONTS, "Tahoma (TrueType)", windows_path("/usr/share/wine/fonts/tahoma.ttf"))

    def start(self):
        """Starts Wine's own programs, which would otherwise keep the first test's pipes open."""
        self.call(SERVER, "--persistent")
        self.call(WINE, "wineboot")

    def stop(self):
        self.call(SERVER, "--kill", check=False)
        self.call(SERVER, "--wait")

    @contextlib.contextmanager
    def display(self):
        """Wine looks for a display only when it starts."""
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-noreset"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                number = server.stdout.readline().strip()
                self.settings.update(DISPLAY=f":{number}", WINEDLLOVERRIDES=WITH_DESKTOP)
                self.stop()
                self.start()
                yield
            finally:
                self.stop()
                server.terminate()
                self.settings.update(DISPLAY="", WINEDLLOVERRIDES=WITHOUT_DESKTOP)
                self.start()

    def call(self, *command, check=True):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        environment = {**os.environ, **self.settings}
        return subprocess.run(command, env=environment, check=check, timeout=600, **quiet)

    def set(self, key, name, value, kind="REG_SZ"):
        self.call(WINE, "reg", "add", key, "/f", "/v", name, "/t", kind, "/d", str(value))

    def delete(self, key):
        self.call(WINE, "reg", "delete", key, "/f")

    def install_driver(self, driver):
        if driver == self.driver:
            return
        for name in DRIVERS["current"]:
            (self.system / name).unlink(missing_ok=True)
        for name, built in DRIVERS[driver].items():
            (self.system / name).symlink_to(BUILD / "tests/fake" / built)
        self.driver = driver

    def environment(self, driver):
        self.install_driver(driver)
        libraries = os.environ["GCZ_LIBRARIES"].split(":")
        return {**self.settings, "WINEPATH": ";".join(map(windows_path, libraries))}

    def close(self):
        self.stop()
        shutil.rmtree(self.prefix)
