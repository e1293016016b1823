import _thread
import json
import os
import pickle
import shutil
import subprocess
import sys
import threading
from math import inf
from pathlib import Path

import pytest

import wuzi

PATIENT = {"turn_time": 600, "start_time": 600}


def serving(function):
    return [sys.executable, "-c", f"import sys, time, wuzi; wuzi.serve({function})"]


def replies(function, *lines):
    script = "".join(f"{line}\r\n" for line in lines)
    run = subprocess.run(
        serving(function),
        input=script,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return run.stdout.splitlines(), run.returncode


def test_the_commands_are_native_programs():
    for name in ["wuzi", "pbrain-wuzi"]:
        program = Path(shutil.which(name)).read_bytes()
        assert not program.startswith(b"#!") and b"TAKEBACK" in program


def test_a_brain_answers_on_its_clock():
    path, game = Path(shutil.which("pbrain-wuzi")), wuzi.Game("h8a1i8a3j8a5")
    with wuzi.Brain(path, match_time=900, info={"max_node": 500}, **PATIENT) as brain:
        answer = brain.ask(game)
        assert str(answer.move) in {"g8", "k8"} and answer.score == "+M3"
        assert brain.time_left == pytest.approx(900 - answer.time, abs=1e-5)
        brain.new_game(game)
        assert brain.time_left == 900
    assert "> INFO max_node 500" in brain.conversation and "> END" in brain.conversation
    with pytest.raises(wuzi.BrainError, match="out of play"):
        brain.play(game)


@pytest.mark.parametrize(
    ("function", "turn_time", "cause"),
    [("lambda game: 1 / 0", 600, "exit"), ("lambda game: time.sleep(600)", 0, "time")],
)
def test_a_bad_brain_forfeits(function, turn_time, cause):
    brain = wuzi.Brain(
        serving(function), turn_time=turn_time, tolerance=0.1, start_time=600
    )
    with brain, pytest.raises(wuzi.ForfeitError, match="after BEGIN") as caught:
        brain.play(wuzi.Game())
    assert pickle.loads(pickle.dumps(caught.value)).cause == cause


FORKING = """
import os, sys, wuzi
brain = wuzi.Brain("pbrain-wuzi --difficulty easy", turn_time=600, start_time=600)
game = wuzi.Game("h8")
game.play(brain.play(game))
if os.fork() == 0:
    try:
        {in_the_child}
    except wuzi.BrainError as error:
        print(error)
    sys.exit()
os.wait()
game.play("a1")
print(brain.play(game) in game.legal_moves)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork")
@pytest.mark.parametrize(
    ("in_the_child", "said"),
    [
        ("pass", ""),
        ("del brain", ""),
        ("brain.close()", ""),
        ("brain.play(game)", "the brain belongs to the parent process"),
    ],
)
def test_a_forked_child_leaves_the_brain_to_its_parent(in_the_child, said):
    script = FORKING.format(in_the_child=in_the_child)
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.startswith(said) and output.endswith("True\n")


def test_ctrl_c_ends_the_wait_for_a_brain():
    brain = wuzi.Brain(serving("lambda game: time.sleep(600)"), turn_time=inf)
    with brain, pytest.raises(KeyboardInterrupt):
        threading.Timer(0.5, _thread.interrupt_main).start()
        brain.play(wuzi.Game())


@pytest.mark.parametrize(
    ("command", "settings", "error", "cause"),
    [
        ("no-such-brain", {}, FileNotFoundError, "no-such-brain"),
        ([], {}, ValueError, "empty"),
        ("pbrain-wuzi", {"turn_time": -1}, ValueError, "turn_time needs seconds"),
        ("pbrain-wuzi", {"info": {"rule": 4}}, ValueError, "decided by the game"),
    ],
)
def test_a_bad_launch_names_its_cause(command, settings, error, cause):
    with pytest.raises(error, match=cause):
        wuzi.Brain(command, **settings)


def test_a_function_answers_the_basic_commands():
    conversation = [
        ("ABOUT", 'name="五", version="1"'),
        ("BEGIN", "ERROR there is no board yet: send START first"),
        ("RECTSTART 6,5", "OK"),
        ("BEGIN", "0,0"),
        ("TURN 0,0", "ERROR 0,0 is occupied"),
        ("TURN 1,0", "2,0"),
        ("TAKEBACK 0,0", "OK"),
        ("PLAY 5,4", "5,4"),
        ("TURN 3,0", "0,0"),
        ("RESTART", "OK"),
        ("BOARD\n0,0,2\n1,0,3\nDONE", "2,0"),
        ("HELLO", 'UNKNOWN command "HELLO"'),
    ]
    asked, expected = zip(*conversation, strict=True)
    function = r"lambda game: game.legal_moves[0], name='\u4e94'"
    assert replies(function, *asked, "END", "ABOUT") == (list(expected), 0)


def test_a_function_gets_the_rule_and_limits_and_may_print():
    function = (
        "lambda game, limit: print(game.rule, game.turn, limit.nodes, limit.time < 2)"
        " or print('8,8', end='', file=sys.stderr) or 'a1'"
    )
    settings = ["INFO rule 4", "INFO max_node 9", "INFO timeout_turn 2000"]
    said = ["OK", "MESSAGE renju white 9 True", "MESSAGE 8,8", "0,0"]
    assert replies(function, "START 15", *settings, "TURN 7,7") == (said, 0)


def test_a_functions_bad_move_is_an_error():
    said = ["OK", "ERROR IllegalMoveError: h8 is occupied"]
    assert replies("lambda game: 'h8'", "START 15", "TURN 7,7") == (said, 1)


def test_wuzi_match_runs_a_function():
    Path("mine.py").write_text("import wuzi; wuzi.serve(wuzi.Engine('normal').play)")
    players = [f'"{sys.executable}" mine.py', "pbrain-wuzi --difficulty random"]
    flags = ["--games", "2", "--rule", "renju", "--turn-ms", "60000", "--json"]
    Path("openings.txt").write_text("h8i9j9")
    flags += ["--openings", "openings.txt"]
    summary = json.loads(subprocess.check_output(["wuzi", "match", *players, *flags]))
    assert summary["games"] == 2
    assert [player["forfeits"] for player in summary["players"]] == [{}, {}]
