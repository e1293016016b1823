"""A Python function as a Gomocup brain."""

import inspect
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import TextIO

from . import _native
from ._native import Game
from ._values import ActionLike, Limit


def serve(
    choose: Callable[[Game], ActionLike] | Callable[[Game, Limit], ActionLike],
    *,
    name: str = "python",
    version: str = "1",
) -> None:
    """Speaks the Gomocup protocol on stdin and stdout, until END.

    `choose` is given the game and returns a point or an action's number. If it has a
    parameter named `limit`, that gets the manager's limits. What it prints reaches the
    manager as MESSAGE lines. If it raises, or its move is not free, the manager gets
    ERROR and this raises too.
    """
    function: Callable[..., ActionLike] = choose
    takes_limit = "limit" in inspect.signature(choose).parameters
    pipe = sys.stdout
    messages = _Messages(pipe)

    def ask(game: Game, limit: Limit) -> ActionLike:
        # Piskvork joins stderr to stdout, and takes any stray line for a bad move.
        with redirect_stdout(messages), redirect_stderr(messages):
            return function(game, limit=limit) if takes_limit else function(game)

    responder = _native.Responder(name, version)
    for line in sys.stdin.buffer:
        try:
            reply = responder.respond(line, ask)
        except Exception as error:
            _say(pipe, f"ERROR {type(error).__name__}: {error}")
            raise
        if reply is None:
            return
        if reply:
            messages.write("\n")
            _say(pipe, reply)


def _say(pipe: TextIO, text: str) -> None:
    """Writes one line, in UTF-8 whatever the system's encoding."""
    pipe.buffer.write(" ".join(text.splitlines()).encode(errors="replace") + b"\n")
    pipe.buffer.flush()


class _Messages(io.StringIO):
    """Turns each line that is written to it into a MESSAGE."""

    def __init__(self, pipe: TextIO) -> None:
        super().__init__()
        self._pipe = pipe
        self._unfinished = ""

    def write(self, text: str, /) -> int:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in filter(None, lines):
            _say(self._pipe, f"MESSAGE {line}")
        return len(text)
