"""The check command."""

import json
import os
import subprocess
import sys

import pytest
from places import REQUESTS_TO_END, posix_only


@pytest.mark.parametrize(
    ("fake", "verdict", "code"),
    [
        ("", "Pass", 0),
        ("limits=32", "Warning", 0),
        ("corrupt=memory", "Fail", 1),
        ("load=100", "Incomplete", 1),
    ],
)
def test_verdict_and_exit_code(machine, fake, verdict, code):
    result = machine.run(
        "check", "--duration=1", fake=f"gpus=rtx2070super;realtime=1;{fake}", code=code
    )
    assert f"Health check: {verdict}." in result.stdout


def test_force_and_untested_gpus(machine):
    fake = "gpus=gtx1050ti,a100;realtime=1;load=100"
    assert "--force" in machine.run("check", fake=fake, code=1).stderr
    result = machine.run("check", "--duration=1", "--force", fake=fake, code=1)
    assert "Health check: Incomplete." in result.stdout
    assert "Memory Tested" in result.stdout
    assert "Not tested: GPU 1, NVIDIA A100" in result.stderr


@pytest.mark.parametrize("number", REQUESTS_TO_END)
def test_signal_gives_a_partial_verdict(machine, number):
    process = machine.start("check", "--duration=1h", "-f", "json", fake="gpus=nano;realtime=1")
    assert "temperature cannot be read" in process.stderr.readline()
    process.send_signal(number)
    values = json.loads(process.communicate(timeout=60)[0])["devices"][0]["values"]
    assert process.returncode == 1
    assert (values["health.verdict"]["value"], values["health.memory"]["state"]) == (
        "Incomplete",
        "not_run",
    )


LOGIND = """
import os, sys
from gi.repository import Gio, GLib
node = Gio.DBusNodeInfo.new_for_xml('''<node><interface name="org.freedesktop.login1.Manager">
<method name="Inhibit"><arg type="s"/><arg type="s"/><arg type="s"/><arg type="s"/>
<arg type="h" direction="out"/></method></interface></node>''')
def inhibit(bus, sender, path, interface, method, arguments, call):
    print(*arguments, flush=True)
    call.return_value_with_unix_fd_list(GLib.Variant("(h)", [0]), Gio.UnixFDList.new_from_array([os.pipe()[1]]))
bus = Gio.bus_get_sync(Gio.BusType.SYSTEM)
bus.register_object("/org/freedesktop/login1", node.interfaces[0], inhibit)
Gio.bus_own_name_on_connection(bus, "org.freedesktop.login1", 0, lambda *_: print("ready", flush=True))
GLib.MainLoop().run()
"""


@posix_only("logind")
def test_check_inhibits_suspend(machine, request):
    address = f"unix:path={machine.folder}/bus"
    bus = subprocess.Popen(
        ["dbus-daemon", "--session", "--address", address, "--print-address"],
        stdout=subprocess.PIPE,
    )
    request.addfinalizer(bus.kill)
    bus.stdout.readline()
    environment = {**os.environ, "DBUS_SYSTEM_BUS_ADDRESS": address}
    logind = subprocess.Popen(
        [sys.executable, "-c", LOGIND], env=environment, stdout=subprocess.PIPE, text=True
    )
    request.addfinalizer(logind.kill)
    assert logind.stdout.readline() == "ready\n"
    machine.run(
        "check", "--duration=1", DBUS_SYSTEM_BUS_ADDRESS=address, ASAN_OPTIONS="detect_leaks=0"
    )
    logind.terminate()
    assert logind.stdout.read() == "sleep:idle gcudaz Checking a GPU block\n"


@pytest.mark.parametrize("output", ["missing/check.html", "."])
def test_check_does_not_start_if_it_cannot_write(machine, output):
    assert "Cannot write" in machine.run("check", "-o", output, fake="log=events", code=1).stderr
    assert machine.events() == []


def test_check_prints_the_verdict_that_it_could_not_save(machine):
    result = machine.run("check", "--duration=2", "-o", "/dev/full", code=1)
    assert "No space left" in result.stderr
    assert "Pass" in result.stdout


def test_duration_may_name_a_preset(machine):
    values = machine.values("check", "--duration=quick")
    assert 5 <= values["health.duration"] < 30


def test_node_ends_with_each_gpu_the_copies_and_one_verdict(machine):
    fake = "gpus=h100,h100,h100;realtime=1;1.corrupt=fp64;2.peer_gbs=40"
    output = machine.run("check", "--device=all", "--duration=1", fake=fake, code=1).stdout
    lines = [line.split() for line in output[output.index("All GPUs") :].splitlines() if line]
    assert [(line[0], line[-1]) for line in lines[3:6]] == [
        ("0", "Pass"),
        ("1", "Fail"),
        ("2", "Warning"),
    ]
    matrix = [line[2:] for line in lines[8:11]]
    assert [row[i] for i, row in enumerate(matrix)] == ["–"] * 3
    assert float(matrix[0][1]) > 300 > float(matrix[2][0]) > 30
    assert output.endswith("Verdict for all: Fail. GPUs that passed: 1 of 3.\n")


def test_timeline_maps_and_faults_are_kept(machine):
    fake = "realtime=1;corrupt=int32;bad_sm=5"
    machine.run("check", "--duration=2", "-o", "c.json", "-o", "c.txt", fake=fake, code=1)
    page = machine.run("show", "c.json", "-f", "html").stdout
    for words in (
        "INT32 was wrong on SM 5, in bit 0.",
        "SMs: 132. Passed every test: 131. Gave wrong results: 1.",
        "Held wrong words: 0.",
        "Measured Clock: ",
    ):
        assert words in page
    # Text holds no maps, but the failed unit's own line still gives the verdict.
    device = json.loads(machine.run("show", "c.txt", "-f", "json").stdout)["devices"][0]
    assert device["verdict"] == "fault"
    assert device["values"]["health.unit_int32"]["state"] == "failed"
