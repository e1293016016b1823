//! The flags of `wuzi match`, and the plan that they describe.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::per_player::{InfoKey, PerPlayer, values};
use crate::analysis::openings::level_opening;
use crate::app::arena::stats::Sprt;
use crate::app::arena::{
    Launch, Opening, Openings, Pace, Plan, Player, Shard, opening_seed, program_name,
};
use crate::app::cli::input::load_file;
use crate::game::{Rule, Size};
use crate::record::Hints;
use crate::strategy::Difficulty;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 100_000;
const DEFAULT_TURN_MS: u64 = 300;
/// The turn limit of a player that nodes or depth limit: only there to catch a hang.
const UNTIMED_TURN_MS: u64 = 60_000;

const PER_PLAYER: &str = "For every player, or with N: for the Nth alone";
const EXAMPLES: &str = "\
Examples:
  wuzi match hard normal
  wuzi match hell ./pbrain-other --rule renju --turn-ms 300 --turn-ms 2:100 --out odds
  wuzi match 'new/wuzi brain' 'old/wuzi brain' --nodes 20000 --sprt 0,10 --concurrency 4";

/// Play brains against each other and compare them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A difficulty, or the command line of a Gomocup brain. Three or more play a round robin
    #[arg(required = true, num_args = 2.., value_name = "PLAYER")]
    players: Vec<String>,
    /// Games for each pairing, rounded up to whole pairs [default: 100; with --sprt, 100000]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// freestyle, standard, renju, caro or caro-exact, or the rule's code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15)]
    size: usize,
    /// Openings, one a line, in pos or offset notation [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the players lay the openings, by Swap2
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Stop once the first player's lead is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Decides the openings and the brains' seeds [default: random; with --shard, 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// Save the games in this folder, and carry on from those already there
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Play only the Ith of N parts, for `wuzi report` to merge
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// Time for a move [default: 300 if nothing else limits the player]
    #[arg(long, value_name = "[N:]MS", help_heading = PER_PLAYER)]
    turn_ms: Vec<PerPlayer<u32>>,
    /// Time for all of a player's moves in a game; 0 is no limit
    #[arg(long, value_name = "[N:]MS", help_heading = PER_PLAYER)]
    match_ms: Vec<PerPlayer<u32>>,
    /// Positions to search for a move
    #[arg(long, value_name = "[N:]NODES", help_heading = PER_PLAYER)]
    nodes: Vec<PerPlayer<NonZeroU64>>,
    /// An INFO key to send before each game
    #[arg(long, value_name = "[N:]KEY=VALUE", help_heading = PER_PLAYER)]
    info: Vec<PerPlayer<InfoKey>>,
    /// The name in results and game files
    #[arg(long, value_name = "[N:]NAME", help_heading = PER_PLAYER)]
    name: Vec<PerPlayer<String>>,

    /// How far a brain may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 1000, help_heading = "Patience")]
    tolerance_ms: u32,
    /// How long a brain may take to answer START
    #[arg(long, value_name = "MS", default_value = "10000", help_heading = "Patience")]
    start_ms: NonZeroU32,
    /// A pause before each game's first move, off the clock
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Patience")]
    start_pause_ms: u32,
    /// A pause before each request for a move, off the clock
    #[arg(long, value_name = "MS", default_value_t = 0, help_heading = "Patience")]
    move_pause_ms: u32,
}

impl Args {
    pub(super) fn plan(&self, seed: u64) -> anyhow::Result<Plan> {
        let players = (1..=self.players.len()).map(|number| self.player(number));
        let mut players = players.collect::<anyhow::Result<Vec<_>>>()?;
        number_namesakes(&mut players);
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let plan = Plan {
            players,
            rounds: self.games.map_or(default_games, u64::from).div_ceil(2),
            rule: self.rule,
            size: self.size,
            tolerance_ms: self.tolerance_ms.into(),
            sprt: self.sprt,
            seed,
            openings: self.openings(seed)?,
        };
        plan.check()?;
        Ok(plan)
    }

    pub(super) fn pace(&self) -> Pace {
        let ms = |ms: u32| Duration::from_millis(ms.into());
        Pace {
            start_limit: ms(self.start_ms.get()),
            start_pause: ms(self.start_pause_ms),
            move_pause: ms(self.move_pause_ms),
        }
    }

    fn player(&self, number: usize) -> anyhow::Result<Player> {
        let (text, count) = (&self.players[number - 1], self.players.len());
        let (name, launch) = match text.parse::<Difficulty>() {
            Ok(difficulty) => (difficulty.to_string(), Launch::Difficulty(difficulty.to_string())),
            Err(_) => (program_name(text)?, Launch::Command(text.clone())),
        };
        let nodes = values(&self.nodes, number, count)?.pop();
        let nodes = nodes.map(|nodes| InfoKey("max_node".into(), nodes.to_string()));
        let keys = nodes.into_iter().chain(values(&self.info, number, count)?);
        let info: BTreeMap<_, _> = keys.map(|InfoKey(key, value)| (key, value)).collect();

        let match_ms = values(&self.match_ms, number, count)?.pop().filter(|&ms| ms > 0);
        let turn_ms = values(&self.turn_ms, number, count)?.pop().or(match_ms);
        let untimed = info.contains_key("max_node") || info.contains_key("max_depth");
        let default_turn_ms = if untimed { UNTIMED_TURN_MS } else { DEFAULT_TURN_MS };
        Ok(Player {
            name: values(&self.name, number, count)?.pop().unwrap_or(name),
            launch,
            turn_ms: turn_ms.map_or(default_turn_ms, u64::from),
            match_ms: match_ms.map(u64::from),
            info,
        })
    }

    fn openings(&self, seed: u64) -> anyhow::Result<Openings> {
        let size = Size::square(self.size)?;
        Ok(match &self.openings {
            Some(path) => Openings::Listed(read_openings(path, size, self.rule)?),
            None if self.swap2 => Openings::Swap2,
            None => {
                Openings::Generated { first: level_opening(size, self.rule, opening_seed(seed, 0)) }
            }
        })
    }
}

fn read_openings(path: &Path, size: Size, rule: Rule) -> anyhow::Result<Vec<Opening>> {
    let records = load_file(path, Hints { size: Some(size), rule: Some(rule) })?;
    if let Some(other) = records.iter().find(|record| record.size != size) {
        anyhow::bail!("{path:?} is for a board of {}, and --size gives {size}", other.size);
    }
    Ok(records.iter().map(|record| Opening(record.points().collect())).collect())
}

/// Players that share a name get their numbers after it: `hard#1` and `hard#2`.
fn number_namesakes(players: &mut [Player]) {
    let names: Vec<String> = players.iter().map(|player| player.name.clone()).collect();
    for (number, player) in (1..).zip(players) {
        if names.iter().filter(|&name| *name == player.name).count() > 1 {
            player.name += &format!("#{number}");
        }
    }
}
