"""The zip and the installer, with nothing else on Windows' search path."""

import json
import re
import subprocess
import tarfile
import zipfile

import pytest
from places import ROOT, run, wait_until
from wine import WINE

VERSION = re.findall(r"^  version: '(.*)'", (ROOT / "meson.build").read_text(), re.M)[0]
NAME = f"gcudaz-{VERSION}-windows-x86_64"
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\gcudaz"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ダウンロード ü")
    with zipfile.ZipFile(ROOT / f"dist/{NAME}.zip") as archive:
        archive.extractall(folder)
    return folder / NAME


def alone(machine, **settings):
    return {**machine.environment(**settings), "WINEPATH": ""}


def test_the_zip_measures(machine, unpacked):
    result = run(WINE, unpacked / "gcudaz-cli.exe", "bench", "--format=json", env=alone(machine))
    assert json.loads(result.stdout)["devices"][0]["verdict"] == "normal"


@pytest.mark.parametrize("language", ["de_DE", "ja_JP", "th_TH", "zh_CN"])
def test_it_speaks_the_language_of_windows(machine, unpacked, language):
    command = [WINE, unpacked / "gcudaz-cli.exe", "--help"]
    # Wine takes its language from LC_MESSAGES, and cmd hides that from the program.
    hidden = [WINE, "cmd", "/c", "set LC_ALL=&& gcudaz-cli.exe --help"]
    english = run(*command, env=alone(machine)).stdout
    environment = alone(machine, language=language)
    translated = run(*command, env=environment).stdout
    assert translated != english
    assert run(*hidden, env=environment, cwd=unpacked).stdout == translated


@pytest.mark.parametrize(("program", "subsystem"), [("gcudaz", "GUI"), ("gcudaz-cli", "CUI")])
def test_programs_carry_their_resources(unpacked, program, subsystem):
    file = unpacked / f"{program}.exe"
    assert f"(Windows {subsystem})" in run("x86_64-w64-mingw32-objdump", "-p", file).stdout
    listed = run("wrestool", "--list", file).stdout
    assert all(kind in listed for kind in ("group_icon", "type=version", "--type=24"))
    assert VERSION.encode("utf-16-le") in file.read_bytes()


def test_every_library_has_its_licence_and_source(unpacked):
    with tarfile.open(ROOT / f"dist/{NAME}-library-sources.tar") as archive:
        sources = {
            re.match("sources/(.+)_", n)[1] for n in archive.getnames() if n.endswith(".dsc")
        }
    assert {"gtk+3.0", "glib2.0", "gettext"} <= sources
    assert sources <= {licence.stem for licence in (unpacked / "licences").iterdir()}


def test_the_window_has_its_icons(unpacked):
    named = run("git", "grep", "-ohP", "[a-z][a-z-]*-symbolic", "src/gui", "ui").stdout.split()
    present = {icon.name.split(".")[0] for icon in unpacked.glob("share/icons/hicolor/16x16/*")}
    assert {*named, "list-add-symbolic", "window-close-symbolic", "image-missing"} <= present


def test_the_window_opens_and_closes(machine, unpacked, windows):
    with windows.display():
        environment = alone(machine)
        program = subprocess.Popen([WINE, unpacked / "gcudaz.exe"], env=environment)
        search = ["xdotool", "search", "--onlyvisible", "--name", "gcudaz"]
        wait_until(
            lambda: program.poll() is not None
            or subprocess.run(search, env=environment, capture_output=True).returncode == 0
        )
        assert program.poll() is None
        windows.call(WINE, "taskkill", "/im", "gcudaz.exe")
        assert program.wait(timeout=120) == 0


def test_the_installer_installs_and_uninstalls(machine, unpacked, windows):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    def shortcuts():
        return list(windows.prefix.glob("drive_c/users/**/Start Menu/Programs/gcudaz.lnk"))

    def is_listed():
        return windows.call(WINE, "reg", "query", ENTRY, check=False).returncode == 0

    # The second time is an upgrade.
    for _ in range(2):
        windows.call(WINE, ROOT / f"dist/{NAME}-setup.exe", "/S")
    (folder,) = windows.prefix.glob("drive_c/users/*/AppData/Local/Programs/gcudaz")
    assert {str(name) for name in files(folder) ^ files(unpacked)} == {"uninstall.exe"}
    assert shortcuts()
    assert is_listed()
    run(WINE, folder / "gcudaz-cli.exe", "info", "-o", "mine.json", env=alone(machine), cwd=folder)

    windows.call(WINE, folder / "uninstall.exe", "/S")
    wait_until(lambda: not is_listed())
    assert [path.name for path in folder.iterdir()] == ["mine.json"]
    assert not shortcuts()
