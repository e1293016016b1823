#!/usr/bin/env python3
"""Times `wuzi book` on a made-up database of games and a made-up library.

    scripts/bench-book.py target/release/wuzi FOLDER

The inputs are kept in FOLDER, and made only if they are missing. For Linux.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

GAMES = 175_000
NODES = 1_000_000
Point = tuple[int, int]


def next_stone(rng: random.Random, stones: list[Point]) -> Point:
    """A free point near an earlier stone. Openings repeat, as real ones do."""
    if len(stones) < 12 and rng.random() < 0.75:
        rng = random.Random(hash((*stones, int(rng.expovariate(0.8)))))
    while stones:
        x, y = rng.choice(stones)
        reach = 1 if len(stones) < 4 else 3
        point = x + rng.randint(-reach, reach), y + rng.randint(-reach, reach)
        if point not in stones and min(point) >= 0 and max(point) < 15:
            return point
    return 7, 7


def write_database(path: Path, count: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write('<database><rules><rule id="1" name="RIF" category="1"/></rules>\n')
        for row in range(7000):
            file.write(f'<player id="{row}" name="Player" surname="Number{row}"/>\n')
            day = f"{1990 + row % 36}-05-01"
            file.write(f'<tournament id="{row}" name="Open {row}" start="{day}"/>\n')
        for number in range(1, count + 1):
            stones: list[Point] = []
            for _ in range(rng.randint(15, 85)):
                stones.append(next_stone(rng, stones))
            moves = " ".join(f"{chr(97 + x)}{15 - y}" for x, y in stones)
            black, white, event = rng.sample(range(7000), 3)
            file.write(
                f'<game id="{number}" publisher="1" tournament="{event}" round="3" '
                f'rule="1" black="{black}" white="{white}" opening="4" swap="R" '
                f'bresult="{rng.choice([0, 0.5, 1])}">\n<move>{moves}</move>\n</game>\n'
            )
        file.write("</database>\n")


def write_library(path: Path, count: int) -> None:
    rng, data = random.Random(2), bytearray(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10)

    def write_branch(stones: list[Point], size: int, has_sibling: bool) -> None:
        x, y = stones[-1]
        data.extend([16 * y + x + 1, 0x80 * has_sibling + 0x40 * (size == 1)])
        moves = sorted({next_stone(rng, stones) for _ in range(rng.randint(1, 4))})
        moves = moves[: size // 6 + 1] if size > 1 else []
        for index, move in enumerate(moves):
            share = (size - 1 + index) // len(moves)
            write_branch([*stones, move], share, index + 1 < len(moves))

    write_branch([(7, 7)], count, False)
    path.write_bytes(data)


def measure(*arguments: str) -> None:
    start = time.perf_counter()
    process = subprocess.Popen([WUZI, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    if status:
        sys.exit(f"{arguments} failed")
    figures = f"{wall:7.3f} s wall {cpu:7.3f} s CPU {usage.ru_maxrss / 1000:5.0f} MB"
    print(figures, *arguments, flush=True)


WUZI = str(Path(sys.argv[1]).resolve())
os.chdir(sys.argv[2])
for write, size, suffix in (
    (write_database, GAMES, "rif"),
    (write_library, NODES, "lib"),
):
    for count in size // 10, size:
        source, book = Path(f"{count}.{suffix}"), Path(f"{count}.book")
        if not source.exists():
            write(source, count)
        book.unlink(missing_ok=True)
        measure("book", "add", str(book), str(source))
    print(f"the book has {book.stat().st_size / 1e6:.0f} MB")
    for position in "", "h8", "h8i9i7":
        measure("book", "show", str(book), position)
measure("show", f"{GAMES}.rif", "--game", "1000", "--move", "9")
