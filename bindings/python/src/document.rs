//! `wuzi.Document`: a game that is being played, under an opening rule or none.

use pyo3::prelude::*;
use wuzi::opening::{Action, OpeningRule};
use wuzi::session;

use crate::convert::{self, Object, bad_value, illegal, named};
use crate::game::Game;
use crate::record::{Record, note_assumed_rule};

/// A game that is being played, with its whole record.
///
/// `opening` is an opening rule such as "swap2". `rule` is that rule's usual one unless given, and
/// else freestyle.
#[pyclass(module = "wuzi")]
pub struct Document(pub session::Document);

#[pymethods]
impl Document {
    #[new]
    #[pyo3(signature = (*, opening = None, rule = None, size = None))]
    fn new(opening: Option<&str>, rule: Option<&str>, size: Option<&Object>) -> PyResult<Self> {
        let opening: Option<OpeningRule> = opening.map(named).transpose()?;
        let rule = rule.map(named).transpose()?.or(opening.map(OpeningRule::rule));
        let document =
            session::Document::new_game(convert::size(size)?, rule.unwrap_or_default(), opening);
        document.map(Self).map_err(bad_value)
    }

    /// Goes on from the end of the main line of a copy of `record`.
    #[staticmethod]
    fn from_record(record: &Bound<Record>) -> PyResult<Self> {
        note_assumed_rule(record)?;
        Ok(Self(session::Document::new(record.try_borrow()?.0.clone())))
    }

    /// A copy of the position, which follows the opening rule too.
    #[getter]
    fn game(&self) -> Game {
        let finished = || self.0.tree().opening_at(self.0.node(), usize::MAX).ok().flatten();
        Game::following(self.0.game().clone(), self.0.opening().cloned().or_else(finished))
    }

    /// A copy of the whole record, with the opening's swaps and offers.
    #[getter]
    fn record(&self) -> Record {
        Record(self.0.tree().clone())
    }

    /// The player who must act: "opener", who began as black, or "responder".
    #[getter]
    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    /// What the opening rule asks for next, in words, or None once play is free.
    #[getter]
    fn step(&self) -> Option<String> {
        Some(self.0.opening()?.step()?.to_string())
    }

    /// The player who holds `side` now.
    fn player_of(&self, side: &str) -> PyResult<String> {
        Ok(self.0.role_of(named(side)?).to_string())
    }

    /// Does actions such as "h8" or "stay g7 count=2". If one is refused, none is done.
    fn act(&mut self, actions: &str) -> PyResult<()> {
        let (mut next, game) = (self.0.clone(), self.0.game());
        let (origin, size) = (game.origin(), game.size());
        for action in Action::parse_list(actions).map_err(bad_value)? {
            let acted = next.act(action.turned(origin, size));
            acted.map_err(|error| illegal(error.describe(origin, size)))?;
        }
        self.0 = next;
        Ok(())
    }

    /// Takes back the last move or action, and returns whether there was one. A move of the record
    /// that the document was made from stays in it.
    fn take_back(&mut self) -> bool {
        self.0.take_back().is_some()
    }

    /// Reverses the latest `take_back`, and returns whether there was one.
    fn redo(&mut self) -> bool {
        self.0.redo()
    }
}
