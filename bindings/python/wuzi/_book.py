"""A book: analysis that is kept and grows, the user's notes, and played games."""

from __future__ import annotations

import json
import os
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple

from . import _native
from ._files import as_record, read_bytes
from ._native import Game, Record
from ._values import FilePath, Limit, Point, PointLike, Points, Size


class BookError(OSError):
    """A file is no book, is of a later version, or cannot be read or written."""


class Added(NamedTuple):
    """How much was new to a book."""

    positions: int
    games: int


@dataclass(frozen=True)
class BookMove:
    """A move that a book knows."""

    move: Point
    twins: Points
    """In a symmetric position, its mirror images, which are not listed again."""
    score: str | None
    """wuzi's backed-up score for the side that plays it, such as "35" or "+M7"."""
    win_chance: float | None
    games: int
    label: str
    comment: str
    data: dict[str, Any] = field(repr=False)
    """All that `wuzi book show --json` gives for it."""


@dataclass(frozen=True)
class Lookup:
    """What a book knows about a position. The moves are best first."""

    moves: tuple[BookMove, ...]
    score: str | None
    win_chance: float | None
    games: int
    comment: str
    data: dict[str, Any] = field(repr=False)
    """All that `wuzi book show --json` gives."""


class Book:
    """A book's file, which is made if it is missing, unless `create` is false.

    Each change is saved before its call returns. `model` is a file to search by instead
    of the built-in one. Give each thread and process a Book of its own.
    """

    def __init__(
        self, path: FilePath, *, create: bool = True, model: FilePath | None = None
    ) -> None:
        weights = None if model is None else read_bytes(model, _native.MAX_MODEL_BYTES)
        self._book = _native.Book(path, create, weights)

    def add(
        self,
        source: FilePath | Game | Record | Iterable[Game | Record],
        *,
        rule: str | None = None,
        size: Size | None = None,
        encoding: str | None = None,
    ) -> Added:
        """Adds games, or any file that `wuzi book add` takes.

        The options are for a file, as in `wuzi.read`. A RecordWarning tells what was
        guessed or left out.
        """
        if isinstance(source, str | os.PathLike):
            return Added(*self._book.add_file(source, rule, size, encoding))
        if rule or size or encoding:
            raise ValueError("rule, size and encoding are for a file")
        games = [source] if isinstance(source, Game | Record) else source
        return Added(*self._book.add_records([as_record(game) for game in games]))

    def lookup(self, game: Game) -> Lookup:
        """The known moves of a position, turned to match it."""
        data = json.loads(self._book.look_up(game))
        moves = tuple(
            BookMove(
                move=game.point(known["move"]),
                twins=Points(map(game.point, known["twins"])),
                score=known["score"],
                win_chance=known["win_chance"],
                games=known["games"],
                label=known["label"],
                comment=known["comment"],
                data=known,
            )
            for known in data["moves"]
        )
        fields = (data[name] for name in ("score", "win_chance", "games", "comment"))
        score, win_chance, games, comment = fields
        return Lookup(moves, score, win_chance, games, comment, data)

    def games(
        self,
        game: Game | None = None,
        *,
        player: str | None = None,
        year: int | tuple[int, int] | None = None,
        id: int | str | None = None,
        limit: int | None = None,
    ) -> list[Record]:
        """The games that reached a position, or all of them, the latest first.

        `year` may be a first and a last one, and `id` is renju.net's.
        """
        years = (year, year) if isinstance(year, int) else year
        number = None if id is None else str(id)
        return self._book.games(game, player, years, number, limit)

    def analyse(
        self,
        game: Game,
        limit: Limit = Limit(),
        *,
        multipv: int = 3,
        stop: Event | None = None,
    ) -> Lookup:
        """Ranks the best `multipv` moves, saves them, and looks the position up."""
        self._book.analyse(game, limit, multipv, stop)
        return self.lookup(game)

    analyze = analyse

    def grow(
        self,
        game: Game,
        limit: Limit,
        *,
        threads: int = 1,
        stop: Event | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Lookup:
        """Searches the lines that matter most, within the limit's time or nodes in all.

        `progress` is given the searches that have been saved, and their nodes.
        """
        self._book.grow(game, limit, threads, stop, progress)
        return self.lookup(game)

    def choose(self, game: Game, *, seed: int | None = None) -> Point | None:
        """One of the moves that equal the best, or None where the brain would search."""
        return self._book.choose_move(game, random.Random(seed).getrandbits(64))

    def export(
        self, game: Game, *, depth: int | None = None, min_games: int = 1
    ) -> Record:
        """The tree after a position, with scores and labels, for `wuzi.write`."""
        return self._book.export(game, depth, min_games)

    def set_comment(self, game: Game, comment: str) -> None:
        """Replaces the position's comments. An empty one removes them."""
        self._book.set_comment(game, comment)

    def set_label(self, game: Game, point: PointLike, label: str) -> None:
        """Replaces the labels on a free point. An empty one removes them."""
        self._book.set_label(game, point, label)


def advise(
    game: Game,
    opening: str,
    limit: Limit = Limit(),
    *,
    fifths: int | None = None,
    book: Book | None = None,
    stop: Event | None = None,
) -> dict[str, Any]:
    """The fifth moves, their number and the swap, as `wuzi analyze --opening --json`.

    `fifths` is the number of fifth moves, if it has been named.
    """
    native = None if book is None else book._book
    text = _native.advise(game, opening, limit, fifths, native, stop)
    advice: dict[str, Any] = json.loads(text)
    return advice
