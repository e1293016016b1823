//! The brain's book: the moves that it plays from it, and Yixin-Board's database commands.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rand::prelude::*;

use super::{Answer, Session};
use crate::app::brain::state::Dialect;
use crate::app::protocol::{Database, Reply, quoted};
use crate::book::{Book, BookError, BookMove, Foreign, Search};
use crate::engine::{Limits, Request};
use crate::game::{Game, Point};
use crate::record::ReadOptions;
use crate::search::{Line, Report};
use crate::strategy::Difficulty;
use crate::text::{printable, printable_lines};

/// How long to wait for another program that has locked the book: on the clock, and for the user.
const PATIENCE_IN_PLAY: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(5);

/// The book is opened for each use, so that other programs may grow or replace it meanwhile.
pub struct BookFile {
    path: Option<PathBuf>,
    /// `INFO usedatabase`.
    pub is_used: bool,
    /// `INFO database_readonly`.
    pub is_read_only: bool,
}

impl BookFile {
    /// Refuses a file that is no book. A missing one is made when there is something to save.
    pub fn new(path: Option<PathBuf>) -> anyhow::Result<Self> {
        if let Some(path) = path.as_deref().filter(|path| path.exists()) {
            match Book::open_file(path, false, PATIENCE_IN_PLAY) {
                Ok(_) | Err(BookError::Locked) => {}
                Err(error) => return Err(error).context(failure(path)),
            }
        }
        Ok(Self { path, is_used: true, is_read_only: false })
    }

    fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| self.is_used)
    }
}

fn failure(path: &Path) -> String {
    format!("cannot use the book {}", path.display())
}

/// A failure of the book never costs a game, so it is a `MESSAGE`.
fn complaint(error: anyhow::Error) -> Reply {
    Reply::Message(format!("{error:#}"))
}

impl Session {
    /// The book's move in `game`, if it has one, and what to say about it.
    pub(super) fn book_move(&mut self, game: &Game) -> (Option<Point>, Option<Reply>) {
        let Some(path) = self.settings.book.path() else { return (None, None) };
        let seed = self.player.for_decision(game, Limits::default()).1.random();
        let book = Book::open_file(path, false, PATIENCE_IN_PLAY);
        match book.and_then(|book| book.choose_move(game, &self.blocked, seed)) {
            Ok(None) => (None, None),
            Ok(Some(Line { moves, score, .. })) => {
                let message = Reply::Message(format!("book move, ev {score}"));
                (Some(moves[0]), (!self.settings.quiet).then_some(message))
            }
            Err(error) => (None, Some(complaint(anyhow::Error::new(error).context(failure(path))))),
        }
    }

    /// Saves a search at full strength that Yixin-Board's user asked for.
    pub(super) fn save_search(
        &mut self,
        game: &Game,
        request: &Request,
        report: &Report,
    ) -> Option<Reply> {
        let file = &self.settings.book;
        let is_full = request.lines.is_some() || self.player.difficulty() == Difficulty::Hell;
        let is_wanted = self.state.dialect >= Dialect::Extended && !file.is_read_only;
        let is_whole = report.depth > 0 && request.excluded.is_empty();
        let path = file.path().filter(|_| is_full && is_wanted && is_whole)?;
        let search = Search::new(self.player.engine_mut(), game, request, report);
        let patience =
            if self.state.time_control.is_unlimited() { PATIENCE } else { PATIENCE_IN_PLAY };
        let saved =
            Book::open_file(path, true, patience).and_then(|mut it| it.save_search(&search));
        saved.context("the search was not saved").err().map(complaint)
    }

    pub(super) fn answer_database(&mut self, command: Database, moves: &[Point]) -> Answer {
        let texts = match command {
            Database::Open(name) => self.open_book(name.into()),
            // Yixin-Board sends this query by itself after nearly every move.
            Database::QueryAll(_) if self.settings.book.path().is_none() => Ok(Vec::new()),
            command => self.use_book(command, moves),
        };
        // The later lines of a comment have no `MESSAGE` before them.
        let replies = |text: &String| {
            let lines = text.split('\n').map(str::to_owned).enumerate();
            Vec::from_iter(
                lines.map(|(at, it)| if at == 0 { Reply::Message(it) } else { Reply::Other(it) }),
            )
        };
        Ok(texts.map_or_else(
            |error| vec![complaint(error)],
            |it| it.iter().flat_map(replies).collect(),
        ))
    }

    fn open_book(&mut self, path: PathBuf) -> anyhow::Result<Vec<String>> {
        Book::open_file(&path, true, PATIENCE)
            .map_err(|error| match error {
                BookError::NotABook => {
                    anyhow::anyhow!("{error}; open a new file, and merge this one into it")
                }
                _ => error.into(),
            })
            .with_context(|| failure(&path))?;
        let texts =
            vec![format!("DATABASE LOAD START {}", path.display()), "DATABASE LOAD DONE".into()];
        (self.settings.book.path, self.settings.book.is_used) = (Some(path), true);
        Ok(texts)
    }

