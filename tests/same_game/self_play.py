"""Python's game for check.py: self_play.py LEVEL SEED NODES RULE OPENING"""

import sys

import wuzi

level, seed, nodes, rule, opening = sys.argv[1:]
document = wuzi.Document(opening=None if opening == "none" else opening, rule=rule)
engines = {role: wuzi.Engine(level, seed=int(seed)) for role in ["opener", "responder"]}
while not document.game.is_game_over():
    actions = engines[document.turn].take_turn(document, wuzi.Limit(nodes=int(nodes)))
    document.act(actions)
    print(actions, end=" ")
