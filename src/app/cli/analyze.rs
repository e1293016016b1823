//! `wuzi analyze`: the best moves of a position, as the depth grows.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use serde_json::{Value, json};

use super::effort::Effort;
use super::input::{Input, unfinished};
use super::output::Overwrite;
use super::{advice, book};
use crate::analysis::decision::advise;
use crate::app::brain::EngineFlags;
use crate::book::{Book, Search, tree_of_lines};
use crate::engine::{Engine, Limits, Request};
use crate::game::{Game, Point};
use crate::opening::OpeningRule;
use crate::search::{Line, MAX_DEPTH, Report};
use crate::strategy::Difficulty;

/// Rises when a JSON field is removed or changes its meaning.
const VERSION: u32 = 1;

/// Show the best moves of a position, with their scores and lines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wuzi analyze h8i9j9 --best 5 --time-ms 10000
  wuzi analyze h8h9i9g7 --opening taraguchi-10 --book my.book")]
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
    /// Save the search in this book, and answer with its deepest, backed-up scores
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Judge the fifth moves, their number and the swap under this opening rule, such as taraguchi-10
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    /// The number of fifth moves, if it has been named [default: the most level]
    #[arg(long, value_name = "N", requires = "opening")]
    fifths: Option<u8>,
    /// Also write the lines as a tree
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut engine = args.engine.engine(Difficulty::Hell)?;
    let mut tree = args.input.unjudged_tree()?;
    tree.rule = tree.rule.or(args.opening.map(OpeningRule::rule));
    let mut book = args.book.as_deref().map(book::open_or_create).transpose()?;
    let mut game = unfinished(&book::judged(book.as_ref(), &args.input, tree)?)?;
    let claim = |path| book::claim_beside(args.book.as_deref(), &args.overwrite, path, "the lines");
    let sgf = args.sgf.as_deref().map(claim).transpose()?;
    let request =
        Request::analyze(Limits { depth: args.depth, ..args.effort.limits() }, args.best.into());
    let (lines, text) = match args.opening {
        None => rank(&args, &mut engine, &game, &request, book.as_mut())?,
        Some(rule) => {
            let advice = advise(&mut engine, rule, &game, args.fifths, &request, book.as_mut())?;
            let text = match args.json {
                true => format!("{:#}\n", advice.to_json(&game)),
                false => advice::text(rule, &game, &advice),
            };
            advice.fourth.into_iter().try_for_each(|point| game.play(point))?;
            (advice.fifths, text)
        }
    };
    sgf.map(|file| file.write(tree_of_lines(&game, &lines).to_sgf())).transpose()?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Searches, and prints each depth. Returns the best lines, and the text that is still to be printed.
fn rank(
    args: &Args,
    engine: &mut Engine,
    game: &Game,
    request: &Request,
    book: Option<&mut Book>,
) -> anyhow::Result<(Vec<Line>, String)> {
    let origin = game.origin();
    let (mut out, mut iterations) = (io::stdout(), Vec::new());
    if !args.json {
        writeln!(out, "{}, {} to move; row 1 at the {origin}", game.rule(), game.side_to_move())?;
    }
    let mut report = engine.search(game, request, |report| {
        if args.json {
            iterations.push(iteration(game, report));
        } else if write_depth(&mut out, game, report).is_err() {
            request.control().stop();
        }
    })?;
    if !args.json && report.depth == 0 {
        // The first depth was cut short, so nothing has been printed.
        write_depth(&mut out, game, &report)?;
    }
    let mut text = Vec::new();
    if let Some((book, path)) = book.zip(args.book.as_deref()) {
        let search = Search::new(engine, game, request, &report);
        book.save_search(&search).with_context(|| book::failure(path))?;
        let lines = book.best_lines(game, args.best.into())?;
        // A line that the book leaves as it is keeps all that the search said about it.
        let is_same = |a: &Line, b: &Line| a.score == b.score && a.covers(b.moves[0]);
        let fullest =
            |line| report.lines.iter().find(|it| is_same(it, &line)).cloned().unwrap_or(line);
        let lines = Vec::from_iter(lines.into_iter().map(fullest));
        if !lines.is_empty() && lines != report.lines {
            report.lines = lines;
            writeln!(text, "with the book")?;
            write_lines(&mut text, game, &report.lines)?;
        }
    }
    if !args.json {
        let best = origin.name(report.best_move(), game.size());
        writeln!(text, "Best move: {best} ({})", report.score())?;
        return Ok((report.lines, String::from_utf8(text)?));
    }
    let result = iteration(game, &report);
    let document = json!({
        "version": VERSION,
        "rule": game.rule(),
        "side": game.side_to_move(),
        "origin": origin,
        "depth": result["depth"],
        "nodes": result["nodes"],
        "time_ms": result["time_ms"],
        "moves": result["moves"],
        "iterations": iterations,
    });
    Ok((report.lines, format!("{document:#}\n")))
}

fn iteration(game: &Game, report: &Report) -> Value {
    let name = |&point: &Point| game.origin().name(point, game.size());
    let ranked = |line: &Line| {
        json!({
            "move": name(&line.moves[0]),
            "score": line.score.to_string(),
            "win_chance": line.score.rounded_win_chance(),
            "draw_chance": line.draw_chance(),
            "line": Vec::from_iter(line.moves.iter().map(name)),
            "twins": Vec::from_iter(line.twins.iter().map(name)),
        })
    };
    json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis(),
        "moves": Vec::from_iter(report.lines.iter().map(ranked)),
    })
}

fn write_depth(out: &mut impl Write, game: &Game, report: &Report) -> io::Result<()> {
    let Report { depth, nodes, elapsed, lines, .. } = report;
    writeln!(out, "depth {depth}, {nodes} nodes, {} ms", elapsed.as_millis())?;
    write_lines(out, game, lines)
}

fn write_lines(out: &mut impl Write, game: &Game, lines: &[Line]) -> io::Result<()> {
    let names = |points: &[Point]| game.origin().names(points.iter().copied(), game.size());
    for line @ Line { moves, score, twins, .. } in lines {
        write!(out, "  {:<3} {score:>5} {:>4}%", names(&moves[..1]), score.win_percent())?;
        if let Some(chance) = line.draw_chance() {
            // An estimate is never printed as a certainty.
            write!(out, "  draw {:>2.0}%", (100.0 * chance).min(99.0))?;
        }
        write!(out, "  {}", names(moves))?;
        if !twins.is_empty() {
            write!(out, "  (same as {})", names(twins))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
