"""A point keeps the name that its source gives it."""

import random

import pytest

import wuzi

LINK = "https://gomocalc.com/#/b2o15c2o13d2o11"
QUICK = wuzi.Limit(nodes=500)


def test_a_name_counts_from_the_origin_and_a_pair_from_the_top():
    game = wuzi.Game("a1 b2", origin="bottom", size=(9, 7))
    game.play((2, 0))
    assert game.moves == ((0, 6), (1, 5), (2, 0)) and str(game.moves) == "a1 b2 c7"
    assert (
        "a1" in game.moves and "a7" not in game.moves and "a1" not in game.legal_moves
    )
    assert game.at("a1") == "black" and f"{game.moves[0]._replace(x=3):>3}" == " d1"
    assert "row 1 at the bottom" in str(game) == game.to_text().rstrip()
    with pytest.raises(wuzi.IllegalMoveError, match="b2 is occupied"):
        game.play("b2")
    game.origin = "top"
    assert str(game.moves) == "a7 b6 c1"


def test_every_answer_uses_the_sources_names():
    [record] = wuzi.parse(LINK, rule="freestyle")
    game, engine = record.game(), wuzi.Engine()
    assert (game.origin, record.to_pos()) == ("bottom", "b2o15c2o13d2o11")
    assert repr(record.mainline()[0]) == "<wuzi.Node black b2>"
    assert str(engine.play(game, QUICK)) == engine.take_turn(game, QUICK) == "e2"
    assert str(engine.hint(game, QUICK)).startswith("e2 ")
    assert str(engine.analyse(game, QUICK, exclude=["e2"]).best.move) != "e2"
    with wuzi.Brain("pbrain-wuzi", turn_time=600, info={"max_node": 500}) as brain:
        assert str(brain.play(game)) == "e2"
    solution = wuzi.solve(game, move="e2", shortest=True)
    assert str(solution.line[0]) == solution.data["proof"]["line"][0] == "e2"
    assert "e2" in str(solution) and str(solution.proof.game().moves[6]) == "e2"
    review = engine.review(record, QUICK)
    assert [str(it.move) for it in review.moves] == [str(it) for it in game.moves]
    assert "e2" in review.moves[5].mistake.refutation
    assert review.record.origin == review.data["origin"] == "bottom"


@pytest.mark.parametrize("seed", range(10))
def test_a_file_gives_back_the_names_that_were_typed(seed):
    rng = random.Random(seed)
    origin, size = rng.choice(["top", "bottom"]), rng.choice([9, 15, (20, 7)])
    names = [str(it) for it in rng.sample(wuzi.Game(size=size).legal_moves, 6)]
    wuzi.write("game.sgf", wuzi.Game(names, origin=origin, size=size))
    [record] = wuzi.read("game.sgf")
    assert [str(node.move) for node in record.mainline()] == names


def test_the_origin_can_be_chosen_in_reading():
    assert wuzi.parse("a1 b2")[0].mainline()[0].move == (0, 14)
    assert wuzi.parse("a1 b2", origin="top")[0].mainline()[0].move == (0, 0)
