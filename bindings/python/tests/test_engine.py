import _thread
import re
import threading
from math import inf, nan
from pathlib import Path

import pytest

import wuzi

OPEN_THREE = "h8a1i8a3j8a5"
QUICK = wuzi.Limit(nodes=500)
ENDLESS = wuzi.Limit(time=inf)


def test_analysis_scores_both_sides_of_a_win():
    engine, game, depths = wuzi.Engine("random"), wuzi.Game(OPEN_THREE), []
    analysis = engine.analyse(
        game, QUICK, multipv=2, progress=lambda so_far: depths.append(so_far.depth)
    )
    assert {str(line.move) for line in analysis.lines} == {"g8", "k8"}
    best = analysis.best
    assert (best.score, best.five_in, best.win_chance) == ("+M3", 3, 1)
    assert best.points is None
    assert depths[0] == 1 and depths[-1] == analysis.depth
    assert str(engine.analyse(game, QUICK, exclude=["g8"]).best.move) == "k8"
    game.play("g8")
    assert engine.analyse(game, QUICK).best.five_in == -2


@pytest.mark.parametrize(
    "name", ["beginner", "easy", "normal", "hard", "strength50", "hell"]
)
def test_every_difficulty_makes_its_five(name):
    engine = wuzi.Engine("random")
    engine.difficulty = name
    assert str(engine.play(wuzi.Game(OPEN_THREE + "g8f8"), QUICK)) == "k8"
    assert engine.difficulty == name


def test_mirror_images_share_a_line():
    best = wuzi.Engine().analyse(wuzi.Game("h8"), QUICK).best
    assert len(best.twins) in (3, 7) and best.move not in best.twins
    assert best.points == int(best.score) < 0 and 0 <= best.draw_chance < 0.5


@pytest.mark.parametrize("name", ["random", "beginner", "strength30", "hell"])
def test_renju_opens_on_the_centre(name):
    assert str(wuzi.Engine(name).play(wuzi.Game(rule="renju"), QUICK)) == "h8"


def test_a_hint_is_at_full_strength_and_has_a_reason():
    hint = wuzi.Engine("random").hint(wuzi.Game("h8a1i8a15j8"), QUICK)
    assert hint.actions in ("g8", "k8") and hint.reason and hint.win_chance < 0.5


def test_other_threads_run_during_a_search_and_can_stop_it():
    engine, game = wuzi.Engine(), wuzi.Game("h8i9")
    started, stop, results = threading.Event(), threading.Event(), []

    def search():
        results.append(
            engine.analyse(game, ENDLESS, stop=stop, progress=lambda _: started.set())
        )

    thread = threading.Thread(target=search, daemon=True)
    thread.start()
    started.wait()
    game.play("a1")
    with pytest.raises(RuntimeError, match="the engine is busy"):
        engine.play(game, QUICK)
    stop.set()
    thread.join()
    assert results[0].depth >= 1


@pytest.mark.parametrize(
    "work",
    [
        lambda engine, game: engine.play(game, ENDLESS),
        lambda engine, game: engine.review(game, ENDLESS),
        lambda _, game: wuzi.solve(game, nodes=None, shortest=True),
    ],
)
def test_ctrl_c_ends_endless_work(work):
    engine, game = wuzi.Engine(), wuzi.Game("h8i9h9i8", rule="renju")
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, _thread.interrupt_main).start()
        while True:
            work(engine, game)
    assert engine.play(game, QUICK) in game.legal_moves


def test_an_error_in_a_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        wuzi.Engine().analyse(wuzi.Game("h8"), ENDLESS, progress=lambda _: 1 / 0)


def test_the_solver_answers_each_question():
    game = wuzi.Game(OPEN_THREE)
    win = wuzi.solve(game, method="vcf", shortest=True)
    assert win and win.attacker == "black" and len(win.line) == 3
    assert win.proof.game().outcome().winner == "black"
    assert wuzi.solve(game, method="vcf", move="o15").verdict == "no_win"
    game.pass_turn()
    threat = wuzi.solve(game, method="vcf", threat=True)
    assert threat.attacker == "black" and set(threat.defences) == {(6, 7), (10, 7)}
    assert not wuzi.solve(wuzi.Game("h8"), method="vcf")


def test_a_review_finds_the_blunder():
    steps = []
    review = wuzi.Engine().review(
        wuzi.Game("h8h9i8g10j8a1k8l8g8"), QUICK, progress=lambda *it: steps.append(it)
    )
    sixth = review.moves[5]
    assert sixth in review.mistakes and (sixth.side, sixth.move) == ("white", (0, 0))
    assert sixth.mistake.explanation.startswith("allows an open four")
    assert "allows an open four" in review.record.mainline()[5].comment
    assert (review.result, review.lost_after, review.moves[-1].outcome) == (
        "black",
        sixth,
        "five",
    )
    assert steps[-1] == (9, 9)


def test_a_seed_decides_an_opening():
    first, again, other = (wuzi.level_opening(seed, nodes=500) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"difficulty": "harder"}, "unknown difficulty"),
        ({"threads": 0}, "threads needs 1 to 256, not 0"),
        ({"seed": -1}, "seed needs a whole number"),
        ({"memory": 1.5}, "memory needs a whole number"),
        ({"model": Path(__file__)}, "bad model"),
    ],
)
def test_a_bad_engine_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        wuzi.Engine(**arguments)


@pytest.mark.parametrize(
    ("limit", "error", "cause"),
    [
        (wuzi.Limit(time=-1), ValueError, "time needs seconds"),
        (wuzi.Limit(time_left=nan), ValueError, "time_left needs seconds"),
        (wuzi.Limit(depth=2**32), ValueError, "depth needs a whole number"),
        (0.5, TypeError, "wuzi.Limit(time=0.5)"),
    ],
)
def test_a_bad_limit_names_its_cause(limit, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        wuzi.Engine().play(wuzi.Game("h8"), limit)


def test_a_player_with_no_time_still_moves():
    game = wuzi.Game("h8i9j9")
    assert wuzi.Engine().play(game, wuzi.Limit(time=0)) in game.legal_moves


def test_the_largest_limits_are_no_limits():
    limit = wuzi.Limit(inf, 500, 2**32 - 1, inf, inf)
    assert wuzi.Engine().play(wuzi.Game("h8"), limit) != (7, 7)


def test_a_finished_game_has_no_move():
    game = wuzi.Game(OPEN_THREE + "g8f8k8")
    for ask in [wuzi.Engine().play, wuzi.Engine().analyse, wuzi.solve]:
        with pytest.raises(wuzi.SearchError, match="the game is over"):
            ask(game)
