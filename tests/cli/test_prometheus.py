"""What --format prometheus says. tests/fleet gives it to Prometheus's own programs."""

import json
import re
from datetime import datetime

import pytest

LABEL = r'(\w+)="((?:[^"\\\n]|\\.)*)"'


def samples(text, metric, **wanted):
    """The labels and number of each sample of `metric` that has the wanted labels."""
    found = []
    for inner, number in re.findall(rf"^gcudaz_{metric}{{(.*)}} (\S+)$", text, re.M):
        labels = {key: json.loads(f'"{value}"') for key, value in re.findall(LABEL, inner)}
        if wanted.items() <= labels.items():
            found.append((labels, float(number)))
    return found


def number(text, metric, **wanted):
    ((_, only),) = samples(text, metric, **wanted)
    return only


def verdicts(text, key="gpu"):
    return {labels[key]: labels["verdict"] for labels, on in samples(text, "verdict") if on}


def test_metrics_equal_the_report_in_any_locale(machine):
    fake = "gpus=h100;corrected=7"
    machine.run("-o", "r.json", "-o", "r.prom", fake=fake, language="de_DE")
    text = (machine.folder / "r.prom").read_text()
    report = json.loads((machine.folder / "r.json").read_text())
    values = report["devices"][0]["values"]
    for unit, row in [
        ("operations_per_second", "compute.fp32"),
        ("bytes_per_second", "bandwidth.read"),
        ("seconds", "latency.launch"),
    ]:
        assert number(text, f"benchmark_{unit}", id=row) == pytest.approx(values[row]["value"])
    made = datetime.fromisoformat(report["generated"].replace("Z", "+00:00"))
    assert number(text, "report_timestamp_seconds") == int(made.timestamp())
    gpu = {"gpu": "0", "name": "NVIDIA H100 80GB HBM3"}
    gpu["pci_address"] = values["core.pci_address"]["value"]
    assert samples(text, "history_ecc_corrected") == [(gpu, 7)]
    assert "What the benchmark" in text
    assert not samples(text, "benchmark_operations_per_second", id="tensor.fp4")


def test_each_gpu_has_its_own_verdict_and_share(machine):
    fake = "gpus=h100,h100,h100;1.slowdown=4;2.programs=1;2.load=90"
    arguments = ["-d", "all", "--only", "compute.fp32,bandwidth.read", "-f", "prometheus"]
    text = machine.run(*arguments, fake=fake, code=1).stdout
    assert verdicts(text) == {"0": "normal", "1": "fault", "2": "unjudged"}
    assert len(samples(text, "verdict")) == 12
    assert samples(text, "finding", gpu="1", severity="fault")
    shares = samples(text, "share_of_normal_ratio", id="compute.fp32")
    assert [share for _, share in shares] == pytest.approx([1, 0.25], rel=0.05)
    assert not samples(text, "benchmark_operations_per_second", gpu="2")
    assert samples(text, "history_ecc_uncorrected", gpu="2")


def test_names_stay_text(machine):
    report = machine.report("show", "--sample")
    name = 'a "b" \\n} 1'
    report["devices"][0]["values"]["core.name"]["value"] = name + "\n# c"
    machine.write("odd.json", json.dumps(report))
    text = machine.run("show", "odd.json", "-f", "prometheus").stdout
    assert samples(text, "info")[0][0]["name"].startswith(name)
    assert all(re.match(r"(# HELP |# TYPE )?gcudaz_", line) for line in text.splitlines())


def test_a_comparison_labels_each_report(machine):
    machine.run("-o", "good.json")
    machine.run("-o", "bad.json", fake="corrupt=fp64", code=1)
    text = machine.run("compare", "good.json", "bad.json", "-f", "prometheus").stdout
    assert verdicts(text, "report") == {"good.json": "normal", "bad.json": "fault"}
