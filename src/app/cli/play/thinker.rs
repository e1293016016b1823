//! The engine, on a thread of its own so that the screen never waits for it.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::anyhow;

use super::session::Session;
use super::state::{Answer, Job, State};
use crate::analysis::review::{Review, ReviewError, Reviewer};
use crate::opening::Action;
use crate::session::{Hint, Player};
use crate::{Control, Difficulty, Limits};

/// A review gives each move the limits of a turn, divided by this.
const REVIEW_SHARE: u32 = 5;

pub struct Thinker {
    opponent: Arc<Mutex<Player>>,
    /// Advice has its own engine, so that asking for it never changes a seeded game.
    adviser: Arc<Mutex<Player>>,
    limits: Limits,
    search: Option<Search>,
}

struct Search {
    job: Job,
    /// The [`State::version`] that it works on.
    version: u64,
    control: Control,
    thread: JoinHandle<anyhow::Result<Answer>>,
}

impl Thinker {
    pub fn new(seed: Option<u64>, limits: Limits) -> Self {
        let [opponent, adviser] = [(); 2].map(|()| {
            let mut player = Player::new(Difficulty::Hell);
            seed.inspect(|&seed| player.set_seed(seed));
            player.set_limits(limits);
            Arc::new(Mutex::new(player))
        });
        Self { opponent, adviser, limits, search: None }
    }

    /// Works on the job of `state` without blocking. Returns whether it has just finished.
    pub fn poll(&mut self, state: &mut State) -> anyhow::Result<bool> {
        self.follow(state);
        let finished = self.search.take_if(|search| search.thread.is_finished());
        finished.map_or(Ok(false), |search| search.deliver(state).map(|()| true))
    }

    /// Blocks until the job of `state` is done. Returns whether there was one.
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

    /// Stops a search that is out of date, and starts the one that `state` needs.
    fn follow(&mut self, state: &State) {
        let is_stale = |search: &mut Search| {
            Some(search.job) != state.job() || search.version != state.version()
        };
        if let Some(search) = self.search.take_if(is_stale) {
            search.control.stop();
        }
        if self.search.is_none() {
            self.search = state.job().map(|job| self.start(job, state));
        }
    }

    fn start(&self, job: Job, state: &State) -> Search {
        let player = Arc::clone(if job == Job::Move { &self.opponent } else { &self.adviser });
        let (control, session, limits) = (Control::default(), state.session().clone(), self.limits);
        let stop = control.clone();
        let thread = thread::spawn(move || {
            let player = &mut player.lock().unwrap_or_else(PoisonError::into_inner);
            let (game, opening) = (session.game(), session.opening());
            Ok(match job {
                Job::Move => {
                    player.set_difficulty(
                        session.opponent.map(|it| it.difficulty).unwrap_or_default(),
                    );
                    Answer::Turn(player.take_turn(game, opening, &stop)?)
                }
                Job::Hint => {
                    let hint = player.hint(game, opening, &stop)?;
                    Answer::Hint(hint.actions[0].point(), in_words(&hint, &session))
                }
                Job::Review => Answer::Review(review(player, &session, limits, stop)?),
            })
        });
        Search { job, version: state.version(), control, thread }
    }
}

impl Search {
    fn deliver(self, state: &mut State) -> anyhow::Result<()> {
        state.receive(self.thread.join().map_err(|_| anyhow!("the engine failed"))??)
    }
}

fn in_words(hint: &Hint, session: &Session) -> String {
    let name = |point| session.name(point);
    match (hint.reason, hint.actions[0].point()) {
        (Some((purpose, score)), Some(point)) => {
            let purpose = purpose.describe(session.origin(), session.game().size());
            format!("Hint: {}. It {purpose} ({}).", name(point), score.in_words())
        }
        _ => format!("Hint: wuzi {}.", Action::describe(&hint.actions, name)),
    }
}

/// A sentence for each mistake, and then the conclusion.
fn review(
    player: &mut Player,
    session: &Session,
    limits: Limits,
    stop: Control,
) -> anyhow::Result<Vec<String>> {
    let turn = limits.effective_turn().map(|turn| turn / REVIEW_SHARE);
    let nodes = limits.nodes.map(|nodes| nodes.div_ceil(REVIEW_SHARE.into()));
    let limits = Limits { turn, nodes, ..limits };
    let line = session.document.tree().line_to(session.document.node());
    match Reviewer::new(&line, limits)?.with_control(stop).finish(player.engine_mut()) {
        Ok(review) => Ok(remarks(&review, session)),
        Err(error @ (ReviewError::Stopped | ReviewError::Search(_))) => {
            Ok(vec![format!("No review: {error}.")])
        }
        Err(error) => Err(error.into()),
    }
}

fn remarks(review: &Review, session: &Session) -> Vec<String> {
    let is_theirs = |side| session.is_person(side);
    let decisions = review.decisions.iter().filter(|it| it.grade.is_some() && is_theirs(it.side));
    let mut remarks =
        Vec::from_iter(decisions.map(|it| review.decision_remark(it, session.origin())));
    for reviewed in review.moves.iter().filter(|reviewed| is_theirs(reviewed.side)) {
        let remark = review.remark(reviewed, session.origin());
        remarks.extend(remark.map(|remark| format!("Move {}. {remark}", reviewed.number)));
    }
    let clean = if remarks.is_empty() { "The review found no mistake of yours. " } else { "" };
    remarks.push(format!("{clean}{}", review.conclusion(session.origin())));
    remarks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::cli::play::state::tests::against_engine;
    use crate::{Rule, Side};

    #[test]
    fn a_search_of_a_position_that_was_taken_back_is_never_played() {
        let mut thinker = Thinker::new(None, Limits::default());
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
