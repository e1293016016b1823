import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import wuzi

SGF = "(;SZ[15]RU[renju]PB[小明]PW[Bo]EV[Club];B[hh]C[centre]LB[aa:A](;W[ig];B[jf])(;W[hg]))"


@pytest.mark.filterwarnings("ignore::wuzi.RecordWarning")
@pytest.mark.parametrize("suffix", ["sgf", "psq", "pos", "lib", "SGF"])
def test_every_format_reads_back(suffix):
    game = wuzi.Game("h8i9a1o15")
    wuzi.write(f"game.{suffix}", game)
    [record] = wuzi.read(Path(f"game.{suffix}"), rule="freestyle")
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


def test_a_result_stays_on_its_own_line():
    [record] = wuzi.parse(SGF)
    record.set_result("draw")
    node = record.root.add_variation("a1")
    assert record.result == "draw"
    node.promote()
    assert (record.to_pos(origin="bottom"), record.result) == ("a15", None)
    node.remove()
    assert (record.to_pos(), record.result) == ("h8i7j6", "draw")
    with pytest.raises(ValueError, match="removed"):
        node.game()


def test_a_bad_file_names_itself_and_the_remedy():
    Path("big.pos").write_text("h8t19")
    with pytest.raises(wuzi.RecordError, match=r"big.pos: line 1: .*t19 is off.*size="):
        wuzi.read("big.pos")
    assert wuzi.read("big.pos", size=20, rule="caro")[0].game().size == (20, 20)


@pytest.mark.parametrize(
    ("name", "games", "cause"),
    [
        ("kept.lib", wuzi.Game(size=20), "15x15"),
        ("kept.psq", [wuzi.Game(), wuzi.Game()], "one game, not 2"),
        ("kept.pos", [wuzi.Game("h8"), wuzi.Game()], "empty board"),
        ("kept.sgf", [], "no game"),
        ("kept.doc", wuzi.Game(), "kept.doc. names no format"),
    ],
)
def test_a_refused_write_leaves_the_file(name, games, cause):
    Path(name).write_text("mine")
    with pytest.raises(ValueError, match=cause):
        wuzi.write(name, games)
    assert Path(name).read_text() == "mine"


FULL_DISK = """
import errno, resource, signal, wuzi
record = wuzi.Record()
record.root.comment = "long " * 1000
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
try:
    wuzi.write("kept.sgf", record)
except OSError as error:
    print(errno.errorcode[error.errno], error.filename)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it limits no file's size")
def test_a_failed_write_leaves_the_file():
    Path("kept.sgf").write_text("mine")
    said = subprocess.check_output([sys.executable, "-c", FULL_DISK], text=True)
    assert said == "EFBIG kept.sgf\n"
    assert [it.read_text() for it in Path().iterdir()] == ["mine"]
    with pytest.raises(FileNotFoundError, match="nowhere"):
        wuzi.write("nowhere/game.sgf", wuzi.Game())


def test_a_conversion_says_what_it_drops_before_it_writes():
    [record] = wuzi.parse(SGF)
    with pytest.warns(
        wuzi.RecordWarning, match="psq cannot hold the variations"
    ) as said:
        wuzi.write("game.psq", record)
    assert said[0].filename == __file__
    with warnings.catch_warnings(), pytest.raises(wuzi.RecordWarning):
        warnings.simplefilter("error")
        wuzi.write("game.lib", record)
    assert not Path("game.lib").exists()


def test_a_guessed_encoding_is_named_and_can_be_chosen():
    data = "(;RU[renju]C[Чёрные начинают и выигрывают];B[hh])".encode("cp1251")
    with pytest.warns(wuzi.RecordWarning, match="read as windows-1251.*encoding="):
        wuzi.parse(data)
    [record] = wuzi.parse(data, encoding="cp1251", origin="bottom")
    record = pickle.loads(pickle.dumps(record))
    assert "начинают".encode("cp1251") in record.to_lib()
    wuzi.write("game.lib", record, encoding="koi8-r")
    assert "начинают".encode("koi8-r") in Path("game.lib").read_bytes()
    with pytest.raises(ValueError, match="sgf is always UTF-8"):
        wuzi.write("game.sgf", record, encoding="koi8-r")
    assert wuzi.parse("(;CA[gbk]PB[小明])")[0].black == "小明"


def test_one_bad_game_hides_no_other():
    Path("club.pos").write_text("h8i9\nh8h8\nh8a1\n")
    with pytest.warns(
        wuzi.RecordWarning, match="club.pos: game 2 is left out: .*occupied"
    ):
        assert [it.to_pos() for it in wuzi.read("club.pos")] == ["h8i9", "h8a1"]


def test_an_assumed_rule_is_told_and_not_written():
    [record] = wuzi.parse("h8i9")
    assert record.rule is None and "RU[" not in record.to_sgf()
    for judge in [
        wuzi.Record.game,
        wuzi.Document.from_record,
        lambda it: it.root.game(),
    ]:
        with pytest.warns(wuzi.RecordWarning, match="freestyle is assumed"):
            judge(record)
    record.rule = "renju"
    assert record.game().rule == "renju"


def test_labels_and_properties_are_written_to_the_record():
    [record] = wuzi.parse(SGF)
    root, node = record.root, record.mainline()[0]
    node.labels["i6"] = "B]"
    node.labels[8, 5] += "!"
    del node.labels["a1"]
    root.properties["DT"] = "2026-01-02"
    root.properties.update(AN=["Ann", "Bo"])
    del root.properties["EV"]
    [again] = wuzi.parse(record.to_sgf())
    assert again.mainline()[0].labels == {(8, 5): "B]!"} and "z26" not in node.labels
    properties = again.root.properties
    assert (properties["DT"], properties["AN"]) == (["2026-01-02"], ["Ann", "Bo"])
    assert "EV" not in properties and again.rule == "renju"


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda node: node.labels.update(p1="A"), wuzi.IllegalMoveError),
        (lambda node: node.labels.update(h8=1), TypeError),
        (lambda node: node.properties.update(C="comment"), ValueError),
        (lambda node: node.properties.update(RU="caro"), ValueError),
        (lambda node: node.properties.update(date="today"), ValueError),
        (lambda node: node.properties["EV"].append("Cup"), TypeError),
    ],
)
def test_a_note_that_would_be_lost_is_refused(change, error):
    [record] = wuzi.parse(SGF)
    with pytest.raises(error):
        change(record.root)
    assert [record] == wuzi.parse(SGF)
