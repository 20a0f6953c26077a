"""compare: what differs, and what the files are called."""

import json
import shutil

import pytest
from places import DATA

EXAMPLE = DATA / "example.json"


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
        ("slow", "535.86.05"),
    ]
    assert (second["model"], second["rows"]) == ("Other", [])
    for name in ("text", "html", "markdown", "csv"):
        assert "broken" in machine.run("compare", *nodes, "-f", name).stdout


@pytest.mark.parametrize(
    "names",
    [
        {"{}/scratch/alice/a.json": "a.json", "nodes/b.json": "b.json"},
        {"x/1/out/r": "1/out/r", "./x/2/out/r": "2/out/r", "x/2/q": "q"},
        {"r": "r", "old/r": "old/r", "{}/r": "~/r"},
    ],
)
def test_files_go_by_their_shortest_distinct_names(machine, names):
    paths = [path.format(machine.folder) for path in names]
    for path in paths:
        (machine.folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(EXAMPLE, machine.folder / path)
    (group,) = machine.report("compare", *paths)["groups"]
    assert group["reports"] == list(names.values())


def test_unreadable_files_are_named_and_the_rest_compared(machine):
    files = [variant(machine, "a"), machine.write("empty", ""), variant(machine, "b"), "gone"]
    result = machine.run("compare", *files, "-f", "json", code=1)
    assert "empty”: It is empty" in result.stderr
    assert "“gone”: No such file" in result.stderr
    compared = json.loads(result.stdout)
    assert (compared["kind"], compared["unreadable"]) == ("fleet", ["empty", "gone"])
    assert compared["groups"][0]["reports"] == ["a", "b"]
    for name in ("text", "html", "markdown", "csv"):
        assert "gone" in machine.run("compare", *files, "-f", name, code=1).stdout
    assert machine.run("compare", *files[:2], code=1).stdout == ""


def with_readings(machine, name, watts, degrees, bits=5120):
    report = machine.report("show", "reference:h100")
    values = report["devices"][0]["values"]
    values["run.power"]["value"] = watts
    values["run.temperature"]["value"] = degrees
    values["memory.bus_width"]["value"] = bits
    values["sensor.load_efficiency"] = {"state": "ok", "value": 6e14 / watts, "unit": "flop/J"}
    return machine.write(name, json.dumps(report))


def test_bus_power_heat_and_work_per_watt_are_among_the_differences(machine):
    usual = [with_readings(machine, f"usual{i}", 400 + i, 50 + i) for i in range(3)]
    odd = with_readings(machine, "odd", 600, 75, bits=4096)
    wanted = {"memory.bus_width", "run.power", "run.temperature", "sensor.load_efficiency"}
    for baselines in (usual[:1], usual):
        (group,) = machine.report("compare", *baselines, odd)["groups"]
        changes = [change for change in group["changes"] if change["id"] != "verdict"]
        assert {(change["report"], change["id"]) for change in changes} == {
            ("odd", i) for i in wanted
        }
