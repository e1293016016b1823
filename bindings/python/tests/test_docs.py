"""Runs the module's examples in docs/."""

import doctest
import json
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


def test_the_guides_brain_passes_the_check():
    [script] = examples("python", "brains.md")
    Path("mine.py").write_text(script)
    command = ["wuzi", "check", f'"{sys.executable}" mine.py', "--json"]
    report = json.loads(subprocess.check_output([*command, "--rule", "standard,renju"]))
    puzzles = [it for it in report["cases"] if ": " in it["case"]]
    assert puzzles and all(it["verdict"] == "passed" for it in puzzles)
