"""model:NAME, which stands in for a report."""

import pytest


def test_figures_are_the_datasheets(machine):
    (device,) = machine.report("show", "model:rtx 4090")["devices"]
    assert device["verdict"] == "unjudged"
    for key, figure in {"compute.fp32": 82.6e12, "bandwidth.read": 1008e9}.items():
        assert device["values"][key]["value"] == pytest.approx(figure, rel=0.005)
        assert device["values"][key]["datasheet"]
    page = machine.run("show", "model:4090", "-f", "markdown").stdout
    assert "| Datasheet |" in page
    assert "Measured" not in page
    assert "benchmark" not in machine.run("show", "model:4090", "-f", "prometheus").stdout


@pytest.mark.parametrize("saved", ["model.json", "model.txt"])
def test_a_saved_datasheet_stays_one(machine, saved):
    machine.run("show", "model:4090", "-o", saved)
    (device,) = machine.report("show", saved)["devices"]
    assert device["values"]["compute.fp32"]["datasheet"]
    assert device["verdict"] == "unjudged"


@pytest.mark.parametrize("name", ["h100", "RTX 3060", "gtx 1060"])
def test_an_ambiguous_name_lists_names_that_are_not(machine, name):
    listed = machine.run("show", f"model:{name}", code=1).stderr.split("models: ")[1]
    candidates = listed.strip(".\n").split("; ")
    assert len(set(candidates)) == len(candidates) > 1
    for candidate in candidates:
        assert candidate.startswith(machine.values("show", f"model:{candidate}")["model.name"])


@pytest.mark.parametrize("name", ["", "Voodoo 3"])
def test_an_unknown_name(machine, name):
    assert "has no model" in machine.run("show", f"model:{name}", code=1).stderr


@pytest.mark.parametrize(("recording", "model"), [("h100", "H100 80GB HBM3"), ("h200", "H200")])
def test_a_healthy_card_passes_against_its_own_model(machine, recording, model):
    machine.run("show", f"reference:{recording}", "-o", "card.json")
    gates = ["--fail-below=100", "--strict"]
    machine.run("compare", f"model:{model}", "card.json", *gates)
    machine.run("compare", "card.json", f"model:{model}", *gates)
    machine.run("compare", "card.json", "card.json", f"model:{model}", *gates)


def test_a_partly_measured_card_passes_too(machine):
    machine.run("--only=tensor,bandwidth.read", "-o", "part.json", fake="gpus=h100")
    machine.run("compare", "model:H100 80GB HBM3", "part.json", "--fail-below=100")


def test_a_slow_card_fails_in_either_order(machine):
    machine.start("--only=compute.fp32", "-o", "slow.json", fake="slowdown=1.5").communicate()
    pair = ["model:H100 80GB HBM3", "slow.json"]
    for operands in pair, pair[::-1]:
        assert (
            "slow.json is at 6"
            in machine.run("compare", *operands, "--fail-below=90", code=1).stderr
        )


def test_another_model_gets_no_allowance(machine):
    result = machine.run("compare", "model:H200", "reference:h100", "--fail-below=90", code=1)
    assert "bandwidth.read" in result.stderr
    (pair,) = machine.report("compare", "model:4090", "model:5090")["groups"]
    assert all("datasheet" in row["caveat"] for row in pair["rows"])
    assert pair["rows"][0]["outcome"] == "better"
