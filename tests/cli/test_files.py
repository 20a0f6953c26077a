"""Writing a file: whatever it is, and whatever goes wrong."""

import ctypes
import json
import os
import resource
import signal
import socket
import stat
import subprocess

import pytest
from places import DATA, posix_only

SHOW = ["show", DATA / "example.json", "--format=json"]
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


@pytest.fixture
def text(machine):
    return machine.run(*SHOW).stdout


@pytest.fixture
def out(machine):
    """Stands in for /dev/stdout, which a faulty build would replace."""
    link = machine.folder / "out"
    link.symlink_to("/proc/self/fd/1")
    return link


def files_in(folder):
    return sorted(path.name for path in folder.iterdir() if not path.name.startswith("driver"))


def disk_of(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


@pytest.mark.parametrize(("mode", "before"), [("a", "old\n"), ("w", "")])
@posix_only("/dev/stdout")
def test_standard_output_by_name_is_written_where_it_stands(machine, text, out, mode, before):
    log = machine.write("log", "old\n")
    with log.open(mode) as stdout:
        machine.run(*SHOW, "-o", "out", "-o", "out", popen={"stdout": stdout})
    assert log.read_text() == before + text * 2
    assert out.is_symlink()


@posix_only("/dev/stdout")
def test_standard_output_may_be_a_socket(machine, text, out):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        machine.run(*SHOW, "-o", "out", popen={"stdout": theirs})
        theirs.close()
        assert ours.makefile(encoding="utf-8").read() == text


@posix_only("FIFOs")
def test_fifo_is_streamed_to(machine, text):
    fifo = machine.folder / "fifo"
    os.mkfifo(fifo)
    process = machine.start(*SHOW, "-o", "fifo")
    assert fifo.read_text() == text
    assert process.wait(60) == 0
    assert stat.S_ISFIFO(fifo.stat().st_mode)


@posix_only("/dev/stdout")
def test_reader_that_has_left_is_no_failure(machine, out):
    reader, writer = os.pipe()
    os.close(reader)
    assert machine.run(*SHOW, "-o", "out", popen={"stdout": writer}).stderr == ""
    os.close(writer)


@pytest.mark.parametrize("exists", [True, False])
@posix_only("Wine hides the host's links from programs")
def test_chain_of_links_is_kept(machine, text, exists):
    (machine.folder / "deep").mkdir()
    links = {"first": "deep/second", "deep/second": "../target"}
    for name, target in links.items():
        (machine.folder / name).symlink_to(target)
    if exists:
        machine.write("target", "old")
    machine.run(*SHOW, "-o", "first")
    assert (machine.folder / "target").read_text() == text
    assert all((machine.folder / name).is_symlink() for name in links)


@pytest.mark.parametrize("mode", [0o600, 0o666])
@posix_only("modes and owners")
def test_mode_is_kept_whatever_the_umask(machine, mode):
    target = machine.write("target", "old")
    target.chmod(mode)
    machine.run(*SHOW, "-o", "target", "-o", "new", popen={"umask": 0o027})
    assert stat.S_IMODE(target.stat().st_mode) == mode
    assert stat.S_IMODE((machine.folder / "new").stat().st_mode) == 0o640


@as_root
@posix_only("modes and owners")
def test_owner_is_kept(machine, text):
    target = machine.write("target", "old")
    os.chown(target, 1234, 5678)
    machine.run(*SHOW, "-o", "target")
    assert (target.stat().st_uid, target.stat().st_gid, target.read_text()) == (1234, 5678, text)


@pytest.mark.parametrize("length", [1, 100_000])
def test_hard_links_stay_one_file(machine, text, length):
    twin = machine.write("twin", "x" * length)
    os.link(twin, machine.folder / "target")
    machine.run(*SHOW, "-o", "target")
    assert twin.read_text() == text


@posix_only("extended attributes")
def test_extended_attributes_are_kept(machine, text):
    target = machine.write("target", "old")
    try:
        os.setxattr(target, "user.note", b"kept")
    except OSError:
        pytest.skip("this file system has none")
    machine.run(*SHOW, "-o", "target")
    assert (os.getxattr(target, "user.note"), target.read_text()) == (b"kept", text)


def without_privilege():
    """Root keeps its user but no longer overrides permissions."""
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions)


