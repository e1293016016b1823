//! Who meets whom, and the number of each game.
//!
//! A round has one opening, and one pair of games for each pairing. A stage is some rounds
//! of some pairings, numbered round by round. A match begins as one stage and grows by
//! more, so a game keeps its number, and with it its files and its seeds.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::str::FromStr;

use anyhow::ensure;
use derive_more::Display;
use serde::{Deserialize, Serialize};

/// Players are given by their places among the plan's players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// Those whose games count, in the user's order. The others were dropped or replayed.
    pub entrants: Vec<usize>,
    stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stage {
    rounds: Range<u64>,
    pairings: Vec<[usize; 2]>,
}

/// Who plays one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's number, from 1.
    pub game: u64,
    /// Counted from 0.
    pub round: u64,
    /// Black and white, or under an opening rule the opener and the other.
    pub players: [usize; 2],
}

impl Schedule {
    /// The first `seeds` players meet everybody. That is a gauntlet, or a round robin if all are seeds.
    pub fn new(players: usize, seeds: usize, rounds: u64) -> Self {
        let mut schedule = Self::default();
        schedule.extend((0..players).collect(), seeds, rounds);
        schedule
    }

    /// Adds the missing games, so that each of the first `seeds` entrants plays `rounds` with every other.
    pub fn extend(&mut self, entrants: Vec<usize>, seeds: usize, rounds: u64) {
        self.entrants = entrants;
        let scheduled = self.rounds_by_pairing();
        let mut by_first_round: BTreeMap<u64, Vec<[usize; 2]>> = BTreeMap::new();
        for pairing in self.every_two().filter(|&[first, _]| self.place(first) < Some(seeds)) {
            let done = scheduled.get(&unordered(pairing)).copied().unwrap_or(0);
            by_first_round.entry(done).or_default().push(pairing);
        }
        by_first_round.retain(|&first, _| first < rounds);
        for (first, pairings) in by_first_round.into_iter().rev() {
            match self.stages.last_mut() {
                // If only the number of games grew, they are numbered as in a new match of that length.
                Some(last) if last.pairings == pairings => last.rounds.end = rounds,
                _ => self.stages.push(Stage { rounds: first..rounds, pairings }),
            }
        }
    }

    /// Refuses a schedule from a file unless it fits this number of players and rounds.
    pub(super) fn check(&self, players: usize, rounds: u64) -> anyhow::Result<()> {
        let is_entered_once = |&player: &usize| {
            player < players && self.entrants.iter().filter(|&&other| other == player).count() == 1
        };
        let is_sound = |&[a, b]: &[usize; 2]| a != b && a.max(b) < players;
        let fits =
            |stage: &Stage| stage.rounds.end <= rounds && stage.pairings.iter().all(is_sound);
        ensure!(
            self.stages.iter().all(fits) && self.entrants.iter().all(is_entered_once),
            "its schedule is damaged"
        );
        Ok(())
    }

    /// A player's place among the entrants.
    pub fn place(&self, player: usize) -> Option<usize> {
        self.entrants.iter().position(|&entrant| entrant == player)
    }

    /// The entrants that meet, the earlier first, and their numbers of rounds.
    pub fn pairings(&self) -> Vec<([usize; 2], u64)> {
        let rounds = self.rounds_by_pairing();
        let with_rounds = |pairing| Some((pairing, *rounds.get(&unordered(pairing))?));
        self.every_two().filter_map(with_rounds).collect()
    }

    /// Whether every entrant meets every other equally often.
    pub fn is_round_robin(&self) -> bool {
        let pairings = self.pairings();
        pairings.len() == self.every_two().count()
            && pairings.iter().all(|&(_, rounds)| rounds == pairings[0].1)
    }

    /// The highest number of a game, whether it counts or not.
    pub fn last_game(&self) -> u64 {
        self.stages.iter().map(Stage::games).fold(0, u64::saturating_add)
    }

    pub fn fixture(&self, game: u64) -> Option<Fixture> {
        let mut index = game.checked_sub(1)?;
        for stage in &self.stages {
            if index < stage.games() {
                let (pair, count) = (index / 2, stage.pairings.len() as u64);
                let mut players = stage.pairings[(pair % count) as usize];
                if game.is_multiple_of(2) {
                    players.reverse();
                }
                return Some(Fixture { game, round: stage.rounds.start + pair / count, players });
            }
            index -= stage.games();
        }
        None
    }

