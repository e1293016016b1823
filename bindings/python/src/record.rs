//! `wuzi.Record` and `wuzi.Node`: a game as a file holds it, with names, comments and variations.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wuzi::record::{Ending, GameTree, NodeId, ReadOptions, Remedy};

use crate::convert::{self, Object, bad_record, bad_value, illegal, named, point_object};
use crate::game::Game;

/// A game with its players, result, comments and variations.
#[pyclass(module = "wuzi", eq)]
#[derive(PartialEq)]
pub struct Record(pub GameTree);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game = None, *, black = "", white = ""))]
    fn new(game: Option<&Game>, black: &str, white: &str) -> Self {
        let mut tree = game.map(|game| GameTree::from(&game.0)).unwrap_or_default();
        tree.names = [black.to_owned(), white.to_owned()];
        Self(tree)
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
    fn game(&self) -> PyResult<Game> {
        self.0.game().map(Game).map_err(illegal)
    }

    /// The whole record as SGF.
    fn to_sgf(&self) -> String {
        self.0.to_sgf()
    }

    /// The main line as Piskvork saves it.
    fn to_psq(&self) -> PyResult<String> {
        self.0.to_psq().map_err(bad_record)
    }

    /// The main line as text such as "h8i9".
    #[pyo3(signature = (*, origin = "top"))]
    fn to_pos(&self, origin: &str) -> PyResult<String> {
        self.0.to_pos(named(origin)?).map_err(bad_record)
    }

    /// The moves, comments and labels as a RenLib library.
    fn to_lib<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.0.to_lib().map_err(bad_record)?))
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Object) -> Self {
        self.__copy__()
    }

    /// A pickle holds SGF, and what SGF does not: which players are people.
    fn __getstate__(&self) -> (String, [bool; 2]) {
        (self.0.to_sgf(), self.0.humans)
    }

    fn __setstate__(&mut self, state: (String, [bool; 2])) -> PyResult<()> {
        self.0 = state.0.parse().map_err(bad_record)?;
        self.0.humans = state.1;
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

/// A place in a record: a move, a pass or a setup.
#[pyclass(module = "wuzi", frozen)]
pub struct Node {
    record: Py<Record>,
    id: NodeId,
}

#[pymethods]
impl Node {
    /// The stone's point; None for the root, a pass or a setup.
    #[getter(r#move)]
    fn point<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let point = self.tree(py)?.0.turn(self.id).and_then(|turn| turn.point);
        point.map(|point| point_object(py, point)).transpose()
    }

    /// Who moves or passes; None for the root or a setup.
    #[getter]
    fn side(&self, py: Python) -> PyResult<Option<String>> {
        Ok(self.tree(py)?.0.turn(self.id).map(|turn| turn.side.to_string()))
    }

    /// Free text; empty if there is none.
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        Ok(self.tree(py)?.0.notes(self.id).comment.clone())
    }

    #[setter]
    fn set_comment(&self, py: Python, comment: String) -> PyResult<()> {
        self.tree(py)?.0.notes_mut(self.id).comment = comment;
        Ok(())
    }

    /// A copy of the texts that are shown on the board, by point.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let labels = PyDict::new(py);
        for (point, text) in self.tree(py).map(|tree| tree.0.notes(self.id).labels.clone())? {
            labels.set_item(point_object(py, point)?, text)?;
        }
        Ok(labels)
    }

    /// A copy of the other SGF properties, such as the root's EV and DT, each with its values.
    #[getter]
    fn properties(&self, py: Python) -> PyResult<HashMap<String, Vec<String>>> {
        let mut properties = HashMap::<_, Vec<_>>::new();
        for (name, value) in self.tree(py)?.0.notes(self.id).properties() {
            properties.entry(name.to_owned()).or_default().push(value.to_owned());
        }
        Ok(properties)
    }

    /// The node before; None for the root.
    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Self>> {
        Ok(self.tree(py)?.0.parent(self.id).map(|id| self.relative(py, id)))
    }

    /// The nodes that follow, the main continuation first.
    #[getter]
    fn variations(&self, py: Python) -> PyResult<Vec<Self>> {
        Ok(self.tree(py)?.0.children(self.id).map(|id| self.relative(py, id)).collect())
    }

    /// The position after this node.
    fn game(&self, py: Python) -> PyResult<Game> {
        self.tree(py)?.0.game_at(self.id).map(Game).map_err(illegal)
    }

    /// The variation that starts with this move, which is added unless it is there.
    fn add_variation(&self, point: &Object) -> PyResult<Self> {
        let (py, point) = (point.py(), convert::point(point)?);
        Ok(self.relative(py, self.tree(py)?.0.play(self.id, point).map_err(illegal)?))
    }

    /// Makes the line through this node the main line.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.edit(py, GameTree::promote)
    }

    /// Removes this node and all that follow it. The root itself stays.
    fn remove(&self, py: Python) -> PyResult<()> {
        self.edit(py, GameTree::remove)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __hash__(&self) -> usize {
        self.id.index()
    }

    fn __repr__(&self, py: Python) -> String {
        let turn = self.tree(py).ok().and_then(|tree| tree.0.turn(self.id));
        turn.map_or("<wuzi.Node>".to_owned(), |turn| {
            let point = turn.point.map_or("pass".to_owned(), |point| point.to_string());
            format!("<wuzi.Node {} {point}>", turn.side)
        })
    }
}

impl Node {
    fn tree<'py>(&self, py: Python<'py>) -> PyResult<PyRefMut<'py, Record>> {
        let record = self.record.bind(py).try_borrow_mut()?;
        record.0.node_at(self.id.index()).ok_or_else(|| bad_value("the node has been removed"))?;
        Ok(record)
    }

    /// The result belongs to the main line, so with another main line it is what the board shows.
    fn edit(&self, py: Python, change: fn(&mut GameTree, NodeId)) -> PyResult<()> {
        let tree = &mut self.tree(py)?.0;
        let end = tree.end();
        change(tree, self.id);
        if tree.end() != end {
            tree.ending = tree.game().ok().and_then(|game| game.outcome()).map(Ending::from);
        }
        Ok(())
    }

    fn relative(&self, py: Python, id: NodeId) -> Self {
        Self { record: self.record.clone_ref(py), id }
    }
}

#[pyfunction]
pub fn parse(
    py: Python,
    data: &[u8],
    rule: Option<&str>,
    size: Option<&Object>,
    origin: &str,
) -> PyResult<Vec<Record>> {
    let options = ReadOptions::default()
        .with_rule(rule.map(named::<wuzi::Rule>).transpose()?)
        .with_size(size.map(|size| convert::size(Some(size))).transpose()?)
        .with_origin(named::<wuzi::Origin>(origin)?);
    let trees = py.detach(|| GameTree::read(data, options)).map_err(|error| {
        bad_record(match error.remedy() {
            Some(Remedy::Size) => format!("{error}; for another board, give size="),
            Some(Remedy::Rule) => format!("{error}; for another rule, give rule="),
            _ => error.to_string(),
        })
    })?;
    Ok(trees.into_iter().map(Record).collect())
}
