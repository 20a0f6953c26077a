"""A driver that hangs, and signals."""

import json
import signal
import time

import pytest
from places import REQUESTS_TO_END


@pytest.mark.parametrize(
    ("call", "code"), [("cuInit", 3), ("cuEventSynchronize", 1), ("cuCtxDestroy_v2", 1)]
)
def test_gives_up_on_a_driver_that_hangs(machine, call, code):
    assert "stopped answering" in machine.run("--timeout=3", fake=f"hang={call}", code=code).stderr


def test_interrupt_writes_nothing(machine):
    process = machine.start("--verbose", "--curves", "-o", "r.json", fake="realtime=1")
    process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert "nothing was written" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert not (machine.folder / "r.json").exists()


def test_hang_loses_neither_a_fault_nor_another_gpu(machine):
    fake = "gpus=h100,h100,h100;realtime=1;1.corrupt=fp64;1.hang=cuMemcpyDtoDAsync_v2"
    result = machine.run("-d", "all", "--timeout=3", "-f", "json", fake=fake, code=1)
    devices = json.loads(result.stdout)["devices"]
    assert [device["verdict"] for device in devices] == ["normal", "fault", "normal"]
    assert "stopped answering" in devices[1]["values"]["latency.dram"]["reason"]
    assert result.stderr.count("GPU 1: The NVIDIA driver has stopped answering") == 1


def test_check_that_hangs_writes_what_is_known(machine):
    fake = "gpus=h100,h100;realtime=1;0.corrupt=copy;when=now;0.hang@=cuLaunchKernel"
    process = machine.start(
        "check", "-d", "all", "--duration=6", "--timeout=3", "-o", "c.json", fake=fake
    )
    time.sleep(5)
    machine.write("now", "")
    assert "stopped answering" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    devices = json.loads((machine.folder / "c.json").read_text())["devices"]
    assert [device["verdict"] for device in devices] == ["fault", "normal"]


@pytest.mark.parametrize("command", ["check --duration=2", "watch --count=2"])
def test_time_for_which_the_process_is_stopped_does_not_count(machine, command):
    process = machine.start(*command.split(), "--timeout=3", "--verbose", fake="realtime=1")
    process.stderr.readline()
    process.send_signal(signal.SIGSTOP)
    time.sleep(4)
    process.send_signal(signal.SIGCONT)
    assert "stopped answering" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0


def test_signal_does_not_wait_out_a_hung_driver(machine):
    fake = "gpus=nano;hang=cuEventSynchronize"
    process = machine.start("check", "--timeout=1h", "-f", "json", fake=fake)
    process.stderr.readline()
    process.send_signal(REQUESTS_TO_END[0])
    assert json.loads(process.communicate(timeout=60)[0])["devices"][0]["verdict"] == "unjudged"
    assert process.returncode == 1