    /// The games of `shard` that count, in order.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        (1..=self.last_game())
            .filter_map(|game| self.fixture(game))
            .filter(move |fixture| shard.holds(fixture.pair()) && self.counts(fixture))
    }

    /// Whether both its players are entrants.
    pub fn counts(&self, fixture: &Fixture) -> bool {
        fixture.players.iter().all(|player| self.entrants.contains(player))
    }

    fn every_two(&self) -> impl Iterator<Item = [usize; 2]> {
        let entrants = &self.entrants;
        let with_earlier = |later: usize| (0..later).map(move |earlier| [earlier, later]);
        (1..entrants.len()).flat_map(with_earlier).map(|places| places.map(|at| entrants[at]))
    }

    fn rounds_by_pairing(&self) -> HashMap<[usize; 2], u64> {
        let mut rounds = HashMap::new();
        for stage in &self.stages {
            rounds.extend(stage.pairings.iter().map(|&two| (unordered(two), stage.rounds.end)));
        }
        rounds
    }
}

fn unordered([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl Stage {
    fn games(&self) -> u64 {
        let rounds = self.rounds.end.saturating_sub(self.rounds.start);
        rounds.saturating_mul(2 * self.pairings.len() as u64)
    }
}

impl Fixture {
    /// The number of its pair of games, from 0.
    pub fn pair(&self) -> u64 {
        (self.game - 1) / 2
    }
}

/// One of several disjoint parts of a match, written `2/8`. It holds whole pairs.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
#[display("{index}/{count}")]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Whether the piece of work with this number, counted from zero, falls to this part.
    pub fn holds(self, number: u64) -> bool {
        number % self.count == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.parse().ok()?, count.parse().ok()?);
            (1..=count).contains(&index).then_some(Self { index, count })
        };
        parse().ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::random::Generator;

    fn meetings(schedule: &Schedule) -> Vec<(u64, [usize; 2])> {
        schedule.fixtures(Shard::WHOLE).map(|fixture| (fixture.round, fixture.players)).collect()
    }

    /// Saved matches rely on this order.
    #[test]
    fn a_round_robin_is_numbered_round_by_round() {
        let round = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
        let expected = [round.map(|players| (0, players)), round.map(|players| (1, players))];
        assert_eq!(meetings(&Schedule::new(3, 3, 2)), expected.concat());
    }

    #[test]
    fn in_a_gauntlet_only_the_seeds_meet_everybody() {
        let schedule = Schedule::new(4, 1, 5);
        assert_eq!(schedule.pairings(), [([0, 1], 5), ([0, 2], 5), ([0, 3], 5)]);
        assert!(!schedule.is_round_robin() && Schedule::new(4, 3, 5).is_round_robin());
    }

    #[test]
    fn however_it_grows_games_keep_their_numbers_and_each_meeting_comes_once() {
        let mut rng = Generator::seed_from_u64(1);
        for _ in 0..50 {
            let (mut schedule, mut rounds) = (Schedule::default(), 1);
            for _ in 0..6 {
                let before = schedule.clone();
                let mut entrants: Vec<usize> = (0..6).collect();
                entrants.shuffle(&mut rng);
                entrants.truncate(rng.random_range(2..=6));
                rounds += rng.random_range(0..2);
                schedule.extend(entrants.clone(), rng.random_range(1..=6), rounds);
                assert!((1..=before.last_game()).all(|n| before.fixture(n) == schedule.fixture(n)));

                let mut whole = schedule.clone();
                whole.extend(entrants.clone(), 6, rounds);
                let mut grown = meetings(&whole);
                let mut fresh = meetings(&Schedule::new(entrants.len(), 6, rounds));
                fresh.iter_mut().for_each(|(_, players)| *players = players.map(|at| entrants[at]));
                grown.sort_unstable();
                fresh.sort_unstable();
                assert_eq!(grown, fresh);
            }
        }
    }

    #[test]
    fn shards_are_numbered_from_one() {
        assert_eq!("8/8".parse::<Shard>().unwrap().to_string(), "8/8");
        for text in ["0/8", "9/8", "1/0", "1", "-1/2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
