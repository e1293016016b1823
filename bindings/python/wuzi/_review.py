"""Where a game was won and lost."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from ._native import Record
from ._values import Point, Points, Side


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
    outcome: Literal["five", "foul", "draw"] | None = None
    """How the move ended the game, if it did."""


@dataclass(frozen=True)
class Review:
    """What the engine makes of a game. It prints as its conclusion."""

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

    @property
    def lost_after(self) -> ReviewedMove | None:
        """The move after which its side was lost by force, and never had a way out."""
        loss = self.data["lost_after"]
        return next(
            (it for it in self.moves if loss and it.number == loss["number"]), None
        )

    @property
    def result(self) -> Literal["black", "white", "draw"] | None:
        """What the board shows, or else the recorded result. None for an unfinished game."""
        result = self.data["result"]
        return (result["winner"] or "draw") if result else None

    def __str__(self) -> str:
        return self.conclusion


def review_from(document: str, conclusion: str, record: Record) -> Review:
    data = json.loads(document)
    moves = tuple(_move_from(entry, record) for entry in data["moves"])
    return Review(moves, conclusion, record, data)


def _move_from(entry: dict[str, Any], record: Record) -> ReviewedMove:
    mistake = entry["mistake"]
    return ReviewedMove(
        number=entry["number"],
        side=entry["side"],
        move=None if entry["move"] == "pass" else record.point(entry["move"]),
        score=entry["score"],
        win_chance=entry["win_chance"],
        mistake=mistake
        and Mistake(
            kind=mistake["kind"],
            explanation=mistake["explanation"],
            refutation=Points(map(record.point, mistake["refutation"])),
            better=Points(map(record.point, mistake["line"])),
        ),
        outcome=entry.get("outcome"),
    )
