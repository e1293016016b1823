//! `wuzi book show`.

use std::io::{self, Write};

use anyhow::Context;

use super::{Place, counted, failure};
use crate::app::cli::columns::{Column, render};
use crate::app::cli::draw;
use crate::book::{BookMove, Lookup};
use crate::game::Game;
use crate::record::GameTree;
use crate::text::{printable, printable_lines};

/// How much of a move's comment the table shows.
const COMMENT_CHARS: usize = 40;

/// Show the known moves of a position, with their scores, labels and games
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: Place,
    /// Print one JSON document instead
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (book, game) = args.place.open()?;
    let found = book.look_up(&game).with_context(|| failure(&args.place.book))?;
    let mut out = io::stdout();
    if args.json {
        return Ok(writeln!(out, "{:#}", found.to_json(&game))?);
    }
    write!(out, "{}", board(&game, &found)?)?;
    for line in printable_lines(&found.comment).lines() {
        writeln!(out, "  {line}")?;
    }
    let (games, side) = (found.games, game.side_to_move());
    if games.total() > 0 {
        let count = counted(games.total().into(), "game");
        writeln!(out, "{count} reached this position: {} for {side}", games.text_for(side))?;
    }
    Ok(write!(out, "\n{}", table(&game, &found.moves))?)
}

/// The board, with each move's rank from the table on its point.
fn board(game: &Game, found: &Lookup) -> anyhow::Result<String> {
    let mut tree = GameTree::from(game);
    let (end, marks) = (tree.end(), found.moves.iter().zip(marks()));
    tree.notes_mut(end).labels = marks.map(|(known, mark)| (known.point, mark)).collect();
    let text = draw::board(&tree.diagram(end)?);
    // The table names the same points.
    Ok(text.split_inclusive('\n').filter(|line| !line.starts_with("labels: ")).collect())
}

/// The ranks that fit on the board.
fn marks() -> impl Iterator<Item = String> {
    (1..100).map(|rank| rank.to_string()).chain(std::iter::repeat("+".to_owned()))
}

/// One row for each move. A column with nothing in it is left out.
pub fn table(game: &Game, moves: &[BookMove]) -> String {
    if moves.is_empty() {
        return "The book knows no move here.\n".to_owned();
    }
    let cells = |cell: &dyn Fn(&BookMove) -> Option<String>| {
        let cells = Vec::from_iter(moves.iter().map(|known| cell(known).unwrap_or_default()));
        Some(cells).filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
    };
    let numbers = |heading, cell: &dyn Fn(&_) -> _| Some(Column::numbers(heading, cells(cell)?));
    let words = |heading, cell: &dyn Fn(&_) -> _| Some(Column::words(heading, cells(cell)?));
    let played = |known: &BookMove| Some(known.games).filter(|games| games.total() > 0);
    let (origin, size, side) = (game.origin(), game.size(), game.side_to_move());
    let columns = [
        Some(Column::numbers("", marks().take(moves.len()))),
        words("move", &|it| Some(origin.name(it.point, size))),
        numbers("score", &|it| match it.is_forbidden {
            true => Some("foul".into()),
            false => Some(it.score?.to_string()),
        }),
        numbers("chance", &|it| Some(format!("{}%", it.score?.win_percent()))),
        numbers("games", &|it| Some(played(it)?.total().to_string())),
        words("results", &|it| Some(played(it)?.text_for(side))),
        words("other engine", &|it| Some(printable(&it.foreign?.text()))),
        words("label", &|it| Some(printable(&it.label))),
        words("same as", &|it| Some(origin.names(it.twins.iter().copied(), size))),
        words("comment", &|it| {
            Some(console::truncate_str(&printable(&it.comment), COMMENT_CHARS, "...").into_owned())
        }),
    ];
    render(&Vec::from_iter(columns.into_iter().flatten()))
}
