"""Plain values and exceptions, which the native module makes too."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Literal, NamedTuple, TypeAlias

from . import _native

Side: TypeAlias = Literal["black", "white"]
Origin: TypeAlias = Literal["top", "bottom"]
Size: TypeAlias = int | tuple[int, int]
PointLike: TypeAlias = str | tuple[int, int]
PointsLike: TypeAlias = str | Iterable[PointLike]
FilePath: TypeAlias = str | PathLike[str]


class Point(NamedTuple):
    """A column and a row, from 0 at the top left. It prints as its name, like h8."""

    x: int
    y: int

    @staticmethod
    def parse(point: PointLike) -> Point:
        """The point for "h8" or (7, 7)."""
        return _native.parse_point(point)

    def __str__(self) -> str:
        return _native.point_name(self.x, self.y)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Points(tuple[Point, ...]):
    """A tuple of points, in which "h8" is found as well as (7, 7)."""

    __slots__ = ()

    def __contains__(self, point: object) -> bool:
        return super().__contains__(
            Point.parse(point) if isinstance(point, str) else point
        )

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<wuzi.Points {self}>"


def points_named(names: Iterable[str]) -> Points:
    return Points(map(Point.parse, names))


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
