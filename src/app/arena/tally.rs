//! Adds games up, in any order, without keeping them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use anyhow::Context;
use serde::Serialize;

use super::driver::{Cause, Thinking};
use super::plan::{Openings, Plan};
use super::played::Played;
use super::stats::{Pairs, SprtState};
use crate::game::Point;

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

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, or `None` before the first game.
    pub fn share(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The same games from the other side.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

/// A pairing's games, and its complete pairs without the repeated ones, from its first player's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct PairedResults {
    pub results: Results,
    pub pairs: Pairs,
}

impl PairedResults {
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
    /// Places among the entrants.
    pub places: [usize; 2],
    pub all: PairedResults,
    pub without_forfeits: PairedResults,
    /// The games of the pairs that repeat another pair.
    repeated: Results,
}

impl PairingTally {
    /// The games that are evidence: a pair that is repeated move for move counts once.
    pub fn distinct(&self) -> Results {
        let (all, repeated) = (self.all.results, self.repeated);
        Results {
            wins: all.wins - repeated.wins,
            draws: all.draws - repeated.draws,
            losses: all.losses - repeated.losses,
        }
    }
}

/// One game of a pair.
#[derive(Clone, Copy, Debug)]
struct Half {
    /// What the pairing's first player scored.
    half_points: usize,
    is_forfeit: bool,
    /// A hash of the players, the moves and the result.
    hash: u64,
}

#[derive(Clone, Debug, Default)]
pub struct PlayerTally {
    pub results: Results,
    pub thinking: Thinking,
    pub forfeits: BTreeMap<Cause, u64>,
}

/// What became of a game that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Now,
    /// The same game was counted already.
    Before,
    /// A different game with its number was counted already.
    Conflict,
    /// One of its players was dropped or replayed.
    SetAside,
}

/// The running totals of a match.
#[derive(Clone, Debug)]
pub struct Tally {
    pub plan: Plan,
    /// In the order of the schedule's pairings.
    pub pairings: Vec<PairingTally>,
    /// In the order of the entrants.
    pub players: Vec<PlayerTally>,
    /// From the side of whoever laid the first stone: black, or the opener.
    pub first_stone: Results,
    /// The number of games that repeat an earlier game, with the same black, white and moves.
    pub repeats: u64,
    /// The number of pairs whose two games repeat an earlier pair.
    pub repeated_pairs: u64,
    /// How many of the latest pairs were all repeats.
    pub repeated_pairs_in_a_row: u64,
    /// The generated opening of each round that has a game. It is reused, since another version of
    /// wuzi might generate a different one.
    pub openings: HashMap<u64, Vec<Point>>,
    /// The place in `pairings` of each two entrants that meet.
    pairing_of: HashMap<[usize; 2], usize>,
    /// Each counted game's fingerprint, by its number; 0 for the others.
    fingerprints: Vec<u32>,
    /// A hash of each different game, and of each different pair.
    seen: HashSet<u64>,
    /// The pairs of which only one game is counted so far.
    half_pairs: HashMap<u64, Half>,
}

impl Tally {
    pub fn new(plan: Plan) -> Self {
        let schedule = &plan.schedule;
        let pairing = |(players, _): ([usize; 2], u64)| PairingTally {
            places: players.map(|player| schedule.place(player).unwrap_or_default()),
            ..PairingTally::default()
        };
        let pairings: Vec<PairingTally> = schedule.pairings().into_iter().map(pairing).collect();
        Self {
            pairing_of: pairings.iter().map(|pairing| pairing.places).zip(0..).collect(),
            pairings,
            players: vec![PlayerTally::default(); schedule.entrants.len()],
            first_stone: Results::default(),
            repeats: 0,
            repeated_pairs: 0,
            repeated_pairs_in_a_row: 0,
            openings: HashMap::new(),
            fingerprints: vec![0; schedule.last_game() as usize + 1],
            seen: HashSet::new(),
            half_pairs: HashMap::new(),
            plan,
        }
    }

    /// Counts a game, and fails if the plan has none such.
    pub fn add(&mut self, played: &Played) -> anyhow::Result<Counted> {
        let (schedule, Played { black, white, .. }) = (&self.plan.schedule, played);
        let fixture = schedule
            .fixture(played.game)
            .filter(|fixture| [[*black, *white], [*white, *black]].contains(&fixture.players))
            .context("the match has no such game")?;
        if let Openings::Generated {} = self.plan.openings {
            let opening = played.moves.get(..played.opening).context("its moves are cut short")?;
            self.openings.entry(fixture.round).or_insert_with(|| opening.to_vec());
        }
        let (Some(black), Some(white)) = (schedule.place(*black), schedule.place(*white)) else {
            return Ok(Counted::SetAside);
        };
        let game_hash = hash((black, white, &played.moves, played.result, played.ending));
        let fingerprint = (game_hash as u32).max(1);
        match &mut self.fingerprints[played.game as usize] {
            unset @ 0 => *unset = fingerprint,
            same if *same == fingerprint => return Ok(Counted::Before),
            _ => return Ok(Counted::Conflict),
        }

        let forfeit = played.forfeit();
        self.repeats += u64::from(forfeit.is_none() && !self.seen.insert(game_hash));
        self.first_stone.add(played.half_points(fixture.players[0]));
        for (place, thinking) in [black, white].into_iter().zip(played.thinking) {
            let (player, totals) = (schedule.entrants[place], &mut self.players[place]);
            totals.results.add(played.half_points(player));
            totals.thinking.add(thinking);
            if let Some((_, cause)) = forfeit.filter(|&(offender, _)| offender == player) {
                *totals.forfeits.entry(cause).or_default() += 1;
            }
        }
        let places = [black.min(white), black.max(white)];
        let half_points = played.half_points(schedule.entrants[places[0]]);
        let half = Half { half_points, is_forfeit: forfeit.is_some(), hash: game_hash };
        self.add_to_pairing(places, fixture.pair(), half);
        Ok(Counted::Now)
    }

    fn add_to_pairing(&mut self, places: [usize; 2], pair: u64, half: Half) {
        let pairing = &mut self.pairings[self.pairing_of[&places]];
        let mut other = self.half_pairs.remove(&pair);
        match other {
            None => _ = self.half_pairs.insert(pair, half),
            Some(first) if self.seen.insert(first.hash.wrapping_add(half.hash)) => {
                self.repeated_pairs_in_a_row = 0;
            }
            Some(first) => {
                self.repeated_pairs += 1;
                self.repeated_pairs_in_a_row += 1;
                [first, half].iter().for_each(|game| pairing.repeated.add(game.half_points));
                other = None;
            }
        }
        pairing.all.add(half.half_points, other.map(|it| it.half_points));
        if !half.is_forfeit {
            let other = other.filter(|it| !it.is_forfeit).map(|it| it.half_points);
            pairing.without_forfeits.add(half.half_points, other);
        }
    }

    pub fn has(&self, game: u64) -> bool {
        self.fingerprints[game as usize] != 0
    }

    pub fn games(&self) -> u64 {
        self.first_stone.games()
    }

    /// The name of the entrant at `place`.
    pub fn name(&self, place: usize) -> &str {
        self.plan.name(self.plan.schedule.entrants[place])
    }

    pub fn sprt(&self) -> Option<SprtState> {
        Some(self.plan.sprt?.judge(self.pairings.first()?.all.pairs))
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
