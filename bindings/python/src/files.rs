//! The native half of `wuzi.parse` and `wuzi.write`.

use std::io;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use wuzi::record::{self, Encoding, Format, ReadError, ReadOptions, Remedy, WriteError, Written};
use wuzi::{Origin, Rule};

use crate::convert::{self, Object, bad_record, bad_value, named};
use crate::record::Record;

/// The games that can be read. `prefix` starts each error and warning.
#[pyfunction]
pub fn parse(
    py: Python,
    data: &[u8],
    prefix: &str,
    rule: Option<&str>,
    size: Option<&Object>,
    origin: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<Vec<Record>> {
    let options = ReadOptions::default()
        .with_rule(rule.map(named::<Rule>).transpose()?)
        .with_size(size.map(|size| convert::size(Some(size))).transpose()?)
        .with_origin(origin.map(named::<Origin>).transpose()?)
        .with_encoding(encoding.map(named::<Encoding>).transpose()?);
    let explain = |error: ReadError| format!("{error}{}", advice(error.remedy()));
    let entries = py.detach(|| record::read(data, options));
    let entries = entries.map_err(|error| bad_record(format!("{prefix}{}", explain(error))))?;
    let (mut records, mut guesses) = (Vec::new(), Vec::new());
    for (number, entry) in (1..).zip(entries) {
        match entry.game {
            Ok(tree) => {
                guesses.extend(tree.guessed_encoding().filter(|it| !guesses.contains(it)));
                records.push(Record(tree));
            }
            Err(error) => {
                convert::warn(py, format!("{prefix}game {number} is left out: {}", explain(error)))?
            }
        }
    }
    for encoding in guesses {
        let guess = format!("the text's encoding is not certain, and it was read as {encoding}");
        convert::warn(py, format!("{prefix}{guess}{}", advice(Some(Remedy::Encoding))))?;
    }
    Ok(records)
}

#[pyfunction]
pub fn write(
    py: Python,
    path: PathBuf,
    records: Vec<PyRef<Record>>,
    format: Option<&str>,
    origin: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<()> {
    let format = format.map_or_else(|| format_of(&path), named)?;
    let (origin, encoding) = (origin.map(named).transpose()?, encoding.map(named).transpose()?);
    let mut trees = Vec::from_iter(records.into_iter().map(|record| record.0.clone()));
    if encoding.is_some_and(|it| it != Encoding::UTF_8) && format != Format::Lib {
        return Err(bad_value(format!("{format} is always UTF-8: encoding= is for lib")));
    }
    for tree in &mut trees {
        tree.origin = origin.unwrap_or(tree.origin);
        tree.encoding = encoding.unwrap_or(tree.encoding);
    }
    // The warning comes first, so that the file stays as it is if the user makes that an error.
    let bytes = checked(py, format.write_all(&trees))?;
    py.detach(|| wuzi::write_whole(&path, bytes)).map_err(|error| os_error(&error, path))
}

/// The bytes, after a warning about what their format cannot hold.
pub fn checked(py: Python, written: Result<Written, WriteError>) -> PyResult<Vec<u8>> {
    let Written { bytes, warning, remedy, .. } = written.map_err(bad_record)?;
    warning.map_or(Ok(()), |text| convert::warn(py, text + advice(remedy))).map(|()| bytes)
}

fn format_of(path: &Path) -> PyResult<Format> {
    let by_name = || path.extension()?.to_str()?.parse().ok();
    Format::of_path(path).or_else(by_name).ok_or_else(|| {
        bad_value(format!(
            "{path:?} names no format: end it in .sgf, .psq, .pos or .lib, or give format="
        ))
    })
}

fn advice(remedy: Option<Remedy>) -> &'static str {
    match remedy {
        Some(Remedy::Size) => "; for another board, give size=",
        Some(Remedy::Rule) => "; for another rule, give rule=",
        Some(Remedy::Encoding) => "; for another encoding, give encoding=",
        _ => "",
    }
}

/// The subclass of `OSError` that `open` would raise, with the file's name.
fn os_error(error: &io::Error, path: PathBuf) -> PyErr {
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(code) => PyOSError::new_err((code, error.to_string(), path.into_os_string())),
        None => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    }
}
