"""Reads the machine code for every architecture: a kernel must hold the work that is counted for
it. For the generations that no test can run on, this is the only check."""

import re
from collections import Counter

import pytest
from places import BUILD, ROOT, run

ABI = {
    name: int(number)
    for name, number in re.findall(r"(GCZ_\w+) = (\d+)", (ROOT / "kernels/abi.h").read_text())
}
LONG, SHORT = ABI["GCZ_LONG_TURN"], ABI["GCZ_SHORT_TURN"]


def kernels_of(module, folder):
    """Yields the architecture, name and instructions of each kernel that nvdisasm 13 can read."""
    fatbin = BUILD / f"kernels/{module}.fatbin"
    run("cuobjdump", "-xelf", "all", fatbin, cwd=folder)
    for cubin in folder.glob("*.cubin"):
        architecture = int(re.search(r"sm_(\d+)", cubin.name)[1])
        if architecture < 75 or architecture == 101:
            continue
        listing = run("nvdisasm", "-c", cubin).stdout
        for name, code in re.findall(r"^\.text\.(\w+):(.*?)(?=^\.text\.|\Z)", listing, re.M | re.S):
            yield architecture, name, Counter(re.findall(r"\*/\s+(?:@!?\w+ )?(\w+)", code))


def test_arithmetic(tmp_path):
    least = {
        "fp32": ("FFMA", LONG), "fp32_random": ("FFMA", SHORT), "fp64": ("DFMA", SHORT), "fp16": ("HFMA2", LONG),
        "bf16": ("HFMA2", LONG), "int64": ("IMAD", 3 * SHORT), "int32": ("IMAD", SHORT), "int24": ("IMAD", SHORT),
        "dp4a": ("IDP", SHORT),
    }  # fmt: skip
    seen = set()
    for architecture, name, code in kernels_of("arithmetic", tmp_path):
        instruction, count = least[name]
        assert code[instruction] >= count, (architecture, name)
        assert code["LDL"] + code["STL"] == 0, (architecture, name)
        seen.add(name)
    assert seen == set(least)


def test_probes_use_their_units(tmp_path):
    least = {
        "probe_fp32": ("FFMA", 4), "probe_fp64": ("DFMA", 4), "probe_fp16": ("HFMA2", 4),
        "probe_bf16": ("HFMA2", 4), "probe_int64": ("IMAD", 12), "probe_int32": ("IMAD", 4),
        "probe_int24": ("IMAD", 4), "probe_dp4a": ("IDP", 4), "probe_sfu": ("MUFU", 18),
        "probe_atomic": ("ATOMS", 6), "probe_shared": ("LDS", 1), "probe_l1": ("LDG", 1),
        "probe_l2": ("LDG", 1), "load_fp32": ("FFMA", LONG), "sweep_fp32": ("FFMA", 16),
        "sweep_fp16_m16n8k16": ("HMMA", 5),
    }  # fmt: skip
    seen = set()
    for architecture, name, code in kernels_of("probes", tmp_path):
        instruction, count = least[name]
        assert code[instruction] >= count, (architecture, name)
        seen.add(name)
    assert seen == set(least)


@pytest.mark.parametrize(
    ("module", "chains"),
    [("mma", ABI["GCZ_MMA_CHAINS"]), ("fp4", ABI["GCZ_MMA_CHAINS"]), ("wgmma", 1)],
)
def test_tensor(module, chains, tmp_path):
    checked = 0
    for architecture, name, code in kernels_of(module, tmp_path):
        # Emulations, which src/bench/tensor.c never times.
        if (
            ("fp8_m16" in name and architecture not in (89, 120, 121))
            or ("fp16" in name and "m8n8k4" in name)
            or ("fp64" in name and architecture > 100)
        ):
            continue
        # A probe multiplies once for its anchor and once in its loop.
        least = 2 if name.startswith("probe_") else chains * ABI["GCZ_MMA_TURN"] + 1
        least += 0 if name.startswith(("probe_", "load_")) else chains - 1
        products = sum(count for op, count in code.items() if op.endswith("MMA"))
        assert products >= least, (architecture, name)
        assert code["LDL"] + code["STL"] == 0, (architecture, name)
        checked += 1
    assert checked >= 2
