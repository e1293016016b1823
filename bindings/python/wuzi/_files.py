"""Games from and to files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from . import _native
from ._native import Game, Record
from ._values import FilePath, Origin, RecordError, Size


def parse(
    data: str | bytes,
    *,
    rule: str | None = None,
    size: Size | None = None,
    origin: Origin = "top",
) -> list[Record]:
    """Every game in a text of any format and encoding. There is at least one.

    `rule` overrules the text's own. `size` is for a text that names none, and `origin`
    is the edge that has row 1 in moves such as "h8i9".
    """
    encoded = data.encode() if isinstance(data, str) else data
    return _native.parse(encoded, rule, size, origin)


def read(
    path: FilePath,
    *,
    rule: str | None = None,
    size: Size | None = None,
    origin: Origin = "top",
) -> list[Record]:
    """Every game in a file, as `parse` finds them."""
    data = read_bytes(path, _native.MAX_RECORD_BYTES)
    try:
        return parse(data, rule=rule, size=size, origin=origin)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def read_bytes(path: FilePath, limit: int) -> bytes:
    """One byte more than `limit` at most: enough for a file to be refused as too long."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def write(
    path: FilePath,
    games: Game | Record | Iterable[Game | Record],
    *,
    format: Literal["sgf", "psq", "pos", "lib"] | None = None,
    origin: Origin = "top",
) -> None:
    """Creates or replaces a file, in the format of its suffix unless one is given.

    sgf and pos hold any number of games; psq and lib hold one.
    """
    listed = [games] if isinstance(games, Game | Record) else games
    records = [as_record(game) for game in listed]
    # The file is opened last, so that a refusal leaves it as it was.
    match format or Path(path).suffix.lower().removeprefix("."), records:
        case _, []:
            raise RecordError("there is no game to write")
        case "sgf", _:
            data = "".join(record.to_sgf() for record in records).encode()
        case "pos", _:
            lines = [record.to_pos(origin=origin) for record in records]
            if not all(lines):
                raise RecordError("pos cannot hold an empty board; SGF holds it")
            data = "".join(f"{line}\n" for line in lines).encode()
        case "psq", [record]:
            data = record.to_psq().encode()
        case "lib", [record]:
            data = record.to_lib()
        case "psq" | "lib" as name, _:
            raise RecordError(f"{name} holds one game, not {len(records)}")
        case name, _:
            raise ValueError(f"unknown format {name!r}: use sgf, psq, pos or lib")
    Path(path).write_bytes(data)


def as_record(game: Game | Record) -> Record:
    return game if isinstance(game, Record) else Record(game)
