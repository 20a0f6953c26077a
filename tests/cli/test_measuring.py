"""bench, list, info and doctor, and CUDA-Z's flags."""

import configparser
import csv
import json
import os
import pty
import re

import jsonschema
import pytest
from places import DATA, IS_WINDOWS, ROOT, posix_only, run

LIBRARY, RELEASE = ("nvcuda.dll", "580.97") if IS_WINDOWS else ("libcuda.so.1", "580.178.04")

SCHEMA = json.loads((ROOT / "data/gcudaz-report.schema.json").read_text())
PROFILES = configparser.ConfigParser()
PROFILES.read(ROOT / "tests/fake/profiles.ini")


@pytest.mark.parametrize("card", PROFILES.sections()[1:])
def test_every_card_gives_a_valid_report(machine, card):
    report = machine.report("--curves", fake=f"gpus={card}")
    jsonschema.Draft202012Validator(SCHEMA).validate(report)
    values = report["devices"][0]["values"]
    assert values["core.name"]["value"] == PROFILES[card]["name"]
    assert values["copy.h2d_pinned"]["value"] > 1e9
    assert all("reason" in value for value in values.values() if value["state"] != "ok")


def test_schema_rejects_a_figure_beside_a_failure():
    report = json.loads((DATA / "example.json").read_text())
    jsonschema.validate(report, SCHEMA)
    report["devices"][0]["values"]["compute.int64"]["value"] = 0
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, SCHEMA)


def test_properties_of_an_h100(machine):
    values = machine.values("info", fake="log=events")
    expected = {
        "core.compute_capability": "9.0",
        "core.architecture": "Hopper",
        "core.cuda_cores": 16896,
        "core.tensor_cores": 528,
        "core.nvcc_flag": "-arch=sm_90",
        "core.pci_address": "0000:00:06.0",
        "core.grid_dimensions": [2147483647, 65535, 65535],
        "memory.total": 85017493504,
        "memory.peak_bandwidth": 3352320000000,
        "link.generation": 1,
        "link.max_generation": 5,
        "system.driver_library": RELEASE,
    }
    assert {key: values[key] for key in expected} == expected
    assert "context 0" not in machine.events()


def test_unknown_architecture_guesses_nothing(machine):
    values = machine.values("info", fake="gpus=future")
    assert values["core.compute_capability"] == "15.2"
    assert values["core.multiprocessors"] == 170
    assert not {"core.architecture", "core.cuda_cores", "core.tensor_cores"} & set(values)


@pytest.mark.parametrize("card", ["nano", "gb10"])
def test_integrated_gpu_has_no_link_and_its_models_memory_peak(machine, card):
    values = machine.values("info", fake=f"gpus={card}")
    assert values["memory.total"] > 4e9
    assert not [key for key in values if key.startswith(("link.", "memory.clock"))]
    assert values["memory.peak_bandwidth"] == values["model.bandwidth"]


def test_text_keeps_the_lines_of_cuda_z(machine):
    def labels(text):
        return [line.split(":")[0] for line in text.split("24-bit Integer")[0].splitlines()]

    text = machine.run(fake="gpus=a100;cuda_version=12020;COMPUTE_MODE=3").stdout
    assert labels(text) == labels((DATA / "cudaz-0.11.txt").read_text())
    for line in [
        f"Driver Dll Version: 12.2 ({RELEASE})",
        "\tCompute Capability: 8.0 (Ampere)",
        "\tPCI Location: 0:130:0",
        "\tMultiprocessors: 108 (6912 Cores)",
        "\tCompute Mode: Compute-exclusive",
        "\tL2 Cache Size: 40 MiB",
        "\tAsync Engine: 3 Yes, Bidirectional",
    ]:
        assert line in text.splitlines()
    assert len(re.findall(r"^\tDevice to Device: [\d.]+ GiB/s$", text, re.M)) == 1
    assert re.search(r"\nGenerated: \w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}\n\n$", text)


@pytest.mark.parametrize("program", ["gcudaz", "gcudaz-cli"])
def test_flags_of_cuda_z(machine, program):
    settings = {"program": program, "fake": "gpus=h100,gtx1050ti"}
    listed = machine.run("-list", "-cli", "-dev", "1", **settings).stdout
    assert (
        listed
        == "Available device(s): 2\n\t0: NVIDIA H100 80GB HBM3\n\t1: NVIDIA GeForce GTX 1050 Ti\n"
    )
    both = machine.run("-cli", "-dev", "1", "-txt", "-print", "-html", "b", "-print", **settings)
    assert "GTX 1050 Ti" in both.stdout
    assert (machine.folder / "-print").read_text() == both.stdout
    assert (machine.folder / "b").read_text().startswith("<!DOCTYPE html>")
    quiet = machine.run("-cli", "-verbose", "-txt", "a", **settings)
    assert quiet.stdout == ""
    assert "compute.fp32: work" in quiet.stderr


