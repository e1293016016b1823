import copy
import pickle
import random
import re
import subprocess
import sys
from importlib.metadata import version
from xml.etree import ElementTree

import numpy
import pytest

import wuzi

DOUBLE_THREE_AT_H8 = "f8a1g8a15h6o1h7o15"


def test_the_package_has_the_crates_version():
    assert version("wuzi") == wuzi.__version__


def test_a_point_is_a_name_or_a_pair():
    game = wuzi.Game(["h8", (8, 9), [0, 1], numpy.array([3, 4]), " O15 "])
    assert game.moves == ((7, 7), (8, 9), (0, 1), (3, 4), (14, 14))
    assert f"{game.moves} {game.moves[0]:>3}" == "h8 i10 a2 d5 o15  h8"
    assert "i10" in game.moves and (8, 9) in game.moves and "i9" not in game.moves
    assert [game.at(point) for point in ["h8", "i10", "b2"]] == ["black", "white", None]


def test_a_foul_is_not_legal_and_loses():
    game = wuzi.Game(DOUBLE_THREE_AT_H8, rule="renju")
    assert game.forbidden_moves == ((7, 7),) and game.foul("h8") == "double three"
    assert len(game.legal_moves) == 216 and "h8" not in game.legal_moves
    game.play("h8")
    assert (game.outcome().winner, game.outcome().termination) == ("white", "foul")
    assert not game.legal_moves
    assert game.undo() == (7, 7) and game.outcome() is None and game.turn == "black"


def test_a_setup_stays_and_a_pass_gives_the_turn():
    game = wuzi.Game.setup("a1b1c1d1", [], turn="white")
    game.pass_turn()
    game.play("e1")
    assert str(game.winning_row) == "a1 b1 c1 d1 e1"
    game.undo()
    with pytest.raises(IndexError, match="no move"):
        game.undo()


def test_numpy_gets_rows_and_is_not_needed():
    game = wuzi.Game("b1a3", size=(6, 5))
    cells = numpy.array(game)
    assert (cells.shape, cells.dtype) == ((5, 6), numpy.int8)
    assert (cells[0, 1], cells[2, 0], cells.sum()) == (1, 2, 3)
    assert cells.tolist() == game.cells
    script = "import sys, wuzi; wuzi.Game().cells; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_jupyter_gets_a_picture():
    for drawn in [wuzi.Game("h8i9"), wuzi.Record(wuzi.Game("h8i9"), black="<&>")]:
        picture = ElementTree.fromstring(drawn._repr_svg_())
        assert len(picture.findall(".//*[@class='stone']")) == 2


@pytest.mark.parametrize("seed", range(40))
def test_copies_and_pickles_are_equal_and_apart(seed):
    rng = random.Random(seed)
    rule = rng.choice(["freestyle", "standard", "renju", "caro", "caro-exact"])
    black, white = rng.choice([("", ""), ("a1b2c3", "e5")])
    game = wuzi.Game.setup(black, white, rule=rule, size=rng.choice([5, 15, (26, 7)]))
    while not game.is_game_over() and rng.random() > 0.01:
        if rng.random() < 0.05:
            game.pass_turn()
        else:
            game.play(rng.choice(game.legal_moves + game.forbidden_moves))
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game)]
    twins += [pickle.loads(pickle.dumps(game, protocol)) for protocol in (2, 5)]
    for twin in twins:
        assert twin == game and twin.cells == game.cells
        if len(twin.moves) > 4:
            twin.undo()
            assert twin != game


def test_a_stored_pickle_opens():
    stored = (
        b"cwuzi\nGame\n)\x81V(;GM[4]SZ[9]RU[renju];B[ee])\nb"
        b"cwuzi\nPoint\nK\x07K\x07\x86\x81\x86."
    )
    assert pickle.loads(stored) == (wuzi.Game("e5", rule="renju", size=9), (7, 7))
    assert b"wuzi._" not in pickle.dumps([wuzi.Game("h8").moves, wuzi.Game()])


@pytest.mark.parametrize(
    ("point", "error", "cause"),
    [
        ("h8", wuzi.IllegalMoveError, "h8 is occupied"),
        ("p1", wuzi.IllegalMoveError, "p1 is off the board"),
        ((-1, 0), wuzi.IllegalMoveError, "(-1, 0) is off the board"),
        ((256, 0), wuzi.IllegalMoveError, "(256, 0) is off the board"),
        ("88", ValueError, "is not a point"),
        ("\ud800", ValueError, "surrogate"),
        ((1, 2, 3), TypeError, "not (1, 2, 3)"),
        ((1.5, 2), TypeError, "not (1.5, 2)"),
        (b"\x01\x02", TypeError, "a point is"),
        (None, TypeError, "not None"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(point, error, cause):
    game = wuzi.Game("h8")
    with pytest.raises(error, match=re.escape(cause)):
        game.play(point)
    assert game == wuzi.Game("h8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rule": "go"}, "unknown rule"),
        ({"size": 27}, "5 to 26"),
        ({"size": -1}, "not -1"),
        ({"moves": "h8h8"}, "h8 is occupied"),
    ],
)
def test_a_bad_game_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        wuzi.Game(**arguments)
