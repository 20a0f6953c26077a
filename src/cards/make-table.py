#!/usr/bin/env python3
"""Turns data/cards.txt into rows of GczCard, so that nothing is parsed when the program starts."""

import itertools
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path


def number(text: str, scale: float = 1) -> str:
    return "NAN" if text == "-" else repr(float(text) * scale)


def span(text: str, scale: float = 1) -> str:
    ends = [text] if text == "-" else text.split("-")
    return f"{{{number(ends[0], scale)}, {number(ends[-1], scale)}}}"


def constant(prefix: str, word: str) -> str:
    return f"GCZ_{prefix}_{word.upper().replace('-', '_')}"


def variants(line: str) -> Iterator[dict[str, str]]:
    title, kind, chip, capabilities, counts, sizes, *rest = re.split(r"\s{2,}|\t", line.strip())
    memory_type, bus, bandwidth, base, boost, watts, generation, lanes, nvlinks, year, caps = rest
    name, _, note = title.removesuffix("]").partition(" [")
    lists = (column.split(",") for column in (capabilities, counts, sizes))
    for capability, count, size in itertools.product(*lists):
        yield {
            "name": json.dumps(name),
            "note": json.dumps(note),
            "chip": json.dumps(chip),
            "kind": constant("CARD", kind),
            "capability": str(round(10 * float(capability))),
            "multiprocessors": number(count),
            "memory": number(size, 2**30),
            "memory_type": constant("MEMORY", "unknown" if memory_type == "-" else memory_type),
            "bus_width": number(bus),
            "bandwidth": span(bandwidth, 1e9),
            "base_hz": number(base, 1e6),
            "boost_hz": span(boost, 1e6),
            "watts": span(watts),
            "link_generation": number(generation),
            "lanes": number(lanes),
            "nvlinks": number(nvlinks),
            "year": number(year),
            "caps": "0" if caps == "-" else " | ".join(constant("CAP", c) for c in caps.split(",")),
        }


def main(source: str, target: str) -> None:
    rows: list[dict[str, str]] = []
    for place, line in enumerate(Path(source).read_text("utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                rows += variants(line)
            except ValueError as error:
                sys.exit(f"{source}:{place}: {error}")
    fields = (", ".join(f".{key} = {value}" for key, value in row.items()) for row in rows)
    Path(target).write_text("".join(f"{{{row}}},\n" for row in fields), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
