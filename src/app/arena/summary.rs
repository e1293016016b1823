//! A match's result: what the text, the JSON, the CSV and the page all show.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::driver::Cause;
use super::stats::{Elo, Pairs, SprtState};
pub use super::tally::Results;
use super::tally::{PairedResults, PairingTally, PlayerTally, Tally};
use super::{ladder, ratings};
use crate::opening::OpeningRule;

const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Summary<'a> {
    version: u32,
    pub rule: &'static str,
    pub size: usize,
    pub seed: u64,
    pub games: u64,
    pub planned_games: u64,
    pub repeated_games: u64,
    pub repeated_pairs: u64,
    pub ranked_by: Ranking,
    pub rating_scale: Scale,
    /// In the user's order.
    pub players: Vec<PlayerSummary<'a>>,
    pub pairings: Vec<PairingSummary<'a>>,
    pub sprt: Option<SprtState>,
    pub opening_rule: Option<OpeningRule>,
    /// How the opener did, under an opening rule.
    pub opener: Option<Results>,
}

/// What decides a player's rank.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    /// Points, and then the tie-break.
    Points,
    /// The rating, since players with different opponents cannot compare points.
    Rating,
}

/// What a rating of 0 stands for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// The mean of the players.
    Mean,
    /// `easy`, since levels of the ladder have played.
    Ladder,
}

#[derive(Serialize)]
pub struct PlayerSummary<'a> {
    pub name: &'a str,
    /// From 1. Players that nothing separates share one.
    pub rank: usize,
    pub points: f64,
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
    /// Sonneborn-Berger: the sum of each opponent's points, times the share taken from it.
    pub tie_break: f64,
    /// `None` before its first game.
    pub rating: Option<Elo>,
    /// Whether that is the ladder's figure, and not fitted to the games.
    pub is_anchor: bool,
    pub forfeits: &'a BTreeMap<Cause, u64>,
    pub moves: u64,
    pub mean_move_ms: f64,
    pub longest_move_ms: f64,
}

#[derive(Serialize)]
pub struct PairingSummary<'a> {
    pub players: [&'a str; 2],
    #[serde(skip)]
    pub places: [usize; 2],
    #[serde(flatten)]
    pub all: Lead,
    pub without_forfeits: Lead,
}

/// How a pairing's first player did.
#[derive(Serialize)]
pub struct Lead {
    #[serde(flatten)]
    pub results: Results,
    pub pairs: Pairs,
    pub decided_pairs: u64,
    pub elo: Option<Elo>,
}

