"""What the verdict, --strict and --expect make of the exit code of a command that measures."""

import pytest

FORGED = "gpus=gtx1050ti;name=NVIDIA GeForce RTX 4090"


@pytest.mark.parametrize(
    ("arguments", "fake", "plain", "strict"),
    [
        ("bench", "", 0, 0),
        ("bench", "limits=32", 0, 1),
        ("bench --only=latency", "", 0, 1),
        ("bench", "uncorrected_a_second=50", 1, 1),
        ("bench -d all", "gpus=h100,h100;1.limits=32", 0, 1),
        ("check --duration=1", "", 0, 0),
        ("check --duration=1", "limits=32", 0, 1),
    ],
)
def test_strict(machine, arguments, fake, plain, strict):
    machine.run(*arguments.split(), fake=fake, code=plain)
    result = machine.run(*arguments.split(), "--strict", fake=fake, code=strict)
    assert bool(result.stderr) == bool(strict)


def test_info_fails_a_forged_card(machine):
    assert "not what its name says" in machine.run("info", fake=FORGED, code=1).stderr


@pytest.mark.parametrize("command", ["info", "bench", "check --duration=1"])
@pytest.mark.parametrize(("expected", "code"), [("2xH100", 0), ("A100", 0), ("3xH100", 1)])
def test_expect_counts_the_whole_machine(machine, command, expected, code):
    fake = "gpus=h100,a100,h100"
    report = machine.report(*command.split(), "--expect", expected, fake=fake, code=code)
    assert len(report["devices"]) == 1


def test_expectation_is_read_before_the_driver_starts(machine):
    machine.run("check", "--expect=0xH100", fake="hang=cuInit", code=2)
