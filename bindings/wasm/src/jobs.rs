//! What the worker does. A job runs in steps, so that the worker can read its messages in between.

use std::cell::OnceCell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wuzi::analysis::review::{Lesson, Reviewer};
use wuzi::record::GameTree;
use wuzi::session::{Document, Player};
use wuzi::solver::{Options, Proof, Solver, Verdict};
use wuzi::{Control, Difficulty, Engine, Game, Point, Request, Slice};

use crate::answers::{Answer, ProofResult};
use crate::refusal::{Refusal, Result};

/// How long one step of an analysis takes.
const SLICE: Duration = Duration::from_millis(40);
/// Each leaves about 30 MiB for tables.
const ENGINE_MEMORY: u64 = 48 << 20;
const SOLVER_MEMORY: usize = 30 << 20;

#[wasm_bindgen]
extern "C" {
    /// Gives the milliseconds since any fixed moment, as `performance` does.
    #[wasm_bindgen(typescript_type = "{ now(): number }")]
    pub type Clock;
    #[wasm_bindgen(method)]
    fn now(clock: &Clock) -> f64;
}

thread_local! {
    /// An engine's clock must be `Send`, and a JavaScript object is not.
    static CLOCK: OnceCell<Clock> = const { OnceCell::new() };
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Job {
    /// The engine keeps its hash table for as long as `match_id` stays the same.
    #[serde(rename_all = "camelCase")]
    Turn {
        #[tsify(type = "string")]
        difficulty: Difficulty,
        /// In digits, since a JavaScript number cannot hold every seed.
        seed: String,
        match_id: u32,
        limits: Limits,
    },
    Hint {
        limits: Limits,
    },
    Analyse {
        lines: usize,
        limits: Limits,
    },
    Prove {
        nodes: u64,
        defences: Vec<Point>,
    },
    Review {
        limits: Limits,
    },
    /// The best move, as a [`Lesson`] with a review's `limits` finds it.
    Best {
        limits: Limits,
    },
    /// What a learner's move is worth in that lesson.
    Check {
        point: Point,
        limits: Limits,
    },
}

/// With no limit, a search goes on until it is stopped.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Limits {
    #[tsify(optional)]
    ms: Option<u64>,
    #[tsify(optional)]
    nodes: Option<u64>,
    #[tsify(optional)]
    depth: Option<u32>,
}

/// What a step leads to. An analysis has an answer after every step.
#[derive(Serialize, Tsify)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum Update {
    Running { share: f64, answer: Option<Answer> },
    Done { answer: Answer },
}

enum Work {
    Analysing,
    Proving { solver: Box<Solver>, nodes: u64, defences: Vec<Point> },
    Reviewing(Box<Reviewer>),
}

#[wasm_bindgen]
pub struct JobRunner {
    /// With the id of its match.
    opponent: Option<(u32, Player)>,
    /// Advice has its own engine, so that a hint never changes a seeded game.
    adviser: Player,
    /// The latest proof, which answers each defence that the user tries.
    proof: Option<Proof>,
    /// The latest lesson, which keeps what it has checked so that its answers agree.
    lesson: Option<(Game, Lesson)>,
    work: Option<Work>,
}

#[wasm_bindgen]
impl JobRunner {
    #[wasm_bindgen(constructor)]
    pub fn new(clock: Clock) -> Self {
        CLOCK.with(|cell| cell.set(clock).ok());
        Self { opponent: None, adviser: player(), proof: None, lesson: None, work: None }
    }

    /// Drops the job before, and takes the first step of `job`, at the end of the main line of `sgf`.
    pub fn start(&mut self, job: Ts<Job>, sgf: &str) -> Result<Ts<Update>> {
        self.work = None;
        match self.begin(job.to_rust()?, sgf.parse()?)? {
            Some(answer) => Ok(Update::Done { answer }.into_ts()?),
            None => self.step(),
        }
    }

    pub fn step(&mut self) -> Result<Ts<Update>> {
        let done = |answer| Ok(Update::Done { answer }.into_ts()?);
        let mut answer = None;
        let (work, share) = match self.work.take().ok_or(Refusal::plain("no job is running"))? {
            Work::Analysing => {
                answer = match self.adviser.advance(SLICE)? {
                    Slice::Paused(report) => Some(report.into()),
                    Slice::Finished(report) => return done(report.into()),
                };
                (Work::Analysing, 0.0)
            }
            Work::Proving { mut solver, nodes, defences } => {
                if !solver.step() {
                    return done(self.conclude(&solver, &defences)?);
                }
                let share = solver.nodes() as f64 / nodes as f64;
                (Work::Proving { solver, nodes, defences }, share)
            }
            Work::Reviewing(mut reviewer) => {
                if !reviewer.step(self.adviser.engine_mut())? {
                    return done(reviewer.finish(self.adviser.engine_mut())?.into());
                }
                let (steps, all) = reviewer.progress();
                (Work::Reviewing(reviewer), steps as f64 / all as f64)
            }
        };
        self.work = Some(work);
        Ok(Update::Running { share, answer }.into_ts()?)
    }
}

