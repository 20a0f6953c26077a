"""compare --fail-below and --strict."""

import copy
import json

import pytest

GATES = ["--fail-below=90", "--strict"]


def node(machine, name, *speeds, without=(), change=None):
    """A report on H100s at these shares of the reference's FP32 rate; None for a GPU that is gone."""
    report = machine.report("show", "reference:h100")
    healthy = report["devices"].pop()
    for slot, speed in enumerate(speeds):
        if speed is None:
            continue
        device = copy.deepcopy({**healthy, "index": len(report["devices"]), "curves": {}})
        values = device["values"]
        values["core.pci_address"]["value"] = f"0000:{slot + 1:02x}:00.0"
        values["compute.fp32"]["value"] *= speed
        for row in without:
            del values[row]
        values.update(change or {})
        report["devices"].append(device)
    machine.write(name, json.dumps(report))
    return name


def objections(machine, *arguments):
    """What the gate says, a line each, with which its exit code must agree."""
    process = machine.start("compare", *arguments)
    lines = [
        line.removeprefix("gcudaz: ") for line in process.communicate(timeout=120)[1].splitlines()
    ]
    assert process.returncode == (1 if lines else 0)
    return lines


def too_slow(machine, *files, percent=90):
    lines = objections(machine, *files, f"--fail-below={percent}")
    return [line.split(" is at ")[0] for line in lines if " is at " in line]


@pytest.mark.parametrize(
    ("speed", "arguments", "passes"),
    [(0.96, [], True), (0.94, [], False), (0.94, ["--only=copy"], True), (1.04, [], True)],
)
def test_regression_gate(machine, speed, arguments, passes):
    files = node(machine, "a", 1), node(machine, "b", speed)
    assert (not objections(machine, *files, "--fail-below=95", *arguments)) == passes


def test_longer_latency_is_slower(machine):
    slow = {"latency.l1": {"state": "ok", "value": 1e-6, "unit": "s", "spread": 0}}
    assert too_slow(machine, node(machine, "a", 1), node(machine, "b", 1, change=slow)) == ["b"]


def test_gate_that_compared_nothing_fails(machine):
    machine.run("info", "-o", "a.json")
    (line,) = objections(machine, "a.json", "a.json", "--fail-below=1")
    assert "no figures that can be compared" in line


def test_two_nodes_are_baseline_and_candidate(machine):
    for name, fake in [("before", ""), ("after", "slowdown=1.5")]:
        machine.start(
            "-d", "all", "-o", f"{name}.json", fake=f"gpus=h100,a100;{fake}"
        ).communicate()
    compared = machine.report("compare", "before.json", "after.json")
    assert compared["kind"] == "pair"
    assert [group["reports"] for group in compared["groups"]] == [
        [f"before.json GPU {gpu}", f"after.json GPU {gpu}"] for gpu in (0, 1)
    ]
    assert set(too_slow(machine, "before.json", "after.json")) == {
        "after.json GPU 0",
        "after.json GPU 1",
    }
    assert too_slow(machine, "before.json", "before.json") == []


@pytest.mark.parametrize("baseline", ["reference:h100", "one"])
def test_every_gpu_is_held_against_a_single_one(machine, baseline):
    node(machine, "one", 1)
    assert too_slow(machine, baseline, node(machine, "n", 0.85, 0.85, 1, 0.85)) == [
        f"n GPU {gpu}" for gpu in (0, 1, 3)
    ]
    assert too_slow(machine, baseline, "n", "--device=1,2") == ["n GPU 1"]
    assert objections(machine, baseline, node(machine, "fine", 1, 1, 1), *GATES) == []


def test_copies_between_gpus_are_held_against_the_same_place(machine):
    machine.run("-d", "all", "-o", "node.json", fake="gpus=h100,h100,h100")
    machine.run("show", "node.json", "-d", "0", "-o", "first.json")
    for files in (["first.json", "node.json"], ["node.json"] * 3):
        assert objections(machine, *files, "--fail-below=90") == []
    report = machine.report("show", "node.json")
    report["devices"][2]["values"]["copy.peer_1"]["value"] *= 0.7
    machine.write("slow.json", json.dumps(report))
    for files in (["node.json"], ["node.json"] * 2):
        assert too_slow(machine, *files, "slow.json") == ["slow.json GPU 2"]


