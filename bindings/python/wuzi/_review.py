"""Where a game was won and lost."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ._native import Record
from ._values import Point, Points, Side, points_named


@dataclass(frozen=True)
class Mistake:
    """What was wrong with a move."""

    kind: Literal["mistake", "blunder"]
    explanation: str
    refutation: Points
    """How the opponent makes use of it."""
    better: Points
    """The move to play instead, and the play after it."""


@dataclass(frozen=True)
class ReviewedMove:
    """A move, and what the position after it is worth to the side that made it."""

    number: int
    side: Side
    move: Point | None
    """None for a pass."""
    score: str
    win_chance: float
    mistake: Mistake | None


@dataclass(frozen=True)
class Review:
    """The engine's verdict on a game. It prints as its conclusion."""

    moves: tuple[ReviewedMove, ...]
    conclusion: str
    record: Record
    """The game with a comment on each move, and better lines as variations."""
    data: dict[str, Any] = field(repr=False)
    """All that `wuzi review --json` gives."""

    @property
    def mistakes(self) -> list[ReviewedMove]:
        """The moves that have a mistake."""
        return [move for move in self.moves if move.mistake]

    def __str__(self) -> str:
        return self.conclusion


def review_from(document: str, conclusion: str, record: Record) -> Review:
    data = json.loads(document)
    return Review(tuple(map(_move_from, data["moves"])), conclusion, record, data)


def _move_from(entry: dict[str, Any]) -> ReviewedMove:
    mistake = entry["mistake"]
    return ReviewedMove(
        number=entry["number"],
        side=entry["side"],
        move=None if entry["move"] == "pass" else Point.parse(entry["move"]),
        score=entry["score"],
        win_chance=entry["win_chance"],
        mistake=mistake
        and Mistake(
            kind=mistake["kind"],
            explanation=mistake["explanation"],
            refutation=points_named(mistake["refutation"]),
            better=points_named(mistake["line"]),
        ),
    )
