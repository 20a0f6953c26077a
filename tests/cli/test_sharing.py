"""What people post: a page that reopens whole, and a summary."""

import json

import pytest
from places import DATA

HOSTILE = '</template><script>x</script> &amp; {"a": <!--\n\033[2J'


@pytest.mark.parametrize("language", [None, "de_DE"])
def test_a_page_reopens_as_its_json(machine, language):
    machine.run(
        "--device=all",
        "--only=compute",
        "-o",
        "r.json",
        "-o",
        "r.html",
        fake="gpus=h100,a100",
        language=language,
    )
    assert machine.report("show", "r.html") == json.loads((machine.folder / "r.json").read_text())


def test_hostile_text_stays_text(machine):
    report = json.loads((DATA / "example.json").read_text())
    report["devices"][0]["values"]["core.name"]["value"] = HOSTILE
    machine.write("r.json", json.dumps(report))
    page = machine.run("show", "r.json", "-f", "html").stdout
    assert page.count("</template>") == 1
    assert "<script" not in page
    assert machine.report("show", machine.write("r.html", page)) == machine.report("show", "r.json")
    assert "\033" not in machine.run("show", "r.json", "-f", "summary").stdout


def test_a_page_carries_only_the_gpus_that_it_shows(machine):
    machine.run("info", "--device=all", "-o", "r.json", fake="gpus=h100,a100")
    assert "H100" not in machine.run("show", "r.json", "--device=1", "-f", "html").stdout


def summary(machine, *arguments, **settings):
    lines = machine.run(*arguments, "--format=summary", **settings).stdout.splitlines()
    assert len(lines) <= 12
    return lines


def test_summary_of_one_gpu(machine):
    lines = summary(machine, "show", "--sample")
    assert lines[0] == "NVIDIA H100 80GB HBM3"
    assert lines[2].startswith("Normal: ")
    assert sum("% of expected)" in line for line in lines) == 4
    assert lines[-1].startswith("Report made by gcudaz")
    assert summary(machine, "show", "model:4090")[-1] == "From the datasheet, not measured."


def test_summary_of_many_begins_with_the_worst(machine):
    report = machine.report("info", fake="gpus=h100")
    gpus = [json.loads(json.dumps(report["devices"][0])) | {"index": i} for i in range(16)]
    gpus[13]["values"]["core.name"]["value"] = "NVIDIA GeForce RTX 4090"
    lines = summary(machine, "show", machine.write("r", json.dumps(report | {"devices": gpus})))
    assert lines[1].startswith("GPU 13, NVIDIA GeForce RTX 4090: Faulty")
    assert lines[-2] == "… and 7 more"


def test_summary_of_a_comparison(machine):
    lines = summary(machine, "compare", "reference:h100", "reference:h200", "--only=bandwidth")
    assert lines[0].endswith("NVIDIA H100 80GB HBM3: Normal")
    assert any(line.startswith("reference:h200, Memory Read: 3.") for line in lines)
    summary(machine, "compare", "reference:h100", DATA / "cudaz-0.7.txt")
