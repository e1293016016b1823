"""Games from and to files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from . import _native
from ._native import Game, Record
from ._values import FilePath, Origin, Size


def parse(
    data: str | bytes,
    *,
    rule: str | None = None,
    size: Size | None = None,
    origin: Origin | None = None,
    encoding: str | None = None,
) -> list[Record]:
    """Every game in a text of any format and encoding. There is at least one.

    `rule` overrules the text's own, and `size` is for a text that names none. `origin`
    is the edge that has row 1; without it, points keep the names that the text gives
    them. `encoding` is for bytes that are not Unicode.

    A RecordWarning tells of a guessed encoding, and of each game that cannot be read.
    """
    if isinstance(data, str):
        data, encoding = data.encode(), "utf-8"
    return _native.parse(data, "", rule, size, origin, encoding)


def read(
    path: FilePath,
    *,
    rule: str | None = None,
    size: Size | None = None,
    origin: Origin | None = None,
    encoding: str | None = None,
) -> list[Record]:
    """Every game in a file, as `parse` finds them."""
    data = read_bytes(path, _native.MAX_RECORD_BYTES)
    return _native.parse(data, f"{path}: ", rule, size, origin, encoding)


def read_bytes(path: FilePath, limit: int) -> bytes:
    """One byte more than `limit` at most: enough for a file to be refused as too long."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def write(
    path: FilePath,
    games: Game | Record | Iterable[Game | Record],
    *,
    format: Literal["sgf", "psq", "pos", "lines", "lib", "board", "svg"] | None = None,
    origin: Origin | None = None,
    encoding: str | None = None,
) -> None:
    """Creates or replaces a file, in the format of its suffix unless one is given.

    The file is written whole or not at all. psq, lib and svg hold one game. `origin`
    renames the points, and `encoding` is for the texts of a lib.

    A RecordWarning tells what the format cannot hold.
    """
    listed = [games] if isinstance(games, Game | Record) else games
    records = [as_record(game) for game in listed]
    _native.write(path, records, format, origin, encoding)


def as_record(game: Game | Record) -> Record:
    return game if isinstance(game, Record) else Record(game)
