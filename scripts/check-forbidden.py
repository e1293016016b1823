#!/usr/bin/env python3
"""Checks a brain's answers to yxshowforbid against a table of renju positions.

Each row holds, separated by tabs, a 15x15 position with black to move (h8i9...)
and its forbidden points in the same notation, or "-". Further columns are ignored.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

Point = tuple[int, int]


def parse_points(text: str) -> list[Point]:
    pairs = re.findall(r"([a-z])(\d+)", text)
    return [(ord(column) - ord("a"), int(row) - 1) for column, row in pairs]


def question(position: str) -> list[str]:
    moves = enumerate(parse_points(position))
    stones = [f"{x},{y},{1 + index % 2}" for index, (x, y) in moves]
    return ["yxboard", *stones, "done", "yxshowforbid"]


def forbidden_points(reply: str) -> set[Point] | None:
    if not re.fullmatch(r"FORBID (\d{4})*\.", reply):
        return None
    return {(int(x), int(y)) for x, y in re.findall(r"(\d\d)(\d\d)", reply)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brain", help="the brain's executable")
    parser.add_argument("table", type=Path, help="the table, as a TSV file")
    args = parser.parse_args()

    lines = args.table.read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t")[:2] for line in lines if line]
    script = ["START 15", "INFO rule 4"]
    script += [line for position, _ in rows for line in question(position)]
    output = subprocess.check_output([args.brain], input="\n".join(script), text=True)
    replies = output.splitlines()[1:]
    if not rows or len(replies) != len(rows):
        sys.exit(f"{len(replies)} replies to {len(rows)} positions")

    wrong = 0
    for (position, expected), reply in zip(rows, replies, strict=True):
        if forbidden_points(reply) != set(parse_points(expected)):
            wrong += 1
            print(f"{position}: expected {expected}, got {reply}")
    print(f"{len(rows) - wrong} of {len(rows)} positions agree")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
