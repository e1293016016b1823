//! `wuzi book grow`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use indicatif::ProgressBar;

use super::{Place, counted, failure, open_or_create, show};
use crate::app::model_loader::load_model;
use crate::book::{GrowOptions, Growth};
use crate::engine::{Control, Engine};
use crate::game::Game;
use crate::strategy::Difficulty;

const DEFAULT_MS: u64 = 60_000;
/// How often progress is printed where there is no terminal to redraw.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// How many moves the last table has.
const SHOWN_MOVES: usize = 10;

/// Search the lines that matter most, and back their scores up. Stop and start it at any time
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Milliseconds for all the searches [default: 60000, or no limit with --nodes]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    time_ms: Option<u64>,
    /// Positions for all the searches, which with one thread gives the same book every time
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Positions for one search [default: 1,000 to 1,000,000, to suit the limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes_each: Option<u64>,
    /// Searches to run at once [default: one for each core, or 1 with --nodes]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=Engine::MAX_THREADS as u64))]
    threads: Option<usize>,
    /// Use this model file instead of the built-in one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut engines = args.engines()?;
    let mut book = open_or_create(&args.place.book)?;
    let game = args.place.position(&book)?;
    if let Some(outcome) = game.outcome() {
        bail!("the game is over ({outcome}); --move N picks an earlier position");
    }
    let time =
        args.time_ms.or(args.nodes.is_none().then_some(DEFAULT_MS)).map(Duration::from_millis);
    let control = Control::default();
    let options = GrowOptions { time, nodes: args.nodes, nodes_each: args.nodes_each, control };
    let control = options.control.clone();
    ctrlc::set_handler(move || control.stop())?;

    let (started, bar) = (Instant::now(), ProgressBar::new_spinner());
    let mut logged: Option<Instant> = None;
    let grown = book.grow(&game, &mut engines, &options, |growth| {
        let text = format!("{} s: {}", started.elapsed().as_secs(), describe(growth, &game));
        if !bar.is_hidden() {
            bar.set_message(text);
        } else if logged.is_none_or(|logged| logged.elapsed() >= LOG_INTERVAL) {
            logged = Some(Instant::now());
            writeln!(io::stderr(), "{text}").ok();
        }
    });
    bar.finish_and_clear();
    let growth = grown.with_context(|| failure(&args.place.book))?;
    let (moves, mut out) = (book.look_up(&game)?.moves, io::stdout());
    writeln!(
        out,
        "{}, {} to move; row 1 at the {}",
        game.rule(),
        game.side_to_move(),
        game.origin()
    )?;
    write!(out, "{}", show::table(&game, &moves[..moves.len().min(SHOWN_MOVES)]))?;
    Ok(writeln!(out, "{}", describe(&growth, &game))?)
}

impl Args {
    fn engines(&self) -> anyhow::Result<Vec<Engine>> {
        let model = self.model.as_deref().map(load_model).transpose()?.map(Arc::new);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or(if self.nodes.is_some() { 1 } else { cores });
        let engine = |_| {
            let mut engine = Engine::new(Difficulty::Hell);
            model.iter().for_each(|model| engine.set_model(Arc::clone(model)));
            engine
        };
        Ok((0..threads.min(cores)).map(engine).collect())
    }
}

fn describe(growth: &Growth, game: &Game) -> String {
    let saved =
        format!("saved {} of {} nodes in all", counted(growth.searches, "search"), growth.nodes);
    match (growth.score, game.side_to_move()) {
        (Some(score), side) if score.is_forced() => format!("{saved}; {side} has {score}, proven"),
        (Some(score), side) => format!("{saved}; {side} has {score} ({}%)", score.win_percent()),
        (None, _) => saved,
    }
}