@pytest.mark.parametrize("program", ["gcudaz", "gcudaz-cli"])
@pytest.mark.parametrize("flag", ["--help", "-help", "--version", "-version"])
def test_help_and_version_need_no_driver_or_display(machine, program, flag):
    assert "gcudaz" in machine.run(flag, program=program, driver="none").stdout
    assert "gcudaz" in machine.run("-cli", flag, program=program, fake="hang=cuInit").stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("frobnicate", "no command"),
        ("--nope", "--nope"),
        ("-dev", "--device"),
        ("--device 1", "does not name one GPU"),
        ("--device -1", "does not name one GPU"),
        ("--format pdf", "no format"),
        ("--only tensr", "names no row"),
        ("--only=", "names no row"),
        ("--output=", "empty"),
        ("info --curves", "does not apply"),
        ("info extra", "not expected"),
        ("watch --interval 0,5", "from 0.1"),
        ("watch --count 1.5", "takes a number"),
        ("watch --format html", "text, csv or json"),
        ("check --duration nan", "takes a number"),
        ("info --strict", "does not apply"),
        ("watch -o d.csv -o ./d.csv", "written twice"),
        ("-txt x -html x", "written twice"),
        ("-o x.pdf", "html (.html)"),
        ("doctor -o x.json", "only text"),
        ("show", "one report"),
        ("compare reference:h100", "at least two"),
    ],
)
def test_wrong_usage(machine, arguments, says):
    result = machine.run(*arguments.split(), code=2)
    assert says in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"driver": "none"}, f"{LIBRARY}, was not found"),
        ({"driver": "ancient"}, "cuDeviceGetUuid"),
        ({"fake": "fail=cuInit:802"}, "fabricmanager"),
        ({"fake": "fail=cuInit:34"}, "stub"),
        ({"fake": "gpus="}, "found no CUDA GPU"),
        ({"CUDA_VISIBLE_DEVICES": ""}, "CUDA_VISIBLE_DEVICES"),
    ],
)
@pytest.mark.parametrize("command", ["bench", "check", "watch"])
def test_no_usable_gpu(machine, command, settings, says):
    result = machine.run(command, code=3, **settings)
    assert says in result.stderr
    assert result.stdout == ""


def test_doctor(machine):
    assert machine.run("doctor").stdout.endswith("CUDA works here.\n")
    broken = machine.run("doctor", fake="fail=cuModuleLoadData:221", code=3).stdout
    assert "The first broken link: Kernels. The driver's PTX compiler is missing." in broken
    assert f"{LIBRARY}, was not found" in machine.run("doctor", driver="none", code=3).stdout


def test_old_driver_and_no_nvml(machine):
    old = machine.values("--only=copy", driver="old")
    assert (old["run.temperature"], old["run.limits"], old["memory.used"] > 0) == (
        45,
        "Nothing",
        True,
    )
    assert "link.card_generation" not in old
    bare = machine.report("--only=copy", driver="without NVML")["devices"][0]["values"]
    assert bare["copy.d2d"]["state"] == "ok"
    assert "not installed" in bare["run.temperature"]["reason"]


def test_failed_row_fails_the_run_but_not_the_others(machine):
    result = machine.run(fake="corrupt=fp64", code=1)
    assert "\tDouble-precision Float: --\n" in result.stdout
    assert re.search(r"\t24-bit Integer: [\d.]+ Tiop/s", result.stdout)
    assert "compute.fp64: The GPU returned a wrong result." in result.stderr


@pytest.mark.parametrize(
    "fake", ["COMPUTE_MODE=2", "COMPUTE_MODE=3;programs=1", "fail=cuLaunchKernel:702:60"]
)
def test_properties_survive_a_gpu_that_refuses(machine, fake):
    assert machine.values(fake=fake, code=1)["core.multiprocessors"] == 132


def test_sixteen_mixed_gpus_by_uuid_and_all(machine):
    fake = "gpus=" + ",".join(["a100", "gtx1050ti"] * 8) + ";13.temperature=71;free_mib=400"
    uuid = machine.run("list", fake=fake).stdout.splitlines()[14].split()[-1]
    assert machine.values("--device", uuid, "--only=copy.d2d", fake=fake)["run.temperature"] == 71
    devices = machine.report("--device=all", "--only=copy.peer", fake=fake)["devices"]
    assert [sum("peer_" in key for key in device["values"]) for device in devices] == [15] * 16


