"""show: the formats that it writes, and what it chooses from a file."""

import csv
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from places import DATA, ROOT

EXAMPLE = DATA / "example.json"
CUDAZ = (DATA / "cudaz-0.11.txt").read_text()


@pytest.mark.parametrize(
    ("name", "extension"),
    [("text", "txt"), ("html", "html"), ("markdown", "md"), ("csv", "csv")],
)
def test_golden_reports(machine, name, extension):
    shown = machine.run("show", EXAMPLE, "-f", name, driver="none").stdout
    assert shown == (DATA / f"example.{extension}").read_text()


def test_one_gpu_of_a_report_keeps_what_is_unknown(machine):
    report = json.loads(EXAMPLE.read_text())
    (device,) = report["devices"]
    machine.write("two.json", json.dumps({**report, "devices": [{**device, "index": 0}, device]}))
    shown = machine.report("show", "two.json", "--device=2")
    (judged,) = shown["devices"]
    del judged["verdict"], judged["findings"][len(device["findings"]) :]
    judged.pop("stored_verdict", None)
    assert shown == report


def test_json_that_is_judged_as_before_is_written_back_as_it_was(machine):
    stored = json.dumps(machine.report("show", EXAMPLE), indent=3) + "\n"
    assert machine.run("show", machine.write("r.json", stored), "-f", "json").stdout == stored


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


def test_user_picks_one_of_several(machine):
    machine.write("two", CUDAZ + "and\n" + (DATA / "cudaz-0.5.txt").read_text())
    assert "2: GeForce 9800 GT, 2010-05-07" in machine.run("show", "two", code=2).stderr
    assert machine.values("show", "two", "--pick=2")["core.name"] == "GeForce 9800 GT"


def test_text_of_many_gpus_is_one_report(machine):
    machine.run(
        "info", "--device=all", "-o", "a.txt", fake="gpus=" + "h100," * 5 + "a100" + ",h100" * 10
    )
    assert len(machine.report("show", "a.txt")["devices"]) == 16
    for choice in ("--device=5", "--pick=6"):
        (device,) = machine.report("show", "a.txt", choice)["devices"]
        assert (device["index"], "A100" in device["values"]["core.name"]["value"]) == (5, True)
    assert [gpu["index"] for gpu in machine.report("show", "a.txt", "-d", "7,2")["devices"]] == [
        2,
        7,
    ]
    assert "no GPU “16”" in machine.run("show", "a.txt", "-d", "2,16", code=2).stderr


def test_text_of_two_nodes_is_two_reports(machine):
    node = machine.run("info", "--device=all", fake="gpus=h100,a100").stdout
    machine.write("both.txt", node * 2)
    assert "from 1 to 2" in machine.run("show", "both.txt", code=2).stderr
    assert len(machine.report("show", "both.txt", "--pick=2")["devices"]) == 2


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
