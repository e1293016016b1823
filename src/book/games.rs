//! The games in a book: how they are stored, told apart and found.

use super::key::{Hashes, Key, digest};
use super::lookup::distinct_moves;
use super::store::{GameRow, Visit};
use super::walk::walk;
use super::{Book, BookError, Result};
use crate::game::{Game, Point};
use crate::record::{GameTree, NodeId};
use crate::text::printable;

/// The results, in the order of their codes in a [`Visit`].
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2", "?"];

/// Which games to find. Each field that is set must match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameFilter {
    /// Words that one player's name holds, in any case and order.
    pub player: Option<String>,
    /// The first and the last year.
    pub years: Option<(u16, u16)>,
    /// The game's id in renju.net's database.
    pub id: Option<String>,
}

/// A game that was found. [`Book::game`] gives the whole of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameSummary {
    /// Black's name, then white's.
    pub names: [String; 2],
    /// As the record has it, or nothing.
    pub date: String,
    /// Its id in renju.net's database, or nothing.
    pub id: String,
    number: u32,
    /// Orders games that are otherwise alike, the same in every book.
    checksum: u64,
}

impl GameFilter {
    fn admits(&self, game: &GameRow) -> bool {
        let is_player = |player: &String| {
            let (player, names) = (player.to_lowercase(), [&game.black, &game.white]);
            let mut names = names.into_iter().map(|name| name.to_lowercase());
            names.any(|name| player.split_whitespace().all(|word| name.contains(word)))
        };
        let mut numbers = game.date.split(|c: char| !c.is_ascii_digit());
        let year = numbers.find_map(|number| number.get(..4)?.parse::<u16>().ok());
        self.player.as_ref().is_none_or(is_player)
            && self.years.is_none_or(|(from, to)| year.is_some_and(|it| (from..=to).contains(&it)))
            && self.id.as_ref().is_none_or(|id| id.trim() == game.source_id)
    }
}

impl Book {
    /// The games that reached the position of `through`, or all games, the latest first.
    pub fn games(&self, through: Option<&Game>, filter: &GameFilter) -> Result<Vec<GameSummary>> {
        self.reading(|| {
            let numbers: Vec<u32> = match through.map(|game| Hashes::of(game).key()) {
                Some(key) => self.store.visits(key)?.into_iter().map(|visit| visit / 4).collect(),
                None => (1..=self.store.game_count()?).collect(),
            };
            let mut found = Vec::new();
            for number in numbers {
                let row = self.game_row(number)?;
                if filter.admits(&row) {
                    let GameRow { black, white, date, source_id: id, sgf } = row;
                    let checksum = digest(0, sgf.as_bytes());
                    found.push(GameSummary { names: [black, white], date, id, number, checksum });
                }
            }
            found.sort_by(|a, b| b.order().cmp(&a.order()));
            Ok(found)
        })
    }

    /// The whole record of a game that this book found, as it was played.
    pub fn game(&self, summary: &GameSummary) -> Result<GameTree> {
        self.tree_of(summary.number)
    }

    pub(super) fn tree_of(&self, number: u32) -> Result<GameTree> {
        let tree = self.game_row(number)?.sgf.parse::<GameTree>();
        tree.map_err(|error| BookError::Damaged(error.to_string()))
    }

    fn game_row(&self, number: u32) -> Result<GameRow> {
        self.store.game(number)?.ok_or_else(|| BookError::Damaged("a game is missing".into()))
    }
}

impl GameSummary {
    fn order(&self) -> (&str, usize, &str, u64) {
        (&self.date, self.id.len(), &self.id, self.checksum)
    }

    /// The result of `tree`: `1-0` if black won, `0-1`, `1/2`, or `?`.
    pub fn result_of(tree: &GameTree) -> &'static str {
        RESULTS[result_code(tree) as usize]
    }

    /// The moves of `tree` after it reached the position of `game`, turned to match `game`.
    pub fn continuation(tree: &GameTree, game: &Game) -> Vec<Point> {
        let (wanted, mut line) = (Hashes::of(game), None);
        let find = |node, _: &Game, hashes: Hashes, is_main| {
            if is_main && line.is_none() && hashes.key() == wanted.key() {
                let rest = tree.continuation(node).skip(1).filter_map(|next| tree.turn(next));
                line = Some(hashes.stored_line(&Vec::from_iter(rest.map_while(|it| it.point))));
            }
            Ok(())
        };
        walk(tree, find).ok();
        let line = line.unwrap_or_default();
        let first = distinct_moves(game, wanted).into_iter().find(|it| line.first() == Some(&it.0));
        first.map_or(Vec::new(), |(_, points)| wanted.line_from(points[0], &line))
    }
}

pub fn game_row(tree: &GameTree) -> GameRow {
    let property = |name| tree.notes(NodeId::ROOT).property(name).unwrap_or_default().to_owned();
    let [black, white] = tree.names.each_ref().map(|name| printable(name));
    GameRow { black, white, date: property("DT"), source_id: property("ID"), sgf: tree.to_sgf() }
}

/// A game that breaks its rule, as when nobody claimed a foul, up to its last open position. It
/// keeps its recorded result, and its other moves become a comment.
pub fn cut_before_fault(tree: &GameTree, last_legal: NodeId) -> GameTree {
    let is_open = |node: &NodeId| tree.game_at(*node).is_ok_and(|game| game.outcome().is_none());
    let last = tree.path(last_legal).into_iter().rfind(is_open).unwrap_or(NodeId::ROOT);
    let rest = tree.continuation(last).skip(1).filter_map(|node| tree.turn(node)?.point);
    let mut cut = tree.clone();
    cut.remove_children(last);
    cut.ending.clone_from(&tree.ending);
    let rest = tree.origin.names(rest, tree.size());
    cut.notes_mut(NodeId::ROOT)
        .add_comment(&format!("The record goes on against the rule: {rest}"));
    cut
}

/// What makes a game the same as another: its positions, its result, and its id or else its players
/// and date. So a later edition of a database may correct a name.
pub fn fingerprint(tree: &GameTree, row: &GameRow, positions: &[Key]) -> i64 {
    let round = tree.notes(NodeId::ROOT).property("RO").unwrap_or_default();
    let details = match row.source_id.as_str() {
        "" => [row.black.trim(), row.white.trim(), &row.date, round],
        id => [id, "", "", ""],
    };
    let hash = details.into_iter().map(str::as_bytes).fold(result_code(tree).into(), digest);
    positions.iter().fold(hash, |hash, key| digest(hash, &key.to_le_bytes())) as i64
}

pub fn visit(number: u32, tree: &GameTree) -> Option<Visit> {
    Some(number.checked_mul(4)? + result_code(tree))
}

fn result_code(tree: &GameTree) -> u32 {
    tree.ending.as_ref().map_or(3, |ending| ending.winner.map_or(2, |side| side as u32))
}