@posix_only("modes and owners")
def test_folder_need_not_be_writable_but_the_file_must(machine, text):
    folder = machine.folder / "fixed"
    folder.mkdir()
    target = machine.write("fixed/target", "old")
    folder.chmod(0o555)
    machine.write("locked", "old").chmod(0o444)
    for output in ("locked", "fixed/new"):
        result = machine.run(*SHOW, "-o", output, popen={"preexec_fn": without_privilege}, code=1)
        assert f"Cannot write “{output}”: Permission denied" in result.stderr
    machine.run(*SHOW, "-o", target, popen={"preexec_fn": without_privilege})
    assert (target.read_text(), (machine.folder / "locked").read_text()) == (text, "old")


@pytest.mark.parametrize("names", [["old.html"], ["old.html", "twin"]])
@posix_only("RLIMIT_FSIZE stands in for a full disk")
def test_full_disk_leaves_the_old_file(machine, text, names):
    kept = machine.write("old.html", "precious")
    for name in names[1:]:
        os.link(kept, machine.folder / name)
    result = machine.run(*SHOW, "-o", "old.html", "-o", "-", popen=disk_of(2000), code=1)
    assert "Cannot write “old.html”: File too large" in result.stderr
    assert result.stdout == text
    assert (files_in(machine.folder), kept.read_text()) == (names, "precious")


@pytest.mark.parametrize(
    "path", ["missing/r.txt", "/proc/r.txt", "/dev/full", ".", "loop", "n" * 300]
)
def test_unwritable_places(machine, path):
    (machine.folder / "loop").symlink_to("loop")
    assert f"Cannot write “{path}”" in machine.run(*SHOW, "-o", path, code=1).stderr


def test_longest_name(machine):
    machine.run(*SHOW, "-o", "n" * 255)
    assert files_in(machine.folder) == ["n" * 255]


@pytest.mark.parametrize(
    ("output", "popen"), [("dangling", {}), ("/proc/r.txt", {}), ("r.txt", disk_of(0))]
)
@posix_only("dangling links, /proc and RLIMIT_FSIZE")
def test_long_run_does_not_start_if_it_cannot_write(machine, output, popen):
    (machine.folder / "dangling").symlink_to("missing/r.txt")
    result = machine.run("check", "-o", output, popen=popen, driver="none", code=1)
    assert f"Cannot write “{output}”" in result.stderr
    assert files_in(machine.folder) == ["dangling"]


SIGNAL_IN_MID_WRITE = """
#include <signal.h>
#include <unistd.h>
int fsync(int file) { return kill(getpid(), NUMBER); }
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@posix_only("LD_PRELOAD sends the signal")
def test_signal_leaves_no_temporary_file(machine, tmp_path_factory, number):
    library = tmp_path_factory.mktemp("signal") / "signal.so"
    command = ["cc", "-shared", f"-DNUMBER={number.value}", "-o", library, "-xc", "-"]
    subprocess.run(command, input=SIGNAL_IN_MID_WRITE, text=True, check=True)
    target = machine.write("x.json", "old")
    machine.run(
        *SHOW,
        "-o",
        "x.json",
        popen={"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)},
        LD_PRELOAD=str(library),
        ASAN_OPTIONS="verify_asan_link_order=0",
        code=-number,
    )
    assert files_in(machine.folder) == ["x.json"]
    assert json.loads(target.read_text())["format_version"] == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "compare r.json reference:h100 -o r.json",
        "show r.json -f text -o fine.txt -o ./r.json",
        "show link.json -html r.json",
        pytest.param("show - -o link.json", marks=posix_only("Wine cannot name the host's stdin")),
    ],
)
def test_output_never_replaces_an_input(machine, arguments):
    report = machine.write("r.json", SHOW[1].read_bytes())
    (machine.folder / "link.json").symlink_to("r.json")
    with report.open() as stdin:
        result = machine.run(*arguments.split(), popen={"stdin": stdin}, code=2)
    assert "would replace a report" in result.stderr
    assert report.read_bytes() == SHOW[1].read_bytes()
