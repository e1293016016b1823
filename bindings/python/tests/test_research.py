"""Integer actions, symmetries, keys, the network's arrays and self-play."""

import pickle
import random

import numpy
import pytest

import wuzi

OPENINGS = ["pro", "swap", "swap2", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"]


def random_game(rng, length, **settings):
    game = wuzi.Game(**settings)
    while len(game.moves) < length and not game.is_game_over():
        game.play(rng.choice(game.legal_actions))
    return game


def test_an_action_is_a_points_place_row_by_row():
    game = wuzi.Game("f8a1g8a15h6o1h7o15", rule="renju", size=(16, 15))
    assert (game.action_count, game.action("b2"), game.point(17)) == (240, 17, (1, 1))
    assert [game.point(it) for it in game.legal_actions] == list(game.legal_moves)
    assert game.legal_mask.nonzero()[0].tolist() == game.legal_actions
    assert not game.legal_mask[game.action("h8")]
    game.play(numpy.int64(17))
    assert str(game.moves[-1]) == game.action_name(17) == "b2"
    for bad in [-1, 240]:
        with pytest.raises(wuzi.IllegalMoveError, match=f"0 to 239, not {bad}"):
            game.play(bad)
    with pytest.raises(TypeError, match="not True"):
        game.play(True)


def test_a_game_follows_an_opening_rule():
    game = wuzi.Game("h8 a1 i8", opening="swap2")
    assert (game.rule, game.player, game.legal_moves) == ("standard", "responder", ())
    assert [game.action_name(it) for it in game.legal_actions] == [
        "swap",
        "stay",
        "add-two",
    ]
    for refused in [
        lambda: game.play("b2"),
        lambda: game.play("add-two b2 b2"),
        game.pass_turn,
    ]:
        with pytest.raises(wuzi.IllegalMoveError):
            refused()
    with pytest.raises(wuzi.SearchError, match="use take_turn"):
        wuzi.Engine().play(game)
    game.play(wuzi.Engine().take_turn(game, wuzi.Limit(nodes=500)))
    assert (game.step, game.player_of("black"), game.player) == (
        None,
        "responder",
        "opener",
    )
    assert wuzi.Document.from_record(wuzi.Record(game)).game == game
    assert str(game.undo()) == "i8" and game == wuzi.Game("h8 a1", opening="swap2")


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("seed", range(3))
def test_every_step_of_an_opening_is_saved_mirrored_and_taken_back(opening, seed):
    rng, earlier = random.Random(seed), []
    game = wuzi.Game(opening=opening, size=11, origin=["top", "bottom"][seed % 2])
    while len(game.moves) < 7:
        assert pickle.loads(pickle.dumps(game)) == game
        image, numbers = rng.choice(game.symmetries())
        assert sorted(numbers[it] for it in game.legal_actions) == image.legal_actions
        earlier.append(game.copy())
        action = rng.choice(game.legal_actions)
        game.play(rng.choice([action, game.action_name(action)]))
    assert len({it.key for it in earlier}) == len(earlier)
    while earlier:
        assert game.take_back() and game == earlier.pop()
    assert not game.take_back()


def test_the_largest_number_of_fifth_moves_has_an_action():
    game = wuzi.Game("h8 h9 i9", opening="yamaguchi")
    assert game.step.endswith(f"from 1 to {len(game.legal_actions)}")


@pytest.mark.parametrize(("size", "count"), [(15, 8), ((9, 6), 4)])
def test_symmetries_move_the_stones_as_their_lists_say(size, count):
    game = wuzi.Game.setup("a2", "d1", rule="renju", size=size, origin="bottom")
    game.play("c5")
    game.pass_turn()
    images = game.symmetries()
    assert images[0][0] == game and len({it.key for it, _ in images}) == count
    for image, numbers in images:
        assert (numpy.array(image).ravel()[numbers] == numpy.array(game).ravel()).all()
        assert (image.turn, image.origin) == (game.turn, game.origin)


def test_a_key_is_equal_for_transpositions_alone():
    game = wuzi.Game("h8i9j7a1")
    assert game.key == wuzi.Game("j7a1h8i9").key == wuzi.Game.from_array(game.cells).key
    others = [wuzi.Game("i9h8a1j7"), wuzi.Game("h8i9j7a1", rule="renju")]
    others += [wuzi.Game.from_array(game.cells, turn="white"), game]
    others += [wuzi.Game(size=(6, 5)), wuzi.Game(size=(5, 6))]
    assert len({it.key for it in others}) == len(others)


def test_an_array_gives_its_position_back():
    game = wuzi.Game("b1a3c2", size=(6, 5))
    again = wuzi.Game.from_array(numpy.array(game, dtype=float))
    assert (again.cells, again.turn) == (game.cells, "white")
    assert (
        wuzi.Game.from_array(numpy.eye(5)[::-1], turn="white").outcome().winner
        == "black"
    )


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (-numpy.eye(5), "not -1"),
        (numpy.eye(5), "black has 5 stones and white 0, so give turn="),
        (numpy.zeros(225), "two dimensions"),
        (numpy.zeros((2, 15, 15)), "two dimensions"),
        ([[0] * 5] * 4 + [[0] * 6], "differ in length"),
        ([], "5 to 26"),
    ],
)
def test_a_bad_array_names_its_cause(cells, cause):
    with pytest.raises(ValueError, match=cause):
        wuzi.Game.from_array(cells)


