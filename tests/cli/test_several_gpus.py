"""Lists of GPUs, and what measuring them at once must not change."""

import pytest

FOUR = "gpus=h100,a100,v100,h100"


def numbers(device):
    return {key: value["value"] for key, value in device["values"].items() if "samples" in value}


@pytest.mark.parametrize("command", ["info", "bench", "check --duration=1"])
def test_list_touches_only_its_gpus(machine, command):
    report = machine.report(*command.split(), "-d", "2,0,2", fake=f"{FOUR};log=events")
    assert [device["index"] for device in report["devices"]] == [0, 2]
    assert not {"context 1", "context 3"} & set(machine.events())


def test_list_may_mix_indices_and_uuids(machine):
    uuid = machine.run("list", fake=FOUR).stdout.splitlines()[4].split()[-1]
    report = machine.report("info", "-d", f"1,{uuid}", fake=FOUR)
    assert [device["index"] for device in report["devices"]] == [1, 3]


@pytest.mark.parametrize("names", ["0,4", "0,", "", "0-2"])
def test_list_with_a_stranger_is_refused(machine, names):
    assert "does not name one GPU" in machine.run("info", "-d", names, fake=FOUR, code=2).stderr


def test_figures_are_those_of_each_gpu_alone(machine):
    fake = f"{FOUR};realtime=1;host_gbs=20"
    devices = machine.report("-d", "all", fake=fake)["devices"]
    for device in devices:
        alone = numbers(machine.report("-d", str(device["index"]), fake=fake)["devices"][0])
        among = numbers(device)
        assert {key: among[key] for key in alone} == pytest.approx(alone, rel=0.01)
        assert device["verdict"] == "normal"
    shares = [numbers(device)["copy.h2d_together"] for device in devices]
    assert max(shares) < 11e9


@pytest.mark.parametrize("where", ["", "0.", "1."])
def test_peer_access_that_cannot_be_enabled_fails_on_both(machine, where):
    fake = f"gpus=rtx5090,rtx5090;peer_gbs=25;{where}fail=cuCtxEnablePeerAccess:205"
    first, second = machine.report("-d", "all", "--only=copy.peer", fake=fake, code=1)["devices"]
    for value in (first["values"]["copy.peer_1"], second["values"]["copy.peer_0"]):
        assert value["state"] == "failed"
        assert "error 205" in value["reason"]


def test_one_peer_too_many_is_no_failure(machine):
    fake = "gpus=a100,a100;fail=cuCtxEnablePeerAccess:711"
    device, _ = machine.report("-d", "all", "--only=copy.peer", fake=fake)["devices"]
    assert "through host memory" in device["values"]["copy.peer_1"]["reason"]


def test_crash_that_ends_cuda_is_explained_on_every_gpu(machine):
    fake = "gpus=h100,h100;fail=cuLaunchKernel:700:60"
    devices = machine.report("-d", "all", fake=fake, code=1)["devices"]
    assert sorted(device["verdict"] for device in devices) == ["fault", "unjudged"]
    for device in devices:
        values = device["values"]
        assert values["core.multiprocessors"]["value"] == 132
        assert values["latency.dram"]["reason"] == values["run.outcome"]["reason"]


def test_gpu_that_gives_no_context_leaves_the_others(machine):
    devices = machine.report("-d", "all", fake=f"{FOUR};1.COMPUTE_MODE=2", code=1)["devices"]
    assert [device["verdict"] == "normal" for device in devices] == [True, False, True, True]
    assert "copy.peer_3" in numbers(devices[0])
