"""Situations on the fake driver, and the verdict and the one cause that each must get."""

import json

import pytest

COMMANDS = {"bench": ["bench"], "check": ["check", "--duration=4"]}
BOTH = pytest.mark.parametrize("command", COMMANDS)


def judged(machine, command, gpus, *more, code=0):
    words = [*COMMANDS[command], "--device=all", *more]
    return machine.report(*words, fake=f"gpus={gpus}", code=code)["devices"]


def alarms(device):
    return {
        finding["id"].split(".", 1)[1]: f"{finding['title']}. {finding['text']}"
        for finding in device["findings"]
        if finding["severity"] != "note"
    }


@BOTH
@pytest.mark.parametrize(
    "gpus",
    [
        "h100",
        "a100,v100,b200",
        "rtx5090,rtx2070super,gtx1050ti",
        "rtx3070laptop,gb10,gh200",
        "mig",
        "nano",
        "rtx5090;programs=1",
        "rtx5090;link_generation=3;max_link_generation=3;link_gbs=12",
        "rtx5090;link_width=8;link_gbs=26",
        "rtx5090;temperature=40;fan=0",
        "rtx3070laptop;watts=590;idle_watts=590",
        "rtx3070laptop;limits=36;temperature=86",
        "h100;virtualization=1;link_width=8;link_gbs=27",
        "h100;limits=36;temperature=69",
        "h100;name=NVIDIA H150",
    ],
)
def test_healthy_cards_are_normal(machine, command, gpus):
    for device in judged(machine, command, gpus, "--strict"):
        assert (device["verdict"], alarms(device)) == ("normal", {})
        assert "arithmetic and memory" in device["coverage"]


@BOTH
@pytest.mark.parametrize(
    ("gpus", "verdict", "cause", "words"),
    [
        ("h100;slowdown=10", "fault", "rate_low", "10% of the 66.9 TFLOP/s"),
        ("a100;slowdown=1.4", "warning", "rate_low", "71%"),
        ("rtx5090;mhz=1500", "warning", "clock_low", "blames its power limit"),
        ("h100;mhz=345", "fault", "clock_low", "345 MHz"),
        ("h100;mhz=345;limits=2", "warning", "clock_low", "nvidia-smi -rgc"),
        ("h100;mhz=1200;limits=4", "warning", "clock_low", "1200 MHz"),
        ("h100;mhz=700;limits=4;power_limit=200;watts=200", "warning", "power_lowered", "200 W"),
        ("a100;mhz=1005;limits=4;watts=240", "warning", "power_capped", "240 of its 400 W"),
        ("rtx3070laptop;mhz=600;watts=25", "warning", "power_capped", "laptop"),
        ("h100;mhz=480;limits=136", "fault", "power_brake", "BMC"),
        ("gb10;mhz=799", "fault", "clock_low", "unplug its power supply"),
        ("nano;mhz=307;memory_gbs=8", "warning", "clock_low", "nvpmodel"),
        ("h100;fp32=32", "fault", "rate_low", "FP32"),
        ("h100;memory_gbs=300", "fault", "memory_slow", "GB/s"),
        ("h100;memory_gbs=2300", "warning", "memory_slow", "of the 3.22 TB/s"),
        ("rtx5090;memory_gbs=1000", "warning", "memory_slow", "of the 1.67 TB/s"),
        ("v100;memory_gbs=415;memory_clock_share=0.5", "warning", "memory_clock_low", "-rmc"),
        ("rtx5090;mhz=1500;temperature=90;fan=0", "warning", "heat", "fan was not running"),
        ("h100;limits=32;temperature=87", "warning", "heat", "server's fans"),
        ("rtx2070super;mhz=1140;limits=32;temperature=55", "warning", "heat", "thermal pads"),
        ("gh200;link_gbs=20", "warning", "copies_slow", "NVLink"),
        ("h100;link_gbs=0.5", "warning", "copies_slow", "MB/s"),
        ("h100;link_width=4;link_gbs=13", "warning", "link_slot", "x4"),
        ("rtx5090;link_width=1;link_gbs=3.3", "warning", "link_slot", "x1"),
        ("h100;link_generation=3;link_gbs=12", "warning", "link_slow", "generation 3"),
        (
            "rtx5090;link_generation=1;max_link_generation=1;link_gbs=3.3",
            "warning",
            "link_slow",
            "firmware",
        ),
        ("h100;virtualization=2;slowdown=10", "warning", "shared", "no sign of a defect"),
        ("gtx1050ti;name=NVIDIA GeForce RTX 4090", "fault", "identity", "GTX 1050 Ti"),
    ],
)
def test_one_cause_gets_one_finding(machine, command, gpus, verdict, cause, words):
    (device,) = judged(machine, command, gpus, code=int(verdict == "fault"))
    assert (device["verdict"], list(alarms(device))) == (verdict, [cause])
    assert words in alarms(device)[cause]


