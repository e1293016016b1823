//! The native half of `wuzi.Book` and `wuzi.advise`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use wuzi::analysis::decision::{self, AdviceError};
use wuzi::book::{BookError, ExportOptions, GameFilter, GrowOptions, Growth, Search};
use wuzi::record::{Encoding, ReadOptions};
use wuzi::{Control, Difficulty, Engine, Model, Request, Rule};

use crate::convert::{self, Object, bad_record, bad_value, named, search_failed};
use crate::game::Game;
use crate::points::Naming;
use crate::record::Record;
use crate::worker::{self, claim};

mod errors {
    pyo3::import_exception!(wuzi._book, BookError);
}

#[pyclass(module = "wuzi._native", frozen)]
pub struct Book {
    book: Mutex<wuzi::book::Book>,
    model: Option<Arc<Model>>,
}

fn failed(error: BookError) -> PyErr {
    match error {
        BookError::Read(_) | BookError::Input(_) => bad_record(error),
        BookError::Search(_) => search_failed(error),
        _ => errors::BookError::new_err(error.to_string()),
    }
}

/// A copy, so that other threads may go on with the game.
fn position(game: &Bound<Game>) -> PyResult<wuzi::Game> {
    Ok(game.try_borrow()?.position.clone())
}

impl Book {
    /// Runs `work` without the GIL, since it may wait for another program's lock.
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut wuzi::book::Book) -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        let book = &mut *claim(&self.book, "book")?;
        py.detach(|| work(book)).map_err(failed)
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new(Difficulty::Hell);
        self.model.iter().for_each(|model| engine.set_model(Arc::clone(model)));
        engine
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python, path: PathBuf, create: bool, model: Option<&[u8]>) -> PyResult<Self> {
        let model = model.map(Model::from_bytes).transpose();
        let model = model.map_err(|cause| bad_value(format!("bad model: {cause}")))?.map(Arc::new);
        let book = py.detach(|| match create {
            true => wuzi::book::Book::open_or_create(&path),
            false => wuzi::book::Book::open(&path),
        });
        let refused = |error| errors::BookError::new_err(format!("{}: {error}", path.display()));
        Ok(Self { book: Mutex::new(book.map_err(refused)?), model })
    }

    /// The numbers of new positions and games.
    fn add_file(
        &self,
        py: Python,
        path: PathBuf,
        rule: Option<&str>,
        size: Option<&Object>,
        encoding: Option<&str>,
    ) -> PyResult<(u64, u64)> {
        let options = ReadOptions::default()
            .with_rule(rule.map(named::<Rule>).transpose()?)
            .with_size(size.map(|size| convert::size(Some(size))).transpose()?)
            .with_encoding(encoding.map(named::<Encoding>).transpose()?);
        let file = self.with(py, |book| {
            let file = book.add_file(&path, options, book.main_rule()?);
            file.map_err(|error| match error {
                BookError::Read(_) | BookError::Input(_) => {
                    BookError::Input(format!("{}: {error}", path.display()))
                }
                other => other,
            })
        })?;
        for note in file.notes("rule=", "encoding=") {
            convert::warn(py, format!("{}: {note}", path.display()))?;
        }
        Ok((file.added.positions, file.added.games))
    }

    fn add_records(&self, py: Python, records: Vec<PyRef<Record>>) -> PyResult<(u64, u64)> {
        let mut trees = Vec::from_iter(records.iter().map(|record| record.0.clone()));
        if trees.iter().any(|tree| tree.rule.is_none()) {
            let rule = self.with(py, |book| book.main_rule())?;
            convert::warn(py, format!("a record names no rule, so {rule} is assumed"))?;
            trees.iter_mut().for_each(|tree| tree.rule = tree.rule.or(Some(rule)));
        }
        let added = self.with(py, |book| {
            book.import(|import| trees.iter().try_for_each(|tree| import.tree(tree)))
        })?;
        Ok((added.positions, added.games))
    }

    /// The JSON of `wuzi book show`.
    fn look_up(&self, game: &Bound<Game>) -> PyResult<String> {
        let (py, game) = (game.py(), position(game)?);
        Ok(self.with(py, |book| book.look_up(&game))?.to_json(&game).to_string())
    }

    fn games(
        &self,
        py: Python,
        game: Option<&Bound<Game>>,
        player: Option<String>,
        years: Option<(u16, u16)>,
        id: Option<String>,
        limit: Option<usize>,
    ) -> PyResult<Vec<Record>> {
        let (game, filter) = (game.map(position).transpose()?, GameFilter { player, years, id });
        self.with(py, |book| {
            let found = book.games(game.as_ref(), &filter)?;
            found
                .iter()
                .take(limit.unwrap_or(usize::MAX))
                .map(|it| book.game(it).map(Record))
                .collect()
        })
    }

    fn export(
        &self,
        game: &Bound<Game>,
        depth: Option<usize>,
        min_games: usize,
    ) -> PyResult<Record> {
        let (py, game) = (game.py(), position(game)?);
        self.with(py, |book| book.export(&game, ExportOptions { depth, min_games })).map(Record)
    }

    fn set_comment(&self, game: &Bound<Game>, comment: &str) -> PyResult<()> {
        let (py, game) = (game.py(), position(game)?);
        self.with(py, |book| book.set_comment(&game, comment))
    }

    fn set_label(&self, game: &Bound<Game>, point: &Object, label: &str) -> PyResult<()> {
        let (py, game) = (game.py(), position(game)?);
        let point = Naming::of(&game).point(point)?;
        self.with(py, |book| book.set_label(&game, point, label))
    }

    fn choose_move<'py>(
        &self,
        game: &Bound<'py, Game>,
        seed: u64,
    ) -> PyResult<Option<Object<'py>>> {
        let (py, game) = (game.py(), position(game)?);
        let line = self.with(py, |book| book.choose_move(&game, &[], seed))?;
        line.map(|line| Naming::of(&game).object(py, line.moves[0])).transpose()
    }

    fn analyse(
        &self,
        game: &Bound<Game>,
        limit: &Object,
        lines: usize,
        stop: Option<&Object>,
    ) -> PyResult<()> {
        let (py, game, mut engine) = (game.py(), position(game)?, self.engine());
        let request = Request::analyze(convert::limits(limit)?, lines);
        let search = || engine.search(&game, &request, |_| {});
        let report = worker::run_silent(py, stop, || request.control().stop(), search)?;
        let search = Search::new(&mut engine, &game, &request, &report.map_err(search_failed)?);
        self.with(py, |book| book.save_search(&search))
    }

    fn grow(
        &self,
        game: &Bound<Game>,
        limit: &Object,
        threads: usize,
        stop: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<()> {
        let (py, game, limits) = (game.py(), position(game)?, convert::limits(limit)?);
        if limits.turn.is_none() && limits.nodes.is_none() {
            return Err(bad_value("growing needs a limit with time or nodes"));
        } else if !(1..=Engine::MAX_THREADS).contains(&threads) {
            return Err(bad_value(format!("threads needs 1 to {}", Engine::MAX_THREADS)));
        }
        let (time, nodes, control) = (limits.turn, limits.nodes, Control::default());
        let options = GrowOptions { time, nodes, nodes_each: None, control };
        let mut engines = Vec::from_iter((0..threads).map(|_| self.engine()));
        let book = &mut *claim(&self.book, "book")?;
        let grown = worker::run(
            py,
            stop,
            || options.control.stop(),
            |steps| book.grow(&game, &mut engines, &options, |it| drop(steps.send(it.clone()))),
            |Growth { searches, nodes, .. }| {
                progress.map_or(Ok(()), |progress| progress.call1((searches, nodes)).map(drop))
            },
        )?;
        grown.map(drop).map_err(failed)
    }
}

/// The JSON of `wuzi analyze --opening`.
#[pyfunction]
pub fn advise(
    game: &Bound<Game>,
    opening: &str,
    limit: &Object,
    fifths: Option<u8>,
    book: Option<&Book>,
    stop: Option<&Object>,
) -> PyResult<String> {
    let (py, game, rule) = (game.py(), position(game)?, named(opening)?);
    let request = Request::analyze(convert::limits(limit)?, 1);
    let mut engine = book.map_or_else(|| Engine::new(Difficulty::Hell), Book::engine);
    let mut guard = book.map(|book| claim(&book.book, "book")).transpose()?;
    let book = guard.as_deref_mut();
    let work = || decision::advise(&mut engine, rule, &game, fifths, &request, book);
    match worker::run_silent(py, stop, || request.control().stop(), work)? {
        Ok(advice) => Ok(advice.to_json(&game).to_string()),
        Err(AdviceError::Book(error)) => Err(failed(error)),
        Err(AdviceError::Decision(error)) => Err(search_failed(error)),
        Err(other) => Err(bad_value(other)),
    }
}
