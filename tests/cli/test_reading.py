"""Reading reports as they are found, and refusing what is none."""

import json
import re
import textwrap

import pytest
from places import DATA

EXAMPLE = DATA / "example.json"
CUDAZ = (DATA / "cudaz-0.11.txt").read_text()
MIB = 2**20


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (
            "0.5",
            {
                "core.block_dimensions": [512, 512, 64],
                "memory.shared_per_block": 16384,
                "memory.texture_alignment": 256,
                "copy.d2d": 22000 * MIB,
                "compute.fp32": 3.3e11,
                "system.program": "CUDA-Z 0.5.95",
            },
        ),
        (
            "0.7",
            {
                "core.threads_per_multiprocessor": 2048,
                "memory.copy_engines": 1,
                "system.cuda": "5.5",
                "core.architecture": "Fermi",
            },
        ),
        ("0.10", {"core.architecture": "Turing", "system.toolkit": "6.5", "compute.int64": 450e9}),
        (
            "0.11",
            {
                "core.name": "GeForce GTX 1080",
                "core.clock": 1733.5e6,
                "core.pci_address": "0000:82:00.0",
                "core.cuda_cores": 2560,
                "memory.clock": 5005e6,
                "memory.l2_size": 2 * MIB,
                "system.cuda": "12.2",
                "copy.h2d_pageable": 9500.5 * MIB,
                "compute.int24": 2100.75e9,
                "system.program": "CUDA-Z 0.11.273 SVN 64 bit",
            },
        ),
    ],
)
def test_each_version_of_cuda_z(machine, version, expected):
    original = DATA / f"cudaz-{version}.txt"
    values = machine.values("show", original)
    assert {key: values[key] for key in expected} == expected
    machine.run("show", original, "-o", "again.txt")
    again = machine.values("show", "again.txt")
    assert {key: again[key] for key in expected} == {
        key: pytest.approx(value, rel=1e-5) for key, value in expected.items()
    }


@pytest.mark.parametrize(
    ("version", "suspect"),
    [
        ("0.7", {"memory.l2_size"}),
        (
            "0.10",
            {
                "memory.l2_size",
                "memory.total",
                "memory.copy_engines",
                "memory.unified_addressing",
                "system.driver",
            },
        ),
        ("0.11", set()),
    ],
)
def test_known_faults_of_cuda_z_are_marked(machine, version, suspect):
    report = machine.report("show", DATA / f"cudaz-{version}.txt")
    values = {**report["system"], **report["devices"][0]["values"]}
    assert {key for key, value in values.items() if value.get("suspect")} == suspect


def test_single_lane_in_an_old_report_is_explained(machine):
    finding = machine.report("show", DATA / "cudaz-0.7.txt")["devices"][0]["findings"][0]
    assert "174 MB/s, about what a first-generation x1 PCIe link carries" in finding["text"]


TABLES = re.sub(r"^\t(.*?): ", r"\1\t", re.sub(r"^[-=]+\n", "", CUDAZ, flags=re.M), flags=re.M)
AS_FOUND = {
    "windows": ("\ufeff" + CUDAZ.replace("\n", "\r\n")),
    "utf-16": CUDAZ.encode("utf-16"),
    "latin-1 around it": "Grüße\n".encode("latin-1") + CUDAZ.encode(),
    "one line": " ".join(CUDAZ.split()),
    "wrapped by mail": textwrap.fill(
        " ".join(CUDAZ.split()), 50, break_long_words=False, break_on_hyphens=False
    ),
    "quoted": "Name: Bob\nSee my CUDA-Z Report:\n"
    + textwrap.indent(CUDAZ, "> > ")
    + "Is Pitch: 2 bad?",
    "forum tags": "[quote=x][code]" + CUDAZ.replace("Name:", "[b]Name:[/b]") + "[/code][/quote]",
    "no footer": CUDAZ.split("\n\nGenerated")[0],
    "no footer, then words": CUDAZ.split("\n\nGenerated")[0] + ". Device to Device: slow?",
    "html": (DATA / "cudaz-0.11.html").read_text(),
    "copied from a browser": TABLES,
    "a cell to a line": TABLES.replace("\t", "\n"),
    "tables alone": re.sub(
        r"(?m)^.* Information\n", "", TABLES[TABLES.index("Core Information") :]
    ),
    "markdown table": re.sub(r"(?m)^(.*)\t(.*)$", r"| **\1** | \2 |", TABLES),
}


