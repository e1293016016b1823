import random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import wuzi.gymnasium
import wuzi.pettingzoo

SETTINGS = [
    {},
    {"size": (7, 6), "opening": "swap2"},
    {"size": 9, "opening": "soosyrv-8"},
]
QUICK = wuzi.Limit(nodes=50)


# PettingZoo advises against an observation with a mask, except in its own board games.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
@pytest.mark.parametrize("settings", SETTINGS)
def test_pettingzoo_accepts_the_environment(settings):
    api_test(wuzi.pettingzoo.env(**settings), num_cycles=200)
    seed_test(lambda: wuzi.pettingzoo.env(**settings), num_cycles=20)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", SETTINGS)
def test_gymnasium_accepts_the_environment(settings):
    check_env(gymnasium.make("wuzi/Gomoku-v0", limit=QUICK, **settings).unwrapped)


def test_rewards_follow_the_players_through_a_swap():
    env = wuzi.pettingzoo.env(opening="swap")
    env.reset()
    for word in ["h8", "a1", "i8", "swap", "a3", "j8", "a5", "k8", "a7", "l8"]:
        env.step(env.game.action(word))
    assert env.rewards == {"player_0": -1, "player_1": 1} and all(
        env.terminations.values()
    )
    board = env.observe("player_1")["observation"]
    assert board.sum(axis=(0, 1)).tolist() == [5, 4, 225, 0]


def test_an_action_outside_the_mask_loses():
    env = gymnasium.make("wuzi/Gomoku-v0", side="white")
    _, info = env.reset(seed=1)
    _, reward, is_over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, is_over, info["illegal_action_by"]) == (-1, True, "responder")


@pytest.mark.parametrize("side", ["black", "white"])
def test_the_stronger_player_gets_the_reward(side):
    def reward_against(difficulty, choose):
        env = gymnasium.make("wuzi/Gomoku-v0", difficulty=difficulty, side=side)
        env.reset(seed=1)
        is_over = False
        while not is_over:
            game = env.unwrapped.game
            _, reward, is_over, _, _ = env.step(game.action(choose(game)))
        return reward

    assert reward_against("random", wuzi.Engine("normal", seed=1).play) == 1
    assert (
        reward_against("normal", lambda it: random.Random(1).choice(it.legal_moves))
        == -1
    )
