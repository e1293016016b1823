//! The known moves of a position, and the minimax that backs their scores up.
//!
//! No links are stored. A move is known if the position after it is, so every transposition is
//! found by trying each point.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::entry::{Entry, Facts, Foreign, UpperBound};
use super::key::{self, Hashes, Key};
use super::tally::Tally;
use super::{Book, Result};
use crate::game::{Game, Point};
use crate::search::Score;

/// What a book knows about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lookup {
    /// The backed-up score for the side to move: that of its best move. It is `None` if wuzi has
    /// not searched this very position, or if all the moves that it knows lose and others may not.
    pub score: Option<Score>,
    /// The user's comments, or nothing.
    pub comment: String,
    /// Another engine's result.
    pub foreign: Option<Foreign>,
    /// The games that reached the position.
    pub games: Tally,
    /// The known moves: by score, and then by the number of games.
    pub moves: Vec<BookMove>,
}

/// A move that a book knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// Where it is played.
    pub point: Point,
    /// Its mirror images in a symmetric position, which are not listed again.
    pub twins: Vec<Point>,
    /// wuzi's backed-up score, for the side that plays it. A forced one is proven.
    pub score: Option<Score>,
    /// The move, and the play that a search expected after it.
    pub line: Vec<Point>,
    /// The nodes of the search that ranked it, or 0.
    pub nodes: u64,
    /// The depth of that search.
    pub depth: u32,
    /// A checksum of the model of that search, or nothing.
    pub model: String,
    /// The user's label on its point, or nothing.
    pub label: String,
    /// The user's comments on the position after it, or nothing.
    pub comment: String,
    /// Another engine's result for the position after it.
    pub foreign: Option<Foreign>,
    /// The games that reached the position after it, by any order of moves.
    pub games: Tally,
    /// Whether it is a foul in renju.
    pub is_forbidden: bool,
    pub(super) key: Key,
    /// Whether the position after it has an entry, and whether wuzi has searched that.
    pub(super) has_entry: bool,
    pub(super) is_searched: bool,
}

/// Where to look for moves.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// In entries, but not in games.
    Entries,
    All,
    /// Only at these keys, which saves asking the store about every point.
    Keys(&'a HashSet<Key>),
}

impl Book {
    /// All that is known about the position of `game`, turned to match it.
    pub fn look_up(&self, game: &Game) -> Result<Lookup> {
        self.reading(|| {
            let key = Hashes::of(game).key();
            let (score, facts) =
                self.entry(key)?.map(|it| (it.score, it.facts)).unwrap_or_default();
            Ok(Lookup {
                score,
                comment: facts.comment(),
                foreign: facts.foreign,
                games: Tally::of(&self.store.visits(key)?),
                moves: self.moves(game, &facts, Scope::All)?,
            })
        })
    }

    pub(super) fn facts(&self, game: &Game) -> Result<Facts> {
        Ok(self.entry(Hashes::of(game).key())?.map(|entry| entry.facts).unwrap_or_default())
    }

    /// The known moves of `game`, whose own entry holds `facts`, best first.
    pub(super) fn moves(&self, game: &Game, facts: &Facts, scope: Scope) -> Result<Vec<BookMove>> {
        let (hashes, mut moves) = (Hashes::of(game), Vec::new());
        for (stored, mut points) in distinct_moves(game, hashes) {
            let point = points.remove(0);
            let key = hashes.after(point, game.side_to_move()).key();
            let may_be_known = !matches!(scope, Scope::Keys(keys) if !keys.contains(&key));
            let child = if may_be_known { self.entry(key)? } else { None };
            let (result, label) = (facts.results.get(&stored), facts.label(stored));
            let is_noted = child.is_some() || result.is_some() || !label.is_empty();
            let games = match scope {
                Scope::Entries => Tally::default(),
                _ if may_be_known || is_noted => Tally::of(&self.store.visits(key)?),
                _ => continue,
            };
            if !is_noted && games.total() == 0 {
                continue;
            }
            // Another order of the same stones may have had no foul, so the child can have a score.
            let is_forbidden = game.foul(point).is_some();
            let score = backed_up(facts.score_of(stored), child.as_ref().and_then(|it| it.score));
            let line = result.map(|it| it.line.clone()).unwrap_or_default();
            let line = Some(hashes.line_from(point, &line)).filter(|line| !line.is_empty());
            moves.push(BookMove {
                point,
                twins: points,
                score: score.filter(|_| !is_forbidden),
                line: line.unwrap_or(vec![point]),
                nodes: result.map_or(0, |result| result.nodes),
                depth: result.map_or(0, |result| result.depth),
                model: result.map(|result| result.model.clone()).unwrap_or_default(),
                label,
                comment: child.as_ref().map(|child| child.facts.comment()).unwrap_or_default(),
                foreign: child.as_ref().and_then(|child| child.facts.foreign),
                games,
                is_forbidden,
                key,
                has_entry: child.is_some(),
                is_searched: child.is_some_and(|child| !child.facts.results.is_empty()),
            });
        }
        // Of two equal scores, the deeper one goes first: it may be what caps the other.
        moves.sort_by_key(|it| (Reverse((it.score, it.games.total(), it.nodes)), it.key));
        Ok(moves)
    }

