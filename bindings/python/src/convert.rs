//! Python's values to the library's, and back. The classes for them are in `wuzi/_values.py`.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyImportError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyTuple, PyType};
use wuzi::{Limits, Size};

pyo3::import_exception!(wuzi._values, IllegalMoveError);
pyo3::import_exception!(wuzi._values, RecordError);
pyo3::import_exception!(wuzi._values, SearchError);
pyo3::import_exception!(wuzi._values, BrainError);
pyo3::import_exception!(wuzi._values, ForfeitError);

pub const VALUES: &str = "wuzi._values";

pub type Object<'py> = Bound<'py, PyAny>;

pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn illegal(cause: impl Display) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

pub fn bad_record(cause: impl Display) -> PyErr {
    RecordError::new_err(cause.to_string())
}

pub fn search_failed(cause: impl Display) -> PyErr {
    SearchError::new_err(cause.to_string())
}

/// A rule, side, origin or difficulty by its name.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(bad_value)
}

/// `15` or `(20, 15)`.
pub fn size(value: Option<&Object>) -> PyResult<Size> {
    let Some(value) = value else { return Ok(Size::default()) };
    let sides = value.extract().map(|side| [side; 2]).or_else(|_| value.extract());
    let [width, height] = sides.map_err(|_| {
        bad_value(format!(
            "a size is a number such as 15 or a pair such as (20, 15), not {value:?}"
        ))
    })?;
    Size::new(width, height).map_err(bad_value)
}

/// A whole number that fits `T`, for the argument `name`.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &Object) -> PyResult<T> {
    let number = value.extract::<u64>().ok().and_then(|number| number.try_into().ok());
    let bits = 8 * size_of::<T>();
    number.ok_or_else(|| {
        bad_value(format!("{name} needs a whole number from 0 to 2**{bits} - 1, not {value:?}"))
    })
}

/// A time for the argument `name`. Infinity is the longest that there is.
pub fn seconds(name: &str, value: &Object) -> PyResult<Duration> {
    match value.extract::<f64>() {
        Ok(time) if time >= 0.0 => Ok(Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX)),
        _ => Err(bad_value(format!("{name} needs seconds, 0 or more, not {value:?}"))),
    }
}

/// The attribute `name`, converted unless it is `None`.
fn field<T>(
    object: &Object,
    name: &str,
    convert: fn(&str, &Object) -> PyResult<T>,
) -> PyResult<Option<T>> {
    let value = object.getattr(name)?;
    (!value.is_none()).then(|| convert(name, &value)).transpose()
}

fn limit_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, VALUES, "Limit")
}

pub fn limits(limit: &Object) -> PyResult<Limits> {
    if !limit.is_instance(limit_class(limit.py())?)? {
        let message = format!("a limit is such as wuzi.Limit(time=0.5), not {limit:?}");
        return Err(PyTypeError::new_err(message));
    }
    let mut limits = Limits::default();
    limits.turn = field(limit, "time", seconds)?;
    limits.nodes = field(limit, "nodes", whole)?;
    limits.depth = field(limit, "depth", whole)?;
    limits.time_left = field(limit, "time_left", seconds)?;
    limits.increment = field(limit, "increment", seconds)?.unwrap_or_default();
    Ok(limits)
}

pub fn limit_object(py: Python<'_>, limits: Limits) -> PyResult<Object<'_>> {
    let [turn, time_left] = [limits.turn, limits.time_left].map(|it| Some(it?.as_secs_f64()));
    let increment = limits.increment.as_secs_f64();
    limit_class(py)?.call1((turn, limits.nodes, limits.depth, time_left, increment))
}

/// A numpy array of `dtype` and `shape` that holds `bytes`. Only this needs numpy.
pub fn array<'py>(
    py: Python<'py>,
    bytes: &[u8],
    dtype: &str,
    shape: &[usize],
) -> PyResult<Object<'py>> {
    let numpy = py.import("numpy").map_err(|cause| {
        PyImportError::new_err(format!("arrays need numpy: pip install numpy ({cause})"))
    })?;
    let flat = numpy.call_method1("frombuffer", (PyByteArray::new(py, bytes), dtype))?;
    flat.call_method1("reshape", (PyTuple::new(py, shape)?,))
}

/// Issues a `RecordWarning`, which the user's filters may turn into an error.
pub fn warn(py: Python, message: impl Display) -> PyResult<()> {
    py.import(VALUES)?.call_method1("warn", (message.to_string(),)).map(drop)
}
