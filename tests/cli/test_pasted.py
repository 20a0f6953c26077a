"""What people paste: the output of deviceQuery and bandwidthTest, and rows cut from CUDA-Z's."""

import html
import re
import textwrap

import pytest
from places import DATA

QUERY = (DATA / "devicequery-12.txt").read_text()
COPIES = (DATA / "bandwidthtest-12.txt").read_text()
CUDAZ = (DATA / "cudaz-0.11.txt").read_text()


def shown(machine, text, *more):
    return machine.report("show", machine.write("pasted", text), *more)


def values(machine, text):
    return machine.values("show", machine.write("pasted", text))


def copies(name="NVIDIA GeForce RTX 4070", to=24.1, back=25.3, within=431.6):
    rates = iter((to, back, within))
    text = re.sub(r"\d+\.\d(?=\n)", lambda _: f"{next(rates):.1f}", COPIES)
    return text.replace("NVIDIA GeForce RTX 4070", name)


EXPECTED = {
    "devicequery-12.txt": {
        "system.program": "deviceQuery",
        "system.cuda": "12.6",
        "core.name": "NVIDIA GeForce RTX 4070",
        "core.multiprocessors": 46,
        "core.cuda_cores": 5888,
        "core.clock": 2475e6,
        "core.pci_address": "0000:2b:00.0",
        "core.grid_dimensions": [2147483647, 65535, 65535],
        "memory.total": 12582912000,
        "memory.peak_bandwidth": 504.048e9,
        "memory.texture_2d_layered": [32768, 32768, 2048],
        "memory.copy_engines": 2,
        "memory.ecc": False,
        "model.name": "GeForce RTX 4070",
    },
    "devicequery-5.txt": {
        "core.architecture": "Kepler",
        "core.multiprocessors": 8,
        "core.clock": 1059e6,
        "core.block_dimensions": [1024, 1024, 64],
        "core.pci_address": "0000:10:00.0",
        "core.compute_mode": "Compute-exclusive",
        "memory.texture_3d": [4096, 4096, 4096],
    },
    "bandwidthtest-12.txt": {
        "system.program": "bandwidthTest",
        "copy.h2d_pinned": 24.1e9,
        "copy.d2h_pinned": 25.3e9,
        "copy.d2d": 215.8e9,
    },
}


@pytest.mark.parametrize("name", EXPECTED)
def test_values_and_that_they_outlast_text(machine, name):
    machine.run("show", DATA / name, "-o", "again.txt")
    for path in DATA / name, "again.txt":
        found = machine.values("show", path)
        for key, value in EXPECTED[name].items():
            assert found[key] == pytest.approx(value, rel=1e-5), key
        assert machine.report("show", path)["devices"][0]["verdict"] == "unjudged"


FORMS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "one line": lambda text: " ".join(text.split()),
    "wrapped": lambda text: textwrap.fill(" ".join(text.split()), 40, break_on_hyphens=False),
    "quoted": lambda text: "Hi (2 cards)\n" + textwrap.indent(text, "> > ") + "Warp size: why?",
    "comments": lambda text: textwrap.indent(text, "# "),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text),
    "html": lambda text: "<p>" + html.escape(text).replace("\n", "<br>") + "</p>",
}


@pytest.mark.parametrize("form", FORMS)
def test_both_programs_describe_one_gpu_in_any_form(machine, form):
    assert values(machine, FORMS[form](QUERY + COPIES)) == {
        **values(machine, QUERY),
        **values(machine, COPIES),
        "system.program": "deviceQuery, bandwidthTest",
    }


def test_runs_are_one_report_until_a_gpu_comes_again(machine):
    two = COPIES.replace("Device 0", "Device 1") + copies("Tesla T4", 12.1, 12.9, 239.0)
    assert [device["index"] for device in shown(machine, two)["devices"]] == [1, 0]
    again = shown(machine, COPIES + copies(to=11.0), "--pick=2")
    assert again["devices"][0]["values"]["copy.h2d_pinned"]["value"] == 11e9


def test_other_modes_of_bandwidth_test(machine):
    old = copies(to=12000).replace("GB/s", "MB/s").replace("PINNED", "PAGEABLE")
    assert values(machine, old)["copy.h2d_pageable"] == 12000 * 1_024_000
    shmoo = COPIES.replace("   32000000", "1000 0.4\n2000 0.8\n64000000")
    assert values(machine, shmoo) == values(machine, COPIES)
    line = "bandwidthTest-D2H-Pinned, Bandwidth = 6.5 GB/s, Time = 0.00492 s, "
    line += "Size = 32000000 bytes, NumDevsUsed = 1"
    assert values(machine, line)["copy.d2h_pinned"] == 6.5e9


