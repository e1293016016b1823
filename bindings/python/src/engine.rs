//! The native half of `wuzi.Engine`: searches and reviews.

use std::sync::Mutex;

use pyo3::prelude::*;
use wuzi::analysis::openings::LevelOpenings;
use wuzi::analysis::review::Reviewer;
use wuzi::opening::Action;
use wuzi::session::Player;
use wuzi::{Control, Line, Model, Origin, Report, Request};

use crate::convert::{self, Object, bad_value, named, points_object, search_failed, whole};
use crate::document::Document;
use crate::game::Game;
use crate::record::Record;
use crate::worker::{self, claim};

/// A line's moves, score, win chance, and plies to a forced five (negative for the opponent's).
type LineFields<'py> = (Object<'py>, String, f64, Option<i64>);
/// The lines, depth, nodes and seconds.
type ReportFields<'py> = (Vec<LineFields<'py>>, u32, u64, f64);

#[pyclass(module = "wuzi._native", frozen)]
pub struct Engine(Mutex<Player>);

#[pymethods]
impl Engine {
    #[new]
    fn new(
        difficulty: &str,
        seed: Option<&Object>,
        threads: &Object,
        memory: Option<&Object>,
        hash_size: Option<&Object>,
        model: Option<&[u8]>,
    ) -> PyResult<Self> {
        let mut engine = wuzi::Engine::new(named(difficulty)?);
        let most = wuzi::Engine::MAX_THREADS;
        let count = threads.extract().ok().filter(|count| (1..=most).contains(count));
        engine.set_threads(
            count
                .ok_or_else(|| bad_value(format!("threads needs 1 to {most}, not {threads:?}")))?,
        );
        engine.set_memory_limit(memory.map(|bytes| whole("memory", bytes)).transpose()?);
        engine.set_hash_size(hash_size.map(|bytes| whole("hash_size", bytes)).transpose()?);
        if let Some(bytes) = model {
            let model = Model::from_bytes(bytes);
            engine
                .set_model(model.map_err(|cause| bad_value(format!("bad model: {cause}")))?.into());
        }
        let mut player = Player::from(engine);
        if let Some(seed) = seed {
            player.set_seed(whole("seed", seed)?);
        }
        Ok(Self(Mutex::new(player)))
    }

    fn difficulty(&self) -> PyResult<String> {
        Ok(claim(&self.0, "engine")?.difficulty().to_string())
    }

    fn set_difficulty(&self, difficulty: &str) -> PyResult<()> {
        claim(&self.0, "engine")?.set_difficulty(named(difficulty)?);
        Ok(())
    }

    fn new_game(&self) -> PyResult<()> {
        claim(&self.0, "engine")?.new_game();
        Ok(())
    }

    /// Ranks `lines` moves, or with `None` chooses one at the engine's difficulty.
    fn search<'py>(
        &self,
        game: &Bound<'py, Game>,
        limit: &Object,
        lines: Option<&Object>,
        exclude: &Object,
        stop: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<ReportFields<'py>> {
        // A copy, so that other threads may go on with the game.
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        let limits = convert::limits(limit)?;
        let request = match lines {
            Some(lines) => Request::analyze(limits, whole::<u32>("multipv", lines)? as usize),
            None => Request::play(limits),
        };
        let request = request.with_excluded(convert::points(Some(exclude))?);
        let player = &mut *claim(&self.0, "engine")?;
        let is_heard = progress.is_some();
        let report = worker::run(
            py,
            stop,
            || request.control().stop(),
            |reports| {
                player.search(&game, &request, |report| {
                    if is_heard {
                        let _ = reports.send(report.clone());
                    }
                })
            },
            |report| progress.map_or(Ok(()), |it| it.call1((fields(py, &report)?,)).map(drop)),
        )?;
        fields(py, &report.map_err(search_failed)?)
    }

    fn take_turn(
        &self,
        document: &Bound<Document>,
        limit: &Object,
        stop: Option<&Object>,
    ) -> PyResult<String> {
        let (py, document) = (document.py(), document.try_borrow()?.0.clone());
        let (game, control) = (document.game(), Control::default());
        let player = &mut *claim(&self.0, "engine")?;
        player.set_limits(convert::limits(limit)?);
        let turn = || player.take_turn(game, document.opening(), &control);
        let actions =
            worker::run_silent(py, stop, || control.stop(), turn)?.map_err(search_failed)?;
        Ok(Action::format_list(actions.iter().map(|it| it.turned(game.origin(), game.size()))))
    }

    /// The review's JSON, its conclusion, and the record with its comments.
    fn review(
        &self,
        record: &Bound<Record>,
        limit: &Object,
        stop: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<(String, String, Record)> {
        let control = Control::default();
        let reviewer = Reviewer::new(&record.try_borrow()?.0, convert::limits(limit)?);
        let mut reviewer = reviewer.map_err(convert::bad_record)?.with_control(control.clone());
        let player = &mut *claim(&self.0, "engine")?;
        let engine = player.engine_mut();
        let review = worker::run(
            record.py(),
            stop,
            || control.stop(),
            |steps| {
                while reviewer.progress().0 < reviewer.progress().1 {
                    reviewer.step(engine)?;
                    let _ = steps.send(reviewer.progress());
                }
                reviewer.finish(engine)
            },
            |counts| progress.map_or(Ok(()), |progress| progress.call1(counts).map(drop)),
        )?;
        let review = review.map_err(search_failed)?;
        let json = serde_json::to_string(&review).map_err(search_failed)?;
        Ok((json, review.conclusion(Origin::Top), Record(review.to_tree(Origin::Top))))
    }
}

fn fields<'py>(py: Python<'py>, report: &Report) -> PyResult<ReportFields<'py>> {
    let line = |Line { moves, score, .. }: &Line| {
        let loss = score.plies_to_loss().map(|plies| -i64::from(plies));
        let plies = score.plies_to_win().map(i64::from).or(loss);
        Ok((points_object(py, moves)?, score.to_string(), score.win_chance(), plies))
    };
    let lines = report.lines.iter().map(line).collect::<PyResult<_>>()?;
    Ok((lines, report.depth, report.nodes, report.elapsed.as_secs_f64()))
}

/// A random opening of three to eight stones that a quick search judges level.
///
/// A seed gives the same one in every release.
#[pyfunction]
#[pyo3(signature = (seed, *, rule = "freestyle", size = None))]
pub fn level_opening(seed: &Object, rule: &str, size: Option<&Object>) -> PyResult<Game> {
    let openings = LevelOpenings::new(convert::size(size)?, named(rule)?);
    let (py, seed) = (seed.py(), whole("seed", seed)?);
    worker::run_silent(py, None, || {}, || openings.draw(seed))?.map(Game).map_err(search_failed)
}
