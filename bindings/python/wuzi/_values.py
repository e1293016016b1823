"""Plain values and exceptions, which the native module makes too."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from . import _native

Side: TypeAlias = Literal["black", "white"]
Origin: TypeAlias = Literal["top", "bottom"]
Size: TypeAlias = int | tuple[int, int]
PointLike: TypeAlias = str | tuple[int, int]
PointsLike: TypeAlias = str | Iterable[PointLike]
ActionLike: TypeAlias = PointLike | SupportsIndex
Role: TypeAlias = Literal["opener", "responder"]
FilePath: TypeAlias = str | os.PathLike[str]


class Point(NamedTuple):
    """A column and a row, from 0 at the top left. It prints as its name, like h8.

    A point that a game or record gave out has the name that it has there.
    """

    x: int
    y: int

    @staticmethod
    def parse(point: PointLike) -> Point:
        """The point for "h8" or (7, 7), with row 1 at the top. See also `Game.point`."""
        return _native.parse_point(point)

    @staticmethod
    def _named(x: int, y: int, height: int) -> Point:
        """The point with row 1 at the bottom of `height` rows, or for 0 at the top.

        Pickles call this by its name.
        """
        return _PointFromBottom(x, y, height) if height else Point(x, y)

    def __str__(self) -> str:
        return _native.point_name(self.x, self.y)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class _PointFromBottom(Point):
    _height: int

    def __new__(cls, x: int, y: int, height: int) -> _PointFromBottom:  # noqa: PYI034
        point = tuple.__new__(cls, (x, y))
        point._height = height
        return point

    def _replace(self, /, **fields: int) -> Point:  # type: ignore[override]
        x, y = Point(*self)._replace(**fields)
        return Point._named(x, y, self._height)

    def __str__(self) -> str:
        return _native.point_name(self.x, self._height - 1 - self.y)

    def __repr__(self) -> str:
        return repr(Point(*self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Point._named, (*self, self._height)


Point._named.__module__ = "wuzi"


class Points(tuple[Point, ...]):
    """A tuple of points, in which "h8" is found as well as (7, 7)."""

    __slots__ = ()

    def __contains__(self, point: object) -> bool:
        if isinstance(point, str):
            return str(Point.parse(point)) in map(str, self)
        return super().__contains__(point)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<wuzi.Points {self}>"


@dataclass(frozen=True)
class Outcome:
    """How a game ended. The winner of a draw is None."""

    winner: Side | None
    termination: Literal["five", "foul", "draw"]
    description: str

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Limit:
    """What a search may spend, in seconds and nodes. With no limit it takes a second.

    `time` is for this move, and `time_left` for the rest of the game, which gains
    `increment` with each move. With `time=math.inf` only a stop or a proof ends it.
    """

    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    time_left: float | None = None
    increment: float = 0.0


class IllegalMoveError(ValueError):
    """A point is occupied or off the board, or the game is over."""


class RecordError(ValueError):
    """A game cannot be read, or its format cannot hold it."""


class RecordWarning(UserWarning):
    """Something was guessed or left out while a game was read, judged or written."""


def warn(message: str) -> None:
    """Issues a RecordWarning that points at the caller's own code."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RecordWarning, stacklevel=level)


class SearchError(RuntimeError):
    """A search has no answer."""


class BrainError(RuntimeError):
    """A brain gave no move."""


class ForfeitError(BrainError):
    """A brain misbehaved, and loses the game."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message, cause)
        self.cause = cause
        """One of exit, time, flood, nonsense and illegal."""

    def __str__(self) -> str:
        return str(self.args[0])
