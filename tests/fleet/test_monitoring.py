"""Gives our metrics, and the manual's alerts, to promtool."""

import json
import re
import textwrap

import pytest
from places import DATA, ROOT, run


def assert_accepted(text):
    assert "gcudaz_verdict{" in text
    assert run("promtool", "check", "metrics", input=text).stderr == ""
    # promtool lets a repeated series pass, and node_exporter does not.
    series = [line.rsplit(" ", 1)[0] for line in text.splitlines() if not line.startswith("#")]
    assert len(series) == len(set(series))


@pytest.mark.parametrize(
    ("arguments", "fake", "code"),
    [
        (["info"], "", 0),
        (["bench", "--device=all"], "gpus=h100,rtx5090,a100", 0),
        (["bench"], "corrupt=fp64", 1),
        (["check", "--device=all"], "gpus=h100,h100;1.corrupt=memory", 1),
        (["show", "--sample"], "", 0),
        (["show", DATA / "cudaz-0.11.txt"], "", 0),
        (["compare", DATA / "0.1.0/three-gpus.json", "reference:h100", "reference:h100"], "", 0),
    ],
)
def test_metrics(machine, arguments, fake, code):
    assert_accepted(machine.run(*arguments, "--format=prometheus", fake=fake, code=code).stdout)


def test_odd_report(machine):
    report = machine.report("show", "--sample")
    device = report["devices"][0]
    device["values"]["core.name"]["value"] = 'a "b" \\ \x1b} 1\n# c 日本'
    device["values"]["history.no such-id"] = {"state": "ok", "value": 1}
    report["devices"].append(device)
    machine.write("odd.json", json.dumps(report))
    assert_accepted(machine.run("show", "odd.json", "--format=prometheus").stdout)


def test_the_manual(machine):
    page = (ROOT / "docs/fleets.md").read_text()
    (rules,) = re.findall(r"^    groups:\n(?:    .*\n)+", page, re.M)
    run("promtool", "check", "rules", machine.write("rules.yml", textwrap.dedent(rules)))
    written = "".join(machine.run(verb, "-f", "prometheus").stdout for verb in ("bench", "check"))
    named = set(re.findall(r"gcudaz_(?!cli)\w+", page))
    assert named and named <= set(re.findall(r"^gcudaz_\w+", written, re.M))
