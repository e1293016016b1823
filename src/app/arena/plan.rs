//! What a match is: everything that decides its games.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::played::{Played, PosNotation};
use super::player::Player;
use super::schedule::Schedule;
use super::stats::Sprt;
use crate::game::{Game, Point, Rule, Size};
use crate::opening::{self, OpeningRule};

const MAX_ENTRANTS: usize = 100;
/// The most players, counting those that were dropped or replayed.
const MAX_PLAYERS: usize = 1000;
const MAX_GAMES: u64 = 10_000_000;

/// The settings of a match. Two equal plans are the same match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// All that ever took part. The schedule says which still do.
    pub players: Vec<Player>,
    /// The pairs of games that each pairing plays.
    pub rounds: u64,
    pub rule: Rule,
    /// The side of the board.
    pub size: usize,
    pub tolerance_ms: u64,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    pub openings: Openings,
    /// Not serialised here, since the results file stores it beside the plan.
    #[serde(skip)]
    pub schedule: Schedule,
}

/// How the games begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    /// Made as they are needed. A round that has a saved game keeps that game's opening.
    Generated {},
    /// Taken in order, and from the top again when they run out.
    Listed(Vec<Opening>),
    /// Laid by the players, through the protocol's `SWAP2BOARD`.
    Swap2,
    /// Laid by the players under another rule, through wuzi's own `OPENING`.
    Ruled(OpeningRule),
}

impl Openings {
    pub fn by(rule: OpeningRule) -> Self {
        if rule == OpeningRule::Swap2 { Self::Swap2 } else { Self::Ruled(rule) }
    }

    pub fn rule(&self) -> Option<OpeningRule> {
        match *self {
            Self::Swap2 => Some(OpeningRule::Swap2),
            Self::Ruled(rule) => Some(rule),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening(#[serde(with = "PosNotation")] pub Vec<Point>);

impl Plan {
    /// Refuses more players than a schedule can be made for.
    pub fn check_entrants(count: usize) -> anyhow::Result<()> {
        ensure!((2..=MAX_ENTRANTS).contains(&count), "a match has 2 to {MAX_ENTRANTS} players");
        Ok(())
    }

    /// Refuses what cannot be played, whether it comes from flags or from a file.
    pub fn check(&self) -> anyhow::Result<()> {
        let (entrants, games) = (self.schedule.entrants.len(), self.schedule.last_game());
        Self::check_entrants(entrants)?;
        ensure!(
            self.players.len() <= MAX_PLAYERS,
            "a match holds {MAX_PLAYERS} players at most, counting those dropped or replayed"
        );
        self.schedule.check(self.players.len(), self.rounds)?;
        ensure!(
            (2..=MAX_GAMES).contains(&games) && self.rounds <= MAX_GAMES,
            "a match has 2 to {MAX_GAMES} games"
        );
        ensure!(self.sprt.is_none() || entrants == 2, "an SPRT compares exactly two players");
        self.players.iter().try_for_each(Player::check)?;
        let size = Size::square(self.size)?;
        self.empty_opening()?;
        if let Openings::Listed(openings) = &self.openings {
            ensure!(!openings.is_empty(), "the list of openings is empty");
            for (number, opening) in (1..).zip(openings) {
                opening.check(number, size, self.rule)?;
            }
        }
        Ok(())
    }

    /// The state in which each game begins, under an opening rule.
    pub fn empty_opening(&self) -> anyhow::Result<Option<opening::Opening>> {
        let size = Size::square(self.size)?;
        let empty = |rule| opening::Opening::new(rule, size, self.rule);
        Ok(self.openings.rule().map(empty).transpose()?)
    }

    /// The schedule of a folder that saved none: versions 1 and 2 left out a plain round robin.
    pub(super) fn round_robin(&self) -> anyhow::Result<Schedule> {
        Self::check_entrants(self.players.len())?;
        Ok(Schedule::new(self.players.len(), self.players.len(), self.rounds))
    }

    pub fn name(&self, player: usize) -> &str {
        &self.players[player].name
    }

    /// The seed for a player's brain in one game. It has 31 bits, so that any brain can parse it.
    pub fn brain_seed(&self, game: u64, player: usize) -> u64 {
        mix(mix(!self.seed, game), player as u64) >> 33
    }

    /// One line such as `Game 3: hard vs easy, black wins with five in a row`.
    pub fn describe(&self, played: &Played) -> String {
        let [black, white] = [played.black, played.white].map(|player| self.name(player));
        format!("Game {}: {black} vs {white}, {}", played.game, played.reason)
    }

    /// The first of the conditions of play in which two plans differ. A match never changes these.
    pub fn other_condition(&self, other: &Self) -> Option<&'static str> {
        let settings = [
            ("rule", self.rule == other.rule),
            ("board size", self.size == other.size),
            ("tolerance", self.tolerance_ms == other.tolerance_ms),
            ("SPRT", self.sprt == other.sprt),
            ("seed", self.seed == other.seed),
            ("openings", self.openings == other.openings),
        ];
        settings.into_iter().find_map(|(setting, same)| (!same).then_some(setting))
    }

    /// The first setting in which two plans differ.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let settings = [
            ("players or their limits", self.players == other.players),
            ("number of games", self.rounds == other.rounds),
            ("pairings", self.schedule == other.schedule),
        ];
        let differs = |(setting, same): (_, bool)| (!same).then_some(setting);
        settings.into_iter().find_map(differs).or_else(|| self.other_condition(other))
    }
}

impl Opening {
    pub fn check(&self, number: usize, size: Size, rule: Rule) -> anyhow::Result<()> {
        let game = Game::from_moves(size, rule, &self.0);
        let playable = game.is_ok_and(|game| game.outcome().is_none());
        ensure!(playable, "opening {number} leaves no game to play under {rule}");
        Ok(())
    }
}

/// The seed from which the opening of a round, counted from 0, is generated.
pub fn opening_seed(match_seed: u64, round: u64) -> u64 {
    mix(match_seed, round)
}

/// SplitMix64's output number `index`. It gives unrelated seeds for neighbouring numbers.
fn mix(seed: u64, index: u64) -> u64 {
    let x = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}
