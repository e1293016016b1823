"""wuzi's own player, inside this process."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._files import as_record, read_bytes
from ._native import Document, Game, Record
from ._review import Review, review_from
from ._values import FilePath, Limit, Point, Points, PointsLike

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

_PICKLE_VERSION = 1


@dataclass(frozen=True)
class Line:
    """A move, the play that is expected after it, and its worth to the side to move."""

    moves: Points
    score: str
    """Such as "35", or "+M7" for a five on the seventh ply from now."""
    win_chance: float
    """From 0 to 1, a draw counting half."""
    five_in: int | None
    """The plies to a forced five, negative if it is the opponent's."""
    twins: Points = Points()  # noqa: RUF009 - a tuple
    """In a symmetric position, the move's mirror images. They get no lines of their own."""
    draw_chance: float | None = None
    """From 0 to 1. None under a model that has not learned it."""

    @property
    def points(self) -> int | None:
        """The score as a number, or None if it is a forced five: see `five_in`."""
        return int(self.score) if self.five_in is None else None

    @property
    def move(self) -> Point:
        """The first of the moves."""
        return self.moves[0]


@dataclass(frozen=True)
class Analysis:
    """The best lines, best first, and the work that went into them."""

    lines: tuple[Line, ...]
    depth: int
    nodes: int
    time: float

    @property
    def best(self) -> Line:
        """The first of the lines."""
        return self.lines[0]


@dataclass(frozen=True)
class Hint:
    """What the engine would do at full strength."""

    actions: str
    """A move, or a whole turn of an opening rule, for `play` or `act`."""
    reason: str | None
    """What the move is for, such as "stops an open four at k8". None in an opening."""
    win_chance: float | None

    def __str__(self) -> str:
        return f"{self.actions} {self.reason}" if self.reason else self.actions


class Evaluation(NamedTuple):
    """What the network makes of some games, with a row for each."""

    value: NDArray[numpy.float32]
    """From -1 (lost) to 1 (won), for the side to move."""
    policy: NDArray[numpy.float32]
    """For each point's action number, the probability that it is the best move."""


def _position(game: Game | Document) -> Game:
    return game.game if isinstance(game, Document) else game


def _analysis_from(report: _native._Report) -> Analysis:
    lines, depth, nodes, time = report
    return Analysis(tuple(Line(*line) for line in lines), depth, nodes, time)


class Engine:
    """A player that keeps its hash table from one search to the next.

    `difficulty` is random, beginner, easy, normal, hard, hell, or strength0 to
    strength100. `memory` bounds the whole engine and `hash_size` fixes its table, both
    in bytes. `model` is a file to play by instead of the built-in one.

    A copy or a pickle has the same settings and model, and an empty hash table.

    A search releases the GIL, and Ctrl-C ends it. Once its `stop` is set, it answers
    with what it has. An engine runs one search at a time.
    """

    def __init__(
        self,
        difficulty: str = "hell",
        *,
        seed: int | None = None,
        threads: int = 1,
        memory: int | None = None,
        hash_size: int | None = None,
        model: FilePath | None = None,
    ) -> None:
        weights = None if model is None else read_bytes(model, _native.MAX_MODEL_BYTES)
        self._start(difficulty, seed, threads, memory, hash_size, weights)

    def _start(self, difficulty: str, *settings: Any) -> None:
        self._engine = _native.Engine(difficulty, *settings)
        self._settings = settings

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self.difficulty, *self._settings

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        version, *settings = state
        if version != _PICKLE_VERSION:
            raise ValueError(f"a later wuzi pickled this engine, in version {version}")
        self._start(*settings)

    @property
    def difficulty(self) -> str:
        """How well it plays. Analysis and review are always at full strength."""
        return self._engine.difficulty()

    @difficulty.setter
    def difficulty(self, name: str) -> None:
        self._engine.set_difficulty(name)

    def new_game(self) -> None:
        """Forgets what earlier searches learned."""
        self._engine.new_game()

    def play(
        self,
        game: Game,
        limit: Limit = Limit(),
        *,
        exclude: PointsLike = (),
        stop: Event | None = None,
    ) -> Point:
        """The move for the side to move. The game stays as it is."""
        report = self._engine.search(game, limit, None, exclude, stop, None)
        return _analysis_from(report).best.move

    def take_turn(
        self,
        game: Game | Document,
        limit: Limit = Limit(),
        *,
        stop: Event | None = None,
    ) -> str:
        """The decision that the opening rule asks for, or else a move, in words.

        `Game.play` and `Document.act` take them.
        """
        return self._engine.take_turn(_position(game), limit, stop)

    def hint(
        self,
        game: Game | Document,
        limit: Limit = Limit(),
        *,
        stop: Event | None = None,
    ) -> Hint:
        """As `take_turn`, but at full strength and with a reason."""
        return Hint(*self._engine.hint(_position(game), limit, stop))

    def evaluate(self, games: Iterable[Game]) -> Evaluation:
        """The network's value and policy for games on one board, with no search.

        A finished game has its result as the value, and a policy of zeros.
        """
        return Evaluation(*self._engine.evaluate(games))

    def analyse(
        self,
        game: Game,
        limit: Limit = Limit(),
        *,
        multipv: int = 1,
        exclude: PointsLike = (),
        stop: Event | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """The best `multipv` moves. `progress` is called after each depth.

        With a seed and a limit of nodes or depth, earlier searches make no difference.
        """
        if multipv < 1:
            raise ValueError(f"multipv needs 1 or more, not {multipv}")
        listen = None if progress is None else lambda it: progress(_analysis_from(it))
        report = self._engine.search(game, limit, multipv, exclude, stop, listen)
        return _analysis_from(report)

    analyze = analyse

    def review(
        self,
        game: Game | Record,
        limit: Limit = Limit(),
        *,
        stop: Event | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Review:
        """Judges every move, with `limit` for each. A stop raises SearchError.

        `progress` is given the steps that are done, and how many there are.
        """
        return review_from(*self._engine.review(as_record(game), limit, stop, progress))
