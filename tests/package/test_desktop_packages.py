"""Installs what build-aux/package left in dist/, and a fresh clone, and runs each from elsewhere."""

import os
import subprocess
from pathlib import Path

import pytest
from places import ROOT, run, wait_until


def assert_works(machine, folder, request):
    """With a GPU, in German, and remembering its settings: so it has found all its files."""
    settings = {"program": folder / "gcudaz-cli", "driver": "none"}
    assert "NVIDIA H100" in machine.run("show", "--sample", **settings).stdout
    assert "Befehle:" in machine.run("--help", language="de_DE", **settings).stdout

    display = subprocess.Popen(
        ["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    request.addfinalizer(display.terminate)
    log = machine.folder / "log"
    with log.open("w") as stderr:
        window = machine.start(
            "--verbose",
            program=folder / "gcudaz",
            popen={"stderr": stderr},
            DISPLAY=":" + display.stdout.readline().strip(),
            DBUS_SESSION_BUS_ADDRESS="disabled:",
            GSETTINGS_BACKEND="keyfile",
            NO_AT_BRIDGE="1",
            driver="unsanitized",
        )
    wait_until(lambda: "window: properties" in log.read_text(), "the properties")
    window.terminate()
    assert window.wait(60) == 0
    assert "page='core'" in (machine.folder / ".config/glib-2.0/settings/keyfile").read_text()


def test_dependencies():
    (command_line,) = ROOT.glob("dist/gcudaz-cli_*.deb")
    assert "gtk" not in run("dpkg-deb", "--field", command_line, "Depends").stdout
    for package in ROOT.glob("dist/*.deb"):
        relations = run("dpkg-deb", "--field", package, "Depends", "Recommends").stdout.replace(
            "gcudaz", ""
        )
        assert "nvidia" not in relations
        assert "cuda" not in relations


def test_debian_packages(machine, request):
    if (
        os.geteuid() != 0
        or subprocess.run(["dpkg", "--status", "gcudaz-cli"], capture_output=True).returncode == 0
    ):
        pytest.skip("installs packages only as root, and never over the user's own")
    request.addfinalizer(lambda: run("dpkg", "--purge", "gcudaz", "gcudaz-cli"))
    run("dpkg", "--install", *ROOT.glob("dist/*.deb"))
    assert (
        "CUDA 12.9 for compute capabilities 5.0, "
        in run("gcudaz-cli", "--version", cwd=machine.folder).stdout
    )
    assert_works(machine, Path("/usr/bin"), request)


def test_tarball(machine, request):
    place = machine.folder / "any place"
    place.mkdir()
    run(
        "tar",
        "-C",
        place,
        "--strip-components=1",
        "-xf",
        *ROOT.glob("dist/gcudaz-[0-9]*-linux-*.tar.xz"),
    )
    assert "jansson" not in run("objdump", "-p", place / "gcudaz-cli").stdout
    assert_works(machine, place, request)


def test_fresh_clone(machine, request):
    clone = machine.folder / "clone"
    run("git", "clone", "--quiet", ROOT, clone)
    script = clone / "build-aux/run"
    no_display = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    for driver, has_gpu in {"none": False, "unsanitized": True}.items():
        libraries = machine.environment(driver=driver)["LD_LIBRARY_PATH"]
        output = run(script, cwd="/", env={**no_display, "LD_LIBRARY_PATH": libraries}).stdout
        assert "NVIDIA H100" in output
        assert ("recording" in output) != has_gpu
        if not has_gpu:
            assert output.index("[FAIL]") < output.index("recording") < output.index("NVIDIA H100")
    assert run(script, "--version").stdout.startswith("gcudaz ")
    run("meson", "configure", clone / "build", f"--prefix={machine.folder}/prefix")
    run("meson", "install", "-C", clone / "build")
    run("rm", "-rf", clone)
    assert_works(machine, machine.folder / "prefix/bin", request)
