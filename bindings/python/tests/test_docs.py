"""Runs the module's examples in docs/."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wuzi

DOCS = Path(__file__).parents[3] / "docs"


def examples(language, page="scripting.md"):
    text = (DOCS / page).read_text(encoding="utf-8")
    about_the_module = text.partition("## Without the module")[0]
    return re.findall(f"```{language}\n(.*?)```", about_the_module, re.DOTALL)


@pytest.mark.parametrize("page", ["scripting.md", "research.md"])
def test_the_sessions_print_what_they_show(page):
    text = "\n".join([*examples("pycon", page), wuzi.__doc__])
    session = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert failed == 0 and attempted > 20


def test_the_match_script_plays_the_function():
    for script in examples("python"):
        Path(script.splitlines()[0].removeprefix("# ")).write_text(script)
    lines = subprocess.check_output(
        [sys.executable, "match.py"], text=True
    ).splitlines()
    games = [wuzi.read(f"game{seed}.sgf")[0].game() for seed in range(2)]
    assert lines == [str(game.outcome()) for game in games]
    assert all(game.is_game_over() for game in games)


def test_the_guides_brain_wins_and_defends():
    [script] = examples("python", "brains.md")
    Path("mine.py").write_text(script)
    with wuzi.Brain(
        [sys.executable, "mine.py"], turn_time=600, start_time=600
    ) as brain:
        assert str(brain.play(wuzi.Game())) == "h8"
        assert str(brain.play(wuzi.Game("a1h8b1h9c1h10d1h11"))) == "e1"
        assert str(brain.play(wuzi.Game("a1h8b1h9c1o15d1"))) == "e1"
