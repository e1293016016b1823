//! A part of a book as a game tree, for RenLib or as SGF.
//!
//! A score becomes a label and a marked line of the comment. An import knows both again, so a tree
//! can be exported, edited and added without its old scores becoming the user's notes.

use std::collections::HashMap;

use super::key::{Hashes, Key};
use super::lookup::{BookMove, Scope, score_label};
use super::{Book, BookError, Result};
use crate::game::{Game, Point, Turn};
use crate::record::{GameTree, NodeId};
use crate::search::Line;

/// The most moves that one export may have.
pub const MAX_EXPORTED_MOVES: usize = 2_000_000;

/// Starts each line of a comment that wuzi wrote.
const MARK: &str = "wuzi: ";
const APPLICATION: &str = "wuzi analysis";

/// How much of a book to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportOptions {
    /// The most moves after the starting position. By default there is no limit.
    pub depth: Option<usize>,
    /// How many games a move needs if only games have it. The default is 1.
    pub min_games: usize,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self { depth: None, min_games: 1 }
    }
}

struct Exporter<'a> {
    book: &'a Book,
    scope: Scope<'a>,
    tree: GameTree,
    game: Game,
    /// The depth that was left when each position's moves were written.
    written: HashMap<Key, usize>,
}

impl Book {
    /// The moves of `game`, and the book's tree after them, best moves first. A position that
    /// several lines reach is continued in the first of them.
    pub fn export(&self, game: &Game, options: ExportOptions) -> Result<GameTree> {
        self.reading(|| {
            let keys = self.store.keys(options.min_games)?;
            let mut tree = GameTree::from(game);
            tree.notes_mut(NodeId::ROOT).set_property("AP", [APPLICATION]);
            let (start, game, written) = (tree.end(), game.clone(), HashMap::new());
            let mut exporter =
                Exporter { book: self, scope: Scope::Keys(&keys), tree, game, written };
            exporter.write(start, options.depth)?;
            Ok(exporter.tree)
        })
    }
}

impl Exporter<'_> {
    /// Writes the notes and moves of the current position at `node`. It recurses once for each move
    /// of a line.
    fn write(&mut self, node: NodeId, depth: Option<usize>) -> Result<()> {
        let (hashes, side) = (Hashes::of(&self.game), self.game.side_to_move());
        let facts = self.book.facts(&self.game)?;
        self.add_comment(node, &facts.comment());
        let moves = self.book.moves(&self.game, &facts, self.scope)?;
        let left = depth.unwrap_or(usize::MAX);
        if left == 0 {
            return Ok(());
        } else if self.written.get(&hashes.key()).is_some_and(|&before| before >= left) {
            if !moves.is_empty() {
                self.add_comment(node, &format!("{MARK}transposes to an earlier line"));
            }
            return Ok(());
        }
        self.written.insert(hashes.key(), left);
        for known in moves {
            let label = Some(known.label.clone()).filter(|label| !label.is_empty());
            if let Some(label) = label.or_else(|| known.score_label()) {
                self.tree.notes_mut(node).labels.push((known.point, label));
            }
            let is_label_only = !known.has_entry && known.nodes == 0 && known.games.total() == 0;
            if !is_label_only && self.game.play(known.point).is_ok() {
                let child = self.add(node, Turn::stone(side, known.point))?;
                self.add_comment(child, &summary(&known, &self.game));
                self.write(child, depth.map(|depth| depth - 1))?;
                self.game.take_back();
            }
        }
        // A library sets up an uneven position by passes.
        let after_pass = hashes.after_pass().key();
        let has_pass = matches!(self.scope, Scope::Keys(keys) if keys.contains(&after_pass));
        if has_pass && !self.written.contains_key(&after_pass) && self.game.pass().is_ok() {
            let child = self.add(node, Turn::pass(side))?;
            self.write(child, depth.map(|depth| depth - 1))?;
            self.game.take_back();
        }
        Ok(())
    }

    fn add(&mut self, parent: NodeId, turn: Turn) -> Result<NodeId> {
        let node = self.tree.add(parent, turn);
        if node.index() > MAX_EXPORTED_MOVES { Err(BookError::TooLarge) } else { Ok(node) }
    }

    fn add_comment(&mut self, node: NodeId, text: &str) {
        if !text.is_empty() {
            self.tree.notes_mut(node).add_comment(text);
        }
    }
}

/// The moves of `game`, and then each of `lines` with its score, marked as an export is.
pub fn tree_of_lines(game: &Game, lines: &[Line]) -> GameTree {
    let mut tree = GameTree::from(game);
    tree.notes_mut(NodeId::ROOT).set_property("AP", [APPLICATION]);
    let start = tree.end();
    for Line { score, moves, .. } in lines {
        let Ok(first) = tree.play(start, moves[0]) else { continue };
        let label = score_label(*score);
        tree.notes_mut(first).add_comment(&format!("{MARK}{label} ({score})"));
        tree.notes_mut(start).labels.push((moves[0], label));
        moves[1..].iter().try_fold(first, |node, &point| tree.play(node, point)).ok();
    }
    tree
}

/// The line that describes a move, such as `wuzi: 54% (31); 12 games (+7 =1 -4)`.
fn summary(known: &BookMove, after: &Game) -> String {
    let score = known.score_label().zip(known.score).map(|(label, it)| format!("{label} ({it})"));
    let (count, results) = (known.games.total(), known.games.text_for(!after.side_to_move()));
    let games = (count > 0).then(|| format!("games {count} ({results})"));
    let foreign = known.foreign.map(|it| it.text()).filter(|text| !text.is_empty());
    let parts = [score, games, foreign.map(|text| format!("another engine {text}"))];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    if parts.is_empty() { String::new() } else { MARK.to_owned() + &parts.join("; ") }
}

pub fn is_export(tree: &GameTree) -> bool {
    tree.notes(NodeId::ROOT).values("AP").any(|name| name == APPLICATION)
}

/// `comment` without the lines that an export wrote.
pub fn without_generated_lines(comment: &str) -> String {
    let is_generated = |line: &str| {
        let Some(rest) = line.strip_prefix(MARK) else { return false };
        let is_score = rest.split(' ').next().is_some_and(|word| {
            let number = word.strip_suffix('%').or(word.strip_prefix(['W', 'L']));
            number.is_some_and(|number| number.parse::<u16>().is_ok())
        });
        is_score
            || ["games ", "another engine ", "transposes "].iter().any(|it| rest.starts_with(it))
    };
    Vec::from_iter(comment.lines().filter(|line| !is_generated(line))).join("\n")
}

/// Whether `label`, on `point` in the position at `node`, is the score that an export put there.
pub fn is_generated_label(tree: &GameTree, node: NodeId, point: Point, label: &str) -> bool {
    let start = format!("{MARK}{label} (");
    let plays_it = |child: &NodeId| tree.turn(*child).is_some_and(|turn| turn.point == Some(point));
    let mut lines =
        tree.children(node).filter(plays_it).flat_map(|it| tree.notes(it).comment.lines());
    lines.any(|line| line.starts_with(&start))
}
