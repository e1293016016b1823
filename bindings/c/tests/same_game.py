"""Checks that the C example, the Python module and the brain play the same games."""

import subprocess
import sys

import wuzi

NODES = 300


def played_by(choose):
    game = wuzi.Game("h8", rule="renju")
    while not game.is_game_over():
        game.play(choose(game))
    return wuzi.Record(game).to_pos()


def games_of(difficulty, seed):
    c = subprocess.check_output(
        [sys.argv[1], difficulty, str(seed), str(NODES)], text=True
    )
    engine = wuzi.Engine(difficulty, seed=seed)
    python = played_by(lambda game: engine.play(game, wuzi.Limit(nodes=NODES)))
    info = {"difficulty": difficulty, "seed": seed, "max_node": NODES}
    with wuzi.Brain("pbrain-wuzi", turn_time=3600, info=info) as brain:
        return {c.split()[-1], python, played_by(brain.play)}


seen = set()
for setting in [("easy", 1), ("easy", 2), ("hard", 3), ("strength60", 4), ("hell", 5)]:
    games = games_of(*setting)
    assert len(games) == 1, f"{setting} gave {games}"
    assert not games & seen, f"{setting} repeats an earlier game"
    seen |= games
print(f"C, Python and the brain agree on {len(seen)} games")