def test_a_sum_is_no_gpus_figure(machine):
    text = COPIES.replace(" Quick", " Device 1: Tesla T4\n Quick").replace("1 Device", "2 Device")
    states = [gpu["values"]["copy.d2d"]["state"] for gpu in shown(machine, text)["devices"]]
    assert states == ["unavailable"] * 2


JUDGED = {
    "fits the cache": (copies(within=1900), "unjudged", None),
    "short copies": (copies("NVIDIA H200", 54, 55, 2700), "unjudged", None),
    "tiny buffers": (
        copies(to=0.4, back=0.5, within=1).replace("32000000", "1000"),
        "unjudged",
        None,
    ),
    "link asleep at first": (copies(to=1.6), "unjudged", None),
    "older slot": (copies(to=12.1, back=12.9), "unjudged", None),
    "power mode": (copies("Xavier", 1.5, 1.5, 12), "unjudged", None),
    "four lanes": (copies(to=2.5, back=2.8), "warning", "run.copies_slow"),
    "slow memory": (copies(within=60), "warning", "run.memory_slow"),
    "counterfeit": (QUERY.replace("4070", "4090"), "fault", "card.identity"),
}


@pytest.mark.parametrize("case", JUDGED)
def test_judged_as_far_as_it_allows(machine, case):
    text, verdict, cause = JUDGED[case]
    (device,) = shown(machine, text)["devices"]
    assert device["verdict"] == verdict
    grave = [finding["id"] for finding in device["findings"] if finding["severity"] != "note"]
    assert grave == ([cause] if cause else [])


def test_misleading_figures_are_marked_or_left_out(machine):
    assert shown(machine, copies(within=1900))["devices"][0]["values"]["copy.d2d"]["suspect"]
    guessed = shown(machine, QUERY.replace("5888", "2944"))["devices"][0]["values"]
    assert guessed["core.cuda_cores"]["suspect"]
    assert "memory.peak_bandwidth" not in values(machine, re.sub(r"(Memory: +)No", r"\1Yes", QUERY))


def rows(first, last):
    return CUDAZ[CUDAZ.index(first) : CUDAZ.index("\n", CUDAZ.index(last)) + 1]


EXCERPTS = {
    "bullets": (textwrap.indent(rows("Host Pinned", "Device to Device"), "* "), 5),
    "across a heading": (rows("Device to Device", "Double-precision"), 3),
    "one rate": ("Is this normal?\n" + rows("Single-precision", "Single-precision"), 1),
    "table cells": (rows("Single-precision", "24-bit").replace(":", "\t"), 5),
    "properties": (rows("Total Global", "Error Correction"), 4),
}


@pytest.mark.parametrize("form", EXCERPTS)
def test_rows_cut_from_cuda_z(machine, form):
    text, count = EXCERPTS[form]
    found = values(machine, text)
    assert found.pop("system.program") == "CUDA-Z"
    assert len(found) == count
    assert found.items() <= values(machine, CUDAZ).items()


def test_an_excerpt_keeps_its_maker_and_caveats(machine):
    machine.write("cut", CUDAZ[CUDAZ.index("Core Information") :])
    page = machine.run("show", "cut", "-f", "html").stdout
    assert "made by CUDA-Z" in page
    assert "times one multiprocessor" in page
    ours = machine.run("show", "--sample").stdout
    assert values(machine, ours[ours.index("Core Information") :])["system.program"] == "gcudaz"


def test_a_row_quoted_beside_its_report_is_no_second_report(machine):
    quoted = rows("Device to Device", "Device to Device")
    assert values(machine, quoted + "Why?\n" + CUDAZ + quoted) == values(machine, CUDAZ)


REFUSED = {
    "output of deviceQuery and bandwidthTest": "Device 0: ok\nName: Bob\nMemory Bus Width: 64-bit",
    "cut short in the value of “Device to Device": COPIES[: COPIES.index("431.6") + 2],
    "cut short in the value of “Total number of reg": QUERY[: QUERY.index("block: 65536") + 10],
    "“Host to Device Bandwidth” cannot be read": COPIES.replace("24.1", "24,1"),
    "“32-bit Integer” cannot be read": "32-bit Integer: 2,5 Giop/s\n24-bit Integer: 2 Giop/s",
    "found no GPU": "cudaGetDeviceCount returned 100\n-> no CUDA-capable device\nResult = FAIL\n",
    "1000 reports or more": COPIES * 1000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(machine, cause):
    assert cause in machine.run("show", machine.write("bad", REFUSED[cause]), code=1).stderr
