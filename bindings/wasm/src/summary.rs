//! A record in brief, for a list of games.

use serde::Serialize;
use tsify::Tsify;
use wuzi::record::{GameTree, NodeId};
use wuzi::{Game, Rule, Side};

use crate::view::{Ending, Size};

/// A record's players and date, and the end of its main line.
#[derive(Serialize, Tsify)]
pub struct Summary {
    title: String,
    names: [String; 2],
    /// As the record writes it. Empty if it has none.
    date: String,
    size: Size,
    rule: Option<Rule>,
    ending: Option<Ending>,
    moves: usize,
    /// Black's and white's, each in pos notation with row 1 at the top.
    stones: [String; 2],
}

pub fn title(tree: &GameTree) -> &str {
    tree.notes(NodeId::ROOT).property("GN").unwrap_or_default()
}

pub fn date(tree: &GameTree) -> &str {
    tree.notes(NodeId::ROOT).property("DT").unwrap_or_default()
}

impl Summary {
    pub fn of(tree: &GameTree) -> Self {
        let game = tree.game().ok();
        let stones = |side| {
            let own = game.iter().flat_map(Game::stones).filter(|stone| stone.1 == side);
            own.map(|(point, _)| point.to_string()).collect()
        };
        let outcome = game.as_ref().and_then(Game::outcome);
        Self {
            title: title(tree).to_owned(),
            names: tree.names.clone(),
            date: date(tree).to_owned(),
            size: tree.size().into(),
            rule: tree.rule,
            ending: tree.ending_at(tree.end()).map(|result| Ending::of(outcome, &result)),
            moves: tree.moves().count(),
            stones: Side::BOTH.map(stones),
        }
    }
}