def test_a_batch_is_evaluated_as_its_games_are_alone():
    rng, engine = random.Random(1), wuzi.Engine()
    rules = ["freestyle", "renju", "caro"]
    games = [random_game(rng, 3 * index, rule=rules[index % 3]) for index in range(20)]
    value, policy = engine.evaluate(iter(games))
    assert (value.shape, policy.shape, policy.dtype) == (
        (20,),
        (20, 225),
        numpy.float32,
    )
    assert numpy.allclose(policy.sum(axis=1), 1, atol=1e-4) and (abs(value) <= 1).all()
    for index, game in enumerate(games):
        alone = wuzi.Engine().evaluate([game])
        assert (
            alone.value[0] == value[index] and (alone.policy[0] == policy[index]).all()
        )
        assert not policy[index][~game.legal_mask].any()


def test_the_network_sees_who_is_ahead_and_a_finished_game_has_its_result():
    games = [
        wuzi.Game(it) for it in ["h8a1i9o1i8a15", "h8a1i9o1i8", "h8a1i8a3j8a5k8a7l8"]
    ]
    value, policy = wuzi.Engine().evaluate(games)
    assert value[0] > 0.5 and value[1] < -0.5 and value[2] == -1 and not policy[2].any()
    x, y = games[0].point(policy[0].argmax())
    assert 5 <= x <= 10 and 5 <= y <= 10
    assert wuzi.Engine().evaluate([]).value.shape == (0,)
    with pytest.raises(ValueError, match="one board, not 15x15 and 9x9"):
        wuzi.Engine().evaluate([wuzi.Game(), wuzi.Game(size=9)])


def test_self_play_gives_targets_and_repeats_by_its_seed():
    def samples(seed):
        start = wuzi.Game("e5", size=9)
        return list(
            wuzi.self_play(2, wuzi.Limit(nodes=200), start=start, multipv=3, seed=seed)
        )

    played = samples(1)
    assert played == samples(1) != samples(2)
    assert [len(it.game.moves) for it in played].count(1) == 2
    for sample, following in zip(played, played[1:] + played[:1], strict=True):
        assert sum(sample.policy) == pytest.approx(1)
        assert not numpy.array(sample.policy)[~sample.game.legal_mask].any()
        if len(following.game.moves) > 1:
            assert following.value == -sample.value
        else:
            assert sample.value == sample.search_value >= 0


def test_seeded_analyses_do_not_depend_on_their_order():
    games = [random_game(random.Random(seed), 6, size=9) for seed in range(12)]

    def lines(order):
        engine = wuzi.Engine(seed=1)
        return [
            engine.analyse(it, wuzi.Limit(nodes=600), multipv=2).lines for it in order
        ]

    assert lines(games) == lines(games[::-1])[::-1]
