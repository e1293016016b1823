import pytest

import wuzi


def test_an_opening_rule_is_followed_and_saved():
    document = wuzi.Document(opening="swap2")
    document.act("h8 a1 i8")
    assert (document.turn, document.game.rule) == ("responder", "standard")
    assert document.step == "choose a colour, or add two stones"
    assert wuzi.Engine().take_turn(document, wuzi.Limit(nodes=500)) == "swap"
    document.act("swap")
    [record] = wuzi.parse(document.record.to_sgf())
    again = wuzi.Document.from_record(record)
    assert again.step is None
    assert (again.player_of("black"), again.turn) == ("responder", "opener")


def test_a_refused_turn_changes_nothing():
    document = wuzi.Document(opening="rif")
    with pytest.raises(wuzi.IllegalMoveError, match="a1 is not within the central 3x3"):
        document.act("h8 a1")
    with pytest.raises(ValueError, match="not an action"):
        document.act("h8 dance")
    assert document.game.moves == () and not document.take_back()


def test_taking_back_keeps_what_was_loaded():
    [record] = wuzi.parse("(;RU[renju];B[hh];W[ii]C[book])")
    document = wuzi.Document.from_record(record)
    assert document.take_back() and document.redo() and document.take_back()
    document.act("a1")
    replies = document.record.root.variations[0].variations
    assert [(str(it.move), it.comment) for it in replies] == [
        ("a1", ""),
        ("i9", "book"),
    ]


def test_actions_name_points_as_the_source_does():
    [record] = wuzi.parse("https://gomocalc.com/#/a1h8a2h9a3h10a4m1", rule="standard")
    document = wuzi.Document.from_record(record)
    assert wuzi.Engine("easy").take_turn(document) == "a5"
    document.act("a5")
    assert document.game.outcome().winner == "black"
