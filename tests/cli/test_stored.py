"""show and compare."""

import csv
import json
import re
import textwrap
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from places import DATA, ROOT

EXAMPLE = DATA / "example.json"
CUDAZ = (DATA / "cudaz-0.11.txt").read_text()
MIB = 2**20


@pytest.mark.parametrize(
    ("name", "extension"),
    [("text", "txt"), ("html", "html"), ("markdown", "md"), ("csv", "csv"), ("json", "json")],
)
def test_golden_reports(machine, name, extension):
    shown = machine.run("show", EXAMPLE, "-f", name, driver="none").stdout
    assert shown == (DATA / f"example.{extension}").read_text()


def test_one_gpu_of_a_report_keeps_what_is_unknown(machine):
    report = json.loads(EXAMPLE.read_text())
    (device,) = report["devices"]
    machine.write("two.json", json.dumps({**report, "devices": [{**device, "index": 0}, device]}))
    assert machine.report("show", "two.json", "--device=2") == report


@pytest.mark.parametrize("name", [path.stem for path in ROOT.glob("data/references/*.json")])
def test_references_are_healthy_recordings(machine, name):
    (device,) = machine.report("show", f"reference:{name}", driver="none")["devices"]
    assert name.upper() in device["values"]["core.name"]["value"]
    assert {finding["severity"] for finding in device["findings"]} == {"note"}
    assert len(device["curves"]) == 3


def test_references_are_named_in_either_case(machine):
    result = machine.report("compare", "reference:h100", "reference:H200", driver="none")
    assert "NVIDIA H200" in json.dumps(result)


def test_references_load_side_by_side(machine):
    """Reports load on several threads, so a race shows only in some runs."""
    for _ in range(30):
        machine.run("compare", "reference:h100", "reference:h200", driver="none")


def test_unknown_reference_lists_the_known_ones(machine):
    assert "h100, h200" in machine.run("show", "reference:a100", driver="none", code=1).stderr


def test_sample_says_that_it_is_a_recording(machine):
    assert "recording of NVIDIA H100" in machine.run("show", "--sample", driver="none").stderr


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
    assert machine.run("show", floats, "-f", "csv").stdout == (DATA / "example.csv").read_text()


def test_json_in_a_forum_post_and_from_standard_input(machine):
    post = machine.write(
        "post", "\ufeffMy {card}:\r\n```json\r\n" + EXAMPLE.read_text() + "```\r\n"
    )
    with post.open() as stdin:
        assert machine.report("show", "-", popen={"stdin": stdin}) == json.loads(
            EXAMPLE.read_text()
        )


def test_user_picks_one_of_several(machine):
    machine.write("two", CUDAZ + "and\n" + (DATA / "cudaz-0.5.txt").read_text())
    assert "2: GeForce 9800 GT, 2010-05-07" in machine.run("show", "two", code=2).stderr
    assert machine.values("show", "two", "--pick=2")["core.name"] == "GeForce 9800 GT"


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


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


HOSTILE = '=1+1"<script>x</script><img src=x>|[a](http://b) *c* @d &amp; %s%n'


@pytest.mark.parametrize("command", ["show", "compare"])
def test_names_stay_text(machine, command):
    text = EXAMPLE.read_text()
    for innocent in (
        "Example GPU",
        "future.rate",
        "It is kept.",
        "gcudaz 0.1.0",
        "load",
        "535.86.05",
    ):
        text = text.replace(f'"{innocent}"', json.dumps(HOSTILE + "\x1b[2J\n" + innocent))
    files = [machine.write("<b>.json", text)] + [EXAMPLE] * (command == "compare")
    outputs = {
        name: machine.run(command, *files, "-f", name).stdout
        for name in ("text", "html", "markdown", "csv")
    }
    assert not any("\x1b" in output for output in outputs.values())
    assert HOSTILE in outputs["text"]
    for page in (
        Page(outputs["html"]),
        Page(MarkdownIt("commonmark").enable("table").render(outputs["markdown"])),
    ):
        assert HOSTILE in page.text
        assert not page.tags & {"script", "img", "a", "em", "link"}
        assert not page.attributes & {"src", "href"}
    rows = list(csv.reader(outputs["csv"].splitlines()))
    assert len({len(row) for row in rows}) == 1
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]


