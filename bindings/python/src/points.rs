//! Points between Python and the library. Their classes are in `wuzi/_values.py`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyString, PyType};
use wuzi::record::GameTree;
use wuzi::{GameError, Origin, Point, Size};

use crate::convert::{Object, VALUES, bad_value, illegal, named};

/// How a game names its points. Only a name depends on it: a pair always counts from the top left.
#[derive(Clone, Copy, Default)]
pub struct Naming {
    pub origin: Origin,
    pub size: Size,
}

impl Naming {
    pub fn of(game: &wuzi::Game) -> Self {
        Self { origin: game.origin(), size: game.size() }
    }

    pub fn of_tree(tree: &GameTree) -> Self {
        Self { origin: tree.origin, size: tree.size() }
    }

    /// `"h8"` or `(7, 7)`, on the largest board at least.
    pub fn point(self, value: &Object) -> PyResult<Point> {
        if let Ok(name) = value.cast::<PyString>() {
            return named(name.to_str()?).map(|as_written| self.locate(as_written));
        }
        // Two bytes would pass for a pair of numbers.
        let pair = value.extract::<[i64; 2]>().ok().filter(|_| !value.is_instance_of::<PyBytes>());
        let Some([x, y]) = pair else {
            let message =
                format!("a point is a name such as 'h8' or a pair such as (7, 7), not {value:?}");
            return Err(PyTypeError::new_err(message));
        };
        let coordinate = |n: i64| u8::try_from(n).ok().filter(|&n| usize::from(n) < Size::MAX);
        let point = coordinate(x).zip(coordinate(y)).map(|(x, y)| Point::new(x, y));
        point.ok_or_else(|| illegal(format!("({x}, {y}) is off the board")))
    }

    /// As [`point`](Self::point), on this board.
    pub fn point_on_board(self, value: &Object) -> PyResult<Point> {
        let point = self.point(value)?;
        self.size
            .contains(point)
            .then_some(point)
            .ok_or_else(|| illegal(GameError::OffBoard(point)))
    }

    /// Text such as `"h8i9"`, or any iterable of points.
    pub fn points(self, values: &Object) -> PyResult<Vec<Point>> {
        let Ok(text) = values.cast::<PyString>() else {
            return values.try_iter()?.map(|value| self.point(&value?)).collect();
        };
        let as_written = wuzi::record::parse_pos(text.to_str()?).map_err(bad_value)?;
        Ok(as_written.into_iter().map(|point| self.locate(point)).collect())
    }

    /// A `wuzi.Point` that prints by this naming.
    ///
    /// Each is made once, since a list of legal moves would spend most of its time on that.
    pub fn object(self, py: Python<'_>, point: Point) -> PyResult<Object<'_>> {
        /// Index 0 has row 1 at the top. The others have it at the bottom of a board of that height.
        static BOARDS: [PyOnceLock<Vec<Py<PyAny>>>; Size::MAX + 1] =
            [const { PyOnceLock::new() }; _];
        let height = if self.origin == Origin::Top { 0 } else { self.size.height() };
        let all = BOARDS[height].get_or_try_init(py, || {
            let make = py.import(VALUES)?.getattr("Point")?.getattr("_named")?;
            let make = |at| Ok(make.call1((at % Size::MAX, at / Size::MAX, height))?.unbind());
            (0..Size::MAX * Size::MAX).map(make).collect::<PyResult<_>>()
        })?;
        if usize::from(point.x.max(point.y)) >= Size::MAX {
            return Err(illegal(GameError::OffBoard(point)));
        }
        Ok(all[usize::from(point.y) * Size::MAX + usize::from(point.x)].bind(py).clone())
    }

    /// A `wuzi.Points`.
    pub fn objects<'py>(self, py: Python<'py>, points: &[Point]) -> PyResult<Object<'py>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let objects = points.iter().map(|&point| self.object(py, point));
        let list = PyList::new(py, objects.collect::<PyResult<Vec<_>>>()?)?;
        CLASS.import(py, VALUES, "Points")?.call1((list,))
    }

    /// An `IllegalMoveError` that names the point as the user does.
    pub fn illegal(self, error: GameError) -> PyErr {
        illegal(self.origin.explain(&error, self.size))
    }

    /// The point that a name stands for, given that name as it reads from the top.
    fn locate(self, as_written: Point) -> Point {
        self.origin.parse(&as_written.to_string(), self.size).unwrap_or(as_written)
    }
}

#[pyfunction]
pub fn parse_point<'py>(value: &Object<'py>) -> PyResult<Object<'py>> {
    Naming::default().object(value.py(), Naming::default().point(value)?)
}

#[pyfunction]
pub fn point_name(x: u8, y: u8) -> String {
    Point::new(x, y).to_string()
}
