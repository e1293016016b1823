//! Results, and how each stays on its own line while the tree changes.
//!
//! A result is either shown by the board, or *recorded*, as a resignation is. The main line's is
//! [`GameTree::ending`]. Another line keeps its recorded result in a property of its last node.

use super::error::IllegalMove;
use super::node::{Ending, NodeId};
use super::sgf::{parse_result, result_text};
use super::tree::GameTree;
use crate::game::{Game, Rule};

/// Has two values: the result as `RE` spells it, and the reason.
pub const PROPERTY: &str = "RESULT";

impl GameTree {
    /// The result at `node`: what the board shows, or what is recorded for a line that ends there.
    pub fn ending_at(&self, node: NodeId) -> Option<Ending> {
        let is_empty = |node| self.turn(node).is_none() && self.setup(node).is_none();
        let is_last = self.continuation(node).skip(1).all(is_empty);
        let recorded = match self.end_of(node) {
            _ if !is_last => None,
            last if last == self.end() => self.ending.clone(),
            last => self.side_result(last),
        };
        match self.game_at(node) {
            Ok(game) => self.judge(recorded, &game),
            Err(_) => recorded,
        }
    }

    /// Records that the game ended at `node`, whose line becomes the main line. Returns the line's
    /// last node, which is a new one if another line goes on from `node` or ends there.
    pub fn end_with(&mut self, node: NodeId, ending: Ending) -> NodeId {
        self.is_result_ahead = false;
        self.keep_result_at(node);
        let last = if self.first_child(node).is_some() { self.add_empty(node) } else { node };
        self.promote(last);
        self.ending = Some(ending);
        last
    }

    /// Changes the rule and judges the result by it, unless the main line would break that rule.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), IllegalMove> {
        let was_legal = self.game().is_ok();
        self.keeping_results(|tree| {
            let before = tree.rule.replace(rule);
            let illegal = tree.game().err().filter(|_| was_legal);
            illegal.inspect(|_| tree.rule = before).map_or(Ok(()), Err)
        })
    }

    /// The game's result, given that the main line ends in the position `game`.
    pub(crate) fn ending_on(&self, game: &Game) -> Option<Ending> {
        self.judge(self.ending.clone(), game)
    }

    /// Sets the result from `game`, the position at the end of the main line.
    pub(super) fn settle_result(&mut self, game: &Game) {
        if !self.depends_on_rule(game) {
            self.ending = self.ending_on(game);
        }
    }

    /// The main line's result, if it says more than the board.
    pub(super) fn recorded_result(&self) -> Option<Ending> {
        let shown = || Ending::shown_by(&self.game().ok()?);
        self.ending.clone().filter(|ending| shown().as_ref() != Some(ending))
    }

    /// Makes `change`. If another line becomes the main line, each line keeps its own recorded
    /// result.
    pub(super) fn keeping_results<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let (old_end, mut recorded) = (self.end(), self.recorded_result());
        let value = change(self);
        let (old_end, end) = (self.node_at(old_end.index()).map(|it| self.end_of(it)), self.end());
        if old_end != Some(end) {
            if let Some(node) = old_end {
                self.replace_side_result(node, recorded);
            }
            recorded = self.replace_side_result(end, None);
            self.is_result_ahead = false;
        }
        self.ending = recorded;
        if let Ok(game) = self.game() {
            self.settle_result(&game);
        }
        value
    }

    /// Prepares `node` for a new child. If a line ends there with a recorded result, an empty node
    /// takes that result, so that the child starts a variation.
    pub(super) fn keep_result_at(&mut self, node: NodeId) {
        if self.first_child(node).is_some() {
            return;
        }
        if node == self.end() {
            // A script may give the result first, and then add the moves.
            self.is_result_ahead |= self.ending.is_some() && self.moves().next().is_none();
            if !self.is_result_ahead && self.recorded_result().is_some() {
                self.add_empty(node);
            }
        } else if let Some(result) = self.replace_side_result(node, None) {
            let last = self.add_empty(node);
            self.replace_side_result(last, Some(result));
        }
    }

    /// The result of `game`. A win on the board overrules the `recorded` result, unless that agrees
    /// and adds a reason.
    fn judge(&self, recorded: Option<Ending>, game: &Game) -> Option<Ending> {
        let Some(shown) = Ending::shown_by(game) else { return recorded };
        let adds_reason = |it: &Ending| it.winner == shown.winner && !it.reason.is_empty();
        recorded.filter(|it| adds_reason(it) || self.depends_on_rule(game)).or(Some(shown))
    }

    /// Whether the game ends in an overline and has no rule, so that the winner is unknown.
    fn depends_on_rule(&self, game: &Game) -> bool {
        self.rule.is_none() && game.winning_row().len() > 5
    }

    fn side_result(&self, node: NodeId) -> Option<Ending> {
        let mut values = self.notes(node).values(PROPERTY);
        Some(Ending::new(parse_result(values.next()?)?.winner, values.next()?))
    }

    fn replace_side_result(&mut self, node: NodeId, new: Option<Ending>) -> Option<Ending> {
        let old = self.side_result(node);
        if old != new {
            let values = new.into_iter().flat_map(|ending| [result_text(&ending), ending.reason]);
            self.notes_mut(node).set_property(PROPERTY, values);
        }
        old
    }
}
