import pickle
from pathlib import Path

import pytest

import wuzi

SGF = "(;SZ[15]RU[renju]PB[小明]PW[Bo]EV[Club];B[hh]C[centre]LB[aa:A](;W[ig];B[jf])(;W[hg]))"


@pytest.mark.parametrize("suffix", ["sgf", "psq", "pos", "lib", "SGF"])
def test_every_format_reads_back(suffix):
    game = wuzi.Game("h8i9a1o15")
    wuzi.write(f"game.{suffix}", game)
    [record] = wuzi.read(Path(f"game.{suffix}"))
    assert record.game() == game


def test_a_record_keeps_names_comments_and_variations():
    [record] = wuzi.parse(f"(;CA[gb2312]{SGF[2:]}".encode("gb2312"))
    assert (record.black, record.root.properties["EV"]) == ("小明", ["Club"])
    first = record.mainline()[0]
    assert (first.side, first.comment, first.labels) == (
        "black",
        "centre",
        {(0, 0): "A"},
    )
    assert [str(node.move) for node in first.variations] == ["i7", "h7"]
    assert first.parent == record.root
    record.set_result("white", "time")
    assert pickle.loads(pickle.dumps(record)) == record
    wuzi.write("two.sgf", [record, record])
    assert wuzi.read("two.sgf") == [record, record]


def test_editing_the_main_line_drops_its_result():
    [record] = wuzi.parse(SGF)
    record.set_result("draw")
    node = record.root.add_variation("a1")
    assert record.result == "draw"
    node.promote()
    assert (record.to_pos(origin="bottom"), record.result) == ("a15", None)
    node.remove()
    assert record.to_pos() == "h8i7j6"
    with pytest.raises(ValueError, match="removed"):
        node.game()


def test_a_bad_file_names_itself_and_the_remedy():
    Path("big.pos").write_text("h8t19")
    with pytest.raises(wuzi.RecordError, match=r"big.pos: line 1: .*t19 is off.*size="):
        wuzi.read("big.pos")
    assert wuzi.read("big.pos", size=20)[0].game().size == (20, 20)


@pytest.mark.parametrize(
    ("name", "games", "cause"),
    [
        ("kept.lib", wuzi.Game(size=20), "15x15"),
        ("kept.psq", [wuzi.Game(), wuzi.Game()], "one game, not 2"),
        ("kept.pos", [wuzi.Game("h8"), wuzi.Game()], "empty board"),
        ("kept.sgf", [], "no game"),
        ("kept.txt", wuzi.Game(), "unknown format 'txt'"),
    ],
)
def test_a_refused_write_leaves_the_file(name, games, cause):
    Path(name).write_text("mine")
    with pytest.raises(ValueError, match=cause):
        wuzi.write(name, games)
    assert Path(name).read_text() == "mine"
