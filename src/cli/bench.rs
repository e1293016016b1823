//! `wuzi bench`: a node count that changes only when play does, and the speed.

use std::io::{self, Write};
use std::time::Duration;

use crate::engine::{Engine, Limits, Request};
use crate::game::{Rule, Size};
use crate::record::{self, Hints};
use crate::strategy::Difficulty;

/// Openings and middle games from the engine's own play.
const POSITIONS: [(Rule, usize, &str); 1] = [(Rule::Freestyle, 15, "g6f9h6f6k8k4d8")];

/// Search fixed positions, and print the node count and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi bench --depth 12")]
pub struct Args {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = 14)]
    depth: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut nodes, mut elapsed, mut out) = (0, Duration::ZERO, io::stdout());
    for (rule, side, moves) in POSITIONS {
        let hints = Hints { size: Some(Size::square(side)?), rule: Some(rule) };
        let game = record::read(moves.as_bytes(), hints)?[0].game()?;
        let request = Request::analyze(Limits::default().with_depth(args.depth), 1);
        if let Some(report) = Engine::new(Difficulty::Hell).think(&game, &request, |_| {}) {
            writeln!(
                out,
                "{rule:<10} {side} {:>4} {:>5} {:>9}  {moves}",
                report.best_move(),
                report.score(),
                report.nodes
            )?;
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
    }
    Ok(writeln!(out, "{nodes} nodes, {:.0} nodes/s", nodes as f64 / elapsed.as_secs_f64())?)
}
