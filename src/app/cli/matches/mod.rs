//! `wuzi match`: brains play each other.

mod args;
mod openings;
mod per_player;
mod players;
mod progress;
pub mod rate;
mod roster;
mod store;
mod waiting;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use args::Args;
use progress::Progress;
use store::Store;

use crate::app::arena::stats::SprtVerdict;
use crate::app::arena::{Folder, Openings, Runner, Shard, Tally};

/// The exit status after Ctrl-C, by the shells' convention.
const INTERRUPTED: i32 = 130;
/// An SPRT gives up after this many repeated pairs in a row, or after a whole list of openings.
const STALLED_PAIRS: u64 = 20;

static CTRL_C: AtomicBool = AtomicBool::new(false);

pub fn run(args: Args) -> anyhow::Result<()> {
    let saved = args.out.as_deref().map(Folder::saved_plan).transpose()?.flatten();
    let (plan, changes) = args.plan(saved.as_ref())?;
    let runner = Runner {
        plan: &plan,
        pace: args.waiting.pace(),
        concurrency: args.concurrency.into(),
        keep_logs: args.log,
        stop: Arc::default(),
    };
    runner.check_players()?;
    // Try the brains first, so that no folder is made for a match that cannot be played.
    if matches!(plan.openings, Openings::Ruled(_)) {
        runner.try_players(&plan.schedule.entrants, drop)?;
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut tally = Tally::new(plan.clone());
    let store = Store::open(args.out.as_deref(), shard, saved.as_ref(), &mut tally)?;

    stop_on_ctrl_c(&runner.stop)?;
    let played = play(&runner, shard, &mut tally, store, &changes);
    // After a failure, still print the result of the games so far.
    let printed =
        if played.is_ok() || tally.games() > 0 { args.format.print(&tally) } else { Ok(()) };
    played?;
    exit_if_interrupted();
    printed
}

fn stop_on_ctrl_c(stop: &Arc<AtomicBool>) -> Result<(), ctrlc::Error> {
    let stop = Arc::clone(stop);
    ctrlc::set_handler(move || {
        CTRL_C.store(true, Ordering::Relaxed);
        stop.store(true, Ordering::Relaxed);
    })
}

fn exit_if_interrupted() {
    if CTRL_C.load(Ordering::Relaxed) {
        std::process::exit(INTERRUPTED);
    }
}

/// Plays the games of `shard` that `tally` lacks.
fn play(
    runner: &Runner,
    shard: Shard,
    tally: &mut Tally,
    mut store: Store,
    changes: &[String],
) -> anyhow::Result<()> {
    let (plan, before) = (runner.plan, tally.clone());
    let missing = || plan.schedule.fixtures(shard).filter(|fixture| !before.has(fixture.game));
    let mut progress = Progress::new(tally, missing().count() as u64, changes);
    // A shard sees only part of the evidence, so it leaves the verdict to `wuzi report`.
    let is_decided = |tally: &Tally| {
        shard == Shard::WHOLE
            && tally.sprt().is_some_and(|state| state.verdict != SprtVerdict::Inconclusive)
    };
    if is_decided(tally) || is_stalled(tally) {
        return Ok(());
    }
    let players: BTreeSet<usize> = missing().flat_map(|fixture| fixture.players).collect();
    runner.try_players(&Vec::from_iter(players), |warning| progress.warn(&warning))?;
    runner.run(missing(), &before.openings, |game| {
        let log = store.save(plan, &game)?;
        tally.add(&game.played)?;
        progress.show(&game.played, log.as_deref(), tally);
        if is_stalled(tally) {
            progress.warn("the SPRT stops undecided, as every pair now repeats: use more openings");
        }
        let is_over = is_decided(tally) || is_stalled(tally);
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })
}

/// Whether an SPRT has stopped gaining evidence, because the brains only repeat their games.
fn is_stalled(tally: &Tally) -> bool {
    let openings = if let Openings::Listed(list) = &tally.plan.openings { list.len() } else { 0 };
    tally.plan.sprt.is_some() && tally.repeated_pairs_in_a_row >= STALLED_PAIRS.max(openings as u64)
}
