"""wuzi.Book and wuzi.advise."""

import doctest
from pathlib import Path

import pytest

import wuzi

LIBRARY = "(;RU[renju];B[hh];W[ii]LB[ig:A](;B[ig]C[Hogetsu])(;B[jj]))"


def test_a_library_games_and_analysis_meet_in_any_orientation():
    Path("lines.sgf").write_text(LIBRARY)
    book = wuzi.Book("b")
    assert book.add("lines.sgf") == (5, 0)
    assert book.add(wuzi.parse("(;RU[renju]PB[Ann]DT[2020];B[hh];W[gg];B[gi])")) == (
        0,
        1,
    )
    assert book.add(Path("lines.sgf")) == (0, 0)
    game = wuzi.Game("h8g9", rule="renju", origin="bottom")
    best = wuzi.Book("b", create=False).lookup(game).moves[0]
    assert (str(best.move), best.label, best.games, best.score) == ("i9", "A", 1, None)
    assert [len(book.games(game, player="ann", year=y)) for y in (2020, 2021)] == [1, 0]

    assert book.choose(game) is None
    steps = []
    found = book.grow(
        game, wuzi.Limit(nodes=6000), progress=lambda n, _: steps.append(n)
    )
    assert steps[:2] == [1, 2] and found.score == found.moves[0].score is not None
    assert book.choose(game, seed=1) in game.legal_moves
    book.set_comment(game, "mine")
    book.set_label(game, "a1", "far")
    assert book.analyse(game, wuzi.Limit(nodes=500)).comment == "mine"
    wuzi.write("out.sgf", book.export(game))
    assert all(
        text in Path("out.sgf").read_text() for text in ("far]", "%]", "Hogetsu")
    )


def test_other_files_are_refused_and_guesses_are_told():
    Path("lines.sgf").write_text(LIBRARY)
    with pytest.raises(wuzi.BookError, match="not a wuzi book"):
        wuzi.Book("lines.sgf")
    with pytest.raises(wuzi.BookError, match="no such file"):
        wuzi.Book("missing", create=False)
    Path("games.txt").write_text("h8i9\n")
    with pytest.warns(wuzi.RecordWarning, match="freestyle is assumed"):
        wuzi.Book("b").add("games.txt")
    with pytest.raises(wuzi.RecordError, match="missing"):
        wuzi.Book("b").add("missing")


def test_advice_ranks_the_fifth_moves_into_a_book():
    game, book = wuzi.Game("h8h9i9e5", rule="renju"), wuzi.Book("b")
    advice = wuzi.advise(game, "taraguchi-10", wuzi.Limit(nodes=6000), book=book)
    assert advice["choices"][0]["actions"][0] == "offer-ten"
    assert len(advice["moves"]) == len(book.lookup(game).moves) == 10
    with pytest.raises(ValueError, match="nobody names"):
        wuzi.advise(game, "rif", fifths=3)


def test_the_example_in_the_manual_prints_what_it_shows():
    page = Path(__file__).parents[3] / "docs" / "book.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert failed == 0 and attempted > 5
