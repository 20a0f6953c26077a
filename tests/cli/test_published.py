"""The lowest rates that have been published for healthy cards raise no alarm, and a third of them
does. docs/results.md names the sources."""

import json

import pytest

# The driver's name, GB/s of reads and GFLOP/s of FP32.
HEALTHY = [
    ("GeForce GTX 960", 87.22, 2793.35),
    ("GeForce GTX 1080", 236.81, 9262.55),
    ("GeForce GTX 1080 Ti", 372.41, 12837),
    ("GeForce RTX 2080 SUPER", 421.57, 11929.92),
    ("GeForce RTX 4090", 921.32, 76967.14),
    ("GeForce RTX 5060", 419.52, 21117.06),
    ("TITAN V", 607.71, 13688.23),
    ("Quadro GV100", 575.69, 14290),
    ("Tesla P100-PCIE-16GB", 543.07, 8634),
    ("Tesla T4", 245.42, 8034.32),
    ("L40", 712.78, 84231),
    ("A100 80GB PCIe", 1514.39, 19234),
    ("H100 80GB HBM3", 3025.53, 62908),
    ("GH200 480GB", 2775, 62961),
    ("B200", 6668.71, 69464),
]


def verdicts(machine, read_factor, fp32_factor):
    devices = [
        {
            "index": index,
            "values": {
                "core.name": {"state": "ok", "value": name},
                "run.limits": {"state": "ok", "value": "Nothing"},
                "bandwidth.read": {"state": "ok", "value": read * read_factor, "unit": "B/s"},
                "compute.fp32": {"state": "ok", "value": fp32 * fp32_factor, "unit": "flop/s"},
            },
        }
        for index, (name, read, fp32) in enumerate(HEALTHY)
    ]
    system = {"system.laptop": {"state": "ok", "value": False}}
    machine.write("r.json", json.dumps({"format_version": 1, "system": system, "devices": devices}))
    shown = machine.report("show", "r.json", "--device=all")["devices"]
    return {name: device["verdict"] for (name, *_), device in zip(HEALTHY, shown, strict=True)}


@pytest.mark.parametrize(
    ("read", "fp32", "verdict"), [(1, 1, "normal"), (0.33, 1, "fault"), (1, 0.33, "fault")]
)
def test_published_rates(machine, read, fp32, verdict):
    assert verdicts(machine, read * 1e9, fp32 * 1e9) == {name: verdict for name, *_ in HEALTHY}
