"""The catalogue as users meet it: the models command, and cards that are not what they say."""

import csv
import io

import pytest
from places import DATA


def identity_findings(report):
    findings = report["devices"][0]["findings"]
    return [f for f in findings if f["id"].startswith(("card.identity", "card.more_"))]


def test_models_needs_no_driver(machine):
    table = machine.run("models", "--format=csv", driver="none").stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    assert len({row["model.name"] for row in rows}) > 330
    (h200,) = (row for row in rows if row["model.name"] == "H200 (SXM5)")
    assert (h200["model.multiprocessors"], h200["model.chip"]) == ("132", "GH100")


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["rtx4070ti"], ["GeForce RTX 4070 Ti", "GeForce RTX 4070 Ti SUPER"]),
        (["NVIDIA A10"], ["A10"]),
        (["5090", "laptop"], ["GeForce RTX 5090 Laptop GPU"]),
        (["3060 12GB"], ["GeForce RTX 3060"]),
        (["spar"], ["GB10 (DGX Spark)"]),
    ],
)
def test_words_choose_models(machine, words, names):
    models = machine.report("models", *words)["models"]
    assert [model["model.name"]["value"] for model in models] == names


def test_a_few_models_are_shown_in_full(machine):
    assert "AD102" in machine.run("models", "4090").stdout
    assert "AD102" not in machine.run("models", "ada").stdout


@pytest.mark.parametrize("words", ["Voodoo 2", "\x1b[2J%s%n", "4090 " * 5000 + "x"], ids=len)
def test_no_such_model(machine, words):
    result = machine.run("models", words, code=1)
    assert "has no model" in result.stderr and "\x1b" not in result.stderr
    assert result.stdout == ""


def test_rows_of_a_known_and_an_unknown_model(machine):
    values = machine.values("info", fake="gpus=rtx5090")
    assert (values["model.multiprocessors"], values["model.memory"]) == (170, 32 << 30)
    unknown = machine.report("info", fake="gpus=future")["devices"][0]["values"]
    assert {v["state"] for k, v in unknown.items() if k.startswith("model.")} == {"unavailable"}


def test_an_integrated_gpu_has_a_peak(machine):
    report = machine.report("bench", "--only=bandwidth.read", fake="gpus=gb10")
    assert report["devices"][0]["values"]["bandwidth.read"]["peak"] == 273e9


@pytest.mark.parametrize(
    ("fake", "severities", "words"),
    [
        (
            "gtx1050ti;name=NVIDIA GeForce RTX 4090",
            {"fault"},
            "calls itself an RTX 4090, but has 6 SMs and capability 6.1, as a GTX 1050 Ti does",
        ),
        ("h100;MULTIPROCESSOR_COUNT=66", {"warning", "fault"}, "A real one has 132 SMs."),
        ("h100;name=NVIDIA H200", {"fault"}, "as an H100 80GB HBM3 does"),
        ("a100;name=NVIDIA A100-SXM4-40GB", {"note"}, "has 40 GiB of memory"),
    ],
)
def test_properties_alone_show_a_wrong_name(machine, fake, severities, words):
    code = 1 if "fault" in severities else 0
    (finding,) = identity_findings(machine.report("info", fake=f"gpus={fake}", code=code))
    assert finding["severity"] in severities
    assert words in finding["text"]


@pytest.mark.parametrize(
    "fake", ["mig", "nano", "h100;virtualization=2;name=NVIDIA GeForce RTX 3060"]
)
def test_parts_of_cards_are_not_fakes(machine, fake):
    assert identity_findings(machine.report("info", fake=f"gpus={fake}")) == []


@pytest.mark.parametrize("path", sorted(DATA.glob("cudaz-*")), ids=lambda path: path.name)
def test_cudaz_reports_raise_no_alarm(machine, path):
    assert identity_findings(machine.report("show", path)) == []


def test_a_32_bit_memory_size_without_its_header_raises_no_alarm(machine):
    text = (DATA / "cudaz-0.10.txt").read_text()
    path = machine.write("pasted.txt", text[text.index("Core Information") :])
    assert identity_findings(machine.report("show", path)) == []
