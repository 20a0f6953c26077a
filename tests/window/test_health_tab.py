"""The health check in the window."""

import pytest


def maps(window):
    return [chart.description for chart in window.charts() if "Map" in chart.name]


def test_lengths_say_what_they_are_for(open_window):
    window = open_window()
    window.show("Health")
    assert window.is_pressed("Standard")
    assert "used card" in window.button("Thorough").description
    window.press("Thorough")
    window.wait_until(lambda: window.widget("spin button").number == 600)
    window.widget("spin button").set_number(5)
    window.wait_until(lambda: window.is_pressed("Quick") and not window.is_pressed("Thorough"))


def test_parts_tick_off_and_a_stopped_check_is_incomplete(open_window):
    window = open_window(fake="gpus=gtx1050ti,v100")
    window.check("Thorough")
    window.wait_for_value("Vector Addition", "Passed")
    window.wait_for("Running")
    window.wait_for_verdict("Checking…")
    window.wait_until(
        lambda: {"Temperature", "Measured Clock"} <= {c.name for c in window.charts()}
    )
    window.press("Stop")
    window.wait_for_check("Incomplete")
    assert window.wait_for("Not tested: GPU 1.")


def test_a_pass_fills_both_maps(open_window):
    window = open_window(fake="gpus=gtx1050ti")
    window.check()
    window.wait_for_check("Pass")
    assert window.wait_for_verdict("Normal")
    sms, memory = maps(window)
    assert sms == "SMs: 6. Passed every test: 6. Gave wrong results: 0."
    assert "Held wrong words: 0." in memory


@pytest.mark.parametrize(("fault", "part"), [("fp64", "Every Unit"), ("memory", "Memory Patterns")])
def test_an_opened_report_marks_the_faulty_part(open_window, machine, fault, part):
    machine.run("check", "--duration=5", "-o", "c.json", fake=f"corrupt={fault}", code=1)
    window = open_window("c.json", driver="none")
    window.wait_for_verdict("Faulty")
    window.show("Health")
    window.wait_for_check("Fail")
    assert window.wait_for_value(part, "Failed")
    assert [": 1." in text for text in maps(window)] == [fault == "fp64", fault == "memory"]
    assert "Temperature" in {chart.name for chart in window.charts()}
    assert "Start Check" not in window.names()


def test_a_refused_check_keeps_the_last_verdict(open_window, machine):
    window = open_window(fake="gpus=gtx1050ti;corrupt=memory;programs@=1;load@=100")
    window.check()
    window.wait_for_check("Fail")
    with machine.meanwhile():
        window.press("Start Check")
        window.wait_for("Another program is working on this GPU")
        window.wait_for_check("Fail")
        window.press("Thorough")
        window.press("Check Anyway")
        assert window.wait_for("Running")


@pytest.mark.parametrize("keys", ["ctrl+g", "ctrl+shift+o", "ctrl+r"])
def test_asking_for_something_else_cancels_no_check(open_window, keys):
    window = open_window(fake="gpus=gtx1050ti,gtx1050ti")
    window.check(seconds=12)
    window.wait_for("GPU 0: Health Check")
    window.keys(keys)
    window.wait_until(lambda: "GPU 0: Health Check" not in window.names())
    window.keys("ctrl+w")
    window.press("GPU 0: Normal")
    window.show("Health")
    window.wait_for_check("Pass")


def test_one_command_checks_every_gpu(open_window):
    window = open_window(fake="gpus=gtx1050ti,gtx1050ti,gtx1050ti;1.corrupt=memory")
    window.show("Health")
    window.press("Quick")
    window.press("Check All GPUs")
    window.wait_for_check("Pass")
    assert window.button("GPU 2: Normal")
    window.press("GPU 1: Faulty")
    window.wait_for_check("Fail")
