//! `wuzi.Record`: a game as a file holds it, with names, comments and variations.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wuzi::record::{Ending, Format, GameTree, NodeId};

use crate::convert::{self, Object, bad_record, illegal, named};
use crate::files;
use crate::game::Game;
use crate::node::Node;
use crate::points::Naming;

/// A game with its players, result, comments and variations.
#[pyclass(module = "wuzi", eq)]
#[derive(PartialEq)]
pub struct Record(pub GameTree);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game = None, *, black = "", white = ""))]
    fn new(game: Option<&Game>, black: &str, white: &str) -> Self {
        let mut tree = game.map_or_else(
            || GameTree::new(Default::default(), Some(Default::default())),
            Game::to_tree,
        );
        tree.names = [black.to_owned(), white.to_owned()];
        Self(tree)
    }

    /// The rule's name, or None if the source names none. The game is then judged as freestyle.
    #[getter]
    fn rule(&self) -> Option<String> {
        self.0.rule.map(|rule| rule.to_string())
    }

    #[setter]
    fn set_rule(&mut self, rule: &str) -> PyResult<()> {
        self.0.set_rule(named(rule)?).map_err(illegal)
    }

    /// The edge that has row 1 in the names of its points. Changing it moves no stone.
    #[getter]
    fn origin(&self) -> String {
        self.0.origin.to_string()
    }

    #[setter]
    fn set_origin(&mut self, origin: &str) -> PyResult<()> {
        named(origin).map(|origin| self.0.origin = origin)
    }

    /// The point for a name or a pair.
    fn point<'py>(&self, point: &Object<'py>) -> PyResult<Object<'py>> {
        let naming = Naming::of_tree(&self.0);
        naming.object(point.py(), naming.point_on_board(point)?)
    }

    /// Black's name; empty where unknown.
    #[getter]
    fn black(&self) -> &str {
        &self.0.names[0]
    }

    #[setter]
    fn set_black(&mut self, name: String) {
        self.0.names[0] = name;
    }

    /// White's name; empty where unknown.
    #[getter]
    fn white(&self) -> &str {
        &self.0.names[1]
    }

    #[setter]
    fn set_white(&mut self, name: String) {
        self.0.names[1] = name;
    }

    /// "black", "white", "draw", or None where unknown. It need not show on the board.
    #[getter]
    fn result(&self) -> Option<String> {
        Some(self.0.ending.as_ref()?.winner.map_or("draw".to_owned(), |side| side.to_string()))
    }

    /// Why the game ended, in words; empty where unknown.
    #[getter]
    fn reason(&self) -> &str {
        self.0.ending.as_ref().map_or("", |ending| &ending.reason)
    }

    /// Gives a result that the board does not show, such as a loss on time.
    #[pyo3(signature = (result, reason = ""))]
    fn set_result(&mut self, result: Option<&str>, reason: &str) -> PyResult<()> {
        let winner = |result| (result != "draw").then(|| named(result)).transpose();
        let winner = result.map(winner).transpose()?;
        self.0.ending = winner.map(|winner| Ending { winner, reason: reason.to_owned() });
        Ok(())
    }

    /// The node before the first move. Its comment is about the whole game.
    #[getter]
    fn root(this: &Bound<Self>) -> Node {
        Node { record: this.clone().unbind(), id: NodeId::ROOT }
    }

    /// The nodes of the main line's moves, passes included.
    fn mainline(this: &Bound<Self>) -> Vec<Node> {
        this.borrow().0.moves().map(|(id, _)| Node { record: this.clone().unbind(), id }).collect()
    }

    /// The position at the end of the main line.
    fn game(this: &Bound<Self>) -> PyResult<Game> {
        note_assumed_rule(this)?;
        this.try_borrow()?.0.game().map(Game::from).map_err(illegal)
    }

    /// The whole record as SGF.
    fn to_sgf(&self) -> String {
        self.0.to_sgf()
    }

    /// The main line as Piskvork saves it.
    fn to_psq(&self, py: Python) -> PyResult<String> {
        Ok(String::from_utf8_lossy(&files::checked(py, Format::Psq.write(&self.0))?).into_owned())
    }

    /// The main line as text such as "h8i9". `origin` numbers the rows otherwise than the record does.
    #[pyo3(signature = (*, origin = None))]
    fn to_pos(&self, origin: Option<&str>) -> PyResult<String> {
        self.0.to_pos(origin.map_or(Ok(self.0.origin), named)?).map_err(bad_record)
    }

    /// The moves, comments and labels as a RenLib library.
    fn to_lib<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &files::checked(py, Format::Lib.write(&self.0))?))
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.__copy__()
    }

    /// A pickle holds SGF, and what SGF does not: which players are people, and since version 2
    /// the encoding of a library.
    fn __getstate__(&self) -> (String, [bool; 2], String) {
        (self.0.to_sgf(), self.0.humans, self.0.encoding.to_string())
    }

    fn __setstate__(&mut self, state: &Object) -> PyResult<()> {
        self.0 = state.get_item(0)?.extract::<String>()?.parse().map_err(bad_record)?;
        self.0.humans = state.get_item(1)?.extract()?;
        if let Ok(encoding) = state.get_item(2) {
            self.0.encoding = named(&encoding.extract::<String>()?)?;
        }
        Ok(())
    }

    fn __str__(&self) -> String {
        match self.0.diagram(self.0.end()) {
            Ok(diagram) => diagram.to_text().trim_end().to_owned(),
            Err(cause) => format!("a record whose main line is illegal: {cause}"),
        }
    }

    fn __repr__(&self) -> String {
        let [black, white] = &self.0.names;
        format!("<wuzi.Record {black:?} vs {white:?}, {} moves>", self.0.moves().count())
    }

    fn _repr_svg_(&self) -> Option<String> {
        Some(self.0.diagram(self.0.end()).ok()?.to_svg())
    }
}

/// Warns if the record is about to be judged by a rule that it does not name.
pub fn note_assumed_rule(record: &Bound<Record>) -> PyResult<()> {
    if record.try_borrow()?.0.rule.is_some() {
        return Ok(());
    }
    let message =
        "the game names no rule, so freestyle is assumed; rule= or record.rule sets another";
    convert::warn(record.py(), message)
}
