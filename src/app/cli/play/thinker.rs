//! The engine, on a thread of its own so that the screen never waits for it.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::Context;

use super::state::{State, Task};
use crate::{Control, Engine, Game, Limits, Point, Request};

pub struct Thinker {
    opponent: Arc<Mutex<Engine>>,
    /// Hints have their own engine, so that asking for one never changes a seeded game.
    adviser: Arc<Mutex<Engine>>,
    limits: Limits,
    search: Option<Search>,
}

struct Search {
    task: Task,
    game: Game,
    control: Control,
    thread: JoinHandle<Option<Point>>,
}

impl Thinker {
    pub fn new(opponent: Engine, adviser: Engine, limits: Limits) -> Self {
        let [opponent, adviser] = [opponent, adviser].map(|engine| Arc::new(Mutex::new(engine)));
        Self { opponent, adviser, limits, search: None }
    }

    /// Works on what `state` waits for, without blocking. True if that has just been delivered.
    pub fn poll(&mut self, state: &mut State) -> anyhow::Result<bool> {
        self.follow(state);
        let finished = self.search.take_if(|search| search.thread.is_finished());
        finished.map_or(Ok(false), |search| search.deliver(state).map(|()| true))
    }

    /// Blocks until `state` has what it waits for.
    pub fn wait(&mut self, state: &mut State) -> anyhow::Result<()> {
        self.follow(state);
        self.search.take().map_or(Ok(()), |search| search.deliver(state))
    }

    /// Makes a running search answer with its best move so far.
    pub fn hurry(&self) {
        if let Some(search) = &self.search {
            search.control.stop();
        }
    }

    /// Drops a search that `state` has moved on from, and starts the one that it needs.
    fn follow(&mut self, state: &State) {
        let is_stale =
            |search: &mut Search| Some(search.task) != state.task() || search.game != *state.game();
        if let Some(search) = self.search.take_if(is_stale) {
            search.control.stop();
        }
        if self.search.is_none() {
            self.search = state.task().map(|task| self.start(task, state.game()));
        }
    }

    fn start(&self, task: Task, game: &Game) -> Search {
        let engine = Arc::clone(match task {
            Task::Move => &self.opponent,
            Task::Hint => &self.adviser,
        });
        let request = Request::play(self.limits);
        let (control, position) = (request.control(), game.clone());
        let thread = thread::spawn(move || {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            engine.think(&position, &request, |_| {}).map(|report| report.best_move())
        });
        Search { task, game: game.clone(), control, thread }
    }
}

impl Search {
    fn deliver(self, state: &mut State) -> anyhow::Result<()> {
        let point = self.thread.join().ok().flatten().context("the engine failed to move")?;
        Ok(state.receive(point)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cli::play::state::tests::against_engine;
    use crate::{Difficulty, Rule, Side};

    #[test]
    fn a_search_of_a_position_that_was_taken_back_is_never_played() {
        let [opponent, adviser] = [Difficulty::Normal; 2].map(Engine::new);
        let mut thinker = Thinker::new(opponent, adviser, Limits::default());
        let mut state = against_engine(Side::Black, Rule::Freestyle, "a1 o15 a2 o13 a3 m15");
        state.enter("a4");
        thinker.follow(&state);
        state.enter("undo");
        state.enter("a5");
        thinker.wait(&mut state).unwrap();
        // The first search would have blocked on a5.
        assert_eq!(state.game().moves().last().unwrap().to_string(), "a4");
    }
}