    fn use_book(&self, command: Database, moves: &[Point]) -> anyhow::Result<Vec<String>> {
        let file = &self.settings.book;
        let path = file.path().context("no book is open: open a database, or give --book")?;
        let is_query =
            matches!(command, Database::QueryAll(_) | Database::QueryOne | Database::QueryText);
        ensure!(
            is_query || command == Database::Save || !file.is_read_only,
            "the book is read-only"
        );
        let opened = Book::open_file(path, !file.is_read_only, PATIENCE);
        let (mut book, started) = (opened.with_context(|| failure(path))?, Instant::now());
        let rule = self.state.rule();
        let game = || self.state.stones()?.cleared().after(moves)?.game(rule);
        Ok(match command {
            Database::QueryAll(with_text) => {
                let texts = all_moves(&book, &game()?, with_text)?;
                // As with Rapfi, the moves that the user goes through become part of the tree. That
                // was not asked for, so a book that cannot be written is no failure.
                if !file.is_read_only && !moves.is_empty() {
                    book.add_line(&game()?).ok();
                }
                texts
            }
            Database::QueryOne => vec![one(&book, &game()?)?],
            Database::QueryText => vec![comment(&book.look_up(&game()?)?.comment)],
            Database::EditResult { mask, tag, value, depth } => {
                book.edit_foreign(&game()?, |old| {
                    old.tag = if mask & 1 != 0 { Foreign::tag_of(tag.into()) } else { old.tag };
                    old.value = if mask & 2 != 0 { value } else { old.value };
                    if mask & 4 != 0 {
                        (old.depth, old.bound) = (depth, Foreign::EXACT);
                    }
                })?;
                vec![one(&book, &game()?)?]
            }
            Database::EditText(text) => book.set_comment(&game()?, &text).map(|()| Vec::new())?,
            Database::EditLabel(point, label) => {
                book.set_label(&game()?, point, &label).map(|()| Vec::new())?
            }
            Database::DeleteOne => book.remove(&game()?).map(|()| Vec::new())?,
            Database::Merge(name) | Database::AddLibrary(name) => {
                let added = book.add_file(&name, ReadOptions::default(), rule).context(name)?.added;
                vec![format!("Added {} positions and {} games.", added.positions, added.games)]
            }
            // Each change has been saved as it was made.
            Database::Save | Database::Open(_) => vec![
                format!("DATABASE SAVE START {}", path.display()),
                "DATABASE SAVE DONE".to_owned(),
                format!("Saved database file using {} ms.", started.elapsed().as_millis()),
            ],
        })
    }
}

/// A move's result in the terms of Rapfi's database, and the text that shows it. wuzi's proofs
/// have capital letters, and another engine's have small ones.
fn result_of(known: &BookMove) -> (Foreign, String) {
    let own = known.score.zip(known.score_label());
    match (own, known.foreign.unwrap_or_default()) {
        (Some((score, label)), foreign) if !foreign.is_edited => {
            let tag = label.chars().next().filter(|_| score.is_forced());
            let value = -(score.0 + if score.is_forced() { score.0.signum() } else { 0 }) as i16;
            (
                Foreign { tag, value, depth: known.depth as i16, bound: Foreign::EXACT, ..foreign },
                label,
            )
        }
        (_, foreign) => (foreign, foreign.text()),
    }
}

fn all_moves(book: &Book, game: &Game, with_text: bool) -> anyhow::Result<Vec<String>> {
    let found = book.look_up(game)?;
    let mut points =
        Vec::from_iter(found.moves.iter().flat_map(|it| it.points().map(move |point| (point, it))));
    points.sort_by_key(|(point, _)| (point.y, point.x));
    let line = |(Point { x, y }, known): (Point, &BookMove)| {
        let (Foreign { value, depth, bound, .. }, text) = result_of(known);
        // Up to four characters as one number, or -1 for none.
        let packed = text.bytes().take(4).map(i32::from).reduce(|all, next| all << 8 | next);
        let (has_comment, label) = (u8::from(!known.comment.is_empty()), printable(&known.label));
        format!(
            "DATABASE {x} {y} {} {value} {depth} {bound} {has_comment} {label}",
            packed.unwrap_or(-1)
        )
    };
    let mut texts = vec!["DATABASE REFRESH".to_owned()];
    texts.extend(points.into_iter().map(line).chain(["DATABASE DONE".to_owned()]));
    texts.extend(with_text.then(|| comment(&found.comment)));
    Ok(texts)
}

/// The result of the last move of `game`.
fn one(book: &Book, game: &Game) -> anyhow::Result<String> {
    let mut before = game.clone();
    let result = match before.undo() {
        Some(last) => {
            let moves = book.look_up(&before)?.moves;
            moves.iter().find(|known| known.points().any(|point| point == last)).map(result_of)
        }
        None => book.look_up(game)?.foreign.map(|foreign| (foreign, foreign.text())),
    };
    Ok(result.map_or(
        "DATABASE ONE 0 0 0 0".into(),
        |(Foreign { tag, value, depth, bound, .. }, text)| {
            format!(
                "DATABASE ONE {} {value} {depth} {bound} {text}",
                tag.map_or(-1, |tag| tag as i32)
            )
        },
    ))
}

fn comment(text: &str) -> String {
    format!("DATABASE TEXT {}", quoted(&printable_lines(text)))
}
