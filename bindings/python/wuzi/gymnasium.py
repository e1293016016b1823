"""Five in a row against wuzi, as the Gymnasium environment "wuzi/Gomoku-v0"."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

from ._environment import RENDER_MODES, Episode  # isort: split

import gymnasium
import numpy
from numpy.typing import NDArray

from ._engine import Engine
from ._native import Game
from ._values import Limit, Role, Size

_SIDES: dict[str, list[Role]] = {
    "black": ["opener"],
    "white": ["responder"],
    "random": ["opener", "responder"],
}


class GomokuEnv(gymnasium.Env[NDArray[numpy.int8], SupportsIndex]):
    """The agent begins as `side`, and wuzi answers at `difficulty` within `limit`.

    An observation is the board's planes. The legal actions are in `info["action_mask"]`
    and `action_masks()`. A win gives 1 and a loss -1. An action outside the mask loses.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        *,
        difficulty: str = "easy",
        limit: Limit = Limit(nodes=20_000),
        side: Literal["black", "white", "random"] = "random",
        rule: str | None = None,
        size: Size = 15,
        opening: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if side not in _SIDES:
            raise ValueError(f"unknown side {side!r}: use black, white or random")
        self._episode = Episode(rule, size, opening, render_mode)
        self._engine, self._limit, self._roles = Engine(difficulty), limit, _SIDES[side]
        self.render_mode = render_mode
        self.observation_space: gymnasium.Space[Any] = self._episode.board_space()
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)

    @property
    def game(self) -> Game:
        """A copy of the game, to give to an engine or to save."""
        return self._episode.game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[numpy.int8], dict[str, Any]]:
        super().reset(seed=seed)
        self._episode.reset()
        self._role = self._roles[self.np_random.integers(len(self._roles))]
        engine_seed = int(self.np_random.integers(2**63))
        self._engine = Engine(self._engine.difficulty, seed=engine_seed)
        return self._answer()

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[numpy.int8], float, bool, bool, dict[str, Any]]:
        self._episode.act(action)
        board, info = self._answer()
        reward = self._episode.reward(self._role)
        return board, reward, self._episode.is_over, False, info

    def action_masks(self) -> NDArray[numpy.bool_]:
        """The legal actions, under the name that MaskablePPO looks for."""
        return self._episode.mask(self._role).astype(numpy.bool_)

    def render(self) -> Any:
        return self._episode.render()

    def _answer(self) -> tuple[NDArray[numpy.int8], dict[str, Any]]:
        """Lets wuzi act until it is the agent's turn, and returns what the agent sees."""
        episode = self._episode
        while not episode.is_over and episode.game.player != self._role:
            episode.game.play(self._engine.take_turn(episode.game, self._limit))
        episode.show()
        info = {"action_mask": episode.mask(self._role), **episode.info()}
        return episode.board(self._role), info


gymnasium.register("wuzi/Gomoku-v0", entry_point="wuzi.gymnasium:GomokuEnv")
