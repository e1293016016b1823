//! The native half of `wuzi.Engine`: searches and reviews.

use std::sync::Mutex;

use pyo3::prelude::*;
use wuzi::analysis::decision::DecisionError;
use wuzi::analysis::openings::LevelOpenings;
use wuzi::analysis::review::Reviewer;
use wuzi::opening::Action;
use wuzi::session::Player;
use wuzi::{Control, Line, Model, Report, Request};

use crate::convert::{self, Object, bad_value, named, search_failed, whole};
use crate::game::Game;
use crate::points::Naming;
use crate::record::{Record, note_assumed_rule};
use crate::worker::{self, claim};

/// How many positions are evaluated between two looks for Ctrl-C.
const EVALUATION_CHUNK: usize = 1024;

/// A line's moves, score, win chance, plies to a forced five (negative for the opponent's), twins,
/// and draw chance.
type LineFields<'py> = (Object<'py>, String, f64, Option<i64>, Object<'py>, Option<f64>);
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
        let (py, game) = (game.py(), game.try_borrow()?.clone());
        if let Some(step) = game.opening.as_ref().and_then(|opening| opening.step()) {
            let cause = format!("the opening's next step is to {step}: use take_turn or hint");
            return Err(search_failed(cause));
        }
        let (naming, game) = (Naming::of(&game.position), game.position);
        let fields = |report: &Report| fields(py, report, naming);
        let limits = convert::limits(limit)?;
        let request = match lines {
            Some(lines) => Request::analyze(limits, whole::<u32>("multipv", lines)? as usize),
            None => Request::play(limits),
        };
        let request = request.with_excluded(naming.points(exclude)?);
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
            |report| progress.map_or(Ok(()), |it| it.call1((fields(&report)?,)).map(drop)),
        )?;
        fields(&report.map_err(search_failed)?)
    }

    fn take_turn(
        &self,
        game: &Bound<Game>,
        limit: &Object,
        stop: Option<&Object>,
    ) -> PyResult<String> {
        let (py, Game { position, opening }) = (game.py(), game.try_borrow()?.clone());
        let actions = self.ask(py, limit, stop, |player, control| {
            player.take_turn(&position, opening.as_ref(), control)
        })?;
        Ok(words(&actions, Naming::of(&position)))
    }

    /// The actions, and for a searched move its purpose and its win chance.
    fn hint(
        &self,
        game: &Bound<Game>,
        limit: &Object,
        stop: Option<&Object>,
    ) -> PyResult<(String, Option<String>, Option<f64>)> {
        let (py, Game { position, opening }) = (game.py(), game.try_borrow()?.clone());
        let hint = self.ask(py, limit, stop, |player, control| {
            player.hint(&position, opening.as_ref(), control)
        })?;
        let naming = Naming::of(&position);
        let purpose = hint.reason.map(|(purpose, _)| purpose.describe(naming.origin, naming.size));
        Ok((words(&hint.actions, naming), purpose, hint.reason.map(|it| it.1.win_chance())))
    }

    /// The arrays of the values and of the policies.
    fn evaluate<'py>(&self, games: &Object<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let (py, mut games) = (games.py(), games.try_iter()?);
        let engine = &mut *claim(&self.0, "engine")?;
        let (mut values, mut policies, mut board) = (Vec::new(), Vec::new(), None);
        loop {
            let mut chunk = Vec::new();
            for game in games.by_ref().take(EVALUATION_CHUNK) {
                let position = game?.cast::<Game>()?.try_borrow()?.position.clone();
                let (first, size) = (*board.get_or_insert(position.size()), position.size());
                if size != first {
                    return Err(bad_value(format!(
                        "a batch has one board, not {first} and {size}"
                    )));
                }
                chunk.push(position);
            }
            if chunk.is_empty() {
                break;
            }
            let evaluate = |game: &wuzi::Game| {
                let (value, policy) = value_and_policy(engine.engine_mut(), game)?;
                values.extend(value.to_ne_bytes());
                policies.extend(policy.into_iter().flat_map(f32::to_ne_bytes));
                Ok::<_, wuzi::SearchError>(())
            };
            py.detach(|| chunk.iter().try_for_each(evaluate)).map_err(search_failed)?;
            py.check_signals()?;
        }
        let shape = [values.len() / size_of::<f32>(), board.map_or(0, wuzi::Size::area)];
        let array = |bytes: &[u8], shape| convert::array(py, bytes, "float32", shape);
        Ok((array(&values, &shape[..1])?, array(&policies, &shape)?))
    }

    /// The review's JSON, its conclusion, and the record with its comments.
    fn review(
        &self,
        record: &Bound<Record>,
        limit: &Object,
        stop: Option<&Object>,
        progress: Option<&Object>,
    ) -> PyResult<(String, String, Record)> {
        note_assumed_rule(record)?;
        let (control, origin) = (Control::default(), record.try_borrow()?.0.origin);
        let reviewer = Reviewer::new(&record.try_borrow()?.0, convert::limits(limit)?);
        let mut reviewer = reviewer.map_err(convert::bad_record)?.with_control(control.clone());
        let player = &mut *claim(&self.0, "engine")?;
        // A review must not depend on the games that were reviewed before it.
        player.new_game();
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
        let json = review.to_json(origin).to_string();
        Ok((json, review.conclusion(origin), Record(review.to_tree(origin))))
    }
}

