"""Quitting, restarting, and a driver that crashes or hangs."""

import pytest
from places import wait_until


@pytest.mark.parametrize("keys", ["alt+3", "ctrl+h", "ctrl+r", "ctrl+u"])
def test_quitting_asks_nothing_if_nothing_is_lost(open_window, machine, keys):
    window = open_window()
    window.wait_for("Hopper")
    window.keys(keys)
    wait_until(lambda: "context 0" in machine.events())
    window.keys("ctrl+q")
    window.wait_for_exit()


def test_quitting_during_a_check_asks(open_window):
    window = open_window(fake="gpus=gtx1050ti")
    window.check("Thorough")
    window.wait_for_value("Vector Addition", "Passed")
    window.keys("ctrl+q")
    window.wait_for("The health check will end")
    window.press("Cancel")
    window.wait_until(lambda: not window.find("Stop and Quit"))
    window.wait_for_verdict("Checking…")
    window.press("Close")
    window.press("Stop and Quit")
    window.wait_for_exit()


def test_quitting_during_a_log_asks(open_window, machine):
    window = open_window()
    window.show("Sensors")
    window.press("Log to CSV…")
    window.choose_file(machine.folder / "log.csv", "Save")
    window.wait_until(lambda: window.is_pressed("Log to CSV…"))
    window.keys("ctrl+q")
    window.wait_for("The log of the sensors will end")
    window.press("Stop and Quit")
    window.wait_for_exit()


def test_retry_finds_a_gpu_that_has_come(open_window, machine):
    machine.write("now", "")
    window = open_window(fake="fail@=cuInit:802")
    window.wait_for("fabricmanager")
    (machine.folder / "now").unlink()
    window.press("Retry")
    assert window.wait_for("Hopper")


def test_lost_gpu_keeps_results_and_restarts(open_window, machine):
    window = open_window(fake="fail@=cuLaunchKernel:719")
    window.press("Performance")
    window.wait_for_verdict("Normal")
    machine.write("now", "")
    window.wait_for("A kernel crashed on the GPU")
    window.keys("ctrl+shift+m")
    wait_until(lambda: "| Memory Read | 3.1" in window.clipboard())
    (machine.folder / "now").unlink()
    window.press("Restart")
    window.wait_for("This is a recording of NVIDIA H100")
    assert window.wait_for_value("Memory Read", "TB/s")


def test_restart_carries_every_gpu_whatever_is_open(open_window, machine):
    window = open_window(fake="gpus=h100,a100;fail@=cuLaunchKernel:700")
    window.wait_for("Hopper")
    window.keys("ctrl+r")
    window.button("GPU 0: Normal")
    window.keys("ctrl+g")
    with machine.meanwhile():
        window.press("Run Once")
        window.wait_for("GPU 1: A kernel")
    window.keys("ctrl+shift+o")
    window.wait_for("This is a recording")
    window.press("Restart")
    window.wait_until(lambda: not window.find("Restart"))
    window.press("GPU 0: Normal")
    assert window.wait_for_value("Memory Read", "TB/s")
    window.keys("ctrl+g")
    assert window.wait_for("This is a recording of NVIDIA A100")


@pytest.mark.parametrize("call", ["cuInit", "cuEventSynchronize"])
def test_hung_driver_leaves_the_window_alive(open_window, call):
    window = open_window(fake=f"hang={call}")
    if call != "cuInit":
        window.press("Performance")
    assert window.wait_for("stopped answering")
