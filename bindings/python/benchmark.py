"""Measures the module beside the native program, and beside the PyPI package renju.

Needs `pip install . numpy renju`, and two idle cores. Each figure is the median of its rounds.
"""

import json
import os
import random
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf

import renju  # type: ignore[import-not-found, import-untyped, unused-ignore]

import wuzi

POSITION = "h8i9j9"
NODES = 1_000_000
ROUNDS = 5
POINTS = [(x, y) for y in range(15) for x in range(15)]

Moves = list[tuple[int, int]]


def native_speed() -> float:
    command = f"wuzi analyze {POSITION} --best 1 --nodes {NODES} --json".split()
    report = json.loads(subprocess.check_output(command))
    return float(1000 * report["nodes"] / report["time_ms"])


def python_speed(threads: int) -> float:
    def search(_: int) -> int:
        return wuzi.Engine().analyse(wuzi.Game(POSITION), wuzi.Limit(nodes=NODES)).nodes

    started = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        nodes = sum(pool.map(search, range(threads)))
    return nodes / (time.perf_counter() - started)


def evaluation_speed(rule: str) -> float:
    """Positions a second of processor time, over those of games between two `normal`s."""
    games = []
    for seed in range(100):
        engine, game = wuzi.Engine("normal", seed=seed), wuzi.Game(rule=rule)
        while not game.is_game_over():
            games.append(game.copy())
            game.play(engine.play(game))
    rates = []
    for _ in range(ROUNDS):
        started = time.process_time()
        engine.evaluate(games)
        rates.append(len(games) / (time.process_time() - started))
    return statistics.median(rates)


def ctrl_c_delay() -> float:
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    engine = wuzi.Engine()
    threading.Timer(0.3, interrupt).start()
    try:
        engine.analyse(wuzi.Game(POSITION), wuzi.Limit(time=inf))
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    raise AssertionError("the search ended by itself")


def wuzi_free(rng: random.Random) -> Moves:
    game = wuzi.Game(rule="renju")
    for point in rng.sample(POINTS, 200):
        game.play(point)
        if game.is_game_over():
            break
    return list(game.moves)


def renju_free(rng: random.Random) -> Moves:
    board = renju.RenjuBoard()
    for point in rng.sample(POINTS, 200):
        if board.play_move(*point)[0] != renju.BoardStatus.ONGOING:
            break
    return [(x, y) for x, y in board.moves]


def wuzi_legal(rng: random.Random) -> Moves:
    game = wuzi.Game(rule="renju")
    while not game.is_game_over():
        game.play(rng.choice(game.legal_moves))
    return list(game.moves)


def renju_legal(rng: random.Random) -> Moves:
    board, grid = renju.RenjuBoard(), [[0] * 15 for _ in range(15)]
    while board.status == renju.BoardStatus.ONGOING and len(board) < 200:
        stone = 1 + len(board) % 2
        legal = [(x, y) for x, y in POINTS if not grid[x][y]]
        if stone == 1:
            legal = [point for point in legal if not renju.get_foul_type(grid, *point)]
        x, y = rng.choice(legal)
        board.play_move(x, y)
        grid[x][y] = stone
    return [(x, y) for x, y in board.moves]


Playout = Callable[[random.Random], Moves]


def compare_playouts(name: str, games: int, ours: Playout, theirs: Playout) -> None:
    def timed(playout: Playout) -> tuple[list[Moves], float]:
        started = time.process_time()
        played = [playout(random.Random(seed)) for seed in range(games)]
        return played, games / (time.process_time() - started)

    rates = []
    for _ in range(ROUNDS):
        (our_games, our_rate), (their_games, their_rate) = timed(ours), timed(theirs)
        assert our_games == their_games, "the referees disagree"
        rates.append((our_rate, their_rate))
    our_rate, their_rate = map(statistics.median, zip(*rates, strict=True))
    rates_text = f"{our_rate:,.0f} games/s, renju {their_rate:,.1f}"
    print(f"random {name} points: {rates_text} ({our_rate / their_rate:.0f}x)")


def main() -> None:
    for rule in ["freestyle", "renju"]:
        print(f"evaluate, {rule}: {evaluation_speed(rule):,.0f} positions/s")
    rounds = [(native_speed(), python_speed(1), python_speed(2)) for _ in range(ROUNDS)]
    native, one, two = map(statistics.median, zip(*rounds, strict=True))
    print(f"search: {one:,.0f} nodes/s, native {native:,.0f} ({one / native:.1%})")
    print(f"two threads: {two:,.0f} nodes/s ({two / one:.2f}x)")
    delay = max(ctrl_c_delay() for _ in range(ROUNDS))
    print(f"Ctrl-C: {1000 * delay:.0f} ms at most")
    compare_playouts("free", 100, wuzi_free, renju_free)
    compare_playouts("legal", 2, wuzi_legal, renju_legal)


if __name__ == "__main__":
    main()
