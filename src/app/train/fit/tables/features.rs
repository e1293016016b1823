//! What the tables learn from a position: the weights that it selects, and a target.

use crate::app::train::fit::replay::Sample;
use crate::eval::features::{self, table};
use crate::eval::sets;
use crate::position::{Position, Square, SquareSet};

pub struct Features {
    /// The index of the first weight of the set that this position uses.
    pub start: usize,
    /// The value's weights, each with how often it counts.
    pub value: Box<[(u16, u16)]>,
    pub win_chance: f32,
    /// The weights of each move, the search's choice first. Empty if there is nothing to choose.
    pub moves: Box<[[u16; 5]]>,
}

impl Features {
    pub fn new(position: &Position, sample: &Sample) -> Self {
        let moves = sample.choice.as_ref().map(|(best, all)| move_features(position, *best, all));
        Self {
            start: sets::index(position.rule(), position.side()) * table::END,
            value: value_features(position),
            win_chance: sample.win_chance,
            moves: moves.unwrap_or_default(),
        }
    }
}

fn value_features(position: &Position) -> Box<[(u16, u16)]> {
    let side = position.side();
    let mut indices = vec![features::tempo(position) as u16];
    for square in position.free().iter() {
        for (start, owner) in [(table::OWN_VALUE, side), (table::ENEMY_VALUE, !side)] {
            indices.push((start + position.code(square, owner).index()) as u16);
        }
    }
    indices.sort_unstable();
    indices.chunk_by(u16::eq).map(|run| (run[0], run.len() as u16)).collect()
}

fn move_features(position: &Position, best: Square, choices: &SquareSet) -> Box<[[u16; 5]]> {
    let features = features::moves(position);
    let ordered = [best].into_iter().chain(choices.iter().filter(|&square| square != best));
    ordered.map(|square| features(square).map(|index| index as u16)).collect()
}