def test_reference_sets_the_standard_of_a_fleet(machine):
    fleet = [node(machine, name, 0.85) for name in "abc"]
    assert too_slow(machine, *fleet) == []
    assert too_slow(machine, "reference:h100", *fleet) == list("abc")


@pytest.mark.parametrize(
    ("speeds", "slow"),
    [
        ([1, 1, 0.85, 0.85], "cd"),
        ([0.85, 1, 0.85, 1, 0.85, 0.85, 0.85, 0.85], "acefgh"),
        ([1, 0.6, 0.6], "bc"),
        ([1, 1, 0.8, 0.6], "cd"),
        ([1, 0.98, 0.96, 0.94, 0.92, 0.9, 0.88, 0.86, 0.84, 0.82, 0.8], "jk"),
        ([1, 0.87, 0.87, 0.87], ""),
        ([1, 0.99, 0.98, 0.97], ""),
    ],
)
def test_slow_gpus_do_not_hide_behind_each_other(machine, speeds, slow):
    fleet = [node(machine, chr(ord("a") + i), speed) for i, speed in enumerate(speeds)]
    assert too_slow(machine, *fleet, percent=92) == list(slow)


def test_slow_half_is_shown_as_outliers(machine):
    (group,) = machine.report("compare", node(machine, "n", 1, 0.8, 1, 0.8))["groups"]
    assert [(row["report"], row["outcome"], round(row["ratio"], 2)) for row in group["rows"]] == [
        ("n GPU 1", "worse", 0.8),
        ("n GPU 3", "worse", 0.8),
    ]


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("others", [1, 2])
def test_lost_gpu_fails_any_gate(machine, gate, others):
    whole = [node(machine, name, 1, 1, 1) for name in "ab"[:others]]
    (line,) = objections(machine, *whole, node(machine, "short", 1, None, 1), gate)
    assert line.startswith("short has no GPU to match a GPU 1 ")
    assert machine.report("compare", *whole, "short")["missing"] == [
        {"report": "short", "counterpart": "a GPU 1"}
    ]
    for name in ("text", "html", "markdown", "csv"):
        assert "a GPU 1" in machine.run("compare", *whole, "short", "-f", name).stdout


@pytest.mark.parametrize("gate", GATES)
@pytest.mark.parametrize("others", [1, 2])
@pytest.mark.parametrize(
    "loss", [{"without": ["tensor.fp8"]}, {"change": {"tensor.fp8": {"state": "unavailable"}}}]
)
def test_lost_row_fails_any_gate(machine, gate, others, loss):
    files = [node(machine, name, 1) for name in "ab"[:others]] + [node(machine, "c", 1, **loss)]
    assert "c has no figure for tensor.fp8." in objections(machine, *files, gate)
    assert objections(machine, *files, gate, "--only=compute") == []


@pytest.mark.parametrize("others", [1, 3])
def test_failed_check_is_named_and_fails_any_gate(machine, others):
    machine.run("check", "--duration=4", "-o", "good.json", fake="gpus=gtx1050ti")
    machine.run(
        "check", "--duration=4", "-o", "bad.json", fake="gpus=gtx1050ti;corrupt=memory", code=1
    )
    files = ["good.json"] * others + ["bad.json"]
    for gate in GATES:
        assert any(
            line.startswith("bad.json: Faulty.") for line in objections(machine, *files, gate)
        )
    (group,) = machine.report("compare", *files)["groups"]
    assert (group["verdicts"][-1]["verdict"], group["verdicts"][-1]["check"]) == ("fault", "fault")
    for name in ("text", "html", "markdown"):
        assert "Health check: Fail." in " ".join(
            machine.run("compare", *files, "-f", name).stdout.split()
        )
    assert ",bad.json,verdict,normal,fault," in machine.run("compare", *files, "-f", "csv").stdout
    assert objections(machine, "good.json", "good.json", *GATES) == []


def test_only_strict_fails_a_warning(machine):
    hot = {"run.temperature": {"state": "ok", "value": 91, "unit": "degC"}}
    files = node(machine, "a", 1), node(machine, "b", 1, change=hot)
    assert objections(machine, *files, "--fail-below=90") == []
    (line,) = objections(machine, *files, "--strict")
    assert line.startswith("b: Needs a look.")