impl<'a> Summary<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        let plan = &tally.plan;
        let pairing = |totals: &PairingTally| PairingSummary {
            players: totals.places.map(|place| tally.name(place)),
            places: totals.places,
            all: Lead::new(totals.all),
            without_forfeits: Lead::new(totals.without_forfeits),
        };
        let player = |(place, totals)| PlayerSummary::new(tally.name(place), totals);
        let mut summary = Self {
            version: VERSION,
            rule: plan.rule.name(),
            size: plan.size,
            seed: plan.seed,
            games: tally.games(),
            planned_games: plan.schedule.pairings().iter().map(|&(_, rounds)| 2 * rounds).sum(),
            repeated_games: tally.repeats,
            repeated_pairs: tally.repeated_pairs,
            ranked_by: if plan.schedule.is_round_robin() {
                Ranking::Points
            } else {
                Ranking::Rating
            },
            rating_scale: Scale::Mean,
            players: tally.players.iter().enumerate().map(player).collect(),
            pairings: tally.pairings.iter().map(pairing).collect(),
            sprt: tally.sprt(),
            opening_rule: plan.openings.rule(),
            opener: plan.openings.rule().map(|_| tally.first_stone),
        };
        summary.rate(tally);
        summary.break_ties();
        summary.rank();
        summary
    }

    /// The places of the players, the winner first.
    pub fn standings(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.players.len()).collect();
        places.sort_by_key(|&place| self.players[place].rank);
        places
    }

    /// Each player's results against each other, by their places; `None` where they do not meet.
    pub fn cross_table(&self) -> Vec<Vec<Option<Results>>> {
        let mut table = vec![vec![None; self.players.len()]; self.players.len()];
        for PairingSummary { places: [first, second], all, .. } in &self.pairings {
            table[*first][*second] = Some(all.results);
            table[*second][*first] = Some(all.results.reversed());
        }
        table
    }

    /// Such as `40 of 40 games, freestyle on 15x15, seed 7`.
    pub fn headline(&self) -> String {
        let Self { games, planned_games, rule, size, seed, .. } = self;
        format!("{games} of {planned_games} games, {rule} on {size}x{size}, seed {seed}")
    }

    pub fn repetition_warning(&self) -> Option<String> {
        let Self { games, repeated_games: repeats, .. } = self;
        (*repeats > 0).then(|| {
            format!(
                "Of the {games} games, {repeats} only repeat another move for move. \
                 A pair that is repeated counts once for Elo, ratings and the SPRT."
            )
        })
    }

    /// A line that explains the ratings, if they are on the ladder.
    pub fn scale_note(&self) -> Option<String> {
        let (rule, size) = ladder::LEAGUE;
        let mut note =
            "Ratings are in Elo on the ladder of wuzi's levels, where easy is 0.\n".to_owned();
        if (self.rule, self.size) != (rule.name(), size) {
            note +=
                &format!("The ladder is for {rule} on {size}x{size}, so here they are rough.\n");
        }
        (self.rating_scale == Scale::Ladder).then_some(note)
    }

    fn rate(&mut self, tally: &Tally) {
        let results: Vec<_> =
            tally.pairings.iter().map(|one| (one.places, one.distinct())).collect();
        // A level is an anchor only once it has finished a game without forfeiting.
        let anchor = |(&entrant, player): (&usize, &PlayerSummary)| {
            let counts = player.games > player.forfeits.values().sum();
            ladder::anchor(&tally.plan.players[entrant]).filter(|_| counts)
        };
        let anchors =
            Vec::from_iter(tally.plan.schedule.entrants.iter().zip(&self.players).map(anchor));
        if anchors.iter().any(Option::is_some) {
            self.rating_scale = Scale::Ladder;
        }
        let ratings = ratings::fit(&anchors, &results);
        for ((player, rating), anchor) in self.players.iter_mut().zip(ratings).zip(&anchors) {
            player.rating = (player.games > 0).then_some(rating);
            player.is_anchor = anchor.is_some() && anchors.contains(&None);
        }
    }

    fn break_ties(&mut self) {
        for (place, row) in self.cross_table().into_iter().enumerate() {
            let weigh = |(results, opponent): (Option<Results>, &PlayerSummary)| {
                results.and_then(Results::share).unwrap_or(0.0) * opponent.points
            };
            self.players[place].tie_break = row.into_iter().zip(&self.players).map(weigh).sum();
        }
    }

    fn rank(&mut self) {
        // Rounded, so that floating-point error cannot break a tie.
        let round = |value: f64| (value * 1000.0).round() as i64;
        let merit = |player: &PlayerSummary| match self.ranked_by {
            Ranking::Points => (round(player.points), round(player.tie_break)),
            Ranking::Rating => (player.rating.map_or(i64::MIN, |elo| round(elo.estimate)), 0),
        };
        let merits: Vec<_> = self.players.iter().map(merit).collect();
        for (player, own) in self.players.iter_mut().zip(&merits) {
            player.rank = 1 + merits.iter().filter(|&other| other > own).count();
        }
    }
}

impl<'a> PlayerSummary<'a> {
    fn new(name: &'a str, PlayerTally { results, thinking, forfeits }: &'a PlayerTally) -> Self {
        Self {
            name,
            rank: 1,
            points: results.points(),
            games: results.games(),
            results: *results,
            tie_break: 0.0,
            rating: None,
            is_anchor: false,
            forfeits,
            moves: thinking.moves,
            mean_move_ms: (thinking.total_us / thinking.moves.max(1)) as f64 / 1000.0,
            longest_move_ms: thinking.longest_us as f64 / 1000.0,
        }
    }

    /// Such as `exit 1, time 2`; empty if there are none.
    pub fn forfeit_causes(&self) -> String {
        let causes = self.forfeits.iter().map(|(cause, count)| format!("{cause} {count}"));
        causes.collect::<Vec<_>>().join(", ")
    }
}

impl Lead {
    pub fn new(PairedResults { results, pairs }: PairedResults) -> Self {
        Self { results, pairs, decided_pairs: pairs.decided(), elo: pairs.elo() }
    }
}

impl fmt::Display for Lead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.results)?;
        self.elo.map_or(Ok(()), |elo| write!(f, ", Elo {elo}"))
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)?;
        self.share().map_or(Ok(()), |share| write!(f, " ({:.1}%)", 100.0 * share))
    }
}
