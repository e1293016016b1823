//! `wuzi rate`: a brain's rating on the ladder, from games against the levels nearest to it.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use serde_json::json;

use super::per_player::InfoKey;
use super::players::{UNTIMED_TURN_MS, player};
use super::progress::Progress;
use super::roster::PlayerOptions;
use super::store::Store;
use super::waiting::Waiting;
use super::{exit_if_interrupted, stop_on_ctrl_c};
use crate::app::arena::stats::Elo;
use crate::app::arena::summary::Results;
use crate::app::arena::{
    Opening, Openings, Plan, Runner, Schedule, Shard, Summary, Tally, ladder, name_players,
};
use crate::app::cli::columns::{self, Column};
use crate::app::cli::openings::random_seed;
use crate::game::Rule;
use crate::record::parse_pos;

/// The openings with which the ladder was measured.
const LADDER_OPENINGS: &str = include_str!("../../../../openings/freestyle15.txt");
/// A brain that forfeits this many games from the start gets no rating.
const HOPELESS_FORFEITS: u64 = 6;
/// A brain that is this many Elo beyond the ladder wins or loses nearly every game, so only a bound
/// on its rating is known.
const REACH: f64 = 400.0;

/// Find a brain's rating, by games against wuzi's levels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi rate ./pbrain-mine
  wuzi rate 'python3 brain.py' --turn-ms 1000 --games 400 --concurrency 4")]
pub struct Args {
    /// The brain's command line
    brain: String,
    /// Games to play, rounded up to whole pairs. Four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = value_parser!(u64).range(2..=100_000))]
    games: u64,
    /// The brain's time for a move [default: 300 if nothing else limits it]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u32>,
    /// Its time for all its moves in a game
    #[arg(long, value_name = "MS")]
    match_ms: Option<u32>,
    /// Positions that it may search for a move
    #[arg(long)]
    nodes: Option<NonZeroU64>,
    /// An INFO key to send it before each game
    #[arg(long, value_name = "KEY=VALUE")]
    info: Vec<InfoKey>,
    /// The folder that it runs in, and that its command is taken from
    #[arg(long, value_name = "DIR")]
    folder: Option<String>,
    /// For a brain that cannot play freestyle, with which the levels were measured
    #[arg(long, default_value_t = ladder::LEAGUE.0)]
    rule: Rule,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = ladder::LEAGUE.1)]
    size: usize,
    /// Decides the openings and the brains' seeds [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    waiting: Waiting,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let plan = args.plan()?;
    let runner = Runner {
        plan: &plan,
        pace: args.waiting.pace(),
        concurrency: args.concurrency.into(),
        keep_logs: false,
        stop: Arc::default(),
    };
    stop_on_ctrl_c(&runner.stop)?;
    let mut tally = Tally::new(plan.clone());
    play(&runner, &mut tally)?;
    let printed = print(&Summary::new(&tally), args.json);
    exit_if_interrupted();
    printed
}

impl Args {
    /// A gauntlet of the brain against every level, of which one pairing is played in each round.
    fn plan(&self) -> anyhow::Result<Plan> {
        let brain = PlayerOptions {
            command: Some(self.brain.clone()),
            folder: self.folder.clone(),
            turn_ms: self.turn_ms,
            match_ms: self.match_ms,
            nodes: self.nodes,
            info: self.info.clone(),
            ..PlayerOptions::default()
        };
        let levels = ladder::rungs().map(|(level, _)| PlayerOptions {
            command: Some(level.to_string()),
            turn_ms: Some(UNTIMED_TURN_MS as u32),
            ..PlayerOptions::default()
        });
        let entrants = (1..).zip([brain].into_iter().chain(levels));
        let mut players = entrants
            .map(|(number, options)| player(number, options, None))
            .collect::<anyhow::Result<Vec<_>>>()?;
        if let Some(rating) = ladder::anchor(&players[0]) {
            bail!("{} is a level of the ladder itself, with a rating of {rating:+.0}", self.brain);
        }
        // The brain and the levels are named separately, so that a brain with a level's name gets
        // no number.
        let (brain, levels) = players.split_at_mut(1);
        name_players(brain).and_then(|()| name_players(levels))?;
        let (seed, rounds) = (self.seed.unwrap_or_else(random_seed), self.games.div_ceil(2));
        let openings = if (self.rule, self.size) == ladder::LEAGUE {
            let lines = LADDER_OPENINGS.lines().map(|line| parse_pos(line).map(Opening));
            let mut list = lines.collect::<Result<Vec<_>, _>>()?;
            let first = seed % list.len() as u64;
            list.rotate_left(first as usize);
            Openings::Listed(list)
        } else {
            Openings::Generated {}
        };
        let plan = Plan {
            schedule: Schedule::new(players.len(), 1, rounds),
            players,
            rounds,
            rule: self.rule,
            size: self.size,
            tolerance_ms: self.waiting.tolerance_ms.into(),
            sprt: None,
            seed,
            openings,
        };
        plan.check().map(|()| plan)
    }
}

