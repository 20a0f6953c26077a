"""What version 0.1.0 stored still opens whole, is judged, and can be added to."""

import csv
import json
import shutil

import pytest
from places import BUILD, DATA, posix_only, run

STORED = DATA / "0.1.0"
VERDICTS = {
    "healthy": ["normal"],
    "passed-check": ["normal"],
    "failed-check": ["fault"],
    "wrong-result": ["fault"],
    "limits-met": ["warning"],
    "three-gpus": ["normal", "normal", "fault"],
}


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


@pytest.mark.parametrize("name", VERDICTS)
@pytest.mark.parametrize("extension", ["json", "txt"])
def test_report_gets_its_verdict(machine, name, extension):
    devices = machine.report("show", STORED / f"{name}.{extension}")["devices"]
    assert [device["verdict"] for device in devices] == VERDICTS[name]


@pytest.mark.parametrize("name", VERDICTS)
def test_json_opens_whole(machine, name):
    table = machine.run("show", STORED / f"{name}.json", "-f", "csv").stdout
    shown = {(row["device"], row["id"]): row for row in csv.DictReader(table.splitlines())}
    again = machine.report("show", STORED / f"{name}.json")["devices"]
    for device, kept in zip(stored(name)["devices"], again, strict=True):
        assert device["values"].items() <= kept["values"].items()
        assert device["curves"] == kept["curves"]
        for key, value in device["values"].items():
            assert shown[str(device["index"]), key]["state"] == value["state"]


@pytest.mark.parametrize("name", VERDICTS)
def test_text_has_the_values_of_its_json(machine, name):
    read = machine.report("show", STORED / f"{name}.txt")["devices"]
    for device, from_text in zip(stored(name)["devices"], read, strict=True):
        for key, value in device["values"].items():
            if value["state"] in ("ok", "failed"):
                found = from_text["values"][key]
                assert found["state"] == value["state"], key
                assert found.get("value") == pytest.approx(value.get("value"), rel=1e-5), key


def members(document, path=""):
    if isinstance(document, list):
        return {member for item in document for member in members(item, path)}
    if isinstance(document, dict):
        return {path}.union(*(members(value, f"{path}/{key}") for key, value in document.items()))
    return {path}


@pytest.mark.parametrize(
    ("name", "files"),
    [("comparison", ["healthy.json", "reference:h100"]), ("fleet", ["three-gpus.json"])],
)
def test_comparison_keeps_its_members(machine, name, files):
    shutil.copy(STORED / files[0], machine.folder)
    old, new = stored(name), machine.report("compare", *files)
    assert members(old) <= members(new)
    assert (new["comparison_version"], new["kind"]) == (old["comparison_version"], old["kind"])
    assert new["groups"][0]["reports"] == old["groups"][0]["reports"]


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl", "log.txt"])
def test_log_is_added_to(machine, name):
    before = (STORED / name).read_text()
    log = machine.write(name, before)
    machine.run("watch", "--interval=0.1", "--count=1", "-o", log, fake="temperature=61")
    after = log.read_text()
    assert after.startswith(before)
    last = after.splitlines()[-1]
    if name == "log.csv":
        row = dict(zip(before.splitlines()[0].split(","), next(csv.reader([last])), strict=True))
        assert (row["sensor.temperature"], after) == ("61", f"{before}{last}\n")
    elif name == "log.jsonl":
        assert json.loads(last).keys() >= json.loads(before.splitlines()[0]).keys()
    else:
        assert "61 °C" in last


@posix_only("version 0.1.0 ran on Linux alone")
def test_settings_keep_their_keys_and_types(machine):
    """GSettings falls back on the default, without a word, where a stored value no longer fits."""
    folder = machine.folder / ".config/glib-2.0/settings"
    folder.mkdir(parents=True)
    lines = shutil.copy(STORED / "settings.ini", folder / "keyfile").read_text().splitlines()
    environment = {**machine.environment(), "GSETTINGS_BACKEND": "keyfile"}
    listed = run(
        "gsettings",
        "--schemadir",
        BUILD / "data",
        "list-recursively",
        "org.gcudaz.GCudaZ",
        env=environment,
    ).stdout
    for line in lines[1:]:
        assert f" {line.replace('=', ' ')}\n" in listed
