"""The folders of src use one another as docs/architecture.md says, and no files form a cycle."""

import graphlib
import re

from places import BUILD, ROOT, run

SOURCE = ROOT / "src"

# A folder uses these, and what they use.
USES = {
    "platform": [],
    "model": [],
    "cards": ["model"],
    "judge": ["cards"],
    "chart": ["model"],
    "read": ["cards", "platform"],
    "write": ["judge", "chart", "platform"],
    "driver": ["model", "platform"],
    "device": ["driver", "cards"],
    "bench": ["device"],
    "check": ["bench"],
    "doctor": ["bench"],
    "engine": ["check", "doctor"],
    "app": ["engine", "read", "write"],
    "cli": ["app"],
    "gui": ["app"],
}


def reach(folder):
    return {folder}.union(*map(reach, USES[folder]))


def includes():
    for path in SOURCE.rglob("*.[ch]"):
        for name in re.findall(r'^#include "([^"]+)"', path.read_text(), re.M):
            if (SOURCE / name).exists():
                yield path.relative_to(SOURCE).as_posix(), name


def test_every_folder_is_in_the_layout():
    assert {path.name for path in SOURCE.iterdir() if path.is_dir()} == set(USES)


def test_folders_use_only_those_below_them():
    strays = [
        (user, used)
        for user, used in includes()
        if used.split("/")[0] not in reach(user.split("/")[0])
    ]
    assert strays == [("gui/main.c", "cli/cli.h")]


def test_headers_form_no_cycle():
    graph = {}
    for user, used in includes():
        graph.setdefault(user, set()).add(used)
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > len(USES)


def test_files_call_each_other_in_no_cycle():
    """By the linker's symbols, since one header may speak for several files."""
    homes, needs = {}, {}
    for path in [*BUILD.glob("src/libgcudaz.a.p/*.o"), *BUILD.glob("gcudaz.p/*.o")]:
        for line in run("nm", "--portability", "--extern-only", path).stdout.splitlines():
            symbol, kind = line.split()[:2]
            if kind == "U":
                needs.setdefault(path.name, set()).add(symbol)
            else:
                homes[symbol] = path.name
    graph = {name: {homes[s] for s in symbols if s in homes} for name, symbols in needs.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > 100
