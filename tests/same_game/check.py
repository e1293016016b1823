"""Checks that with one seed and a node limit every front end plays the same game.

usage: check.py PROGRAMS COMMAND...

PROGRAMS is the folder of wuzi and pbrain-wuzi. Each COMMAND is given LEVEL SEED NODES
RULE OPENING, plays a game between two players with those settings, and prints its
actions. The brain and the terminal must then play that game too.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS, COMMANDS = Path(sys.argv[1]).resolve(), sys.argv[2:]
NODES = "300"
SETTINGS = [
    ("beginner", "1", NODES, "freestyle", "none"),
    ("easy", "1", NODES, "freestyle", "none"),
    ("easy", "2", NODES, "freestyle", "none"),
    ("hard", "3", NODES, "renju", "none"),
    ("strength60", "4", NODES, "caro", "none"),
    ("hell", "5", NODES, "standard", "none"),
    ("normal", "6", NODES, "renju", "taraguchi-10"),
    ("hard", "7", NODES, "renju", "soosyrv-8"),
    ("hell", "8", NODES, "standard", "swap2"),
]
RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 8}


def stones(actions):
    matches = (re.fullmatch(r"(?:keep=)?([a-z])(\d+)", action) for action in actions)
    return [(ord(it[1]) - ord("a"), int(it[2]) - 1) for it in matches if it]


def name(x, y):
    return f"{chr(ord('a') + x)}{y + 1}"


def ask(brain, *lines):
    print(*lines, sep="\n", file=brain.stdin, flush=True)
    return brain.stdout.readline().strip()


def brains_game(length, level, seed, nodes, rule, opening):
    """The first `length` actions of two brains, and who did each: 0 is the opener."""
    command = [
        PROGRAMS / "pbrain-wuzi",
        "--quiet",
        "--difficulty",
        level,
        "--seed",
        seed,
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    actions, roles, role = [], [], 0
    with (
        subprocess.Popen(command, **pipes) as a,
        subprocess.Popen(command, **pipes) as b,
    ):
        brains = [a, b]
        for brain in brains:
            settings = f"INFO rule {RULE_CODES[rule]}", f"INFO max_node {nodes}"
            assert ask(brain, *settings, "START 15") == "OK"
        while opening != "none":
            reply = ask(brains[role], " ".join(["OPENING", opening, *actions]))
            if reply == "ERROR the opening is over":
                break
            assert reply.startswith("ACTIONS "), reply
            turn = reply.split()[1:]
            actions, roles, role = actions + turn, roles + [role] * len(turn), 1 - role
        while len(actions) < length:
            placed = stones(actions)
            role = (len(placed) + actions.count("swap")) % 2
            lines = (
                f"{x},{y},{1 + (len(placed) - index) % 2}"
                for index, (x, y) in enumerate(placed)
            )
            reply = ask(brains[role], "BOARD", *lines, "DONE")
            actions.append(name(*map(int, reply.split(","))))
            roles.append(role)
    return actions, roles


def terminals_game(side, typed, level, seed, nodes, rule, opening):
    """The game in which a person who begins as `side` types these actions."""
    flags = ["--difficulty", level, "--seed", seed, "--nodes", nodes, "--rule", rule]
    flags += ["--side", side, "--origin", "top"]
    flags += [] if opening == "none" else ["--opening", opening]
    lines = [action.rpartition("=")[2] for action in typed] + ["save game.sgf"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [PROGRAMS / "wuzi", "play", *flags],
            input="\n".join(lines),
            stdout=subprocess.DEVNULL,
            text=True,
            cwd=folder,
            check=True,
        )
        sgf = Path(folder, "game.sgf").read_text(encoding="utf-8")
    assert "RE[" in sgf, "the game is not over"
    course = re.search(r"OPENING\[1\]\[[^]]+\]\[([^]]+)\]", sgf)
    ruled = course[1].split() if course else []
    points = re.findall(r";[BW]\[(.)(.)\]", sgf)[len(stones(ruled)) :]
    return ruled + [name(ord(x) - ord("a"), ord(y) - ord("a")) for x, y in points]


seen = []
for setting in SETTINGS:
    games = {
        command: subprocess.check_output(
            [*shlex.split(command), *setting], text=True
        ).split()
        for command in COMMANDS
    }
    game, roles = brains_game(len(games[COMMANDS[0]]), *setting)
    for role, side in enumerate(["black", "white"]):
        typed = [action for action, by in zip(game, roles, strict=True) if by == role]
        games[f"the terminal against {side}"] = terminals_game(side, typed, *setting)
    for front_end, other in games.items():
        assert other == game, f"{setting}:\nthe brain: {game}\n{front_end}: {other}"
    assert game not in seen, f"{setting} repeats an earlier game"
    seen.append(game)
print(f"{len(COMMANDS) + 2} front ends agree on {len(seen)} games")
