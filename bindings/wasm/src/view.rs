//! All that the page draws of a record, seen from one of its nodes.

use std::collections::HashMap;

use serde_json::{Value, json};
use wuzi::opening::{Action, Opening, Role, StandardOpening};
use wuzi::record::{GameTree, NodeId};
use wuzi::{Game, Origin, Outcome, Point, Rule, Side};

use crate::desk::RESIGNATION;
use crate::outline::outline;
use crate::refusal::Refusal;
use crate::text::{Text, texts};

pub fn view(tree: &GameTree, node: NodeId, origin: Origin) -> Result<Value, Refusal> {
    let game = tree.game_at(node).map_err(|illegal| illegal.with_origin(origin))?;
    let (path, notes) = (tree.path(node), tree.notes(node));
    let forbidden = |(point, foul)| json!({ "point": Text(point), "foul": Text(foul) });
    let labels = notes.labels.iter().filter(|(point, _)| game.size().contains(*point));
    let label = |(point, text): &(Point, String)| json!({ "point": Text(point), "text": text });
    let is_renju = game.rule() == Rule::Renju && game.setup().count() == 0;
    let standard = StandardOpening::of(&game).filter(|_| is_renju);
    Ok(json!({
        "size": { "width": game.size().width(), "height": game.size().height() },
        "rule": Text(game.rule()),
        "names": tree.names,
        "openingRule": tree.opening_rule(),
        "standardOpening": standard
            .map(|it| json!({ "code": it.code(), "name": it.name(), "chinese": it.chinese() })),
        "node": node.index(),
        "around": around(tree, node),
        "isMainLine": path.iter().copied().eq(tree.main_line().take(path.len())),
        "hasSetup": path.iter().any(|&node| tree.setup(node).is_some()),
        "stones": stones(tree, &path, &game),
        "last": tree.turn(node).and_then(|turn| turn.point).map(Text),
        "toMove": Text(game.side_to_move()),
        "isOver": game.outcome().is_some(),
        "ending": ending(tree, node, &game),
        "winningRow": texts(game.winning_row()),
        "forbidden": Value::from_iter(game.forbidden_points().into_iter().map(forbidden)),
        "continuations": texts(tree.next_stones(node).into_iter().map(|(_, point)| point)),
        "labels": Value::from_iter(labels.map(label)),
        "comment": notes.comment,
        "outline": outline(tree, node),
        "table": table(tree, &game),
    }))
}

/// The nodes that the arrows lead to.
fn around(tree: &GameTree, node: NodeId) -> Value {
    let parent = tree.parent(node);
    let elder = parent.and_then(|it| tree.children(it).take_while(|&child| child != node).last());
    let index = |other: Option<NodeId>| other.filter(|&it| it != node).map(NodeId::index);
    json!({
        "start": index(Some(NodeId::ROOT)),
        "back": index(parent),
        "forward": index(tree.first_child(node)),
        "end": index(Some(tree.end_of(node))),
        "elder": index(elder),
        "younger": index(tree.next_sibling(node)),
    })
}

fn stones(tree: &GameTree, path: &[NodeId], game: &Game) -> Value {
    let (mut numbers, mut number) = (HashMap::new(), 0);
    for &node in path {
        for (point, _) in tree.setup(node).map_or(&[][..], |setup| &setup.stones) {
            numbers.remove(point);
        }
        if let Some(turn) = tree.turn(node) {
            number += 1;
            numbers.extend(turn.point.map(|point| (point, number)));
        }
    }
    let stone = |(point, side)| json!({ "point": Text(point), "side": Text(side), "number": numbers.get(&point) });
    game.stones().map(stone).collect()
}

fn ending(tree: &GameTree, node: NodeId, game: &Game) -> Value {
    match (game.outcome(), &tree.ending) {
        (Some(Outcome::Five(side)), _) => json!({ "kind": "five", "winner": Text(side) }),
        (Some(Outcome::Foul(foul)), _) => {
            json!({ "kind": "foul", "winner": Text(Side::White), "foul": Text(foul) })
        }
        (Some(_), _) => json!({ "kind": "declared", "winner": null }),
        (None, Some(ending)) if node == tree.end() => {
            let kind = if ending.reason == RESIGNATION { "resigned" } else { "declared" };
            json!({ "kind": kind, "winner": ending.winner.map(Text) })
        }
        _ => Value::Null,
    }
}

/// Who has done what in the main line, and who acts next if `game` is at its end.
fn table(tree: &GameTree, game: &Game) -> Value {
    // Playing on reports an opening rule that is damaged. Its stones can still be looked at.
    let opening = tree.ruled_opening().ok().flatten();
    let black = opening.as_ref().map_or(Role::Opener, |it| it.role_of(Side::Black));
    let role_of = |side| if side == Side::Black { black } else { !black };
    let deed = |role, action: Option<Action>| json!({ "role": role, "action": action });
    let ruled = opening.iter().flat_map(Opening::history);
    let ruled = ruled.map(|(before, action)| deed(before.turn(), Some(action)));
    let free = tree.moves().skip(opening.as_ref().map_or(0, |it| it.game().moves().len()));
    let free = free.map(|(_, turn)| deed(role_of(turn.side), turn.point.map(Action::Place)));
    let due = opening.as_ref().filter(|opening| opening.step().is_some());
    json!({
        "black": black,
        "turn": due.map_or(role_of(game.side_to_move()), Opening::turn),
        "deeds": Value::from_iter(ruled.chain(free)),
        "ruledDeeds": opening.as_ref().map_or(0, |it| it.actions().len()),
        "guide": due.map(|it| json!({
            "step": it.step(),
            "allowed": texts(it.allowed_points()),
            "offers": texts(it.offers()),
            "count": it.count(),
        })),
    })
}