impl JobRunner {
    /// Gives the answer if the job needs no steps.
    fn begin(&mut self, job: Job, tree: GameTree) -> Result<Option<Answer>> {
        // One large table at a time: WebAssembly never gives memory back, and phones have little.
        match job {
            Job::Turn { .. } => self.adviser.new_game(),
            Job::Hint { .. } => {}
            _ => self.opponent = None,
        }
        let (document, control) = (Document::new(tree), Control::default());
        let (game, opening) = (document.game(), document.opening());
        self.work = Some(match job {
            Job::Turn { difficulty, seed, match_id, limits } => {
                self.opponent.take_if(|(id, _)| *id != match_id);
                let (_, player) = self.opponent.get_or_insert_with(|| (match_id, player()));
                player.set_difficulty(difficulty);
                player.set_seed(seed.parse().map_err(Refusal::plain)?);
                player.set_limits(limits.into());
                return Ok(Some(Answer::Turn(player.take_turn(game, opening, &control)?)));
            }
            Job::Hint { limits } => {
                return Ok(Some(self.adviser(limits).hint(game, opening, &control)?.into()));
            }
            Job::Analyse { lines, limits } => {
                self.adviser(limits).start(game, &Request::analyze(limits.into(), lines))?;
                Work::Analysing
            }
            Job::Prove { nodes, defences } => {
                if let Some(proof) = self.proof.as_ref().filter(|proof| proof.game() == game) {
                    return Ok(Some(Answer::Prove(ProofResult::after(proof, &defences)?)));
                }
                self.adviser.new_game();
                let options = Options::default().with_nodes(nodes).with_memory(SOLVER_MEMORY);
                Work::Proving { solver: Box::new(Solver::new(game, options)?), nodes, defences }
            }
            Job::Review { limits } => {
                self.adviser(limits);
                Work::Reviewing(Box::new(Reviewer::new(document.tree(), limits.into())?))
            }
            Job::Best { limits } => {
                let (lesson, engine) = self.lesson(game, limits);
                return Ok(Some(Answer::Best((&lesson.best(engine)?).into())));
            }
            Job::Check { point, limits } => {
                let (lesson, engine) = self.lesson(game, limits);
                return Ok(Some(lesson.check(engine, point)?.into()));
            }
        });
        Ok(None)
    }

    /// Under a limit of nodes or depth it starts afresh, so that its answer can be repeated.
    fn adviser(&mut self, limits: Limits) -> &mut Player {
        if limits.is_counted() {
            self.adviser.new_game();
        }
        self.adviser.set_limits(limits.into());
        &mut self.adviser
    }

    fn lesson(&mut self, game: &Game, limits: Limits) -> (&mut Lesson, &mut Engine) {
        self.adviser(limits);
        self.lesson.take_if(|(about, _)| about != game);
        let fresh = || (game.clone(), Lesson::new(game, limits.into()));
        (&mut self.lesson.get_or_insert_with(fresh).1, self.adviser.engine_mut())
    }

    fn conclude(&mut self, solver: &Solver, defences: &[Point]) -> Result<Answer> {
        Ok(Answer::Prove(match &solver.solution().verdict {
            Verdict::Win(proof) => ProofResult::after(self.proof.insert(proof.clone()), defences)?,
            Verdict::NoWin => ProofResult::NoWin,
            _ => ProofResult::Undecided,
        }))
    }
}

impl Limits {
    fn is_counted(self) -> bool {
        self.nodes.is_some() || self.depth.is_some()
    }
}

impl From<Limits> for wuzi::Limits {
    fn from(given: Limits) -> Self {
        let mut limits = if given.is_counted() { Self::default() } else { Self::endless() };
        limits.turn = given.ms.map(Duration::from_millis).or(limits.turn);
        (limits.nodes, limits.depth) = (given.nodes, given.depth);
        limits
    }
}

fn player() -> Player {
    let now = || CLOCK.with(|clock| clock.get().map_or(0.0, Clock::now));
    let mut engine = Engine::new(Difficulty::Hell);
    engine.set_clock(move || Duration::from_secs_f64(now() / 1000.0));
    engine.set_memory_limit(Some(ENGINE_MEMORY));
    engine.into()
}
