"""Five in a row as a PettingZoo environment for two agents."""

from __future__ import annotations

from typing import Any

from ._environment import RENDER_MODES, Episode  # isort: split

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._native import Game
from ._values import Role, Size

_ROLES: dict[str, Role] = {"player_0": "opener", "player_1": "responder"}
_AGENTS = {role: agent for agent, role in _ROLES.items()}


def env(**settings: Any) -> AECEnv[str, dict[str, Any], int | None]:
    """A `GomokuEnv` with these settings, which checks the order of the calls."""
    return OrderEnforcingWrapper(GomokuEnv(**settings))


class GomokuEnv(AECEnv[str, dict[str, Any], int | None]):
    """`player_0` places the first stone. Under an opening rule the colours may swap.

    An observation has the board's planes in "observation", and "action_mask". The
    winner gets 1 and the loser -1. An action outside the mask loses.
    """

    metadata = {  # noqa: RUF012 - as PettingZoo declares it
        "name": "wuzi_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        rule: str | None = None,
        size: Size = 15,
        opening: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._episode = Episode(rule, size, opening, render_mode)
        self.render_mode = render_mode
        self.possible_agents = list(_ROLES)
        count = self.game.action_count
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(count) for agent in _ROLES
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._episode.board_space(),
                action_mask=spaces.Box(0, 1, (count,), numpy.int8),
            )
            for agent in _ROLES
        }

    @property
    def game(self) -> Game:
        """A copy of the game, to give to an engine or to save."""
        return self._episode.game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        self._episode.reset()
        self.agents = list(_ROLES)
        self._cumulative_rewards = dict.fromkeys(_ROLES, 0.0)
        self.truncations = dict.fromkeys(_ROLES, False)
        self._update()

    def observe(self, agent: str) -> dict[str, Any]:
        role = _ROLES[agent]
        board, mask = self._episode.board(role), self._episode.mask(role)
        return {"observation": board, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._episode.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game goes on, so the action cannot be None")
        self._episode.act(action)
        self._update()
        self._accumulate_rewards()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _update(self) -> None:
        episode = self._episode
        self.agent_selection = _AGENTS[episode.game.player]
        self.rewards = {agent: episode.reward(role) for agent, role in _ROLES.items()}
        self.terminations = dict.fromkeys(_ROLES, episode.is_over)
        self.infos = {agent: episode.info() for agent in _ROLES}
        episode.show()
