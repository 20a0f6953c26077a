"""Runs the programs in GCZ_BUILD against the fake driver, through the real loader."""

import contextlib
import fcntl
import json
import os
import subprocess

import pytest
from places import BUILD, IS_WINDOWS, run
from wine import WINE, Windows

SANITIZER_EXIT = 66

DRIVERS = {
    "current": {"libcuda.so.1": "libcuda.so.1", "libnvidia-ml.so.1": "libnvidia-ml.so.1"},
    "without NVML": {"libcuda.so.1": "libcuda.so.1"},
    "old": {"libcuda.so.1": "libcuda-old.so", "libnvidia-ml.so.1": "libnvidia-ml-old.so"},
    "ancient": {"libcuda.so.1": "libcuda-ancient.so"},
    "unsanitized": {"libcuda.so.1": "libcuda-plain.so"},
    "none": {},
}


@pytest.fixture(scope="session")
def locales():
    """They take seconds to compile, so all workers and runs share them."""
    folder = BUILD / "locales"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            for name in ("de_DE", "ja_JP", "th_TH", "zh_CN"):
                run("localedef", "-i", name, "-f", "UTF-8", folder / f"{name}.UTF-8")
            (folder / "complete").touch()
    return folder


class Machine:
    """A home folder and a driver of its own."""

    def __init__(self, folder, request):
        self.folder = folder
        self.request = request

    def environment(self, fake="", driver="current", language=None, **more):
        libraries = self.folder / f"driver {driver}"
        if not libraries.exists():
            libraries.mkdir()
            for name in DRIVERS["current"]:
                # An empty file hides the real driver of a machine that has one.
                if name in DRIVERS[driver]:
                    (libraries / name).symlink_to(BUILD / "tests/fake" / DRIVERS[driver][name])
                else:
                    (libraries / name).touch()
        return {"LD_LIBRARY_PATH": str(libraries), **self.user(fake, language, **more)}

    def user(self, fake, language, **more):
        if language:
            more["LOCPATH"] = str(self.request.getfixturevalue("locales"))
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "LC_ALL": f"{language or 'C'}.UTF-8",
            "GCZ_FAKE": fake,
            "G_DEBUG": "fatal-criticals",
            "G_SLICE": "always-malloc",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.folder}/no-bus",
            "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
            "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:exitcode={SANITIZER_EXIT}",
            **more,
        }

    def command(self, program):
        return [BUILD / program]

    def start(self, *arguments, program="gcudaz-cli", popen=None, **settings):
        options = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        process = subprocess.Popen(
            [*self.command(program), *arguments],
            cwd=self.folder,
            env=self.environment(**settings),
            encoding="utf-8",
            **{**options, **(popen or {})},
        )
        self.request.addfinalizer(process.kill)
        return process

    def run(self, *arguments, code=0, **settings):
        process = self.start(*arguments, **settings)
        out, err = process.communicate(timeout=120)
        assert process.returncode == code, err
        return subprocess.CompletedProcess(arguments, code, out, err)

    def report(self, *arguments, **settings):
        return json.loads(self.run(*arguments, "--format=json", **settings).stdout)

    def values(self, *arguments, **settings):
        """The known values of the system and the first device, by id."""
        report = self.report(*arguments, **settings)
        both = {**report["system"], **report["devices"][0]["values"]}
        return {key: value["value"] for key, value in both.items() if value["state"] == "ok"}

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    @contextlib.contextmanager
    def meanwhile(self):
        """Applies the fake driver's KEY@=VALUE settings, given when=now."""
        now = self.write("now", "")
        yield
        now.unlink()

    def events(self):
        """What the fake driver logged, given log=events."""
        log = self.folder / "events"
        return log.read_text().splitlines() if log.exists() else []


class WineMachine(Machine):
    def environment(self, fake="", driver="current", language=None, **more):
        windows = self.request.getfixturevalue("windows").environment(driver)
        return {**windows, **self.user(fake, language, **more)}

    def command(self, program):
        return [WINE, BUILD / f"{program}.exe"]


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    system = Windows(tmp_path_factory.mktemp("wine"))
    yield system
    system.close()


@pytest.fixture
def machine(tmp_path, request):
    return (WineMachine if IS_WINDOWS else Machine)(tmp_path, request)
