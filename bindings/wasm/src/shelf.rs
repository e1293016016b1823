//! The games of a file, until one of them is taken.

use serde_json::{Value, json};
use wuzi::record::{GameTree, NodeId};

/// A database may hold a million games.
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct Shelf(pub Vec<GameTree>);

impl Shelf {
    /// The first games that have `filter` as their number, or in a player's name.
    pub fn list(&self, filter: &str) -> Value {
        let filter = filter.trim().to_lowercase();
        let is_wanted = |&(index, tree): &(usize, &GameTree)| {
            filter.parse() == Ok(index + 1)
                || tree.names.iter().any(|name| name.to_lowercase().contains(&filter))
        };
        let summary = |(index, tree): (usize, &GameTree)| json!({ "index": index, "names": tree.names, "moves": tree.moves().count() });
        self.0.iter().enumerate().filter(is_wanted).take(MOST_LISTED).map(summary).collect()
    }

    /// One game, in place of them all.
    pub fn take(&mut self, index: usize) -> Option<GameTree> {
        (index < self.0.len()).then(|| std::mem::take(&mut self.0).swap_remove(index))
    }
}

/// Where a record is first shown: a puzzle at its start, and a game at its last legal move.
pub fn first_shown(tree: &GameTree) -> NodeId {
    let is_puzzle = tree.setup(NodeId::ROOT).is_some();
    if is_puzzle || tree.game().is_err() { NodeId::ROOT } else { tree.end() }
}
