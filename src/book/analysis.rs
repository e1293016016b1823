//! Searches that go into a book, and the rankings and moves that come out of it.

use std::collections::BTreeSet;

use rand::prelude::*;

use super::entry::{Facts, MoveResult, UpperBound};
use super::key::{Hashes, digest};
use super::lookup::{BookMove, Scope};
use super::{Book, Result};
use crate::engine::{Engine, Request};
use crate::game::{Game, Point, Side};
use crate::random::Generator;
use crate::search::{Line, Report};

/// The most moves of an expected line that are stored.
const MAX_LINE: usize = 16;
/// Moves within this score of the best count as equal to it: about 1% of win chance.
const EQUAL: i32 = 10;

/// The results of one search, ready for [`Book::save_search`].
#[derive(Clone, Debug)]
pub struct Search {
    game: Game,
    facts: Facts,
}

impl Search {
    /// What `engine` reported for `request`, which must have been answered at full strength. A
    /// search that did not finish its first depth has no results.
    pub fn new(engine: &mut Engine, game: &Game, request: &Request, report: &Report) -> Self {
        Self::by_model(&model_checksum(engine, game), game, &request.excluded, report)
    }

    pub(super) fn by_model(model: &str, game: &Game, excluded: &[Point], report: &Report) -> Self {
        let (hashes, mut facts) = (Hashes::of(game), Facts::default());
        let Report { nodes, depth, .. } = *report;
        let Some(last) = report.lines.last().filter(|_| depth > 0) else {
            return Self { game: game.clone(), facts };
        };
        for Line { score, moves, .. } in report.lines.iter().rev() {
            let line = hashes.stored_line(&moves[..moves.len().min(MAX_LINE)]);
            let (first, score, model) = (line[0], score.0 as i16, model.to_owned());
            facts.results.insert(first, MoveResult { nodes, depth, score, model, line });
        }
        let unsearched = excluded.iter().map(|&point| hashes.stored_point(point));
        let except = BTreeSet::from_iter(facts.results.keys().copied().chain(unsearched));
        let bound = UpperBound { nodes, score: last.score.0 as i16, except };
        // A bound on only some moves must not replace one on all, unless it is a proof.
        facts.bound = Some(bound).filter(|bound| excluded.is_empty() || bound.is_loss());
        Self { game: game.clone(), facts }
    }
}

/// Keys leave out the dead stones of a continuous game, so a book has nothing for such a position.
fn has_dead_stones(game: &Game) -> bool {
    game.moves().len() + game.free_points().count() < game.size().area()
}

/// A checksum of the weights by which `engine` judges `game`.
pub fn model_checksum(engine: &mut Engine, game: &Game) -> String {
    let model = engine.model();
    let tables = Side::BOTH.map(|side| bytemuck::bytes_of(model.weights(game.rule(), side)));
    let parts = tables.into_iter().chain(model.network().map(bytemuck::bytes_of));
    format!("{:08x}", parts.fold(0, digest) as u32)
}

impl Book {
    /// Adds a search's results and the moves that led to its position, and backs the scores up.
    /// For each move a proof replaces an estimate, and otherwise the search with more nodes counts.
    pub fn save_search(&mut self, search: &Search) -> Result<()> {
        if has_dead_stones(&search.game) {
            return Ok(());
        }
        let added = self.import(|import| {
            import.line_to(&search.game)?;
            import.position(&search.game, Hashes::of(&search.game), search.facts.clone())
        });
        added.map(drop)
    }

    /// The best `count` moves that have a score, best first. Each line follows the book's best moves.
    pub fn best_lines(&self, game: &Game, count: usize) -> Result<Vec<Line>> {
        self.reading(|| {
            let moves = self.moves(game, &self.facts(game)?, Scope::Entries)?;
            let scored = moves.into_iter().filter_map(|known| Some((known.score?, known)));
            let line = |(score, known): (_, BookMove)| {
                let twins = known.twins.clone();
                let mut line = Line::new(score, self.follow(game.clone(), known)?);
                line.twins = twins;
                Ok(line)
            };
            scored.take(count).map(line).collect()
        })
    }

    /// `known`, the best moves after it as far as the book has searched, and then the expected line.
    fn follow(&self, mut game: Game, mut known: BookMove) -> Result<Vec<Point>> {
        let mut line = Vec::new();
        while known.is_searched && game.play(known.point).is_ok() {
            let moves = self.moves(&game, &self.facts(&game)?, Scope::Entries)?;
            let is_proven = |it: &BookMove| it.score.is_some_and(|score| score.is_forced());
            let explains = |best: &BookMove| is_proven(best) == is_proven(&known);
            let Some(best) = moves.into_iter().next().filter(explains) else { break };
            line.push(std::mem::replace(&mut known, best).point);
        }
        Ok([line, known.line].concat())
    }

    /// A move to play that is not `excluded`: one of those that equal the best, chosen by `seed`.
    /// `None` if wuzi has not searched the position, or if the position is lost.
    pub fn choose_move(&self, game: &Game, excluded: &[Point], seed: u64) -> Result<Option<Line>> {
        let moves = self.reading(|| match self.entry(Hashes::of(game).key())? {
            Some(entry) if entry.score.is_some() && !has_dead_stones(game) => {
                self.moves(game, &entry.facts, Scope::Entries)
            }
            _ => Ok(Vec::new()),
        })?;
        let best = moves.first().and_then(|best| best.score);
        let Some(best) = best.filter(|best| best.plies_to_loss().is_none()) else {
            return Ok(None);
        };
        let margin = if best.is_forced() { 0 } else { EQUAL };
        let choices = moves.iter().flat_map(|known| {
            let score = known.score.filter(|score| score.0 >= best.0 - margin);
            known.points().filter_map(move |point| Some(Line::new(score?, vec![point])))
        });
        let choices = choices.filter(|line| !excluded.contains(&line.moves[0]));
        Ok(choices.choose(&mut Generator::seed_from_u64(seed)))
    }
}