@pytest.mark.parametrize("form", AS_FOUND)
def test_reports_as_they_are_found(machine, form):
    def of_device(path):
        return {
            key: value
            for key, value in machine.values("show", path).items()
            if not key.startswith("system.")
        }

    assert of_device(machine.write("found", AS_FOUND[form])) == of_device(DATA / "cudaz-0.11.txt")


def test_colours_of_a_terminal_are_dropped(machine):
    coloured = machine.write("coloured", re.sub(r"(?m)^.+$", "\033[1;32m\\g<0>\033[0m", CUDAZ))
    assert machine.values("show", coloured) == machine.values("show", DATA / "cudaz-0.11.txt")


def test_whole_numbers_may_have_a_point(machine):
    floats = machine.write("floats", re.sub(r'(": \d+)(?=[,}\n])', r"\1.0", EXAMPLE.read_text()))
    assert (
        machine.run("show", floats, "-f", "csv").stdout
        == machine.run("show", EXAMPLE, "-f", "csv").stdout
    )


def test_json_in_a_forum_post_and_from_standard_input(machine):
    post = machine.write(
        "post", "\ufeffMy {card}:\r\n```json\r\n" + EXAMPLE.read_text() + "```\r\n"
    )
    with post.open() as stdin:
        assert machine.report("show", "-", popen={"stdin": stdin}) == machine.report(
            "show", EXAMPLE
        )


BAD = {
    "is empty": "",
    "holds no report": "Dear diary",
    "cut short in the value of “Device to Device”": CUDAZ[: CUDAZ.index("112.5") + 3],
    "cut short in the value of “Regs Per Block”": CUDAZ[: CUDAZ.index("65536") + 3] + "\n",
    "“Single-precision Float” cannot be read: “9100,25 Gflop/s”": CUDAZ.replace(
        "9100.25", "9100,25"
    ),
    "“Total Global” cannot be read": CUDAZ.replace("8119.56 MiB", "8119.56 MHz"),
    "JSON is cut short": EXAMPLE.read_text()[:900],
    "JSON is broken at line 3": EXAMPLE.read_text().replace('"generated"', "generated"),
    "newer gcudaz": '{"format_version": 2}',
    "“compute.fp32” is missing or malformed": EXAMPLE.read_text().replace('"flop/s"', '"B/s"'),
    "over 16 MiB": CUDAZ + " " * 16 * MIB,
    "no report": CUDAZ.replace("Core Information", "Core / Processor").split("Memory Inf")[0],
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_files_name_the_cause(machine, cause):
    result = machine.run("show", machine.write("bad", BAD[cause]), code=1)
    assert cause in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("path", "cause"), [("/dev/zero", "over 16 MiB"), (".", "directory"), ("gone", "No such file")]
)
def test_things_that_are_no_files(machine, path, cause):
    assert cause in machine.run("show", path, code=1).stderr


@pytest.mark.parametrize("language", [None, "de_DE"])
@pytest.mark.parametrize(
    ("name", "cause"),
    [("markdown", "Markdown made by"), ("csv", "CSV table made by")],
)
def test_other_formats_are_refused_for_what_they_are(machine, name, cause, language):
    machine.run("show", "--sample", "-f", name, "-o", "saved", language=language)
    assert cause in machine.run("show", "saved", code=1).stderr


def test_a_page_without_a_report_says_so(machine):
    machine.run("compare", "reference:h100", "reference:h200", "-o", "compared.html")
    assert "no report inside" in machine.run("show", "compared.html", code=1).stderr


@pytest.mark.parametrize("name", ["text", "json", "csv"])
def test_comparisons_and_logs_are_no_reports(machine, name):
    machine.run("compare", "reference:h100", "reference:h200", "-f", name, "-o", "compared")
    assert "It is a comparison" in machine.run("show", "compared", code=1).stderr
    machine.run("watch", "--interval=0.1", "--count=1", "-f", name, "-o", "log")
    assert "It is a log" in machine.run("show", "log", code=1).stderr


def report_of(gpus=1, **members):
    devices = [{"index": index, "values": {}, **members} for index in range(gpus)]
    return json.dumps({"format_version": 1, "system": {}, "devices": devices}) + "\n"


def named(count, member):
    return {f"id{index}": member for index in range(count)}


def curves(count=1, series=1, points=1):
    line = {"x": [1] * points, "y": [1] * points}
    return report_of(curves=named(count, {"series": named(series, line)}))


