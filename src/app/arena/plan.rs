//! What a match is: everything that decides its games, and how they are numbered.
//!
//! A round has one opening and one pair of games for each pairing. Games are
//! numbered from 1, round by round.

use std::collections::BTreeMap;
use std::process::Command;
use std::str::FromStr;
use std::{env, fmt};

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::command_line;
use super::played::{as_text, moves_as_text};
use super::stats::Sprt;
use crate::game::{Game, Point, Rule, Size};
use crate::text::printable;

const MAX_PLAYERS: usize = 100;
const MAX_GAMES: u64 = 10_000_000;
/// The most bytes of INFO keys and values. They fit a pipe, so a deaf brain cannot block us.
const MAX_INFO_BYTES: usize = 2048;

/// The settings of a match. Two equal plans are the same match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub players: Vec<Player>,
    /// The pairs of games that each pairing plays.
    pub rounds: u64,
    #[serde(with = "as_text")]
    pub rule: Rule,
    /// The side of the board.
    pub size: usize,
    pub tolerance_ms: u64,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    pub openings: Openings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    #[serde(flatten)]
    pub launch: Launch,
    pub turn_ms: u64,
    pub match_ms: Option<u64>,
    /// Further INFO keys, sent before each game.
    pub info: BTreeMap<String, String>,
}

/// How a player's process is started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Launch {
    /// This program's own brain, at the named difficulty.
    Difficulty(String),
    /// Any brain's command line.
    Command(String),
}

/// How the games begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    /// Made as they are needed. The first is kept, to tell one generator from another.
    Generated {
        #[serde(with = "moves_as_text")]
        first: Vec<Point>,
    },
    /// Taken in order, and from the top again when they run out.
    Listed(Vec<Opening>),
    /// Laid by the players.
    Swap2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening(#[serde(with = "moves_as_text")] pub Vec<Point>);

/// Who plays one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's number.
    pub game: u64,
    /// Counted from 0, as are `pair` and `pairing`.
    pub round: u64,
    pub pair: u64,
    pub pairing: usize,
    /// Black and white, or in Swap2 the opener and the other, as places in [`Plan::players`].
    pub players: [usize; 2],
}

impl Plan {
    /// Refuses what cannot be played, whether it comes from flags or from a file.
    pub fn check(&self) -> anyhow::Result<()> {
        let players = self.players.len();
        ensure!((2..=MAX_PLAYERS).contains(&players), "a match has 2 to {MAX_PLAYERS} players");
        ensure!((2..=MAX_GAMES).contains(&self.games()), "a match has 2 to {MAX_GAMES} games");
        ensure!(self.sprt.is_none() || players == 2, "an SPRT compares exactly two players");
        self.players.iter().try_for_each(Player::check)?;
        let size = Size::square(self.size)?;
        if let Openings::Listed(openings) = &self.openings {
            ensure!(!openings.is_empty(), "the list of openings is empty");
            for (number, Opening(moves)) in (1..).zip(openings) {
                let game = Game::from_moves(size, self.rule, moves);
                let playable = game.is_ok_and(|game| game.outcome().is_none());
                ensure!(playable, "opening {number} leaves no game to play under {}", self.rule);
            }
        }
        Ok(())
    }

    /// Every two players, the earlier first.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        (1..self.players.len()).flat_map(|second| (0..second).map(move |first| [first, second]))
    }

    pub fn games(&self) -> u64 {
        self.rounds.saturating_mul(2 * self.pairings().count() as u64)
    }

    /// The fixture of a game from 1 to [`Self::games`].
    pub fn fixture(&self, game: u64) -> Fixture {
        let pairings = self.pairings().count() as u64;
        let pair = (game - 1) / 2;
        let pairing = (pair % pairings) as usize;
        let mut players = self.pairings().nth(pairing).unwrap_or_default();
        if game.is_multiple_of(2) {
            players.reverse();
        }
        Fixture { game, round: pair / pairings, pair, pairing, players }
    }

    /// The seed for a player's brain in one game. It fits any brain's integers.
    pub fn brain_seed(&self, game: u64, player: usize) -> u64 {
        mix(mix(!self.seed, game), player as u64) >> 33
    }

    /// The first setting in which two plans differ.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let settings = [
            ("players or their limits", self.players == other.players),
            ("number of games", self.rounds == other.rounds),
            ("rule", self.rule == other.rule),
            ("board size", self.size == other.size),
            ("tolerance", self.tolerance_ms == other.tolerance_ms),
            ("SPRT", self.sprt == other.sprt),
            ("seed", self.seed == other.seed),
            ("openings", self == other),
        ];
        settings.into_iter().find_map(|(setting, same)| (!same).then_some(setting))
    }
}

/// The seed from which the opening of a round, counted from 0, is generated.
pub fn opening_seed(match_seed: u64, round: u64) -> u64 {
    mix(match_seed, round)
}

/// SplitMix64's output number `index`. Saved matches rely on it, so no library may change it.
fn mix(seed: u64, index: u64) -> u64 {
    let x = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl Player {
    fn check(&self) -> anyhow::Result<()> {
        let name = &self.name;
        ensure!(!name.is_empty() && *name == printable(name), "{name:?} is no name for a player");
        let bytes: usize = self.info.iter().map(|(key, value)| key.len() + value.len()).sum();
        ensure!(bytes <= MAX_INFO_BYTES, "{name} has over {MAX_INFO_BYTES} bytes of INFO keys");
        Ok(())
    }

    pub fn command(&self) -> anyhow::Result<Command> {
        let (program, arguments) = match &self.launch {
            Launch::Difficulty(name) => {
                (env::current_exe()?, ["brain", "--difficulty", name].map(String::from).to_vec())
            }
            Launch::Command(line) => {
                let mut words = command_line::split(line)?;
                (words.remove(0).into(), words)
            }
        };
        let mut command = Command::new(program);
        command.args(arguments);
        Ok(command)
    }

    /// Whether the user chose this player's seed, which the match must then leave alone.
    pub fn has_own_seed(&self) -> bool {
        let is_flag = |word: &str| word.trim_matches(['"', '\'']) == "--seed";
        self.info.contains_key("seed")
            || matches!(&self.launch, Launch::Command(line) if line.split([' ', '=']).any(is_flag))
    }
}

/// One of several disjoint parts of a match, written `2/8`. It holds whole pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// The numbers of this part's games, in order.
    pub fn games(self, plan: &Plan) -> impl Iterator<Item = u64> + use<> {
        (1..=plan.games()).filter(move |game| self.holds((game - 1) / 2))
    }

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

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_splitmix64s_published_sequence() {
        let seeds = [0, 1].map(|round| opening_seed(1_234_567, round));
        assert_eq!(seeds, [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }

    #[test]
    fn shards_are_numbered_from_one() {
        assert_eq!("8/8".parse::<Shard>().unwrap().to_string(), "8/8");
        for text in ["0/8", "9/8", "1/0", "1", "-1/2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
