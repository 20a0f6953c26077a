"""The tarball and the wheel that need only glibc 2.28 and the driver. build-aux/standalone/test
builds them, and the fake driver for that glibc."""

import json
import os
import platform
import re
import tarfile
import zipfile
from pathlib import Path

import pytest
from places import ROOT, run

ARCHITECTURE = os.environ["GCZ_ARCHITECTURE"]
SYSROOT = Path(os.environ["GCZ_SYSROOT"])
FAKE = os.environ["GCZ_FAKE_FOLDER"]
VERSION = re.findall(r"^  version: '(.*)'", (ROOT / "meson.build").read_text(), re.M)[0]
PLATFORM = f"manylinux_2_28_{ARCHITECTURE}"
TARBALL = ROOT / f"dist/gcudaz-cli-{VERSION}-linux-{ARCHITECTURE}.tar.xz"
WHEEL = ROOT / f"dist/gcudaz_cli-{VERSION}-py3-none-{PLATFORM}.whl"
SOURCES = ROOT / f"dist/gcudaz-cli-{VERSION}-sources.tar.xz"
GLIBC = re.compile(r"lib(c|m|dl|pthread|resolv|rt)\.so\.\d|ld-linux.*")

native = pytest.mark.skipif(platform.machine() != ARCHITECTURE, reason="for another architecture")


def unpack(place):
    place.mkdir()
    run("tar", "-C", place, "--strip-components=1", "-xf", TARBALL)
    return place / "gcudaz-cli"


def install(place):
    pip = ["/usr/bin/python3", "-m", "pip", "install", "--no-index", "--only-binary=:all:"]
    run(*pip, f"--platform={PLATFORM}", "--target", place, WHEEL)
    return place / "bin/gcudaz-cli"


def assert_works(command, locales, libraries="", **more):
    def output(*arguments, **variables):
        if command[0].startswith("qemu"):
            variables["QEMU_SET_ENV"] = f"LD_LIBRARY_PATH={FAKE}:{libraries}"
        else:
            variables["LD_LIBRARY_PATH"] = FAKE
        environment = {"PATH": os.environ["PATH"], "LOCPATH": str(locales), **more, **variables}
        return run(*command, *arguments, cwd="/", env=environment).stdout

    assert "CUDA 12.9 for compute capabilities 5.0, " in output("--version")
    assert "Befehle:" in output("--help", LC_MESSAGES="de_DE.UTF-8", LC_CTYPE="de_DE.UTF-8")
    assert "H200" in output("compare", "reference:h100", "reference:h200")
    for verb in (["bench"], ["check", "--duration=5"]):
        (device,) = json.loads(output(*verb, "--format=json"))["devices"]
        assert device["verdict"] == "normal"


@pytest.mark.parametrize("place", [unpack, install])
def test_runs_on_the_oldest_glibc(place, tmp_path, locales):
    program = place(tmp_path / "any place")
    headers = run("readelf", "--wide", "--dynamic", "--version-info", program).stdout
    needed = re.findall(r"NEEDED.*\[(.*)\]", headers)
    assert needed and all(GLIBC.fullmatch(library) for library in needed), needed
    assert "PATH" not in headers
    assert "GLIBC_PRIVATE" not in headers
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 28
    # QEMU gives the program that glibc's loader, and leaves /proc/self/exe as it should be.
    assert_works([f"qemu-{ARCHITECTURE}", "-L", SYSROOT, program], locales, SYSROOT / "lib64")


@native
def test_pip(tmp_path, locales):
    run("/usr/bin/python3", "-m", "venv", tmp_path)
    run(tmp_path / "bin/pip", "install", "--no-index", WHEEL)
    assert_works([str(tmp_path / "bin/gcudaz-cli")], locales)
    run(tmp_path / "bin/pip", "uninstall", "--yes", "gcudaz-cli")
    assert not [path for path in tmp_path.rglob("*gcudaz*") if path.is_file()]


@native
def test_uvx(tmp_path, locales):
    command = ["uvx", "--offline", "--python=/usr/bin/python3", "--from", WHEEL, "gcudaz-cli"]
    assert_works(command, locales, HOME=str(tmp_path))


def test_auditwheel_agrees_with_the_tag():
    verdict = " ".join(run("auditwheel", "show", WHEEL).stdout.split())
    (minor,) = re.findall(rf'platform tag: "manylinux_2_(\d+)_{ARCHITECTURE}"', verdict)
    assert int(minor) <= 28, verdict


def test_sizes():
    assert TARBALL.stat().st_size < 15e6
    assert WHEEL.stat().st_size < 15e6


def test_licences_and_sources():
    texts = {"LICENSE", "NOTICE", "LGPL-2.1.txt"}
    texts |= {f"{name}.txt" for name in ("GLib", "PCRE2", "Jansson", "libffi", "zlib")}
    with tarfile.open(TARBALL) as tarball, zipfile.ZipFile(WHEEL) as wheel:
        for names in (tarball.getnames(), wheel.namelist()):
            assert texts <= {Path(name).name for name in names}
        assert SOURCES.name.encode() in wheel.read(
            f"gcudaz_cli-{VERSION}.dist-info/licenses/NOTICE"
        )
    listing = run("tar", "-tf", SOURCES).stdout
    for part in (r"glib2\.0_.*\.orig\.tar", r"glib2\.0_.*\.debian\.tar", "gcudaz/src/cli/main.c"):
        assert re.search(part, listing)