FINDING = {"id": "a", "severity": "note", "title": "b", "text": "c"}
LIMITS = {
    "1000 reports or more": (999, lambda n: report_of() * n),
    "more than 256 GPUs": (256, report_of),
    "more than 4096 GPUs": (16, lambda n: report_of(256) * n),
    "more than 1000 values": (1000, lambda n: report_of(values=named(n, {"state": "not_run"}))),
    "longer than 100 bytes": (100, lambda n: report_of(values={"i" * n: {"state": "not_run"}})),
    "more than 64 findings": (64, lambda n: report_of(findings=[FINDING] * n)),
    "more than 64 curves": (64, curves),
    "more than 256 series": (128, lambda n: curves(2, series=n)),
    "more than 200000 points": (100_000, lambda n: curves(2, points=n)),
}


@pytest.mark.parametrize("cause", LIMITS)
def test_limits_are_named(machine, cause):
    most, make = LIMITS[cause]
    machine.run("show", machine.write("most", make(most)), "--pick=1", "-f", "csv")
    assert cause in machine.run("show", machine.write("more", make(most + 1)), code=1).stderr


def test_text_has_the_same_limit_on_reports(machine):
    many = machine.write("many", (DATA / "cudaz-0.5.txt").read_text() * 1000)
    assert "1000 reports or more" in machine.run("show", many, code=1).stderr


def test_long_text_is_cut_for_display_but_stays_in_json(machine):
    long = "GPÜ " * 75_000
    values = {
        "core.name": {"state": "ok", "value": long},
        "new.list": {"state": "ok", "value": [long]},
        "compute.fp32": {"state": "failed", "reason": long},
    }
    machine.write(
        "long", report_of(values=values, findings=[{**FINDING, "title": long, "text": long}])
    )
    shown = machine.run("show", "long").stdout
    assert f"Name: {long[:99]}…\n" in shown
    assert len(shown) < 20_000
    assert machine.values("show", "long")["core.name"] == long


def test_four_gibibytes_may_be_all_that_a_build_could_see(machine):
    text = (DATA / "cudaz-0.10.txt").read_text()
    (device,) = machine.report("show", machine.write("cut", text[text.index("Core Inf") :]))[
        "devices"
    ]
    assert device["values"]["memory.total"]["suspect"]


SITUATIONS = [
    "h100",
    "h100;corrupt=fp64",
    "h100;slowdown=1.5",
    "h100;mhz=920;limits=4",
    "h100;load=100;programs=1;slowdown=2",
    "h100;uncorrected_a_second=5",
    "h100;fail=cuLaunchKernel:700:60",
    "h100,h100,h100;2.slowdown=1.2",
    "a100,a100;peer_gbs=2",
    "gtx1050ti;name=NVIDIA GeForce RTX 4090",
    "rtx2070super;temperature=55;limits=32;mhz=1140",
    "rtx2070super;corrupt=memory",
    "mig",
    "future",
    "gb10;mhz=799",
]


def conclusions(report):
    """Without the check's maps, which text lacks, its faults are listed part by part."""

    def cause(finding):
        by_check = finding["id"].startswith("health.") and finding["severity"] == "fault"
        return "check" if by_check else finding["id"]

    return [
        (device["index"], device["verdict"], {cause(finding) for finding in device["findings"]})
        for device in report["devices"]
    ]


@pytest.mark.parametrize("command", [["bench"], ["check", "--duration=4"]], ids=["bench", "check"])
@pytest.mark.parametrize("situation", SITUATIONS)
def test_text_is_judged_as_its_json(machine, command, situation):
    outputs = ["--device=all", "-o", "r.json", "-o", "r.txt"]
    machine.start(*command, *outputs, fake=f"gpus={situation}").communicate(timeout=120)
    original = json.loads((machine.folder / "r.json").read_text())
    assert conclusions(machine.report("show", "r.txt")) == conclusions(original)


def test_text_keeps_its_index_and_the_verdict_that_it_was_given(machine):
    text = machine.run("--device=1", fake="gpus=a100,h100").stdout
    machine.write("r.txt", text.replace("\nNormal - ", "\nNeeds a look - "))
    assert "the verdict was “Needs a look”" in " ".join(
        machine.run("show", "r.txt", "-d", "1").stdout.split()
    )


def test_failure_outlasts_careless_pasting(machine):
    text = machine.run(fake="corrupt=fp64", code=1).stdout
    dashes = machine.write("dashes", text.replace(" - ", " – "))
    assert machine.report("show", dashes)["devices"][0]["values"]["compute.fp64"]["tags"] == [
        "wrong_result"
    ]
    cut = machine.write("cut", text[: text.index("Performance / Latency")])
    assert machine.report("show", cut)["devices"][0]["verdict"] == "unjudged"
