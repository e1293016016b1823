//! The move tree as indented rows.

use super::Document;
use crate::record::{GameTree, NodeId, Turn};

/// Of a tree with more nodes than this, only the line through the cursor is listed.
const MAX_NODES: usize = 1_000;

/// A document's moves, laid out as a book prints variations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// False if the tree is too large to list, and the one row is the line through the cursor.
    pub is_whole: bool,
    /// A row ends at a move that has alternatives. They follow one level deeper, and then it goes on.
    pub rows: Vec<OutlineRow>,
}

/// Moves that follow each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineRow {
    /// The level of indentation, 0 for the main line.
    pub depth: usize,
    /// The row's nodes, in order.
    pub moves: Vec<OutlineMove>,
}

/// One node of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutlineMove {
    /// The node.
    pub node: NodeId,
    /// How many moves lead to it.
    pub number: usize,
    /// `None` for a node that makes no move.
    pub turn: Option<Turn>,
    /// Whether it has siblings.
    pub has_alternatives: bool,
}

impl Document {
    /// The moves as rows.
    pub fn outline(&self) -> Outline {
        let is_whole = self.tree.descendants(NodeId::ROOT).nth(MAX_NODES).is_none();
        let rows = if is_whole {
            all_rows(&self.tree)
        } else {
            vec![line_through(&self.tree, self.node())]
        };
        Outline { is_whole, rows }
    }
}

fn all_rows(tree: &GameTree) -> Vec<OutlineRow> {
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

fn line_through(tree: &GameTree, current: NodeId) -> OutlineRow {
    let path = tree.path(current);
    let before = &path[path.len().saturating_sub(MAX_NODES / 2).max(1)..];
    let after = tree.continuation(current).skip(1).take(MAX_NODES / 2);
    row(tree, &Vec::from_iter(before.iter().copied().chain(after)), 0)
}

/// The children of the node's parent, itself among them.
fn siblings(tree: &GameTree, node: NodeId) -> impl Iterator<Item = NodeId> {
    tree.parent(node).into_iter().flat_map(|parent| tree.children(parent))
}

fn row(tree: &GameTree, nodes: &[NodeId], depth: usize) -> OutlineRow {
    let before = nodes.first().and_then(|&first| tree.parent(first));
    let mut number = before.map_or(0, |node| tree.move_number(node));
    let entry = |&node: &NodeId| {
        let turn = tree.turn(node);
        number += usize::from(turn.is_some());
        OutlineMove { node, number, turn, has_alternatives: siblings(tree, node).nth(1).is_some() }
    };
    OutlineRow { depth, moves: nodes.iter().map(entry).collect() }
}