impl Engine {
    /// Puts `question` to the player, within `limit`.
    fn ask<T: Send>(
        &self,
        py: Python,
        limit: &Object,
        stop: Option<&Object>,
        question: impl FnOnce(&mut Player, &Control) -> Result<T, DecisionError> + Send,
    ) -> PyResult<T> {
        let (player, control) = (&mut *claim(&self.0, "engine")?, Control::default());
        player.set_limits(convert::limits(limit)?);
        let answer = worker::run_silent(py, stop, || control.stop(), || question(player, &control));
        answer?.map_err(search_failed)
    }
}

fn words(actions: &[Action], Naming { origin, size }: Naming) -> String {
    Action::format_list(actions.iter().map(|action| action.turned(origin, size)))
}

/// The value is from -1 to 1 for the side to move. A finished game has its result, and no policy.
fn value_and_policy(
    engine: &mut wuzi::Engine,
    game: &wuzi::Game,
) -> Result<(f32, Vec<f32>), wuzi::SearchError> {
    let Some(outcome) = game.outcome() else {
        let estimate = engine.evaluate(game)?;
        return Ok((2.0 * estimate.score.win_chance() as f32 - 1.0, estimate.policy));
    };
    let value =
        outcome.winner().map_or(0.0, |it| if it == game.side_to_move() { 1.0 } else { -1.0 });
    Ok((value, vec![0.0; game.size().area()]))
}

fn fields<'py>(py: Python<'py>, report: &Report, naming: Naming) -> PyResult<ReportFields<'py>> {
    let line = |line @ Line { moves, score, twins, .. }: &Line| {
        let loss = score.plies_to_loss().map(|plies| -i64::from(plies));
        let plies = score.plies_to_win().map(i64::from).or(loss);
        let (moves, twins) = (naming.objects(py, moves)?, naming.objects(py, twins)?);
        Ok((moves, score.to_string(), score.win_chance(), plies, twins, line.draw_chance()))
    };
    let lines = report.lines.iter().map(line).collect::<PyResult<_>>()?;
    Ok((lines, report.depth, report.nodes, report.elapsed.as_secs_f64()))
}

/// A random opening of three to eight stones that a search of `nodes` (100,000) judges level.
///
/// A seed gives the same one each time, but a later release may give another.
#[pyfunction]
#[pyo3(signature = (seed, *, rule = "freestyle", size = None, nodes = None))]
pub fn level_opening(
    seed: &Object,
    rule: &str,
    size: Option<&Object>,
    nodes: Option<&Object>,
) -> PyResult<Game> {
    let nodes = nodes.map_or(Ok(LevelOpenings::JUDGE_NODES), |nodes| whole("nodes", nodes))?;
    let openings = LevelOpenings::new(convert::size(size)?, named(rule)?).with_judge_nodes(nodes);
    let (py, seed) = (seed.py(), whole("seed", seed)?);
    worker::run_silent(py, None, || {}, || openings.draw(seed))?
        .map(Game::from)
        .map_err(search_failed)
}