def test_formats_follow_the_extension(machine):
    machine.run("-o", "a.JSON", "-o", "a.csv", "-o", "a.md", "-o", "a.htm", "-o", "a.log")
    starts = {
        "JSON": "{",
        "csv": "device,id",
        "md": "# NVIDIA",
        "htm": "<!DOCTYPE",
        "log": "CUDA-Z",
    }
    for extension, start in starts.items():
        text = (machine.folder / f"a.{extension}").read_text()
        assert text.startswith(start)
        assert not re.search(
            rf"GPU-|{re.escape(str(machine.folder))}|[0-9a-f]{{8}}-[0-9a-f]{{4}}", text
        )


@pytest.mark.parametrize("arguments", ["-o plain", "-o r.2027-01-05", "-o .r", "-f text -o r.pdf"])
def test_names_that_promise_no_format_get_text(machine, arguments):
    machine.run("info", *arguments.split())
    assert (machine.folder / arguments.split()[-1]).read_text().startswith("CUDA-Z Report")


@posix_only("locales with an encoding")
def test_terminal_gets_the_encoding_of_the_locale(machine):
    run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", machine.folder / "de_DE.ISO-8859-1")
    settings = {"LC_ALL": "de_DE.ISO-8859-1", "LOCPATH": str(machine.folder)}

    def printed(*arguments):
        with (machine.folder / "printed").open("wb") as file:
            machine.start(*arguments, popen={"stdout": file, "stderr": file}, **settings).wait(60)
        return (machine.folder / "printed").read_bytes()

    for arguments in ("check --duration=1", "watch --count=1", "--help", "--only=ü"):
        text = printed(*arguments.split())
        assert not text.isascii()
        assert not re.search(rb"[\xc3\xe2][\x80-\xbf]", text), arguments
    assert "°" in printed("info", "-f", "html").decode()


@pytest.mark.parametrize("language", ["de_DE", "th_TH"])
def test_machine_formats_are_the_same_in_every_locale(machine, language):
    machine.run("--curves", "-o", "r.json", fake="gpus=rtx3070laptop;limits=32", language=language)
    report = json.loads((machine.folder / "r.json").read_text())
    title = report["devices"][0]["findings"][0]["title"]
    assert "heat" in title.lower()
    for name in ("text", "csv", "json"):
        for command in (["show", "r.json"], ["compare", "r.json", "reference:h100"]):
            plain = machine.run(*command, "-f", name).stdout
            assert machine.run(*command, "-f", name, language=language).stdout == plain
    page = machine.run("show", "r.json", "-f", "html", language=language).stdout
    page = page[: page.index("</main>")]  # the JSON that follows is English
    assert title not in page
    assert not re.search(r'points="[^"]*,[^" ]*,', page)


def test_csv_has_base_units(machine):
    rows = {row["id"]: row for row in csv.DictReader(machine.run("-f", "csv").stdout.splitlines())}
    assert float(rows["compute.fp32"]["value"]) == pytest.approx(66.2e12, rel=0.01)
    assert (rows["tensor.fp4"]["state"], rows["tensor.fp4"]["value"]) == ("unsupported", "")


@posix_only("pseudo-terminals")
def test_progress_only_on_a_terminal(machine):
    assert machine.run().stderr == ""
    reader, terminal = pty.openpty()
    machine.run("--only=compute", fake="realtime=1", popen={"stderr": terminal})
    assert b"%  FP64" in os.read(reader, 65536)


def test_two_instances_on_a_saturated_cpu(machine):
    def one_core():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    hog = machine.start("check", "--duration=60", popen={"preexec_fn": one_core})
    values = machine.values(fake="realtime=1", popen={"preexec_fn": one_core})
    assert hog.poll() is None
    assert values["compute.fp32"] == pytest.approx(66.2e12, rel=0.01)


@pytest.mark.parametrize(
    ("only", "rows"),
    [
        ("tensor.fp16", {"tensor.fp16"}),
        ("copy.h2d", {"copy.h2d_pinned", "copy.h2d_pageable", "copy.h2d_together"}),
        ("tensor.int8, copy.peer", {"tensor.int8", "copy.peer_1"}),
    ],
)
def test_only_takes_an_id_or_a_stem(machine, only, rows):
    device, _ = machine.report("--device=all", "--only", only, fake="gpus=a100,a100")["devices"]
    assert {key for key, value in device["values"].items() if "samples" in value} == rows
