"""Training positions from games of the engine against itself."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from ._engine import Analysis, Engine, Line
from ._native import Game
from ._values import Limit

# A forced five scores this, less its plies: far beyond any estimate.
_FIVE = 30_000


@dataclass(frozen=True)
class Sample:
    """A position, and what a network should learn to say of it."""

    game: Game
    policy: tuple[float, ...]
    """The search's probability for each action. They add up to 1."""
    value: float
    """How the game ended for the side to move: 1 won, 0 drawn, -1 lost."""
    search_value: float
    """What the search expected of that, from -1 to 1."""


def self_play(
    games: int = 1,
    limit: Limit = Limit(nodes=20_000),
    *,
    start: Game | None = None,
    engine: Engine | None = None,
    multipv: int = 8,
    temperature: float = 30,
    seed: int | None = None,
) -> Iterator[Sample]:
    """Plays `games` games from `start`, and yields the positions of each once it ends.

    The policy is a softmax over the scores of the best `multipv` moves: one that is
    `temperature` points worse is e times less likely. Each move is drawn from it, so
    the games vary. With a `seed` and a limit of nodes they repeat.
    """
    if not temperature > 0:
        raise ValueError(f"temperature needs more than 0, not {temperature}")
    rng, engine = random.Random(seed), engine or Engine()
    for _ in range(games):
        engine.new_game()
        game, searched = start.copy() if start else Game(), []
        while (outcome := game.outcome()) is None:
            analysis = engine.analyse(game, limit, multipv=multipv)
            policy = _policy(game, analysis, temperature)
            searched.append((game.copy(), policy, 2 * analysis.best.win_chance - 1))
            game.play(rng.choices(range(len(policy)), policy)[0])
        for position, policy, expected in searched:
            value = 1.0 if outcome.winner == position.turn else -1.0
            yield Sample(position, policy, value if outcome.winner else 0.0, expected)


def _policy(game: Game, analysis: Analysis, temperature: float) -> tuple[float, ...]:
    weights, best = [0.0] * game.action_count, max(map(_points, analysis.lines))
    for line in analysis.lines:
        for point in (line.move, *line.twins):
            weights[game.action(point)] = math.exp((_points(line) - best) / temperature)
    total = sum(weights)
    return tuple(weight / total for weight in weights)


def _points(line: Line) -> float:
    """Among forced fives, each ply counts as 100 points, so that a win is not put off."""
    if line.five_in is None:
        return int(line.score)
    return math.copysign(_FIVE, line.five_in) - 100 * line.five_in
