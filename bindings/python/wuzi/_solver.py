"""Proofs of forced wins."""

import json
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Literal

from . import _native
from ._native import Game, Record
from ._values import PointLike, Points, Side


@dataclass(frozen=True)
class Solution:
    """What the solver found. It is true if it is a win, and prints in words."""

    verdict: Literal["win", "no_win", "undecided"]
    attacker: Side
    line: Points
    """The win against the most stubborn defence; empty if there is none."""
    defences: Points
    """For a threat that was found, the moves that stop it."""
    nodes: int
    description: str
    proof: Record | None
    """The win, with each defence as a variation."""
    data: dict[str, Any] = field(repr=False)
    """All that `wuzi solve --json` gives."""

    def __bool__(self) -> bool:
        return self.verdict == "win"

    def __str__(self) -> str:
        return self.description


def solve(
    game: Game,
    *,
    method: Literal["vcf", "vct"] = "vct",
    shortest: bool = False,
    nodes: int | None = 5_000_000,
    move: PointLike | None = None,
    threat: bool = False,
    stop: Event | None = None,
) -> Solution:
    """Looks for a forced win of the side to move, by fours (vcf) or any threats (vct).

    With `move` the win must start there. With `threat` it is the win that the opponent
    would have after a pass. At the limit of `nodes`, or a stop, it is undecided.
    """
    document, text, proof = _native.solve(
        game, method, shortest, nodes, move, threat, stop
    )
    data = json.loads(document)
    line = data["proof"]["line"] if data["proof"] else ()
    defences = data["defences"]["stops"] if data["defences"] else ()
    return Solution(
        verdict=data["verdict"],
        attacker=data["attacker"],
        line=Points(map(game.point, line)),
        defences=Points(map(game.point, defences)),
        nodes=data["nodes"],
        description=text,
        proof=proof,
        data=data,
    )
