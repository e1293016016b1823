"""What a release pickled opens in every later one."""

import copy
import pickle
from pathlib import Path

import pytest

import wuzi

# Written by the release 0.1.0 with `pickle.dumps(values, protocol=4)`.
RELEASED = Path(__file__).with_name("released.pickle")


def test_the_releases_pickles_open_whole():
    old = pickle.loads(RELEASED.read_bytes())
    assert (
        old["game"] == wuzi.Game("h8i9a1", rule="renju") and old["game"].origin == "top"
    )
    puzzle = wuzi.Game.setup("a1b1", "c3", turn="white", size=(9, 7))
    puzzle.pass_turn()
    assert old["puzzle"] == puzzle
    assert str(old["passes"].moves) == "h8 a1" and not old["passes"].is_game_over()
    record = old["record"]
    assert (record.black, record.result, record.reason) == ("小明", "white", "time")
    assert [it.comment for it in record.root.variations] == ["", "too far out"]
    assert str(old["moves"]) == "h8 i9 a1" and old["limit"] == wuzi.Limit(nodes=500)
    line = old["analysis"].best
    assert (line.score, line.five_in, line.points, line.twins) == ("+M3", 3, None, ())
    review = old["review"]
    assert (review.result, review.lost_after.number) == ("black", 6)
    assert review.moves[5].mistake.kind == "mistake" and review.moves[5].outcome is None
    assert old["solution"].proof.game().outcome() == old["outcome"]


def test_a_pickled_point_keeps_its_name_and_names_no_private_module():
    game = wuzi.Game("a1b2", origin="bottom")
    data = pickle.dumps([game, game.moves, wuzi.Engine(), wuzi.Record(game)])
    assert b"wuzi._" not in data
    again, moves, _, record = pickle.loads(data)
    assert str(again.moves) == str(moves) == "a1 b2" and moves == ((0, 14), (1, 13))
    assert record.to_pos() == "a1b2"


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copied_engine_has_the_settings_and_is_apart(duplicate):
    model = Path("mine.model")
    model.write_bytes((Path(__file__).parents[3] / "models/wuzi.model").read_bytes())
    engine, game = wuzi.Engine("easy", seed=5, model=model), wuzi.Game("h8")
    engine.difficulty = "random"
    model.unlink()
    twin = duplicate(engine)
    assert (
        twin.play(game) == engine.play(game) != wuzi.Engine("random", seed=6).play(game)
    )
    twin.difficulty = "hard"
    assert engine.difficulty == "random"
