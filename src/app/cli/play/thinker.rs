//! The engine, on a thread of its own so that the screen never waits for it.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::anyhow;

use super::state::{Delivery, Errand, State};
use super::table::Table;
use crate::analysis::Purpose;
use crate::analysis::decision::decide;
use crate::analysis::review::{Review, ReviewError, Reviewer};
use crate::opening::{Action, first_stone};
use crate::{Control, Engine, Limits, Request};

/// A review gives each move one in this many parts of a turn.
const REVIEW_SHARE: u32 = 5;

pub struct Thinker {
    opponent: Arc<Mutex<Engine>>,
    /// Advice has its own engine, so that asking for it never changes a seeded game.
    adviser: Arc<Mutex<Engine>>,
    limits: Limits,
    search: Option<Search>,
}

struct Search {
    errand: Errand,
    /// The [`State::version`] that it works on.
    version: u64,
    control: Control,
    thread: JoinHandle<anyhow::Result<Delivery>>,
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

    /// Blocks until `state` has what it waits for. False if that was nothing.
    pub fn wait(&mut self, state: &mut State) -> anyhow::Result<bool> {
        self.follow(state);
        self.search.take().map_or(Ok(false), |search| search.deliver(state).map(|()| true))
    }

    /// Makes a running search answer with its best move so far.
    pub fn hurry(&self) {
        if let Some(search) = &self.search {
            search.control.stop();
        }
    }

    /// Drops a search that `state` has moved on from, and starts the one that it needs.
    fn follow(&mut self, state: &State) {
        let is_stale = |search: &mut Search| {
            Some(search.errand) != state.errand() || search.version != state.version()
        };
        if let Some(search) = self.search.take_if(is_stale) {
            search.control.stop();
        }
        if self.search.is_none() {
            self.search = state.errand().map(|errand| self.start(errand, state));
        }
    }

    fn start(&self, errand: Errand, state: &State) -> Search {
        let engine =
            Arc::clone(if errand == Errand::Move { &self.opponent } else { &self.adviser });
        let request = Request::play(self.limits);
        let (control, table) = (request.control(), state.table().clone());
        let thread = thread::spawn(move || {
            let engine = &mut engine.lock().unwrap_or_else(PoisonError::into_inner);
            match errand {
                Errand::Move => take_turn(engine, &table, &request).map(Delivery::Turn),
                Errand::Hint => hint(engine, &table, &request),
                Errand::Review => review(engine, &table, &request).map(Delivery::Review),
            }
        });
        Search { errand, version: state.version(), control, thread }
    }
}

impl Search {
    fn deliver(self, state: &mut State) -> anyhow::Result<()> {
        state.receive(self.thread.join().map_err(|_| anyhow!("the engine failed"))??)
    }
}

fn take_turn(engine: &mut Engine, table: &Table, request: &Request) -> anyhow::Result<Vec<Action>> {
    table.players.difficulty().inspect(|&difficulty| engine.set_difficulty(difficulty));
    if let Some(opening) = table.opening() {
        let decision = decide(engine, opening, request)?;
        return Ok(decision
            .actions
            .into_iter()
            .chain(decision.next_move.map(Action::Place))
            .collect());
    }
    let point = match first_stone(table.game()) {
        Some(centre) => centre,
        None => engine
            .think(table.game(), request, |_| {})
            .ok_or(anyhow!("the board is full"))?
            .best_move(),
    };
    Ok(vec![Action::Place(point)])
}

fn hint(engine: &mut Engine, table: &Table, request: &Request) -> anyhow::Result<Delivery> {
    if let Some(opening) = table.opening() {
        let actions = decide(engine, opening, request)?.actions;
        let text = format!("Hint: wuzi {}.", Action::describe(&actions, |point| table.name(point)));
        return Ok(Delivery::Hint(actions[0].point(), text));
    }
    let (game, control) = (table.game(), request.control());
    let request = Request::analyze(request.limits(), 1).with_control(control);
    let Ok(report) = engine.search(game, &request, |_| {}) else {
        return Ok(Delivery::Hint(None, "The search ended before it had a hint.".into()));
    };
    let (point, worth) = (report.best_move(), report.score().in_words());
    let purpose = Purpose::of(game, &report.lines[0]).describe(table.origin, game.size());
    Ok(Delivery::Hint(Some(point), format!("Hint: {}. It {purpose} ({worth}).", table.name(point))))
}

/// A sentence for each mistake, and then the conclusion.
fn review(engine: &mut Engine, table: &Table, request: &Request) -> anyhow::Result<Vec<String>> {
    let limits =
        Limits { turn: request.limits().turn.map(|turn| turn / REVIEW_SHARE), ..request.limits() };
    match Reviewer::new(table.tree(), limits)?.with_control(request.control()).finish(engine) {
        Ok(review) => Ok(lessons(&review, table)),
        Err(error @ (ReviewError::Stopped | ReviewError::Search(_))) => {
            Ok(vec![format!("No review: {error}.")])
        }
        Err(error) => Err(error.into()),
    }
}

fn lessons(review: &Review, table: &Table) -> Vec<String> {
    let is_theirs = |side| table.players.is_person(side);
    let decisions = review.decisions.iter().filter(|it| it.grade.is_some() && is_theirs(it.side));
    let mut lessons = Vec::from_iter(decisions.map(|it| review.decision_remark(it, table.origin)));
    for verdict in review.moves.iter().filter(|verdict| is_theirs(verdict.side)) {
        let remark = review.remark(verdict, table.origin);
        lessons.extend(remark.map(|remark| format!("Move {}. {remark}", verdict.number)));
    }
    let clean = if lessons.is_empty() { "The review found no mistake of yours. " } else { "" };
    lessons.push(format!("{clean}{}", review.conclusion(table.origin)));
    lessons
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
