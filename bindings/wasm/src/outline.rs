//! The move tree as indented rows.

use serde_json::{Value, json};
use wuzi::record::{GameTree, NodeId};

use crate::text::Text;

/// Of a tree with more nodes than this, only the line through the current one is listed.
const MOST_NODES: usize = 1_000;

pub fn outline(tree: &GameTree, current: NodeId) -> Value {
    let is_whole = tree.descendants(NodeId::ROOT).nth(MOST_NODES).is_none();
    let rows = if is_whole { all_rows(tree) } else { vec![line_through(tree, current)] };
    json!({ "isWhole": is_whole, "rows": rows })
}

/// A row ends at a move that has alternatives. They follow one level deeper, and then it goes on.
fn all_rows(tree: &GameTree) -> Vec<Value> {
    let mut rows = Vec::new();
    let mut starts = Vec::from_iter(tree.first_child(NodeId::ROOT).map(|node| (node, 0)));
    while let Some((start, depth)) = starts.pop() {
        let mut nodes = Vec::new();
        for node in tree.continuation(start) {
            nodes.push(node);
            let siblings = Vec::from_iter(siblings(tree, node));
            if siblings.len() > 1 && siblings[0] == node {
                starts.extend(tree.first_child(node).map(|next| (next, depth)));
                starts.extend(siblings[1..].iter().rev().map(|&other| (other, depth + 1)));
                break;
            }
        }
        rows.push(row(tree, &nodes, depth));
    }
    rows
}

fn line_through(tree: &GameTree, current: NodeId) -> Value {
    let path = tree.path(current);
    let before = &path[path.len().saturating_sub(MOST_NODES / 2).max(1)..];
    let after = tree.continuation(current).skip(1).take(MOST_NODES / 2);
    row(tree, &Vec::from_iter(before.iter().copied().chain(after)), 0)
}

/// The children of the node's parent, itself among them.
fn siblings(tree: &GameTree, node: NodeId) -> impl Iterator<Item = NodeId> {
    tree.parent(node).into_iter().flat_map(|parent| tree.children(parent))
}

fn row(tree: &GameTree, nodes: &[NodeId], depth: usize) -> Value {
    let before = nodes.first().and_then(|&first| tree.parent(first));
    let mut number = before.map_or(0, |node| tree.move_number(node));
    let entry = |&node: &NodeId| {
        let turn = tree.turn(node);
        number += usize::from(turn.is_some());
        json!({
            "node": node.index(),
            "number": number,
            "side": turn.map(|turn| Text(turn.side)),
            "point": turn.and_then(|turn| turn.point).map(Text),
            "hasComment": !tree.notes(node).comment.is_empty(),
            "hasAlternatives": siblings(tree, node).nth(1).is_some(),
        })
    };
    json!({ "depth": depth, "moves": Value::from_iter(nodes.iter().map(entry)) })
}
