//! The flags of `wuzi match`, and the plan that they describe.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::value_parser;

use super::openings::OpeningsFile;
use super::players::Players;
use super::waiting::Waiting;
use crate::app::arena::stats::Sprt;
use crate::app::arena::{Changes, Openings, Plan, Schedule, Shard};
use crate::app::cli::openings::random_seed;
use crate::app::cli::report::Format;
use crate::game::{Rule, Size};
use crate::opening::OpeningRule;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 100_000;

const SAVING: &str = "Saving, and changing a saved match";
const EXAMPLES: &str = "\
Examples:
  wuzi match hard normal
  wuzi match hell ./pbrain-other --rule renju --turn-ms 300 --turn-ms 2:100 --out odds
  wuzi match 'new/wuzi brain' 'old/wuzi brain' --nodes 20000 --sprt 0,10 --concurrency 4
  wuzi match --roster class.toml --games 10 --out cup";

/// Play brains against each other and compare them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    players: Players,
    /// Games for each pairing, rounded up to whole pairs [default: the folder's; else 100; with --sprt, 100000]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// Only the first player, or the first N, meets all the others
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    gauntlet: Option<NonZeroUsize>,
    /// freestyle, standard, renju, caro or caro-exact, or the rule's code [default: that of --opening or --openings, else freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15)]
    size: usize,
    /// Openings: one a line, or every line of play in a file that `wuzi show` reads [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the players lay the openings, by Swap2
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Let the players lay the openings, by this rule: pro, long-pro, swap, swap2, rif, yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "NAME", conflicts_with_all = ["openings", "swap2"])]
    opening: Option<OpeningRule>,
    /// Stop once the first player's lead is shown to be ELO0 or ELO1
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Decides the openings and the brains' seeds [default: random; with --shard, 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    #[command(flatten)]
    pub format: Format,

    /// Save the games in this folder, and play only those that it lacks
    #[arg(long, value_name = "DIR", help_heading = SAVING)]
    pub out: Option<PathBuf>,
    /// Keep the conversations of every game, and not only those of forfeits
    #[arg(long, help_heading = SAVING)]
    pub log: bool,
    /// Leave this saved player and its games out of the result
    #[arg(long, value_name = "NAME", requires = "out", help_heading = SAVING)]
    drop: Vec<String>,
    /// Play all of this saved player's games again, as after a fix
    #[arg(long, value_name = "NAME", requires = "out", help_heading = SAVING)]
    replay: Vec<String>,
    /// Keep this saved player's games although its program or script has changed
    #[arg(long, value_name = "NAME", requires = "out", help_heading = SAVING)]
    keep: Vec<String>,
    /// Play only the Ith of N parts, for `wuzi report` to merge
    #[arg(long, value_name = "I/N", help_heading = SAVING)]
    pub shard: Option<Shard>,

    #[command(flatten)]
    pub waiting: Waiting,
}

impl Args {
    /// The plan to play, grown from the `saved` one if there is one, and a line on each change.
    pub(super) fn plan(&self, saved: Option<&Plan>) -> anyhow::Result<(Plan, Vec<String>)> {
        let entries = self.players.entries()?;
        let seeds = self.gauntlet.map_or(entries.len(), usize::from);
        // A resumed match keeps its seed, and shards need the same seed even if none is given.
        let seed = self.seed.or(saved.map(|plan| plan.seed)).or(self.shard.map(|_| 0));
        let seed = seed.unwrap_or_else(random_seed);
        let default_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let rounds = self.games.map(|games| games.get().div_ceil(2));
        let rounds = rounds.or(saved.map(|plan| plan.rounds)).unwrap_or(default_games / 2);
        let (rule, openings) = self.rule_and_openings(saved)?;
        let plan = Plan {
            players: entries.iter().map(|entry| entry.player.clone()).collect(),
            rounds,
            rule,
            size: self.size,
            tolerance_ms: self.waiting.tolerance_ms.into(),
            sprt: self.sprt,
            seed,
            openings,
            schedule: Schedule::new(entries.len(), seeds, rounds),
        };
        let Some((saved, path)) = saved.zip(self.out.as_ref()) else {
            let is_change = !self.drop.is_empty() || !self.replay.is_empty();
            ensure!(!is_change, "--drop and --replay change a saved match, and --out holds none");
            plan.check()?;
            return Ok((plan, Vec::new()));
        };
        let changes = Changes {
            entries: &entries,
            seeds,
            drop: &self.drop,
            replay: &self.replay,
            keep: &self.keep,
        };
        changes.apply(saved, &plan).with_context(|| format!("cannot save to {path:?}"))
    }

    fn rule_and_openings(&self, saved: Option<&Plan>) -> anyhow::Result<(Rule, Openings)> {
        if let Some(path) = &self.openings {
            let rule = self.rule.or(saved.map(|plan| plan.rule));
            let file = OpeningsFile::read(path, Size::square(self.size)?, rule)?;
            return Ok((file.rule, file.openings(saved.map(|plan| &plan.openings))?));
        }
        let openings = match self.opening {
            Some(opening_rule) => Openings::by(opening_rule),
            None if self.swap2 => Openings::Swap2,
            None => Openings::Generated {},
        };
        Ok((self.rule.or(self.opening.map(OpeningRule::rule)).unwrap_or_default(), openings))
    }
}
