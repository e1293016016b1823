//! What many reviews say of each player.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Grade, Review};
use crate::game::Side;

/// One player's moves, summed up.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerRecord {
    /// The player's name or, where a game gives none, the colour.
    pub name: String,
    /// The games played.
    pub games: usize,
    /// The moves that were judged.
    pub moves: usize,
    /// The moves and opening decisions that were mistakes, not counting blunders.
    pub mistakes: usize,
    /// Those that were blunders.
    pub blunders: usize,
    /// How many of either threw a forced win away.
    pub missed_wins: usize,
    /// The win chance that a move gave away on average, from 0 to 1.
    pub mean_loss: f64,
}

impl PlayerRecord {
    /// Every player of the `reviews`, by name.
    pub fn of(reviews: &[Review]) -> Vec<Self> {
        let mut players: BTreeMap<String, Self> = BTreeMap::new();
        for (review, side) in reviews.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
            let given = &review.tree.names[side as usize];
            let name = if given.is_empty() { side.to_string() } else { given.clone() };
            players
                .entry(name.clone())
                .or_insert(Self { name, ..Self::default() })
                .add(review, side);
        }
        players.into_values().collect()
    }

    fn add(&mut self, review: &Review, side: Side) {
        self.games += 1;
        let mut grades = Vec::new();
        for reviewed in review.moves.iter().filter(|it| it.side == side && !it.is_opening) {
            self.moves += 1;
            let loss = reviewed.best_score.win_chance() - reviewed.score.win_chance();
            self.mean_loss += (loss - self.mean_loss) / self.moves as f64;
            if let Some(mistake) = &reviewed.mistake {
                self.missed_wins += usize::from(mistake.reason.missed().is_some());
                grades.push(mistake.grade);
            }
        }
        grades
            .extend(review.decisions.iter().filter(|it| it.side == side).filter_map(|it| it.grade));
        let blunders = grades.iter().filter(|&&grade| grade == Grade::Blunder).count();
        self.blunders += blunders;
        self.mistakes += grades.len() - blunders;
    }
}
