//! `wuzi bench`: a node count that changes only when play does, and the speed.

use std::io::{self, Write};
use std::time::Duration;

use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Rule, Size};
use crate::record::parse_pos;
use crate::strategy::Difficulty;

/// Openings and middle games from the engine's own play.
const POSITIONS: [(Rule, usize, &str); 10] = [
    (Rule::Freestyle, 15, "n4n8m8n9k7l10n7m7"),
    (Rule::Freestyle, 15, "h13h14d14i11g11h10g9h12g10g12i12h11j10f14h8"),
    (Rule::Freestyle, 20, "l13m14n13n10l14m11j10m13"),
    (Rule::Freestyle, 20, "s8n1t4p8q8o9p7o6o10q7r6o7p9r7o8"),
    (Rule::Standard, 15, "n4n8m8k7k9m7l7k6"),
    (Rule::Standard, 15, "h13h14d14i11g11h10g9i12i13h12g13f13g12g10f9"),
    (Rule::Renju, 15, "f11h11g11j13k13k15l13j12"),
    (Rule::Renju, 15, "h13h14d14g12g11f12e12i13j12e11g13f10f13d10d11"),
    (Rule::Caro, 15, "c12a13a15c15b15b13a14f12"),
    (Rule::Caro, 15, "h13h14d14i11g11j12i13g13h12f10h10h9f12e13j9"),
];

/// Search fixed positions, and print the node count and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi bench --depth 12")]
pub struct Args {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = 16)]
    depth: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (mut nodes, mut elapsed, mut out) = (0, Duration::ZERO, io::stdout());
    for (rule, side, moves) in POSITIONS {
        let game = Game::from_moves(Size::square(side)?, rule, &parse_pos(moves)?)?;
        let request = Request::analyze(Limits::default().with_depth(args.depth), 1);
        let report = Engine::new(Difficulty::Hell).search(&game, &request, |_| {})?;
        let (best, score) = (report.best_move(), report.score());
        writeln!(out, "{rule:<10} {side} {best:>4} {score:>5} {:>9}  {moves}", report.nodes)?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    Ok(writeln!(out, "{nodes} nodes, {:.0} nodes/s", nodes as f64 / elapsed.as_secs_f64())?)
}
