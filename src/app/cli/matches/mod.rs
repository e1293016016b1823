//! `wuzi match`: brains play each other.

mod args;
mod per_player;
mod progress;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

pub use args::Args;
use progress::Progress;

use super::openings::random_seed;
use super::report;
use crate::analysis::openings::level_opening;
use crate::app::arena::stats::Verdict;
use crate::app::arena::{Folder, Openings, Plan, Runner, Shard, Tally};

/// The exit status after Ctrl-C, by the shells' convention.
const INTERRUPTED: i32 = 130;

pub fn run(args: Args) -> anyhow::Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);
    static CTRL_C: AtomicBool = AtomicBool::new(false);

    let plan = args.plan(choose_seed(&args)?)?;
    let runner = Runner {
        plan: &plan,
        pace: args.pace(),
        concurrency: args.concurrency.into(),
        generate: level_opening,
        stop: &STOP,
    };
    runner.check_players()?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut tally = Tally::new(plan.clone());
    let folder = args.out.as_ref().map(|path| Folder::open(path, shard, &mut tally)).transpose()?;

    ctrlc::set_handler(|| {
        CTRL_C.store(true, Ordering::Relaxed);
        STOP.store(true, Ordering::Relaxed);
    })?;
    play(&runner, shard, &mut tally, folder)?;
    let printed = report::print(&tally, args.json);
    if CTRL_C.load(Ordering::Relaxed) {
        std::process::exit(INTERRUPTED);
    }
    printed
}

/// A resumed match keeps its seed, and shards must agree on theirs without being told.
fn choose_seed(args: &Args) -> anyhow::Result<u64> {
    let saved = args.out.as_deref().map(Folder::saved_seed).transpose()?.flatten();
    Ok(args.seed.or(saved).or(args.shard.map(|_| 0)).unwrap_or_else(random_seed))
}

/// Plays the games of `shard` that `tally` lacks.
fn play(
    runner: &Runner,
    shard: Shard,
    tally: &mut Tally,
    mut folder: Option<Folder>,
) -> anyhow::Result<()> {
    // A shard sees only part of the evidence, so it leaves the verdict to `wuzi report`.
    let is_decided = |tally: &Tally| {
        shard == Shard::WHOLE
            && tally.sprt().is_some_and(|state| state.verdict != Verdict::Inconclusive)
    };
    if is_decided(tally) {
        return Ok(());
    }
    let progress = Progress::new(tally, shard.games(runner.plan).count() as u64);
    if let Some(warning) = repeated_openings(runner.plan) {
        progress.note(&warning);
    }
    let before = tally.clone();
    runner.run(shard.games(runner.plan).filter(|&game| !before.has(game)), |played| {
        if let Some(folder) = &mut folder {
            folder.save(runner.plan, &played)?;
        }
        tally.add(&played);
        progress.show(&played, tally);
        Ok(if is_decided(tally) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

fn repeated_openings(plan: &Plan) -> Option<String> {
    let Openings::Listed(openings) = &plan.openings else { return None };
    let games = 2 * openings.len() as u64;
    (2 * plan.rounds > games).then(|| {
        format!("warning: openings repeat after {games} games, which can overstate the evidence")
    })
}
