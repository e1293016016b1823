"""Five in a row (gomoku, renju, caro): a referee, an engine and a solver.

>>> import wuzi
>>> game = wuzi.Game("h8i9", rule="renju")
>>> engine = wuzi.Engine("hard")
>>> while not game.is_game_over():
...     game.play(engine.play(game, wuzi.Limit(time=0.1)))
"""

# Only the native module uses this one, so a packer such as PyInstaller would miss it.
from . import _notes as _notes
from ._book import Added, Book, BookError, BookMove, Lookup, advise
from ._brain import Answer, Brain
from ._engine import Analysis, Engine, Evaluation, Hint, Line
from ._files import parse, read, write
from ._native import VERSION as __version__
from ._native import Document, Game, Node, Record, level_opening
from ._review import Mistake, Review, ReviewedMove
from ._self_play import Sample, self_play
from ._serve import serve
from ._solver import Solution, solve
from ._values import (
    BrainError,
    ForfeitError,
    IllegalMoveError,
    Limit,
    Outcome,
    Point,
    PointLike,
    Points,
    RecordError,
    RecordWarning,
    SearchError,
    Side,
)

__all__ = [
    "Added",
    "Analysis",
    "Answer",
    "Book",
    "BookError",
    "BookMove",
    "Brain",
    "BrainError",
    "Document",
    "Engine",
    "Evaluation",
    "ForfeitError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Limit",
    "Line",
    "Lookup",
    "Mistake",
    "Node",
    "Outcome",
    "Point",
    "PointLike",
    "Points",
    "Record",
    "RecordError",
    "RecordWarning",
    "Review",
    "ReviewedMove",
    "Sample",
    "SearchError",
    "Side",
    "Solution",
    "__version__",
    "advise",
    "level_opening",
    "parse",
    "read",
    "self_play",
    "serve",
    "solve",
    "write",
]

# Pickles and tracebacks then name the public module, so the private ones can change.
for _name in __all__:
    _value = globals()[_name]
    if isinstance(_value, type) and _value.__module__.startswith("wuzi._"):
        _value.__module__ = __name__
