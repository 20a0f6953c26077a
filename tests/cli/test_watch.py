"""The watch command; test_logs.py has its files."""

import csv
import json
import signal

import pytest
from places import posix_only

QUICK = ["watch", "--interval=0.1"]


def test_table_shows_sensors_and_rates(machine):
    heading, *lines = machine.run(*QUICK, "--count=3").stdout.splitlines()
    assert "sm clock" in heading
    assert len(lines) == 3
    assert all("45 °C" in line and "TFLOP/s" in line and "GB/s" in line for line in lines)


def test_sensors_alone_make_no_context_and_show_no_zero(machine):
    result = machine.run(*QUICK, "--count=2", "--only=sensor", "-f", "json", fake="log=events")
    for line in map(json.loads, result.stdout.splitlines()):
        assert (line["sensor.fan"], line["sensor.power"], line["sensor.limits"]) == (
            None,
            15,
            "Idle",
        )
        assert (line["sensor.link_sent"], line["sensor.link_received"]) == (1.3e6, 0.5e6)
    assert result.stderr.count("sensor.fan: This GPU does not report it.") == 1
    assert machine.events() == ["nvml-open 0", "nvml-close 0"]


def test_mig_slice_shows_the_cards_sensors(machine):
    line = json.loads(
        machine.run(*QUICK, "--count=1", "--only=sensor", "-f", "json", fake="gpus=mig").stdout
    )
    assert (line["sensor.temperature"], line["sensor.load"]) == (45, None)


def test_every_gpu_gets_its_own_sensors(machine):
    fake = "gpus=h100,gb10;1.temperature=70"
    text = machine.run(*QUICK, "--count=2", "--device=all", "-f", "csv", fake=fake).stdout
    rows = [(row["device"], row["sensor.temperature"]) for row in csv.DictReader(text.splitlines())]
    assert rows == [("0", "45"), ("1", "70")] * 2


def test_without_nvml_it_says_so(machine):
    result = machine.run(*QUICK, "--count=1", "-f", "csv", driver="without NVML")
    (row,) = csv.DictReader(result.stdout.splitlines())
    assert row["sensor.temperature"] == ""
    assert float(row["compute.fp32"]) > 6e13
    assert result.stderr.count("not installed") == 1


def test_busy_gpu_keeps_its_sensors_only(machine):
    result = machine.run(*QUICK, "--count=1", "-f", "json", fake="load=100;log=events")
    assert json.loads(result.stdout)["compute.fp32"] is None
    assert "--force" in result.stderr
    assert "context 0" not in machine.events()


def test_heavy_load_and_work_per_watt(machine):
    line = json.loads(
        machine.run(*QUICK, "--heavy", "--count=1", "-f", "json", fake="realtime=1").stdout
    )
    assert line["sensor.load_efficiency"] == pytest.approx(line["sensor.load_rate"] / 630)
    hot = machine.run(*QUICK, "--heavy", fake="realtime=1;heating=60", code=1)
    assert "near its shutdown temperature" in hot.stderr


@pytest.mark.parametrize("stop", ["interrupt", "close"])
def test_watch_stops_cleanly(machine, stop):
    process = machine.start(*QUICK, fake="realtime=1;log=events")
    process.stdout.readline()
    if stop == "interrupt":
        process.send_signal(signal.SIGINT)
    else:
        process.stdout.close()
    assert process.wait(60) == 0
    assert "release 0" in machine.events()


def test_heavy_load_on_several_gpus(machine):
    fake = "gpus=h100,a100,v100;realtime=1"
    result = machine.run(*QUICK, "--heavy", "-d", "0,2", "--count=2", "-f", "json", fake=fake)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [line["device"] for line in lines] == [0, 2, 0, 2]
    assert lines[0]["sensor.load_rate"] > 4 * lines[1]["sensor.load_rate"] > 0


def test_hot_gpu_ends_only_its_own_load(machine):
    fake = "gpus=h100,h100;realtime=1;0.temperature=97"
    result = machine.run(
        *QUICK, "--heavy", "-d", "all", "--count=3", "-f", "json", fake=fake, code=1
    )
    loads = [json.loads(line)["sensor.load_rate"] for line in result.stdout.splitlines()]
    assert [load is not None for load in loads] == [False, True] * 3
    assert "GPU 0: The load was stopped" in result.stderr


def test_rates_on_several_gpus(machine):
    arguments = ["-d", "all", "--only=copy.h2d_pinned", "--count=1", "-f", "json"]
    result = machine.run(*QUICK, *arguments, fake="gpus=h100,h100,h100;realtime=1")
    rates = [json.loads(line)["copy.h2d_pinned"] for line in result.stdout.splitlines()]
    assert rates == pytest.approx([54e9] * 3, rel=0.02)


def test_lost_gpu_fails_and_leaves_the_others_watched(machine):
    fake = "gpus=h100,h100;when=now;1.fail@=nvml:15"
    arguments = ["-d", "all", "--only=sensor", "--count=8", "-f", "json"]
    process = machine.start(*QUICK, *arguments, fake=fake)
    first = process.stdout.readline() + process.stdout.readline()
    machine.write("now", "")
    lines = [json.loads(line) for line in (first + process.stdout.read()).splitlines()]
    assert process.wait(60) == 1
    assert sum(line["device"] == 0 for line in lines) == 8
    assert "GPU 1: " in process.stderr.read()


@posix_only("/dev/full")
def test_log_that_fails_leaves_the_others(machine):
    arguments = ["--only=sensor", "--count=3", "-f", "csv", "-o", "/dev/full", "-o", "b.csv"]
    assert machine.run(*QUICK, *arguments, code=1).stderr.count("No space left") == 1
    assert len((machine.folder / "b.csv").read_text().splitlines()) == 4
