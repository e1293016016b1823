"""What the two environments for reinforcement learning share."""

from __future__ import annotations

from typing import Any, SupportsIndex

try:
    import numpy
    from gymnasium import spaces
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError(f"{error}: pip install 'wuzi[rl]'") from error

from ._native import Game
from ._values import IllegalMoveError, Role, Size

RENDER_MODES = ["ansi", "human"]
PLANES = 4


class Episode:
    """One game at a time, seen by a player. An action that is not legal loses it."""

    def __init__(
        self, rule: str | None, size: Size, opening: str | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"unknown render mode {render_mode!r}: use ansi or human")
        self._render_mode = render_mode
        self._start = Game(rule=rule, size=size, opening=opening)
        self.reset()

    def reset(self) -> None:
        self.game = self._start.copy()
        self.offender: Role | None = None

    @property
    def is_over(self) -> bool:
        return self.offender is not None or self.game.is_game_over()

    def act(self, action: SupportsIndex) -> None:
        number, last = action.__index__(), self.game.action_count - 1
        if self.is_over:
            raise IllegalMoveError("the game is over: call reset")
        if not 0 <= number <= last:
            raise IllegalMoveError(f"an action is 0 to {last}, not {number}")
        try:
            self.game.play(number)
        except IllegalMoveError:
            self.offender = self.game.player

    def reward(self, player: str) -> float:
        if self.offender:
            return -1.0 if player == self.offender else 1.0
        outcome = self.game.outcome()
        if outcome is None or outcome.winner is None:
            return 0.0
        return 1.0 if self.game.player_of(outcome.winner) == player else -1.0

    def board_space(self) -> spaces.Box:
        width, height = self.game.size
        return spaces.Box(0, 1, (height, width, PLANES), numpy.int8)

    def board(self, player: str) -> NDArray[numpy.int8]:
        """The player's stones, the opponent's, all ones if the player is black, and offers."""
        cells, is_black = numpy.array(self.game), self.game.player_of("black") == player
        planes = numpy.zeros((*cells.shape, PLANES), numpy.int8)
        planes[..., 0] = cells == (1 if is_black else 2)
        planes[..., 1] = cells == (2 if is_black else 1)
        planes[..., 2] = is_black
        for x, y in self.game.offers:
            planes[y, x, 3] = 1
        return planes

    def mask(self, player: str) -> NDArray[numpy.int8]:
        may_act = player == self.game.player and not self.is_over
        return (self.game.legal_mask & may_act).astype(numpy.int8)

    def info(self) -> dict[str, Any]:
        return {"illegal_action_by": self.offender} if self.offender else {}

    def render(self) -> str | None:
        self.show()
        return str(self.game) if self._render_mode == "ansi" else None

    def show(self) -> None:
        if self._render_mode == "human":
            print(self.game)