/// Plays each pair against the level nearest to the rating so far, which is the most informative.
fn play(runner: &Runner, tally: &mut Tally) -> anyhow::Result<()> {
    let plan = runner.plan;
    let mut store = Store::open(None, Shard::WHOLE, None, tally)?;
    let mut progress = Progress::new(tally, 2 * plan.rounds, &[]);
    runner.try_players(&[0], |warning| progress.warn(&warning))?;

    let (levels, nearest) = (ladder::rungs().count() as u64, AtomicUsize::new(nearest_rung(tally)));
    let pairs = (0..plan.rounds).map(|it| it * levels + nearest.load(Ordering::Relaxed) as u64);
    let games = pairs.flat_map(|pair| [2 * pair + 1, 2 * pair + 2]);
    runner.run(games.filter_map(|it| plan.schedule.fixture(it)), &Default::default(), |mut game| {
        let log = store.save(plan, &game)?;
        tally.add(&game.played)?;
        nearest.store(nearest_rung(tally), Ordering::Relaxed);
        let rating = Summary::new(tally).players[0].rating.map(describe).unwrap_or_default();
        // Number the games as they are played, since the gauntlet's numbers have gaps.
        game.played.game = tally.games();
        progress.show_with(&game.played, log.as_deref(), tally, format!("rating {rating}"));
        let forfeits: u64 = tally.players[0].forfeits.values().sum();
        ensure!(
            forfeits < tally.games() || forfeits < HOPELESS_FORFEITS.min(2 * plan.rounds),
            "the brain forfeited all of its {forfeits} games; `wuzi check` shows what is wrong"
        );
        Ok(ControlFlow::Continue(()))
    })
}

fn nearest_rung(tally: &Tally) -> usize {
    let ratings = Vec::from_iter(ladder::rungs().map(|(_, elo)| elo));
    let middle = ratings.iter().sum::<f64>() / ratings.len() as f64;
    let estimate = Summary::new(tally).players[0].rating.map_or(middle, |elo| elo.estimate);
    let distance = |&rung: &usize| (ratings[rung] - estimate).abs() as u64;
    (0..ratings.len()).min_by_key(distance).unwrap_or(0)
}

/// Such as `+812 [+749, +875]`, or a bound for a brain that is beyond the ladder.
fn describe(Elo { estimate, low, high }: Elo) -> String {
    if ladder::rungs().all(|(_, elo)| estimate > elo + REACH) {
        format!("at least {low:+.0}")
    } else if ladder::rungs().all(|(_, elo)| estimate < elo - REACH) {
        format!("at most {high:+.0}")
    } else {
        format!("{estimate:+.0} [{low:+.0}, {high:+.0}]")
    }
}

fn print(summary: &Summary, as_json: bool) -> anyhow::Result<()> {
    let Summary { rule, size, seed, games, players, pairings, .. } = summary;
    let (brain, rating) = (&players[0], players[0].rating.context("no game was played")?);
    let mut met = Vec::from_iter(
        (ladder::rungs().zip(pairings))
            .map(|((level, elo), pairing)| (level, elo, pairing.all.results))
            .filter(|(.., results)| results.games() > 0),
    );
    met.sort_by(|a, b| a.1.total_cmp(&b.1));
    if as_json {
        let opponents = met.iter().map(|&(level, elo, Results { wins, draws, losses })| {
            json!({ "level": level, "rating": elo, "wins": wins, "draws": draws, "losses": losses })
        });
        let document = json!({
            "version": 1, "name": brain.name, "rule": rule, "size": size, "seed": seed, "games": games,
            "rating": rating, "forfeits": brain.forfeits, "opponents": Vec::from_iter(opponents),
        });
        return Ok(writeln!(io::stdout(), "{document:#}")?);
    }
    let table = columns::render(&[
        Column::words("Level", met.iter().map(|it| it.0.to_string())),
        Column::numbers("Rating", met.iter().map(|it| format!("{:+.0}", it.1))),
        Column::words("The brain's result", met.iter().map(|it| it.2.to_string())),
    ]);
    let mut text = format!("{games} games, {rule} on {size}x{size}, seed {seed}\n\n{table}\n");
    text += &format!("Rating of {}: {}\n", brain.name, describe(rating));
    text += &summary.scale_note().unwrap_or_default();
    if !brain.forfeits.is_empty() {
        text += &format!("Forfeits, which count as losses: {}\n", brain.forfeit_causes());
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}
