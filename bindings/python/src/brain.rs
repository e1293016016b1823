//! Both ends of the Gomocup protocol: the native half of `wuzi.Brain` and `wuzi.serve`.

use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{io, mem};

use pyo3::prelude::*;
use pyo3::types::PyString;
use wuzi::driver::{self, Answer, Response, Settings};

use crate::convert::{self, BrainError, ForfeitError, Object, bad_value, seconds};
use crate::game::Game;
use crate::points::Naming;
use crate::worker::{self, claim};

/// The point and the seconds, and the score, depth and line that the brain gave.
type AnswerFields<'py> = (Object<'py>, f64, Option<String>, Option<u32>, Option<String>);

#[pyclass(module = "wuzi._native", frozen)]
pub struct Brain {
    state: Mutex<State>,
    stop: Arc<AtomicBool>,
    /// The process that started the brain. A forked child has a copy of this object, and must
    /// neither talk to the brain nor end it.
    owner: u32,
}

enum State {
    Running(Box<driver::Brain>),
    /// Holds the conversation, which can still be read after the process has ended.
    Closed(String),
}

#[pymethods]
impl Brain {
    /// `clock` is the seconds of the turn, match, increment, tolerance and start.
    #[new]
    fn new(
        command: &Object,
        cwd: Option<PathBuf>,
        clock: [Object; 5],
        info: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let [turn, match_time, increment, tolerance, start] = &clock;
        let mut settings = Settings::default();
        settings.turn = seconds("turn_time", turn)?;
        settings.match_time =
            (!match_time.is_none()).then(|| seconds("match_time", match_time)).transpose()?;
        settings.increment = seconds("increment", increment)?;
        settings.tolerance = seconds("tolerance", tolerance)?;
        settings.start_limit = seconds("start_time", start)?;
        settings.info = info;
        let stop = settings.stop.clone();
        let brain = if let Ok(line) = command.cast::<PyString>() {
            driver::Brain::launch_line(line.to_str()?, cwd.as_deref(), settings)
        } else {
            let words: Vec<PathBuf> = command.extract()?;
            let (program, arguments) =
                words.split_first().ok_or_else(|| bad_value("a brain's command is empty"))?;
            let mut command = Command::new(program);
            command.args(arguments);
            cwd.map(|folder| command.current_dir(folder));
            driver::Brain::launch(command, settings)
        };
        let state = Mutex::new(State::Running(brain.map_err(exception)?.into()));
        Ok(Self { state, stop, owner: process::id() })
    }

    fn start(&self, game: &Bound<Game>) -> PyResult<()> {
        self.ask(game, |brain, game| brain.start(game.size(), game.rule()))
    }

    fn ask_move<'py>(&self, game: &Bound<'py, Game>) -> PyResult<AnswerFields<'py>> {
        let Answer { point, time, evaluation: said, .. } =
            self.ask(game, driver::Brain::ask_move)?;
        let point = Naming::of(&game.try_borrow()?.position).object(game.py(), point)?;
        Ok((point, time.as_secs_f64(), said.score, said.depth, said.line))
    }

    fn time_left(&self) -> PyResult<Option<f64>> {
        Ok(match &*self.state()? {
            State::Running(brain) => brain.time_left().map(|time| time.as_secs_f64()),
            State::Closed(_) => None,
        })
    }

    fn conversation(&self) -> PyResult<String> {
        Ok(match &*self.state()? {
            State::Running(brain) => brain.conversation(),
            State::Closed(conversation) => conversation.clone(),
        })
    }

    fn close(&self, py: Python) -> PyResult<()> {
        if self.is_inherited() {
            return Ok(());
        }
        let state = &mut *self.state()?;
        py.detach(|| {
            if let State::Running(brain) = state {
                brain.end();
                *state = State::Closed(brain.conversation());
            }
        });
        Ok(())
    }
}

impl Drop for Brain {
    fn drop(&mut self) {
        if self.is_inherited() {
            // Dropping the running brain would kill it.
            mem::forget(mem::replace(&mut self.state, Mutex::new(State::Closed(String::new()))));
        }
    }
}

impl Brain {
    fn is_inherited(&self) -> bool {
        self.owner != process::id()
    }

    fn state(&self) -> PyResult<MutexGuard<'_, State>> {
        if self.is_inherited() {
            let cause = "the brain belongs to the parent process: start another after the fork";
            return Err(BrainError::new_err(cause));
        }
        claim(&self.state, "brain")
    }

    fn ask<T: Send>(
        &self,
        game: &Bound<Game>,
        question: fn(&mut driver::Brain, &wuzi::Game) -> Result<T, driver::BrainError>,
    ) -> PyResult<T> {
        let (py, game) = (game.py(), game.try_borrow()?.position.clone());
        let State::Running(brain) = &mut *self.state()? else {
            return Err(exception(driver::BrainError::OutOfPlay));
        };
        let halt = || self.stop.store(true, Ordering::Relaxed);
        worker::run_silent(py, None, halt, || question(brain, &game))?.map_err(exception)
    }
}

fn exception(error: driver::BrainError) -> PyErr {
    use driver::BrainError::{BadCommand, BadInfo, Forfeit, Launch};
    let message = error.to_string();
    match error {
        BadCommand(_) | BadInfo(_) => bad_value(message),
        Launch { cause, .. } => io::Error::new(cause.kind(), message).into(),
        Forfeit(forfeit) => ForfeitError::new_err((message, forfeit.cause.to_string())),
        _ => BrainError::new_err(message),
    }
}

#[pyclass(module = "wuzi._native")]
pub struct Responder(driver::Responder);

#[pymethods]
impl Responder {
    #[new]
    fn new(name: &str, version: &str) -> Self {
        Self(driver::Responder::new(name, version))
    }

    /// The reply to `line`: empty if none is due, and `None` for `END`.
    fn respond(&mut self, line: &[u8], choose: &Object) -> PyResult<Option<String>> {
        let response = self.0.respond(line, |game, limits| {
            let limit = convert::limit_object(choose.py(), limits)?;
            let answer = choose.call1((Game::from(game.clone()), limit))?;
            let action = Game::from(game.clone()).action_from(&answer)?;
            let point = action.point().expect("a game without an opening rule has only points");
            game.clone().play(point).map_err(convert::illegal)?;
            PyResult::Ok(point)
        });
        Ok(match response? {
            Response::Line(reply) => Some(reply),
            Response::Nothing => Some(String::new()),
            Response::End => None,
        })
    }
}