def variant(machine, name, model="Example GPU", driver="535.86.05", **factors):
    report = json.loads(EXAMPLE.read_text())
    values = report["devices"][0]["values"]
    values["core.name"]["value"] = model
    report["system"]["system.driver"]["value"] = driver
    del values["compute.int64"]
    for key, factor in factors.items():
        row = key.replace("_", ".", 1)
        values[row] = (
            {**values[row], "value": values[row]["value"] * factor}
            if factor
            else {"state": "failed", "reason": "x"}
        )
    return machine.write(name, json.dumps(report))


def test_pair_tells_change_from_noise(machine):
    after = variant(
        machine,
        "b",
        driver="550.1",
        compute_fp32=0.9,
        compute_fp64=1.008,
        copy_h2d_pinned=1.07,
        latency_l1=0.5,
    )
    (group,) = machine.report("compare", variant(machine, "a"), after)["groups"]
    outcomes = {row["id"]: (round(row["ratio"], 3), row["outcome"]) for row in group["rows"]}
    assert outcomes == {
        "compute.fp32": (0.9, "worse"),
        "compute.fp64": (1.008, "same"),
        "copy.h2d_pinned": (1.07, "same"),
        "copy.peer_3": (1, "same"),
        "latency.l1": (0.5, "better"),
    }
    assert [(change["id"], change["value"]) for change in group["changes"]] == [
        ("system.driver", "550.1")
    ]
    assert group["reports"] == ["a", "b"]


@pytest.mark.parametrize(("factor", "outcome"), [(0.98, "same"), (0.97, "worse")])
def test_tensor_rows_have_a_noise_of_their_own(machine, factor, outcome):
    report = machine.report("show", "reference:h200")
    report["devices"][0]["values"]["tensor.fp16"]["value"] *= factor
    machine.write("b.json", json.dumps(report))
    (group,) = machine.report("compare", "reference:h200", "b.json", "--only=tensor.fp16")["groups"]
    assert [row["outcome"] for row in group["rows"]] == [outcome]


def test_two_tools_are_said_to_measure_differently(machine):
    assert (
        "CUDA-Z times one multiprocessor"
        in machine.run("compare", DATA / "cudaz-0.11.txt", EXAMPLE).stdout
    )


@pytest.mark.parametrize(
    ("factors", "arguments", "code"),
    [
        ({"compute_fp32": 0.96}, [], 0),
        ({"compute_fp32": 0.94}, [], 1),
        ({"latency_l1": 1.1}, [], 1),
        ({"compute_fp64": 0}, [], 1),
        ({"compute_fp32": 0.5}, ["--only=copy"], 0),
        ({}, ["--only=bandwidth"], 1),
    ],
)
def test_regression_gate(machine, factors, arguments, code):
    machine.run(
        "compare",
        variant(machine, "a"),
        variant(machine, "b", **factors),
        "--fail-below=95",
        *arguments,
        code=code,
    )


def test_fleet_names_the_outliers_of_each_model(machine):
    nodes = [variant(machine, f"node{i}", compute_fp32=1 + i / 2000) for i in range(8)]
    nodes.append(variant(machine, "slow", driver="470.1", copy_h2d_pinned=0.25))
    nodes.append(variant(machine, "broken", compute_fp64=0))
    nodes += [variant(machine, f"other{i}", model="Other", compute_fp32=0.3 + i) for i in range(2)]
    first, second = machine.report("compare", *nodes, "--fail-below=90", code=1)["groups"]
    assert [(row["report"], row["id"]) for row in first["rows"]] == [
        ("broken", "compute.fp64"),
        ("slow", "copy.h2d_pinned"),
    ]
    assert [(change["report"], change["baseline"]) for change in first["changes"]] == [
        ("slow", "535.86.05")
    ]
    assert (second["model"], second["rows"]) == ("Other", [])
    for name in ("text", "html", "markdown", "csv"):
        assert "broken" in machine.run("compare", *nodes, "-f", name).stdout
