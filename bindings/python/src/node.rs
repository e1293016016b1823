//! `wuzi.Node`: a place in a record.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wuzi::record::NodeId;

use crate::convert::{Object, bad_value, illegal};
use crate::game::Game;
use crate::points::Naming;
use crate::record::{Record, note_assumed_rule};

/// Has the classes of `labels` and `properties`, which call the private methods here.
const NOTES: &str = "wuzi._notes";

/// A place in a record: a move, a pass or a setup.
#[pyclass(module = "wuzi", frozen)]
pub struct Node {
    pub record: Py<Record>,
    pub id: NodeId,
}

#[pymethods]
impl Node {
    /// The stone's point; None for the root, a pass or a setup.
    #[getter(r#move)]
    fn point<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let point = self.tree(py)?.0.turn(self.id).and_then(|turn| turn.point);
        point.map(|point| self.naming(py)?.object(py, point)).transpose()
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

    /// The texts that are shown on the board, by point. Changing them changes the record.
    #[getter]
    fn labels<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import(NOTES)?.call_method1("Labels", (this,))
    }

    #[setter]
    fn set_labels(&self, labels: &Object) -> PyResult<()> {
        let (py, mut checked) = (labels.py(), Vec::new());
        for item in labels.call_method0("items")?.try_iter()? {
            let (point, text): (Object, String) = item?.extract()?;
            let point = self.naming(py)?.point_on_board(&point)?;
            if text.is_empty() {
                return Err(bad_value("a label cannot be empty: delete it instead"));
            }
            checked.retain(|&(other, _)| other != point);
            checked.push((point, text));
        }
        self.tree(py)?.0.notes_mut(self.id).labels = checked;
        Ok(())
    }

    /// The other SGF properties, such as the root's EV and DT, each with a list of its values.
    /// Changing them changes the record.
    #[getter]
    fn properties<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import(NOTES)?.call_method1("Properties", (this,))
    }

    #[setter]
    fn set_properties(&self, properties: &Object) -> PyResult<()> {
        let (py, mut checked) = (properties.py(), BTreeMap::new());
        let old = self._copy_properties(py)?;
        for item in properties.call_method0("items")?.try_iter()? {
            let (name, values): (String, Object) = item?.extract()?;
            let values: Vec<String> =
                values.extract().map(|value| vec![value]).or_else(|_| values.extract())?;
            // A file's own RU, RE and AP are among the properties, and may stay as they are.
            let is_free = self.tree(py)?.0.may_write(self.id, &name) && name != "LB";
            if !is_free && old.get(&name) != Some(&values) {
                return Err(bad_value(format!(
                    "{name:?} cannot be set as a property: a name has capital letters and digits, \
                     and the moves, comment, labels, players, rule and result have attributes"
                )));
            }
            checked.insert(name, values);
        }
        let mut record = self.tree(py)?;
        let notes = record.0.notes_mut(self.id);
        old.keys()
            .filter(|name| !checked.contains_key(*name))
            .for_each(|it| notes.remove_property(it));
        checked.retain(|name, values| old.get(name) != Some(values));
        checked.into_iter().for_each(|(name, values)| notes.set_property(&name, values));
        Ok(())
    }

    fn _copy_labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (labels, naming) = (PyDict::new(py), self.naming(py)?);
        for (point, text) in self.tree(py).map(|tree| tree.0.notes(self.id).labels.clone())? {
            labels.set_item(naming.object(py, point)?, text)?;
        }
        Ok(labels)
    }

    fn _copy_properties(&self, py: Python) -> PyResult<BTreeMap<String, Vec<String>>> {
        let mut properties = BTreeMap::<_, Vec<_>>::new();
        for (name, value) in self.tree(py)?.0.notes(self.id).properties() {
            properties.entry(name.to_owned()).or_default().push(value.to_owned());
        }
        Ok(properties)
    }

    /// The record that holds the node.
    #[getter]
    fn record(&self, py: Python) -> Py<Record> {
        self.record.clone_ref(py)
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
        note_assumed_rule(self.record.bind(py))?;
        self.tree(py)?.0.game_at(self.id).map(Game::from).map_err(illegal)
    }

    /// The variation that starts with this move, which is added unless it is there.
    fn add_variation(&self, point: &Object) -> PyResult<Self> {
        let (py, point) = (point.py(), self.naming(point.py())?.point(point)?);
        Ok(self.relative(py, self.tree(py)?.0.play(self.id, point).map_err(illegal)?))
    }

    /// Makes the line through this node the main line.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.tree(py).map(|mut record| record.0.promote(self.id))
    }

    /// Removes this node and all that follow it. The root itself stays.
    fn remove(&self, py: Python) -> PyResult<()> {
        self.tree(py).map(|mut record| record.0.remove(self.id))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __hash__(&self) -> usize {
        self.id.index()
    }

    fn __repr__(&self, py: Python) -> String {
        let words = self.tree(py).ok().and_then(|record| {
            let (tree, turn) = (&record.0, record.0.turn(self.id)?);
            let name = turn.point.map(|point| tree.origin.name(point, tree.size()));
            Some(format!(" {} {}", turn.side, name.as_deref().unwrap_or("pass")))
        });
        format!("<wuzi.Node{}>", words.unwrap_or_default())
    }
}

impl Node {
    fn tree<'py>(&self, py: Python<'py>) -> PyResult<PyRefMut<'py, Record>> {
        let record = self.record.bind(py).try_borrow_mut()?;
        record.0.node_at(self.id.index()).ok_or_else(|| bad_value("the node has been removed"))?;
        Ok(record)
    }

    fn naming(&self, py: Python) -> PyResult<Naming> {
        Ok(Naming::of_tree(&self.tree(py)?.0))
    }

    fn relative(&self, py: Python, id: NodeId) -> Self {
        Self { record: self.record.clone_ref(py), id }
    }
}
