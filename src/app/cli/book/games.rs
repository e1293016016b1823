//! `wuzi book games`.

use std::io::{self, Write};

use anyhow::{Context, ensure};

use super::export::Destination;
use super::{Place, counted, failure};
use crate::app::cli::columns::{Column, render};
use crate::book::{GameFilter, GameSummary};
use crate::game::Game;
use crate::record::{GameTree, NodeId};
use crate::text::printable;

/// How many games are listed, unless the user says otherwise.
const LISTED: usize = 30;
/// How many of a game's next moves are listed.
const NEXT_MOVES: usize = 5;

/// List or export the games that reached a position, the latest first
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Only games of a player whose name holds these words
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games of this year, or of a span such as 2018-2024
    #[arg(long, value_name = "YEAR", value_parser = parse_years)]
    year: Option<(u16, u16)>,
    /// Only the game with this id in renju.net's database
    #[arg(long, value_name = "N")]
    id: Option<String>,
    /// The most games to give [default: 30 in the table, and otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print one JSON document instead
    #[arg(long, conflicts_with_all = ["output", "format"])]
    json: bool,
    #[command(flatten)]
    destination: Destination,
}

fn parse_years(text: &str) -> Result<(u16, u16), &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let years = first.trim().parse().ok().zip(last.trim().parse().ok());
    years.filter(|(first, last)| first <= last).ok_or("use a year, or a span such as 2018-2024")
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (book, game) = args.place.open()?;
    let writer = args
        .destination
        .is_given()
        .then(|| args.destination.claim(&args.place.book))
        .transpose()?;
    let (input, options) = (&args.place.input, args.place.input.options());
    let is_narrowed = input.is_given() || options.rule.is_some() || options.size.is_some();
    let filter = GameFilter { player: args.player, years: args.year, id: args.id };
    let found = book.games(is_narrowed.then_some(&game), &filter);
    let mut found = found.with_context(|| failure(&args.place.book))?;
    let total = found.len();
    found.truncate(args.limit.unwrap_or(if writer.is_some() || args.json {
        total
    } else {
        LISTED
    }));
    let trees = found.iter().map(|summary| book.game(summary));
    if let Some(writer) = writer {
        ensure!(!found.is_empty(), "no game matches, so nothing was written");
        return writer.write(&trees.collect::<Result<Vec<_>, _>>()?);
    }
    let rows = found.iter().zip(trees).map(|(summary, tree)| Ok(Row::new(summary, &tree?, &game)));
    let (rows, mut out) = (rows.collect::<anyhow::Result<Vec<_>>>()?, io::stdout());
    if args.json {
        let json = serde_json::json!({ "version": 1, "origin": game.origin(), "total": total, "games": rows });
        return Ok(writeln!(out, "{json:#}")?);
    }
    if !rows.is_empty() {
        write!(out, "{}", table(&rows))?;
    }
    let rest = format!(", of which {} are listed; --limit N lists more", rows.len());
    let rest = if rows.len() < total { &rest } else { "" };
    Ok(writeln!(out, "{}{rest}", counted(total as u64, "game"))?)
}

#[derive(serde::Serialize)]
struct Row {
    id: String,
    date: String,
    black: String,
    white: String,
    result: &'static str,
    length: usize,
    event: String,
    /// The moves after the position, turned to match it.
    next: Vec<String>,
}

impl Row {
    fn new(summary: &GameSummary, tree: &GameTree, game: &Game) -> Self {
        let GameSummary { names: [black, white], date, id, .. } = summary.clone();
        let next = GameSummary::continuation(tree, game).into_iter().take(NEXT_MOVES);
        let next = next.map(|point| game.origin().name(point, game.size())).collect();
        let event = tree.notes(NodeId::ROOT).property("EV").unwrap_or_default().to_owned();
        let (result, length) = (GameSummary::result_of(tree), tree.moves().count());
        Self { id, date, black, white, result, length, event, next }
    }
}

fn table(rows: &[Row]) -> String {
    let words = |heading, cell: fn(&Row) -> String| {
        let cells = Vec::from_iter(rows.iter().map(|row| printable(&cell(row))));
        cells.iter().any(|cell| !cell.is_empty()).then(|| Column::words(heading, cells))
    };
    let columns = [
        words("id", |row| row.id.clone()),
        words("date", |row| row.date.split(',').next().unwrap_or_default().to_owned()),
        words("black", |row| row.black.clone()),
        words("white", |row| row.white.clone()),
        words("result", |row| row.result.to_owned()),
        Some(Column::numbers("moves", rows.iter().map(|row| row.length.to_string()))),
        words("next", |row| row.next.join(" ")),
        words("event", |row| row.event.clone()),
    ];
    render(&Vec::from_iter(columns.into_iter().flatten()))
}
