//! `wuzi analyze`: the best moves of a position, as the depth grows.

use std::io::{self, Write};

use clap::value_parser;
use serde::Serialize;

use super::effort::Effort;
use super::input::Input;
use crate::app::brain::EngineFlags;
use crate::engine::{Limits, Request};
use crate::game::Point;
use crate::search::{Line, MAX_DEPTH, Report};
use crate::strategy::Difficulty;

/// Rises when a JSON field is removed or changes its meaning.
const VERSION: u32 = 1;

/// Show the best moves of a position, with their scores and lines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi analyze h8i9j9 --best 5 --time-ms 10000")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How many moves to rank
    #[arg(long, short = 'n', value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    best: u16,
    #[command(flatten)]
    effort: Effort<3000>,
    /// Stop at this depth, if the other limits allow it
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Print one JSON document at the end instead
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Document {
    version: u32,
    rule: String,
    side: String,
    origin: String,
    #[serde(flatten)]
    result: Iteration,
    iterations: Vec<Iteration>,
}

#[derive(Serialize)]
struct Iteration {
    depth: u32,
    nodes: u64,
    time_ms: u128,
    moves: Vec<RankedMove>,
}

#[derive(Serialize)]
struct RankedMove {
    #[serde(rename = "move")]
    point: String,
    score: String,
    win_chance: f64,
    #[serde(skip)]
    win_percent: u32,
    line: Vec<String>,
    twins: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.input.load_unfinished()?;
    let mut engine = args.engine.engine(Difficulty::Hell)?;
    let request =
        Request::analyze(Limits { depth: args.depth, ..args.effort.limits() }, args.best.into());
    let origin = game.origin();
    let name = |point| origin.name(point, game.size());
    let (mut out, mut iterations) = (io::stdout(), Vec::new());
    if !args.json {
        writeln!(out, "{}, {} to move; row 1 at the {origin}", game.rule(), game.side_to_move())?;
    }
    let report = engine.search(&game, &request, |report| {
        let iteration = Iteration::new(report, name);
        if !args.json && iteration.write(&mut out).is_err() {
            request.control().stop();
        }
        iterations.push(iteration);
    })?;
    if !args.json {
        if report.depth == 0 {
            // The first depth was cut short, so nothing has been printed.
            Iteration::new(&report, name).write(&mut out)?;
        }
        return Ok(writeln!(out, "Best move: {} ({})", name(report.best_move()), report.score())?);
    }
    let (rule, side) = (game.rule().to_string(), game.side_to_move().to_string());
    let document = Document {
        version: VERSION,
        rule,
        side,
        origin: origin.to_string(),
        result: Iteration::new(&report, name),
        iterations,
    };
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(&document)?)?)
}

impl Iteration {
    fn new(report: &Report, name: impl Fn(Point) -> String) -> Self {
        let ranked = |line: &Line| RankedMove {
            point: name(line.moves[0]),
            score: line.score.to_string(),
            win_chance: line.score.rounded_win_chance(),
            win_percent: line.score.win_percent(),
            line: line.moves.iter().copied().map(&name).collect(),
            twins: line.twins.iter().copied().map(&name).collect(),
        };
        let moves = report.lines.iter().map(ranked).collect();
        Self {
            depth: report.depth,
            nodes: report.nodes,
            time_ms: report.elapsed.as_millis(),
            moves,
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "depth {}, {} nodes, {} ms", self.depth, self.nodes, self.time_ms)?;
        for RankedMove { point, score, win_percent, line, twins, .. } in &self.moves {
            write!(out, "  {point:<3} {score:>5} {win_percent:>4}%  {}", line.join(" "))?;
            if !twins.is_empty() {
                write!(out, "  (same as {})", twins.join(" "))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
