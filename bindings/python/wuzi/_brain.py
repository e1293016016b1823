"""Any Gomocup brain, as a process."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from . import _native
from ._native import Game
from ._values import FilePath, Point


@dataclass(frozen=True)
class Answer:
    """A brain's move and its seconds, and what it said of its search in its own terms."""

    move: Point
    time: float
    score: str | None
    depth: int | None
    line: str | None


class Brain:
    """Starts a brain, and holds it to its clock as `wuzi match` does.

    `command` is a path, a list of arguments, or a line that is split without a shell.
    Times are in seconds: `turn_time` for a move, `match_time` for all its moves in a
    game, `tolerance` for overstepping either, and `start_time` to answer START.
    `info` holds further INFO keys.

    A brain that exits, is late, or answers wrongly raises ForfeitError. After that, or
    after Ctrl-C, it is out of play.
    """

    def __init__(
        self,
        command: FilePath | Sequence[FilePath],
        *,
        cwd: FilePath | None = None,
        turn_time: float = 1.0,
        match_time: float | None = None,
        increment: float = 0.0,
        tolerance: float = 1.0,
        start_time: float = 10.0,
        info: Mapping[str, str | int] | None = None,
    ) -> None:
        if isinstance(command, os.PathLike):
            # As text, Path("./brain") would lose its folder and be sought on the PATH.
            command = [os.path.abspath(os.path.join(cwd or "", command))]
        clock = (turn_time, match_time, increment, tolerance, start_time)
        keys = [
            (key, str(int(value) if isinstance(value, bool) else value))
            for key, value in (info or {}).items()
        ]
        self._brain = _native.Brain(command, cwd, clock, keys)

    def new_game(self, game: Game) -> None:
        """Sends START for the game's board and rule, and refills the clock.

        `play` does so itself for a first game, and for another board or rule.
        """
        self._brain.start(game)

    def play(self, game: Game) -> Point:
        """The brain's move in any position. In renju it may be a foul."""
        return self.ask(game).move

    def ask(self, game: Game) -> Answer:
        """As `play`, with the time and the brain's evaluation."""
        return Answer(*self._brain.ask_move(game))

    @property
    def time_left(self) -> float | None:
        """What is left of `match_time` in this game."""
        return self._brain.time_left()

    @property
    def conversation(self) -> str:
        """Every line so far: > was sent, < came on stdout and ! on stderr."""
        return self._brain.conversation()

    def close(self) -> None:
        """Sends END, and half a second later kills the brain and all that it started."""
        self._brain.close()

    def __enter__(self) -> Brain:  # noqa: PYI034 - Self needs Python 3.11
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
