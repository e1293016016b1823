//! Adds games up, in any order, without keeping them.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::plan::Plan;
use super::played::{Cause, Played, Thinking};
use super::stats::{Pairs, SprtState};

/// Games counted from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, or `None` before the first game.
    pub fn share(self) -> Option<f64> {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        (self.games() > 0).then(|| points / self.games() as f64)
    }
}

/// A pairing's games and complete pairs, from its first player's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub results: Results,
    pub pairs: Pairs,
}

impl Standing {
    /// Counts a game, and its pair if the `other` game's half points are known.
    fn add(&mut self, half_points: usize, other: Option<usize>) {
        self.results.add(half_points);
        if let Some(other) = other {
            self.pairs.add(half_points + other);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PairingTally {
    pub all: Standing,
    pub without_forfeits: Standing,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerTally {
    pub results: Results,
    pub thinking: Thinking,
    pub forfeits: BTreeMap<Cause, u64>,
}

/// The running totals of a match.
#[derive(Clone, Debug)]
pub struct Tally {
    pub plan: Plan,
    /// In the order of [`Plan::pairings`].
    pub pairings: Vec<PairingTally>,
    pub players: Vec<PlayerTally>,
    /// From the side of whoever laid the first stone: black, or Swap2's opener.
    pub first_stone: Results,
    /// Whether each game is counted, by its number.
    counted: Vec<bool>,
    /// For each pair with one game counted, its half points and whether it was forfeited.
    half_pairs: HashMap<u64, (usize, bool)>,
}

impl Tally {
    pub fn new(plan: Plan) -> Self {
        Self {
            pairings: plan.pairings().map(|_| PairingTally::default()).collect(),
            players: vec![PlayerTally::default(); plan.players.len()],
            first_stone: Results::default(),
            counted: vec![false; plan.games() as usize + 1],
            half_pairs: HashMap::new(),
            plan,
        }
    }

    /// Counts a game of the plan, unless one with its number is counted already.
    pub fn add(&mut self, played: &Played) {
        if std::mem::replace(&mut self.counted[played.game as usize], true) {
            return;
        }
        let fixture = self.plan.fixture(played.game);
        self.first_stone.add(played.half_points(fixture.players[0]));
        for (player, thinking) in [played.black, played.white].into_iter().zip(played.thinking) {
            self.players[player].results.add(played.half_points(player));
            self.players[player].thinking.add(thinking);
        }
        if let Some((player, cause)) = played.forfeit() {
            *self.players[player].forfeits.entry(cause).or_default() += 1;
        }

        let half_points = played.half_points(played.black.min(played.white));
        let forfeited = played.forfeit().is_some();
        let other = self.half_pairs.remove(&fixture.pair);
        if other.is_none() {
            self.half_pairs.insert(fixture.pair, (half_points, forfeited));
        }
        let pairing = &mut self.pairings[fixture.pairing];
        pairing.all.add(half_points, other.map(|(half_points, _)| half_points));
        if !forfeited {
            let other = other.and_then(|(points, forfeited)| (!forfeited).then_some(points));
            pairing.without_forfeits.add(half_points, other);
        }
    }

    pub fn has(&self, game: u64) -> bool {
        self.counted[game as usize]
    }

    pub fn games(&self) -> u64 {
        self.first_stone.games()
    }

    pub fn sprt(&self) -> Option<SprtState> {
        self.plan.sprt.map(|test| test.judge(self.pairings[0].all.pairs))
    }
}