def test_heat_does_not_hide_the_power_brake(machine):
    (device,) = judged(machine, "bench", "h100;limits=160;temperature=85")
    assert set(alarms(device)) == {"heat", "power_brake"}


@pytest.mark.parametrize(
    ("gpus", "more", "gap"),
    [
        ("k40", [], "unmeasured"),
        ("future", [], "no_reference"),
        ("h100", ["--only=compute"], "unmeasured"),
        ("h100", ["--only=bandwidth,copy"], "unmeasured"),
        ("h100;programs=1;load=90;slowdown=3", [], "busy"),
        ("h100;load=100", [], "busy"),
    ],
)
def test_normal_is_earned(machine, gpus, more, gap):
    (device,) = judged(machine, "bench", gpus, "--strict", *more, code=1)
    assert (device["verdict"], alarms(device)) == ("unjudged", {})
    assert f"run.{gap}" in [finding["id"] for finding in device["findings"]]


@BOTH
def test_gpus_of_one_model_are_held_against_each_other(machine, command):
    """Each is in range by itself."""
    assert judged(machine, command, "h100;mhz=1720")[0]["verdict"] == "normal"
    devices = judged(machine, command, "h100,a100,h100;2.mhz=1720")
    assert [device["verdict"] for device in devices] == ["normal", "normal", "warning"]
    assert "GPU 0" in alarms(devices[2])["clock_low"]


@BOTH
@pytest.mark.parametrize(
    ("gpus", "cause"),
    [
        ("a100,a100;peer_gbs=20", "peer_slow"),
        ("rtx5090,rtx5090;peer_gbs=1", "peer_slow"),
        ("rtx5090,rtx5090;peer_gbs=25;fail=cuCtxEnablePeerAccess:205", "peer_failed"),
    ],
)
def test_bad_pairs(machine, command, gpus, cause):
    process = machine.start(*COMMANDS[command], "-d", "all", "-f", "json", fake=f"gpus={gpus}")
    devices = json.loads(process.communicate(timeout=120)[0])["devices"]
    assert [list(alarms(device)) for device in devices] == [[cause], [cause]]


def test_every_format_gives_the_verdict_its_place(machine):
    outputs = [f"--output=r.{extension}" for extension in ("html", "md", "txt", "csv")]
    machine.run("-d", "all", *outputs, fake="gpus=a100,h100;1.mhz=330", code=1)
    html, markdown, text, csv = (
        (machine.folder / f"r.{extension}").read_text()
        for extension in ("html", "md", "txt", "csv")
    )
    body = html.split("<main>")[1]
    assert body.index("Faulty") < body.index("Normal") < body.index("<table>")
    assert markdown.splitlines()[2].startswith("- GPU 1, NVIDIA H100 80GB HBM3: **Faulty.**")
    assert "Faulty - The clock is too low." in text.rsplit("\nVerdict\n", 1)[1]
    assert "1,verdict,Verdict,ok,fault" in csv

    fp32 = body[body.index(">FP32<") :].split("<tr title")[0]
    assert "<td>16%</td>" in fp32 and "width:16%" in fp32
    assert "Clock: 330 MHz, rated 1980 MHz." in fp32


def test_a_stored_report_is_judged_again(machine):
    report = machine.report("bench", fake="gpus=h100")
    (device,) = report["devices"]
    device["values"]["bandwidth.read"]["value"] /= 10
    machine.write("r.json", json.dumps(report))
    (again,) = machine.report("show", "r.json")["devices"]
    assert (again["verdict"], again["stored_verdict"]) == ("fault", "normal")
    assert again["values"] == device["values"]
    assert again["findings"][:-1] == device["findings"]
    assert "the verdict was “Normal”" in machine.run("show", "r.json", "-f", "markdown").stdout


def test_a_fault_that_rests_on_a_later_version_s_evidence_stands(machine):
    report = machine.report("bench", fake="gpus=h100")
    (device,) = report["devices"]
    device["verdict"] = "fault"
    machine.write("r.json", json.dumps(report))
    assert machine.report("show", "r.json")["devices"][0]["verdict"] == "normal"
    device["values"]["history.novel"] = {"state": "ok", "value": 1}
    machine.write("r.json", json.dumps(report))
    assert machine.report("show", "r.json")["devices"][0]["verdict"] == "fault"


def test_a_gpu_that_was_not_measured_says_why(machine):
    crashed, spared = judged(machine, "bench", "h100,h100;fail=cuLaunchKernel:700:60", code=1)
    crashed, spared = sorted((crashed, spared), key=lambda device: device["verdict"])
    assert (crashed["verdict"], spared["verdict"]) == ("fault", "unjudged")
    assert spared["findings"][0]["id"] == "run.incomplete"
    (old,) = judged(machine, "bench", "k40")
    assert "no kernels for this GPU" in old["findings"][0]["text"]


def test_the_power_limit_is_no_excuse_far_below_it(machine):
    (device,) = judged(machine, "check", "h100;limits=4;watts=420")
    assert "420 of its 700 W" in alarms(device)["power_capped"]
