"""The files that `watch` adds to."""

import csv
import json
import os
import resource
import shutil

import pytest
from places import DATA, posix_only, wait_until

WATCH = ["watch", "--interval=0.1", "--only=sensor"]


def records(path):
    """Those of a log with one header, in which every line has every column."""
    header, *lines = csv.reader(path.read_text().splitlines())
    assert header[:2] == ["time", "device"]
    assert header not in lines
    return [dict(zip(header, line, strict=True)) for line in lines]


@pytest.mark.parametrize("ending", ["\n", ""])
def test_log_is_continued_on_a_line_of_its_own(machine, ending):
    logs = [machine.folder / name for name in ("log.csv", "log.json", "log.txt")]
    for _ in range(2):
        machine.run(*WATCH, "--count=2", *(f"--output={log}" for log in logs))
        for log in logs:
            log.write_text(log.read_text().removesuffix("\n") + ending)
    assert len(records(logs[0])) == 4
    assert [json.loads(line)["device"] for line in logs[1].read_text().splitlines()] == [0] * 4
    assert [line.startswith("time") for line in logs[2].read_text().splitlines()] == [1, 0, 0] * 2


@pytest.mark.parametrize("name", ["text", "csv", "json"])
@pytest.mark.parametrize("extension", ["json", "csv", "html", "md"])
def test_no_report_is_ruined(machine, name, extension):
    report = DATA / f"example.{extension}"
    copy = shutil.copy(report, machine.folder / ("report.md" if extension == "md" else "report"))
    result = machine.run(*WATCH, "--count=1", "-f", name, "-o", copy, code=1)
    assert "something other than a log" in result.stderr
    assert copy.read_bytes() == report.read_bytes()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--only=sensor.power -f csv", "--only=sensor -f csv"),
        ("--only=sensor -f csv", "--only=sensor.power -f csv"),
        ("-f csv", "-f text"),
        ("-f json", "-f text"),
        ("-f text", "-f json"),
    ],
)
def test_log_of_another_shape_is_refused(machine, first, second):
    machine.run("watch", "--interval=0.1", "--count=1", "-o", "log", *first.split())
    before = (machine.folder / "log").read_bytes()
    machine.run("watch", "--interval=0.1", "--count=1", "-o", "log", *second.split(), code=1)
    assert (machine.folder / "log").read_bytes() == before


def test_table_may_follow_the_remarks_of_a_script(machine):
    log = machine.write("job.log", "Job 7 begins\n")
    machine.run(*WATCH, "--count=1", "-o", log)
    assert log.read_text().startswith("Job 7 begins\ntime     gpu")


def test_four_programs_share_one_header(machine):
    fake = "gpus=h100,h100,h100,h100;realtime=1"
    machine.environment()
    processes = [
        machine.start(*WATCH, "--count=3", f"--device={gpu}", "-o", "log.csv", fake=fake)
        for gpu in range(4)
    ]
    assert [process.wait(60) for process in processes] == [0] * 4
    devices = [record["device"] for record in records(machine.folder / "log.csv")]
    assert sorted(devices) == sorted("0123" * 3)


@pytest.mark.parametrize(
    "rotate", [lambda log: os.truncate(log, 0), lambda log: log.rename(f"{log}.1")]
)
def test_rotated_log_begins_anew(machine, rotate):
    log = machine.folder / "log.csv"
    process = machine.start(*WATCH, "-o", log, fake="realtime=1")
    for act in (rotate, lambda _: process.terminate()):
        wait_until(lambda: log.read_text().count("\n") > 2, despite=FileNotFoundError)
        act(log)
    assert process.wait(60) == 0
    assert len(records(log)) >= 2


@pytest.mark.parametrize("output", ["out", "fifo"])
@posix_only("/dev/stdout and FIFOs")
def test_log_ends_when_its_reader_leaves(machine, output):
    (machine.folder / "out").symlink_to("/proc/self/fd/1")
    os.mkfifo(machine.folder / "fifo")
    process = machine.start(*WATCH, "-o", output, fake="realtime=1")
    with process.stdout if output == "out" else (machine.folder / "fifo").open() as reader:
        assert reader.readline().startswith("time")
    assert process.wait(60) == 0


@posix_only("RLIMIT_FSIZE stands in for a full disk")
def test_full_disk_ends_the_log_on_a_whole_line(machine):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))

    result = machine.run(*WATCH, "-o", "log.csv", popen={"preexec_fn": fill_disk}, code=1)
    assert "Cannot write “log.csv”" in result.stderr
    assert records(machine.folder / "log.csv")
    assert (machine.folder / "log.csv").read_text().endswith("\n")
