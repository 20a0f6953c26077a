"""What the command line does differently on Windows."""

import json
import re
import shutil
import subprocess

import pytest
from places import BUILD, DATA
from wine import WINE, windows_path

LINUX = re.compile(r"sudo|modprobe|dmesg|libcuda|\.so\b|LD_LIBRARY|/dev/|distribution|kernel log")
CARD = r"HKLM\System\CurrentControlSet\Enum\PCI\VEN_10DE&DEV_2684\1"
DISPLAY_CLASS = "{4d36e968-e325-11ce-bfc1-08002be10318}"
DRIVER = rf"HKLM\System\CurrentControlSet\Control\Class\{DISPLAY_CLASS}\0009"


@pytest.fixture
def card(windows):
    """An RTX 4090 in Device Manager."""
    windows.set(CARD, "ClassGUID", DISPLAY_CLASS)
    ids = r"PCI\VEN_10DE&DEV_2684\0PCI\VEN_10DE&DEV_2684&CC_0300"
    windows.set(CARD, "HardwareID", ids, "REG_MULTI_SZ")
    windows.set(CARD, "Driver", rf"{DISPLAY_CLASS}\0009")
    windows.set(DRIVER, "DriverVersion", "32.0.15.8097")
    yield
    windows.delete(CARD)


def test_doctor_finds_a_card_without_its_driver(machine, windows, card):
    windows.set(CARD, "Service", "BasicDisplay")
    said = machine.run("doctor", driver="none", code=3).stdout
    assert "first broken link: Graphics driver. The GPU does not have NVIDIA's driver" in said
    assert "nvcuda.dll, was not found" in said
    assert not LINUX.search(said)


def test_doctor_gives_the_release_of_the_driver(machine, windows, card):
    windows.set(CARD, "Service", "nvlddmkm")
    said = machine.run("doctor").stdout
    assert re.match(r"gcudaz \S+ Windows 10 x86_64 10\.0\.\d+", said)
    assert "Version 580.97 is loaded" in said
    assert r"C:\windows\system32\nvcuda.dll was loaded" in said


@pytest.mark.parametrize("code", [3, 34, 100, 221, 304, 702, 803, 999])
def test_no_remedy_speaks_of_linux(machine, code):
    settings = {"fake": f"fail=cuInit:{code}", "CUDA_VISIBLE_DEVICES": "9", "code": 3}
    said = machine.run("info", **settings).stderr + machine.run("doctor", **settings).stdout
    assert f"error {code}" in said
    assert not LINUX.search(said)


def test_a_reset_by_the_watchdog_is_explained(machine):
    result = machine.run("bench", fake="fail=cuLaunchKernel:702:40", code=1)
    assert "Windows reset the GPU" in result.stdout + result.stderr


def test_memory_in_system_ram_does_not_pass(machine):
    arguments = ["check", "--duration=4"]
    device = machine.report(*arguments, fake="gpus=rtx5090;resident_mib=9000", code=1)["devices"][0]
    assert device["verdict"] == "unjudged"
    assert 7000 << 20 < device["values"]["health.memory_tested"]["value"] <= 9000 << 20


def test_a_driver_in_the_current_folder_is_not_loaded(machine):
    shutil.copy(BUILD / "tests/fake/nvcuda.dll", machine.folder)
    assert "was not found" in machine.run("info", driver="none", code=3).stderr


def test_wildcards_are_expanded(machine):
    for name in "abc":
        shutil.copy(DATA / "example.json", machine.folder / f"{name}.json")
    assert machine.report("compare", "*.json")["kind"] == "fleet"


def test_names_and_output_are_utf_8(machine):
    name = "报告 ผล ü.json"
    machine.run("info", "-o", name, fake="name=显卡 ü")
    assert json.loads((machine.folder / name).read_bytes())
    process = machine.start("show", name, popen={"stdout": subprocess.PIPE})
    shown = process.stdout.buffer.read()
    assert "显卡 ü".encode() in shown
    assert b"\r" not in shown


def test_names_that_differ_in_case_are_one_file(machine):
    machine.run("info", "-o", "r.json", "-o", "R.JSON", code=2)
    before = machine.write("kept.json", (DATA / "example.json").read_bytes()).read_bytes()
    machine.run("show", "kept.json", "-o", "KEPT.json", code=2)
    assert (machine.folder / "kept.json").read_bytes() == before


def test_nul_takes_output(machine):
    assert machine.run("info", "-o", "NUL").stdout == ""
    assert list(machine.folder.iterdir()) == []


def test_output_never_replaces_standard_input(machine):
    shutil.copy(DATA / "example.json", machine.folder / "r.json")
    line = f"{windows_path(BUILD)}\\gcudaz-cli.exe show - -o r.json < r.json"
    options = {"cwd": machine.folder, "env": machine.environment(), "capture_output": True}
    assert b"would replace a report" in subprocess.run([WINE, "cmd", "/c", line], **options).stderr
