//! A lookup as JSON, for `wuzi book show --json` and Python.

use serde_json::{Value, json};

use super::{BookMove, Foreign, Lookup};
use crate::game::{Game, Point};
use crate::search::Score;

/// Rises when a field is removed or changes its meaning.
const VERSION: u32 = 1;

impl Lookup {
    /// The document of `wuzi book show --json`. `game` is the one that was looked up.
    pub fn to_json(&self, game: &Game) -> Value {
        let name = |point: &Point| game.origin().name(*point, game.size());
        let known_move = |known: &BookMove| {
            json!({
                "move": name(&known.point),
                "twins": Vec::from_iter(known.twins.iter().map(name)),
                "score": known.score.map(|score| score.to_string()),
                "win_chance": known.score.map(Score::rounded_win_chance),
                "proven": known.score.is_some_and(Score::is_forced),
                "line": Vec::from_iter(known.line.iter().map(name)),
                "nodes": known.nodes,
                "depth": known.depth,
                "model": known.model,
                "games": known.games.total(),
                "results": known.games,
                "label": known.label,
                "comment": known.comment,
                "other_engine": known.foreign.map(foreign),
                "forbidden": known.is_forbidden,
            })
        };
        json!({
            "version": VERSION,
            "rule": game.rule(),
            "side": game.side_to_move(),
            "origin": game.origin(),
            "score": self.score.map(|score| score.to_string()),
            "win_chance": self.score.map(Score::rounded_win_chance),
            "comment": self.comment,
            "games": self.games.total(),
            "results": self.games,
            "moves": Vec::from_iter(self.moves.iter().map(known_move)),
        })
    }
}

fn foreign(result: Foreign) -> Value {
    json!({ "result": result.text(), "value": -i32::from(result.value), "depth": result.depth })
}