    /// Brings the scores up to date after the entries in `changed` have changed. Each has its
    /// number of stones, so that a position is reached after all that follow it.
    pub(super) fn back_up(&mut self, mut changed: BTreeSet<(usize, Key)>) -> Result<()> {
        while let Some((_, key)) = changed.pop_last() {
            let Some(entry) = self.entry(key)? else { continue };
            if entry.facts.results.is_empty() && entry.score.is_none() {
                continue;
            }
            let game = key::decode(&entry.position)?;
            let moves = self.moves(&game, &entry.facts, Scope::Entries)?;
            let is_final = |best: &Score| {
                best.plies_to_loss().is_none() || has_every_move(&game, &entry.facts, &moves)
            };
            let best = moves.first().and_then(|best| best.score);
            let score = best.filter(|best| !entry.facts.results.is_empty() && is_final(best));
            if score != entry.score {
                self.set_entry(key, Entry { score, ..entry })?;
                changed.extend(parents(&game));
            }
        }
        Ok(())
    }
}

impl BookMove {
    /// The move's point and its twins.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        [self.point].into_iter().chain(self.twins.iter().copied())
    }

    /// The score in up to four characters: a win chance such as `54%`, or `W9` or `L6` for a proven
    /// five on that ply.
    pub fn score_label(&self) -> Option<String> {
        self.score.map(score_label)
    }
}

pub fn score_label(score: Score) -> String {
    match (score.plies_to_win(), score.plies_to_loss()) {
        (Some(plies), _) => format!("W{plies}"),
        (_, Some(plies)) => format!("L{plies}"),
        _ => format!("{}%", score.win_percent()),
    }
}

/// The positions from which one move leads to `game`, each with its number of stones.
pub fn parents(game: &Game) -> impl Iterator<Item = (usize, Key)> {
    let hashes = Hashes::of(game);
    let last_moves = game.stones().filter(|&(_, side)| side != game.side_to_move());
    last_moves.map(move |(point, side)| (game.moves().len() - 1, hashes.after(point, side).key()))
}

/// Whether every legal move either has a score in `moves`, or is proven to lose.
pub fn has_every_move(game: &Game, facts: &Facts, moves: &[BookMove]) -> bool {
    let scored = moves.iter().filter(|known| known.score.is_some());
    let (scored, hashes) = (Vec::from_iter(scored.flat_map(BookMove::points)), Hashes::of(game));
    let loses = |point| {
        let covers = |it: &UpperBound| !it.except.contains(&hashes.stored_point(point));
        facts.bound.as_ref().is_some_and(|bound| bound.is_loss() && covers(bound))
    };
    game.legal_points().all(|point| scored.contains(&point) || loses(point))
}

/// A move's score, from the search that ranked it and the score of the position after it.
pub fn backed_up(ranked: Option<Score>, child: Option<Score>) -> Option<Score> {
    match (ranked, child.map(Score::one_ply_earlier)) {
        // A proof beats an estimate, and of two proofs the shorter counts.
        (Some(proof), Some(other)) if proof.is_forced() && proof.0.abs() >= other.0.abs() => ranked,
        (_, from_child) => from_child.or(ranked),
    }
}

/// Each set of free points that are mirror images, with the point that stands for it in an entry.
pub fn distinct_moves(game: &Game, hashes: Hashes) -> Vec<(Point, Vec<Point>)> {
    let free = game.free_points().filter(|_| game.outcome().is_none());
    if let [symmetry] = Vec::from_iter(hashes.to_stored())[..] {
        return free.map(|point| (symmetry.apply(point, game.size()), vec![point])).collect();
    }
    let mut sets: HashMap<Point, Vec<Point>> = HashMap::new();
    free.for_each(|point| sets.entry(hashes.stored_point(point)).or_default().push(point));
    // Players put the second stone above the first, and later ones to the right.
    let preference = |point: &Point| {
        let Point { x, y } = game.origin().turn(*point, game.size());
        Reverse(if game.moves().len() == 1 { (y, x) } else { (x, y) })
    };
    sets.values_mut().for_each(|points| points.sort_by_key(preference));
    sets.into_iter().collect()
}
